//! Splits a move list into its words, without its move numbers.

use crate::support::text::{digits, plain};

/// What may stand between two moves.
fn is_gap(letter: char) -> bool {
    matches!(plain(letter), ' ' | ',' | ';' | '.')
}

fn is_space(letter: char) -> bool {
    plain(letter) == ' '
}

/// What stands between the squares of one move, so that spaces beside it do not end the word.
fn is_joint(letter: char) -> bool {
    matches!(plain(letter), '-' | 'x' | ':')
}

fn word_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        let end = rest.find(|letter| is_gap(letter) || letter == ')').unwrap_or(rest.len());
        let (piece, after) = rest.split_at(end);
        rest = after.trim_start_matches(is_space);
        let joined = piece.ends_with(is_joint) || rest.starts_with(is_joint);
        if !joined || rest.len() == after.len() {
            return text.len() - after.len();
        }
    }
}

pub(crate) fn words(mut list: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            list = list.trim_start_matches(is_gap);
            // A stray bracket is a word of its own, for the game to refuse.
            let length = word_length(list).max(list.chars().next()?.len_utf8());
            let (word, rest) = list.split_at(length);
            let mark = rest.trim_start_matches(is_space);
            match mark.strip_prefix(|letter| matches!(plain(letter), '.' | ')')) {
                Some(after_number) if digits(word).is_some() => list = after_number,
                _ => {
                    list = rest;
                    return Some(word);
                }
            }
        }
    })
}
