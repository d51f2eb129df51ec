//! A comment's text. PDN has no escapes there, so what it cannot hold is written as in HTML: `&#125;`.

use std::io::{self, Write};

use crate::support::{Result, no_memory};

/// The text of a comment with its braces, `%` or `;`, or of anything else that is kept as one.
pub(super) fn read(written: &str) -> Result<String> {
    let braced = written.strip_prefix('{').and_then(|inside| inside.strip_suffix('}'));
    let mut rest = braced.unwrap_or(written.trim_start_matches(['%', ';'])).trim();
    let mut text = String::new();
    text.try_reserve_exact(rest.len()).map_err(|_| no_memory("a comment"))?;
    while let Some(at) = rest.find(['&', '\r']) {
        let (plain, special) = rest.split_at(at);
        let (letter, after) = match special.strip_prefix('\r') {
            Some(after) => ('\n', after.strip_prefix('\n').unwrap_or(after)),
            None => read_reference(special).unwrap_or(('&', &special[1..])),
        };
        text += plain;
        text.push(letter);
        rest = after;
    }
    Ok(text + rest)
}

fn read_reference(text: &str) -> Option<(char, &str)> {
    let digits = text.strip_prefix("&#")?;
    let (number, rest) = digits.split_at(digits.find(|letter: char| !letter.is_ascii_digit())?);
    Some((char::from_u32(number.parse().ok()?)?, rest.strip_prefix(';')?))
}

pub(super) fn write(text: &mut impl Write, comment: &str) -> io::Result<()> {
    let mut written = 0;
    write!(text, "{{")?;
    for (at, letter) in comment.char_indices() {
        let end = at + letter.len_utf8();
        let is_trimmed = (at == 0 || end == comment.len()) && letter.is_whitespace();
        if is_trimmed || "{}\r".contains(letter) || read_reference(&comment[at..]).is_some() {
            write!(text, "{}&#{};", &comment[written..at], u32::from(letter))?;
            written = end;
        }
    }
    write!(text, "{}}}", &comment[written..])
}
