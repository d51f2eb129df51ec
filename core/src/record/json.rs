//! What saved games and saved batches share: a format's name and version, and JSON text.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::text::{long_text, quote};
use crate::support::{Error, ErrorKind, Result};

pub(crate) struct Format {
    /// The value of the key `format`.
    pub(crate) name: &'static str,
    /// What a message calls it.
    pub(crate) noun: &'static str,
    /// The newest.
    pub(crate) version: u32,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    /// Some programs rewrite 1 as `1.0`.
    version: Option<serde_json::Number>,
}

impl Format {
    /// A newer version may have any shape, so the header is judged before the rest is read.
    pub(crate) fn read<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        let text = text.trim_start_matches('\u{feff}');
        // serde would take an array for a struct, and give a baffling error for a list of games.
        if !text.trim_ascii_start().starts_with('{') {
            return Err(self.malformed("it must be one JSON object"));
        }
        let header: Header = serde_json::from_str(text).map_err(|error| self.malformed(error))?;
        self.check(header.format.as_deref(), header.version.and_then(|number| number.as_f64()))?;
        serde_json::from_str(text).map_err(|error| self.malformed(error))
    }

    pub(crate) fn check(&self, format: Option<&str>, version: Option<f64>) -> Result<()> {
        let Self { name, noun, version: newest } = *self;
        let cause = match (format, version) {
            (None, _) => format!("not a {noun}: it has no \"format\""),
            (Some(other), _) if other != name => {
                format!("not a {noun}: its format is {}, not {name:?}", quote(other))
            }
            (_, None) => format!("the {noun} has no \"version\""),
            (_, Some(version)) if version != f64::from(version as u32) => {
                format!("the version of a {noun} must be a whole number, not {version:?}")
            }
            (_, Some(0.0)) => format!("a {noun} can have no version 0"),
            (_, Some(version)) if version <= newest.into() => return Ok(()),
            (_, Some(version)) => format!(
                "the {noun} has version {version}, and this papan reads up to version \
                 {newest}; a newer papan is needed"
            ),
        };
        Err(ErrorKind::Record.because(cause))
    }

    fn malformed(&self, cause: impl ToString) -> Error {
        // serde quotes an unexpected string whole, however long it is.
        const HALF: usize = 80;
        let mut cause = cause.to_string();
        let head = cause.char_indices().nth(HALF).map_or(0, |(at, _)| at);
        if let Some((tail, _)) = cause[head..].char_indices().nth_back(HALF) {
            cause.replace_range(head..head + tail, "...");
        }
        ErrorKind::Record.because(format_args!("not a {}: {cause}", self.noun))
    }
}

/// Whatever is wrong inside a record is a fault of the record, but for a lack of memory.
pub(crate) fn in_record(error: Error, place: impl std::fmt::Display) -> Error {
    match error.kind() {
        ErrorKind::OutOfMemory => error,
        _ => ErrorKind::Record.because(error).within(place),
    }
}

pub(crate) fn write(value: &impl Serialize, limit: usize) -> Result<String> {
    long_text("the JSON", limit, |text| Ok(serde_json::to_writer(text, value)?))
}
