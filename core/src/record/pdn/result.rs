//! The ways to write a result.

use crate::support::text::plain;

pub(super) const UNFINISHED: &str = "*";

/// A result with plain dashes, and no spaces.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(plain).filter(|&letter| letter != ' ')
}

/// A result as PDN 3.0 spells it: with two points for a win, or with one, or else with the points
/// that it was given in. Other text is left as it is.
pub(super) fn standard(text: &str, has_two_points: Option<bool>) -> &str {
    const SPELLINGS: [&[&str]; 5] = [
        &["2-0", "1-0"],
        &["0-2", "0-1"],
        &["1-1", "1/2-1/2", "½-½", "0.5-0.5", "0,5-0,5", "1/2"],
        &["0-0", "0-0"],
        &[UNFINISHED, UNFINISHED],
    ];
    let is_text = |known: &&str| letters(text).eq(known.chars());
    let Some(row) = SPELLINGS.iter().find(|row| row.iter().any(is_text)) else { return text };
    if has_two_points.unwrap_or(is_text(&row[0])) { row[0] } else { row[1] }
}

pub(super) fn means_the_same(text: &str, other: &str) -> bool {
    standard(text, Some(false)) == standard(other, Some(false))
}
