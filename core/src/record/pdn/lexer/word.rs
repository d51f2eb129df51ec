//! Tells moves from prose by their shape, on any board.

use crate::record::pdn::result;
use crate::record::move_list::words;
use crate::support::text::plain;

/// Where a word of `text` begins in it.
pub(crate) fn offset(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether a word is two or more squares, such as `11-15`, `c3:e5` or `c3d4`.
fn is_move(word: &str) -> bool {
    let mut letters = word.chars().map(plain).filter(|&letter| letter != ' ').peekable();
    let mut squares = 0;
    loop {
        letters.next_if(|letter| ('a'..='l').contains(letter));
        let digits = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).count();
        if !(1..=2).contains(&digits) {
            return false;
        }
        squares += 1;
        if letters.peek().is_none_or(|letter| matches!(letter, '!' | '?' | '*' | '$')) {
            return squares > 1;
        }
        letters.next_if(|letter| matches!(letter, '-' | 'x' | ':'));
    }
}

/// Whether a text has a move where a game would: first in its line, numbered, or after another.
/// A sentence may have a score, a time or a range that only looks like one.
pub(crate) fn has_moves(text: &str) -> bool {
    let mut follows_move = false;
    words(text).any(|word| {
        let before = text[..offset(text, word)].trim_end_matches([' ', '.', ')']);
        let is_numbered = before.ends_with(|letter: char| letter.is_ascii_digit())
            && text[before.len()..].starts_with(['.', ')']);
        let is_placed = follows_move || is_numbered || before.ends_with('\n');
        // A colon joins a label to the move after it.
        follows_move = is_move(word) || word.rsplit(": ").next().is_some_and(is_move);
        is_placed && is_move(word)
    })
}

/// Whether the rest of a line goes on with the game, up to any comment, variation or tag.
pub(crate) fn goes_on(rest: &str) -> bool {
    let text = &rest[..rest.find(['{', '(', '[', ';', '%']).unwrap_or(rest.len())];
    let belongs = |word: &str| {
        is_move(word) || word.starts_with(['$', '!', '?']) || result::read(word).is_some()
    };
    text.contains(|letter: char| letter.is_ascii_digit() || letter == '*')
        && words(text).all(belongs)
}
