//! The lines of a file, whatever its encoding and line endings.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::ops::ControlFlow;

use encoding_rs::Encoding;

use super::encoding::to_utf8;
use super::memory::no_memory;
use crate::support::files::{decode, without_utf16};
use crate::support::limits::MAX_PDN_GAME_BYTES;
use crate::support::{Error, ErrorKind, Result, check_memory};

pub(super) type Source<'a> = Box<dyn Read + Send + 'a>;
/// Is told the lines read, and can stop the work.
pub(super) type Poll<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// A line or, if that is over the limit, a piece of one.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String,
    /// From 1.
    pub(super) number: u64,
    /// Whether the line goes on in another piece.
    pub(super) is_cut: bool,
}

pub(super) struct Lines<'a> {
    source: BufReader<Source<'a>>,
    encoding: Option<&'static Encoding>,
    /// The decoder is chosen when the first bytes come.
    has_decoder: bool,
    after_return: bool,
    /// The start of a line, which is kept if the work is stopped.
    partial: Vec<u8>,
    /// Read, but not yet taken.
    ahead: VecDeque<Line>,
    count: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self {
            source: BufReader::new(source),
            encoding: None,
            has_decoder: false,
            after_return: false,
            partial: Vec::new(),
            ahead: VecDeque::new(),
            count: 0,
        }
    }

    pub(super) fn set_encoding(&mut self, encoding: &'static Encoding) -> Result<()> {
        if self.has_decoder {
            return Err(ErrorKind::Argument.because("the encoding must be given before reading"));
        }
        self.encoding = Some(encoding);
        Ok(())
    }

    /// The whole lines read so far.
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn poll(&self, poll: Poll<'_>) -> Result<()> {
        let stopped = || ErrorKind::Stopped.because("the work was stopped");
        poll(self.count).continue_value().ok_or_else(stopped)
    }

    /// A line that is yet to be taken. The next is 0.
    pub(super) fn peek(&mut self, index: usize, poll: Poll<'_>) -> Result<Option<&Line>> {
        while self.ahead.len() <= index {
            self.ahead.try_reserve(1).map_err(no_memory)?;
            let Some(line) = self.read(poll)? else { break };
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    pub(super) fn next(&mut self, poll: Poll<'_>) -> Result<Option<Line>> {
        self.ahead.pop_front().map_or_else(|| self.read(poll), |line| Ok(Some(line)))
    }

    fn read(&mut self, poll: Poll<'_>) -> Result<Option<Line>> {
        let is_cut = loop {
            self.poll(poll)?;
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes.map_err(unreadable)?,
            };
            let Some(&first) = bytes.first() else {
                // A terminal would go on after its end of file.
                self.source = nothing();
                self.has_decoder = true;
                if self.partial.is_empty() {
                    return Ok(None);
                }
                break false;
            };
            if !self.has_decoder {
                self.add_decoder().map_err(unreadable)?;
                continue;
            }
            let after_return = mem::replace(&mut self.after_return, first == b'\r');
            if is_line_end(&first) {
                self.source.consume(1);
                if after_return && first == b'\n' {
                    continue;
                }
                break false;
            }
            // A cut inside a letter would make UTF-8 look like Latin-1.
            let is_in_letter = first & 0xc0 == 0x80 && self.partial.len() < MAX_PDN_GAME_BYTES + 3;
            let room = MAX_PDN_GAME_BYTES.saturating_sub(self.partial.len());
            if room == 0 && !is_in_letter {
                break true;
            }
            let length = bytes.iter().position(is_line_end).unwrap_or(bytes.len()).min(room.max(1));
            self.partial.try_reserve(length).map_err(no_memory)?;
            self.partial.extend_from_slice(&bytes[..length]);
            self.source.consume(length);
        };
        let number = self.count + 1;
        self.count += u64::from(!is_cut);
        Ok(Some(Line { text: into_text(mem::take(&mut self.partial))?, number, is_cut }))
    }

    fn add_decoder(&mut self) -> io::Result<()> {
        let source = mem::replace(&mut self.source, nothing());
        self.has_decoder = true;
        self.source = BufReader::new(match self.encoding {
            Some(encoding) => Box::new(to_utf8(source, encoding)),
            None => Box::new(without_utf16(source)?),
        });
        Ok(())
    }
}

fn nothing<'a>() -> BufReader<Source<'a>> {
    BufReader::with_capacity(0, Box::new(io::empty()))
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn unreadable(error: io::Error) -> Error {
    Error::io(error).within("cannot read the PDN")
}

fn into_text(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).or_else(|error| {
        // The decoder would abort. It rounds its room up to a power of two, and then grows it to
        // three bytes for each.
        check_memory(error.as_bytes().len().saturating_mul(5), "a line of PDN")?;
        Ok(decode(error.as_bytes()).into_owned())
    })
}
