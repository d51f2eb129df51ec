//! What every reader of typed text shares, and the wording of its errors.

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::io;

use crate::support::limits::MAX_TEXT_BYTES;
use crate::support::{Cause, ErrorKind, Result, no_memory, require};

/// Lower case, and plain ASCII for the marks that word processors put in.
pub(crate) fn plain(letter: char) -> char {
    match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        '…' => '.',
        '“' | '”' => '"',
        // A byte-order mark and a zero-width space.
        '\u{feff}' | '\u{200b}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter.to_ascii_lowercase(),
    }
}

/// Makes a short text [`plain`] and trims it. Canonical move texts are not copied.
pub(crate) fn tidy(text: &str) -> Result<Cow<'_, str>, Cause> {
    require!(text.len() <= MAX_TEXT_BYTES, "the text is over the limit of {MAX_TEXT_BYTES} bytes");
    Ok(if text.chars().all(|letter| plain(letter) == letter) {
        text.trim().into()
    } else {
        text.chars().map(plain).collect::<String>().trim().to_owned().into()
    })
}

/// Splits at spaces, but not at those beside one of `separators`.
pub(crate) fn fields(text: &str, separators: &[char]) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match fields.last_mut() {
            Some(last) if last.ends_with(separators) || word.starts_with(separators) => {
                *last += word
            }
            _ => fields.push(word.to_owned()),
        }
    }
    fields
}

/// Reads digits and nothing else. A number too large for 64 bits reads as the largest that fits.
pub(crate) fn digits(text: &str) -> Option<u64> {
    let text = text.trim();
    let all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| text.parse().unwrap_or(u64::MAX))
}

/// Reads `what`, a whole number from `min` to `max`.
pub(crate) fn number(what: &str, text: &str, min: u32, max: u32) -> Result<u32, Cause> {
    match digits(text) {
        Some(number) if (min.into()..=max.into()).contains(&number) => Ok(number as u32),
        _ if min == max => Err(format!("{what} must be {min}, not {}", quote(text))),
        _ => Err(format!("{what} must be a whole number from {min} to {max}, not {}", quote(text))),
    }
}

/// Reads `what`, whose range is checked later.
pub(crate) fn whole_number(what: &str, text: &str) -> Result<u32, Cause> {
    let number = digits(text)
        .ok_or_else(|| format!("{what} must be a whole number, not {}", quote(text)))?;
    number.try_into().map_err(|_| format!("{what} is too large: {}", quote(text)))
}

/// Checks `what` as [`number`] does.
pub(crate) fn in_range(what: &str, value: u64, min: u32, max: u32) -> Result<u32, Cause> {
    match (min.into()..=max.into()).contains(&value) {
        true => Ok(value as u32),
        false => number(what, &value.to_string(), min, max),
    }
}

/// A short, escaped piece of the user's text for an error message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// Refuses `given` as a `what`, with the nearest of the `known` names and then all of them.
pub(crate) fn unknown(what: &str, given: &str, known: &[&str]) -> Cause {
    let start: String = given.chars().take(40).collect();
    let hint = known
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&start, name), name))
        .filter(|&(edits, name)| {
            edits <= name.len() / 2 || (start.len() > 2 && name.contains(&start))
        })
        .min_by_key(|&(edits, _)| edits)
        .map_or(String::new(), |(_, name)| format!(" (did you mean {name}?)"));
    format!("{} is not {what}{hint}; the choices are {}", quote(given), known.join(", "))
}

/// The text that `write` gives, whose length the user chooses. Any other error than a lack of
/// memory is a fault of the record, as is a text of more than `limit` bytes.
pub(crate) fn long_text(
    what: &str,
    limit: usize,
    write: impl FnOnce(&mut LongText) -> io::Result<()>,
) -> Result<String> {
    let mut text = LongText { bytes: Vec::new(), limit };
    write(&mut text).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => no_memory(what),
        io::ErrorKind::FileTooLarge => ErrorKind::Record.because(over_limit(what, limit)),
        _ => ErrorKind::Record.because(error),
    })?;
    Ok(String::from_utf8(text.bytes).expect("only text is written"))
}

pub(crate) fn over_limit(what: &str, limit: usize) -> Cause {
    format!("{what} is over the limit of {limit} bytes")
}

/// It gives an error where a `Vec` would abort.
pub(crate) struct LongText {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for LongText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.limit - self.bytes.len() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Declares a public enum whose variants have names for Python and C.
macro_rules! named_enum {
    ($(#[$doc:meta])+ $enum:ident: $($(#[$variant_doc:meta])+ $variant:ident = $name:literal,)+) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$variant_doc])+ $variant,)+
        }

        impl $enum {
            /// Every one, in the order of their codes in C. New ones go last.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in snake case, as Python and C have it.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }
    };
}
pub(crate) use named_enum;
