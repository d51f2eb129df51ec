//! The ways to write a result.

use crate::support::text::plain;

pub(super) const UNFINISHED: &str = "*";
pub(super) const WIN: &str = "1-0";
pub(super) const LOSS: &str = "0-1";
pub(super) const DRAW: &str = "1/2-1/2";

/// Each spelling, with its like among PDN 3.0's default results.
const SPELLINGS: [(&str, &str); 12] = [
    (UNFINISHED, UNFINISHED),
    (WIN, WIN),
    (LOSS, LOSS),
    (DRAW, DRAW),
    ("0-0", "0-0"),
    ("2-0", WIN),
    ("0-2", LOSS),
    ("1-1", DRAW),
    ("½-½", DRAW),
    ("0.5-0.5", DRAW),
    ("0,5-0,5", DRAW),
    ("1/2", DRAW),
];
/// The results of international draughts, which gives two points for a win.
const INTERNATIONAL: [&str; 3] = ["2-0", "0-2", "1-1"];

/// A result with plain dashes, and no spaces.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(plain).filter(|&letter| letter != ' ')
}

pub(super) fn is_same(text: &str, other: &str) -> bool {
    letters(text).eq(letters(other))
}

fn find(text: &str) -> Option<(&'static str, &'static str)> {
    SPELLINGS.into_iter().find(|known| is_same(text, known.0))
}

/// A result among the default ones, in which a win is one point. Other text is left as it is.
pub(super) fn as_default(text: &str) -> &str {
    find(text).map_or(text, |known| known.1)
}

/// A result in which a win is two points. Other text is left as it is.
pub(super) fn as_international(text: &str) -> &str {
    let text = as_default(text);
    INTERNATIONAL.into_iter().find(|&known| as_default(known) == text).unwrap_or(text)
}

/// A result as PDN 3.0 spells it, in the points that it was given in.
pub(super) fn as_standard(text: &str) -> &str {
    find(text)
        .map_or(text, |known| if INTERNATIONAL.contains(&known.0) { known.0 } else { known.1 })
}
