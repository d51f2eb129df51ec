//! The shapes of moves, results and signs, on any board.
//!
//! Each `skip` function gives what follows the thing at the front of a text.

use super::{consumed, is_separator, skip_spaces, tag};
use crate::support::text::{digits, plain};

/// With no `Result` tag to show it, a score is known only by a 0, which no square is.
const MAX_POINTS: u64 = 10;

pub(super) fn is_dash(letter: char) -> bool {
    plain(letter) == '-'
}

/// What stands between the squares of a move.
fn is_joint(letter: char) -> bool {
    matches!(plain(letter), '-' | 'x' | ':')
}

/// The signs with which books judge a move or a position.
fn is_sign(letter: char) -> bool {
    matches!(letter, '+' | '=' | '#' | '~')
        || (!letter.is_ascii() && "□■±∓⩲⩱∞≈‼⁇⁉⁈↑→⇆⇄⨀⊙○⌓∆".contains(letter))
}

pub(super) fn is_at_sign(text: &str) -> bool {
    let after_dash = text.strip_prefix(is_dash).map(|rest| rest.strip_prefix('/').unwrap_or(rest));
    after_dash.unwrap_or(text).starts_with(is_sign)
}

pub(super) fn skip_sign(text: &str) -> &str {
    text.trim_start_matches(|letter| is_sign(letter) || is_dash(letter) || letter == '/')
}

pub(crate) fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

/// Skips at least one letter, and stops at a space or another token.
fn skip_letters(text: &str) -> &str {
    let ends = |&(at, letter): &(usize, char)| match letter {
        '0'..='9' => false,
        '{' | '(' | ')' | '[' | ';' | '%' | '$' | '!' | '?' | '*' => true,
        '/' => tag::is_at_set_up(&text[at..]),
        _ => is_separator(letter) || is_at_sign(&text[at..]),
    };
    &text[text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at)..]
}

/// A word goes on over spaces beside a joint, as in `10- 4` and `d4 x f6`.
pub(super) fn skip_word(text: &str) -> &str {
    let mut rest = skip_letters(text);
    while let Some(more) = continuation(consumed(text, rest), rest) {
        rest = skip_letters(more);
    }
    rest
}

/// Where the next square of `word` begins, if spaces and one joint lead to one.
fn continuation<'a>(word: &str, rest: &'a str) -> Option<&'a str> {
    let after_spaces = Some(skip_spaces(rest)).filter(|after| after.len() < rest.len())?;
    let (squares, next) = match word.strip_suffix(is_joint) {
        Some(squares) => (squares, after_spaces),
        None => (word, skip_spaces(after_spaces.strip_prefix(is_joint)?)),
    };
    let after_next = skip_square(next)?;
    // In `39-33 - 1-1` the dash stands for a move.
    let is_unrecorded = || {
        after_spaces.starts_with(is_dash)
            && squares.contains(is_joint)
            && after_next.starts_with(|letter| is_joint(letter) || matches!(letter, '.' | '/'))
    };
    (squares.ends_with(|last: char| last.is_ascii_digit()) && !is_unrecorded()).then_some(next)
}

fn skip_square(text: &str) -> Option<&str> {
    let number = text.strip_prefix(|letter| matches!(plain(letter), 'a'..='l')).unwrap_or(text);
    let rest = skip_digits(number);
    matches!(number.len() - rest.len(), 1 | 2).then_some(rest)
}

/// Whether a word is two or more squares, such as `11-15`, `c3:e5` or `c3d4`.
pub(crate) fn is_move(word: &str) -> bool {
    let Some(mut rest) = skip_square(word).filter(|rest| !rest.is_empty()) else { return false };
    while let Some(after) = skip_square(skip_joint(rest)) {
        rest = after;
    }
    rest.is_empty()
}

fn skip_joint(text: &str) -> &str {
    skip_spaces(text).strip_prefix(is_joint).map_or(text, skip_spaces)
}

/// Whether a word is two squares with no joint, such as `3328` or `0510`.
pub(crate) fn is_compact(word: &str) -> bool {
    word.len() == 4 && skip_digits(word).is_empty()
}

pub(crate) fn is_any_move(word: &str) -> bool {
    is_move(word) || is_compact(word)
}

/// Whether a move, or a dash for one, comes next.
pub(super) fn is_at_move(text: &str) -> bool {
    let text = skip_spaces(text);
    let word = consumed(text, skip_word(text));
    word.starts_with(is_dash) || (skip_result(text).is_none() && is_any_move(word))
}

/// One side's points, and whether they have a half.
fn skip_points(text: &str) -> Option<(&str, bool)> {
    let rest = skip_digits(text);
    let halves = [".5", ",5", "½"].into_iter().find_map(|half| rest.strip_prefix(half));
    match halves.or_else(|| text.strip_prefix("1/2")) {
        Some(rest) => Some((rest, true)),
        None => (rest.len() < text.len()).then_some((rest, false)),
    }
}

/// A score that cannot be a move: `1-1`, or one with a 0 or with halves.
pub(super) fn skip_result(text: &str) -> Option<&str> {
    let (after_left, has_half) = skip_points(text)?;
    let left = consumed(text, after_left);
    let rest = match skip_spaces(after_left).strip_prefix(is_dash).map(skip_spaces) {
        None => (left == "1/2").then_some(after_left)?,
        Some(right) if has_half => skip_points(right).filter(|(_, has_half)| *has_half)?.0,
        Some(right) => match (left, consumed(right, skip_digits(right))) {
            ("1", "1") => &right[1..],
            ("0", points) | (points, "0") if digits(points)? <= MAX_POINTS => skip_digits(right),
            _ => return None,
        },
    };
    let goes_on = |letter: char| letter.is_alphanumeric() || is_joint(letter) || letter == '/';
    (!rest.starts_with(goes_on)).then_some(rest)
}
