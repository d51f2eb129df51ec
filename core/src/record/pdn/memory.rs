//! Growing texts and lists, with an error where the standard library would abort.

use std::collections::TryReserveError;

use crate::support::{Error, ErrorKind, Result};

pub(super) fn no_memory(_: TryReserveError) -> Error {
    ErrorKind::OutOfMemory.because("no memory for a game in PDN")
}

pub(super) fn append(text: &mut String, parts: &[&str]) -> Result<()> {
    text.try_reserve(parts.iter().map(|part| part.len()).sum()).map_err(no_memory)?;
    text.extend(parts.iter().copied());
    Ok(())
}

pub(super) fn copied(text: &str) -> Result<String> {
    let mut copy = String::new();
    append(&mut copy, &[text]).map(|()| copy)
}

pub(super) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1).map_err(no_memory)?;
    items.push(item);
    Ok(())
}
