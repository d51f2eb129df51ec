//! The lines of a file, whatever its encoding and line endings.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;

use super::encoding::to_utf8;
use crate::error::{ErrorKind, Result};
use crate::files::{decode, without_utf16};
use crate::limits::MAX_PDN_GAME_BYTES;

pub(super) type Source<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Lines<'a> {
    /// Nothing is read until a line is asked for.
    unread: Option<Source<'a>>,
    source: BufReader<Source<'a>>,
    encoding: Option<&'static Encoding>,
    after_return: bool,
    /// Of the line last given, from 1.
    pub(super) number: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let empty = BufReader::new(Box::new(io::empty()) as Source<'a>);
        Self { unread: Some(source), source: empty, encoding: None, after_return: false, number: 0 }
    }

    pub(super) fn set_encoding(&mut self, encoding: &'static Encoding) -> Result<()> {
        if self.unread.is_none() {
            return Err(ErrorKind::Argument.because("the encoding must be given before reading"));
        }
        self.encoding = Some(encoding);
        Ok(())
    }

    /// A line that is over the limit is cut off just past it.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        if let Some(source) = self.unread.take() {
            self.source = BufReader::new(match self.encoding {
                Some(encoding) => Box::new(to_utf8(source, encoding)),
                None => Box::new(without_utf16(source)?),
            });
        }
        let mut line = Vec::new();
        while line.len() <= MAX_PDN_GAME_BYTES {
            let bytes = match self.source.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.unwrap_or(bytes.len());
            line.try_reserve(length)?;
            line.extend_from_slice(&bytes[..length]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        self.number += 1;
        Ok(Some(decode(&line).into()))
    }
}
