//! One tag: `[Name "value"]`.

use crate::record::pdn::memory::{append, copied};
use crate::support::text::{plain, quote};
use crate::support::{ErrorKind, Result};

const ESCAPED: [char; 2] = ['"', '\\'];

fn is_name_letter(letter: char) -> bool {
    !letter.is_control() && !matches!(plain(letter), ' ' | '"' | '[' | ']')
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|letter| plain(letter) == ' ')
}

/// The name, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = skip_spaces(text.strip_prefix('[')?);
    let (name, rest) = inside.split_at(inside.find(|letter| !is_name_letter(letter))?);
    (!name.is_empty()).then_some((name, skip_spaces(rest)))
}

/// The name of the tag that a text starts with, if it surely starts with one.
pub(crate) fn name_at(text: &str) -> Option<&str> {
    split_name(skip_spaces(text)).filter(|(_, rest)| rest.starts_with('"')).map(|(name, _)| name)
}

/// Whether a value only says that there is none.
pub(crate) fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?" | "*")
}

/// The name, the value, and the rest of the line.
pub(crate) fn read(text: &str) -> Result<Option<(&str, String, &str)>> {
    let Some((name, rest)) = split_name(text) else { return Ok(None) };
    let Some(opening) = rest.chars().next().filter(|&letter| plain(letter) == '"') else {
        let Some((value, rest)) = rest.split_once(']') else { return Ok(None) };
        return Ok(Some((name, copied(value.trim())?, rest)));
    };
    let Some((value, rest)) = split_value(opening, &rest[opening.len_utf8()..]) else {
        return Ok(None);
    };
    Ok(Some((name, unescaped(value)?, rest)))
}

/// A value as it is written, and what follows its tag.
fn split_value(opening: char, inside: &str) -> Option<(&str, &str)> {
    // Real files leave quotes in a value unescaped, so only one before a bracket closes it.
    let closes = |letter: char, after| {
        let is_quote = letter == '"' || (opening != '"' && plain(letter) == '"');
        if is_quote { skip_spaces(after).strip_prefix(']') } else { None }
    };
    let mut letters = inside.char_indices();
    // A value such as C:\games\ ends in what only looks like an escape.
    let mut if_never_closed = None;
    while let Some((at, letter)) = letters.next() {
        if let Some(rest) = closes(letter, letters.as_str()) {
            return Some((&inside[..at], rest));
        }
        if letter == '\\' && letters.as_str().starts_with(ESCAPED) {
            let (at, letter) = letters.next()?;
            let rest = closes(letter, letters.as_str());
            if_never_closed = rest.map(|rest| (&inside[..at], rest)).or(if_never_closed);
        }
    }
    if_never_closed
}

fn unescaped(mut written: &str) -> Result<String> {
    let mut value = String::new();
    while let Some((before, after)) = written.split_once('\\') {
        let (letter, rest) =
            if after.starts_with(ESCAPED) { after.split_at(1) } else { ("\\", after) };
        append(&mut value, &[before, letter])?;
        written = rest;
    }
    append(&mut value, &[written])?;
    Ok(value)
}

/// Adds a tag's line to a text.
pub(crate) fn write(text: &mut String, name: &str, mut value: &str) -> Result<()> {
    if name.is_empty() || !name.chars().all(is_name_letter) {
        return Err(ErrorKind::Record.because(format_args!(
            "a tag's name must be one word with no quotes or brackets, not {}",
            quote(name)
        )));
    }
    if value.contains(['\n', '\r']) {
        let cause = format!("the tag {} has a line break", quote(name));
        return Err(ErrorKind::Record.because(cause));
    }
    append(text, &["[", name, " \""])?;
    while let Some(at) = value.find(ESCAPED) {
        let (letter, rest) = value[at..].split_at(1);
        // PDN 3.0 escapes only quotes, so a backslash is doubled only where it could be misread.
        let is_escaped = letter == "\"" || rest.is_empty() || rest.starts_with(ESCAPED);
        append(text, &[&value[..at], if is_escaped { "\\" } else { "" }, letter])?;
        value = rest;
    }
    append(text, &[value, "\"]\n"])
}
