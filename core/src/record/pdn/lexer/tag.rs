//! A tag, `[Name "value"]`, and a set-up, `/FEN "position"/`.

use super::skip_spaces;
use crate::support::text::plain;

/// What a backslash escapes in a value.
pub(crate) const ESCAPED: [char; 2] = ['"', '\\'];

#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a str,
    /// As it is written, with any escapes and line breaks.
    pub(crate) value: &'a str,
    /// Without quotes, it may be only words in brackets.
    pub(crate) is_quoted: bool,
}

impl Tag<'_> {
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// Whether a value only says that there is none.
pub(crate) fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?" | "*")
}

pub(crate) fn is_name_letter(letter: char) -> bool {
    !letter.is_control() && !matches!(plain(letter), ' ' | '"' | '[' | ']')
}

/// The name, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = skip_spaces(text.strip_prefix('[')?);
    let (name, rest) = inside.split_at(inside.find(|letter| !is_name_letter(letter))?);
    (!name.is_empty()).then_some((name, rest))
}

/// The name of the tag that a text starts with, if it surely starts with one.
pub(crate) fn name_at(text: &str) -> Option<&str> {
    let (name, rest) = split_name(text)?;
    skip_spaces(rest).starts_with(|letter| plain(letter) == '"').then_some(name)
}

/// The tag that a text starts with, and what follows it.
pub(crate) fn read(text: &str) -> Option<(Tag<'_>, &str)> {
    let (name, rest) = split_name(text)?;
    let mut letters = skip_spaces(rest).chars();
    let opening = letters.next().filter(|&letter| plain(letter) == '"');
    let (value, rest) = match opening {
        Some(opening) => split_value(opening, letters.as_str())?,
        None => {
            let (value, rest) = rest.split_at(rest.find([']', '\n', '\r'])?);
            (value.trim(), rest.strip_prefix(']')?)
        }
    };
    Some((Tag { name, value, is_quoted: opening.is_some() }, rest))
}

/// A quoted value, and what follows its tag. It may go on over lines, but not into another tag.
fn split_value(opening: char, inside: &str) -> Option<(&str, &str)> {
    // Real files leave quotes in a value unescaped, so only one before a bracket closes it.
    let closes = |letter: char, after| {
        let is_quote = letter == '"' || (opening != '"' && plain(letter) == '"');
        if is_quote { skip_spaces(after).strip_prefix(']') } else { None }
    };
    let (mut letters, mut is_later_line) = (inside.char_indices(), false);
    // A value such as C:\games\ ends in what only looks like an escape.
    let mut if_never_closed = None;
    while let Some((at, letter)) = letters.next() {
        if let Some(rest) = closes(letter, letters.as_str()) {
            return Some((&inside[..at], rest));
        }
        match letter {
            '\\' if letters.as_str().starts_with(ESCAPED) => {
                let (at, letter) = letters.next()?;
                let rest = closes(letter, letters.as_str());
                if_never_closed = rest.map(|rest| (&inside[..at], rest)).or(if_never_closed);
            }
            '\n' | '\r' if if_never_closed.is_some() => break,
            '\n' | '\r' => is_later_line = true,
            '[' if is_later_line => break,
            _ => {}
        }
    }
    if_never_closed
}

fn skip_set_up_name(text: &str) -> Option<&str> {
    let (name, rest) = skip_spaces(text.strip_prefix('/')?).split_at_checked(3)?;
    let is_word = rest.starts_with(|letter| matches!(plain(letter), ' ' | '"'));
    (name.eq_ignore_ascii_case("FEN") && is_word).then_some(rest)
}

pub(super) fn is_at_set_up(text: &str) -> bool {
    skip_set_up_name(text).is_some()
}

/// If a text starts with a set-up: its position, unless it is left open, and what follows it.
pub(crate) fn read_set_up(text: &str) -> Option<(Option<&str>, &str)> {
    let inside = skip_set_up_name(text)?;
    let (fen, rest) = inside.split_at(inside.find(['/', '\n', '\r']).unwrap_or(inside.len()));
    let fen = fen.trim_matches(|letter| matches!(plain(letter), ' ' | '"'));
    Some(rest.strip_prefix('/').map_or((None, rest), |rest| (Some(fen), rest)))
}
