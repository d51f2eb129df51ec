//! The ways to write a result.

use crate::model::{Outcome, Position, Reason, Side};
use crate::support::text::plain;

pub(super) const UNFINISHED: &str = "*";
/// Our tag for a declared result. `Result` cannot be that, as users play on from records.
pub(super) const DECLARED: &str = "Declared";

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

/// The first number of a result is that of the side that usually starts under the position's rules.
pub(super) fn of(outcome: Option<Outcome>, position: &impl Position) -> &'static str {
    let first = usize::from(position.option("first").is_ok_and(|first| first == "black"));
    match outcome.map(|outcome| outcome.winner()) {
        None => UNFINISHED,
        Some(None) => "1/2-1/2",
        Some(Some(winner)) if winner == first => "1-0",
        Some(Some(_)) => "0-1",
    }
}

/// Whether a tag is a `Result` that gives a win or a draw other than this one.
pub(crate) fn contradicts(
    (name, value): (&str, &str),
    outcome: Outcome,
    position: &impl Position,
) -> bool {
    let is_result = |result| means_the_same(value, result);
    name.eq_ignore_ascii_case("Result")
        && ["1-0", "0-1", "1-1"].into_iter().any(is_result)
        && !is_result(of(Some(outcome), position))
}

/// The value of the tag [`DECLARED`].
pub(super) fn declaration(outcome: Outcome) -> String {
    match outcome.winner() {
        Some(winner) => format!("{} wins by {}", Side::of(winner), outcome.reason()),
        None => format!("Draw by {}", outcome.reason()),
    }
}

pub(super) fn read_declaration(value: &str) -> Option<Outcome> {
    let outcomes = |reason| [Some(0), Some(1), None].map(|winner| Outcome::new(winner, reason));
    Reason::DECLARED
        .into_iter()
        .flat_map(outcomes)
        .find(|&it| declaration(it).eq_ignore_ascii_case(value.trim()))
}
