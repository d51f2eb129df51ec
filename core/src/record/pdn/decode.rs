//! The text of a file, a block at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::lexer::count_line_breaks;
use crate::support::text::{quote, tidy};
use crate::support::{Cause, Error, ErrorKind, Result, no_memory};

const BLOCK_BYTES: usize = 16 << 10;

/// Python's names that the Encoding Standard lacks, without their separators, and its labels.
const ALIASES: [(&str, &str); 12] = [
    ("utf8sig", "utf-8"),
    ("utf16", "utf-16"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("latin", "latin1"),
    ("latin9", "iso-8859-15"),
    ("macroman", "macintosh"),
    ("maccyrillic", "x-mac-cyrillic"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
];

pub(super) struct Input<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// It heeds a byte-order mark before its own encoding.
    decoder: Decoder,
    pub(super) buffer: String,
    /// How much of the buffer has been consumed.
    start: usize,
    /// The line breaks in all that has been consumed.
    pub(super) lines: u64,
    has_begun: bool,
    has_undecoded: bool,
    pub(super) has_ended: bool,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            source: BufReader::with_capacity(BLOCK_BYTES, source),
            decoder: UTF_8.new_decoder(),
            buffer: String::new(),
            start: 0,
            lines: 0,
            has_begun: false,
            has_undecoded: false,
            has_ended: false,
        }
    }

    pub(super) fn set_encoding(&mut self, label: &str) -> Result<()> {
        let name = tidy(label).unwrap_or_default();
        let bare = name.replace(['-', '_', ' '], "");
        let alias = ALIASES.iter().find(|alias| alias.0 == bare).map_or(&*bare, |alias| alias.1);
        let encoding = [&name, &*name.replace(['_', ' '], "-"), alias]
            .into_iter()
            .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        let unknown =
            || format!("{} is not a known encoding, such as utf-8, cp1252 or cp1251", quote(label));
        let encoding = encoding.ok_or_else(|| ErrorKind::Argument.because(unknown()))?;
        if self.has_begun {
            return Err(ErrorKind::Argument.because("the encoding must be given before reading"));
        }
        self.decoder = encoding.new_decoder();
        Ok(())
    }

    /// What has been read and not yet consumed.
    pub(super) fn text(&self) -> &str {
        &self.buffer[self.start..]
    }

    /// The line, from 1, of an offset in the text.
    pub(super) fn line_at(&self, offset: usize) -> u64 {
        self.lines + count_line_breaks(&self.text()[..offset]) + 1
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.lines = self.line_at(length) - 1;
        self.start += length;
    }

    /// The first place in the first `length` bytes of the text where decoding failed.
    pub(super) fn find_undecoded(&self, length: usize) -> Option<(usize, Cause)> {
        let offset = self.has_undecoded.then(|| self.text()[..length].find('\u{fffd}'))??;
        let examples = "encoding=\"cp1252\" (Western) or encoding=\"cp1251\" (Cyrillic)";
        let name = self.decoder.encoding().name();
        Some((offset, format!("the text is not {name}; pass its encoding, such as {examples}")))
    }

    pub(super) fn read_block(&mut self) -> Result<()> {
        self.has_begun = true;
        if self.start > self.buffer.len() / 2 {
            self.buffer.drain(..self.start);
            self.start = 0;
        }
        let bytes = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            bytes => bytes.map_err(|error| Error::io(error).within("cannot read the PDN"))?,
        };
        self.has_ended = bytes.is_empty();
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
        // The decoder would touch all the buffer's spare room for each block.
        let mut block = String::with_capacity(room);
        let (_, read, is_malformed) =
            self.decoder.decode_to_string(bytes, &mut block, self.has_ended);
        self.has_undecoded |= is_malformed;
        self.source.consume(read);
        self.buffer.try_reserve(block.len()).map_err(|_| no_memory("a game in PDN"))?;
        self.buffer += &block;
        Ok(())
    }
}
