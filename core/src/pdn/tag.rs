//! One tag: `[Name "value"]`.

use crate::error::{Cause, require};
use crate::text::{plain, quote};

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
pub(super) fn name_at(text: &str) -> Option<&str> {
    split_name(skip_spaces(text)).filter(|(_, rest)| rest.starts_with('"')).map(|(name, _)| name)
}

/// The name, the value, and the rest of the line.
pub(super) fn read(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = split_name(text)?;
    let Some(opening) = rest.chars().next().filter(|&letter| plain(letter) == '"') else {
        let (value, rest) = rest.split_once(']')?;
        return Some((name, value.trim().into(), rest));
    };
    let inside = &rest[opening.len_utf8()..];
    // Real files leave quotes in a value unescaped, so only one before a bracket closes it.
    let closes = |letter: char, after| {
        let is_quote = letter == '"' || (opening != '"' && plain(letter) == '"');
        if is_quote { skip_spaces(after).strip_prefix(']') } else { None }
    };
    let (mut value, mut letters) = (String::new(), inside.chars());
    // A value such as C:\games\ ends in what only looks like an escape.
    let mut if_never_closed = None;
    while let Some(mut letter) = letters.next() {
        if let Some(rest) = closes(letter, letters.as_str()) {
            return Some((name, value, rest));
        }
        if letter == '\\' && letters.as_str().starts_with(['"', '\\']) {
            letter = letters.next()?;
            let rest = closes(letter, letters.as_str());
            if_never_closed = rest.map(|rest| (value.len(), rest)).or(if_never_closed);
        }
        value.push(letter);
    }
    if_never_closed.map(|(length, rest)| (name, format!("{}\\", &value[..length]), rest))
}

pub(super) fn write(name: &str, value: &str) -> Result<String, Cause> {
    let is_name = !name.is_empty() && name.chars().all(is_name_letter);
    require!(
        is_name,
        "a tag's name must be one word with no quotes or brackets, not {}",
        quote(name)
    );
    require!(!value.contains(['\n', '\r']), "the tag {} has a line break", quote(name));
    Ok(format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\"")))
}
