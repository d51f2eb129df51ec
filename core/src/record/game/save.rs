//! A saved game as JSON text.

use std::io;
use std::ops::ControlFlow;

use super::record::{FORMAT, Label, Record, WHAT, malformed};
use super::{Game, report_now};
use crate::model::Position;
use crate::support::limits::{MAX_RECORD_BYTES, MAX_TAGS};
use crate::support::{Error, ErrorKind, Progress, Result, check_memory};

impl<P: Position> Game<P> {
    /// The saved game: its rules, start, moves and tags as one JSON object.
    ///
    /// ```
    /// use papan::Game;
    ///
    /// let mut game = Game::from_rules("apit")?;
    /// game.play("a3-a5")?;
    /// game.tags_mut().insert("Site".into(), "Melaka".into());
    /// assert_eq!(Game::from_json(&game.to_json()?)?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over the [limits](crate::limits), as it could not be read again, or if memory
    /// runs out.
    pub fn to_json(&self) -> Result<String> {
        self.to_json_with_progress(|_| ControlFlow::Continue(()))
    }

    /// [`to_json`](Self::to_json) with a callback, which is told the bytes written and can stop the
    /// work.
    ///
    /// # Errors
    ///
    /// Those of `to_json`, or [`ErrorKind::Stopped`].
    pub fn to_json_with_progress(
        &self,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String> {
        let mut json = Output { bytes: Vec::new(), progress, failure: None };
        serde_json::to_writer(&mut json, self).map_err(|error| {
            let failure = json.failure.take().unwrap_or_else(|| ErrorKind::Record.because(error));
            failure.within("cannot save the game")
        })?;
        Ok(String::from_utf8(json.bytes).expect("JSON is UTF-8"))
    }

    /// Reads a saved game, replaying and checking every move. Unknown keys are passed over.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] if the text is not a valid saved game, or if memory runs out,
    /// [`ErrorKind::OutOfMemory`].
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_json_with_progress(text, |_| ControlFlow::Continue(()))
    }

    /// [`from_json`](Self::from_json) with a callback, which is told the moves replayed and can stop
    /// the work.
    ///
    /// # Errors
    ///
    /// Those of `from_json`, or [`ErrorKind::Stopped`].
    pub fn from_json_with_progress(
        text: &str,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        check_size(text.len())?;
        check_memory(memory_to_parse(text), "a saved game")?;
        let record = serde_json::from_str::<Record>(Label::check_json(text, FORMAT, WHAT)?);
        record.map_err(|error| malformed(error, WHAT))?.replay(progress)
    }
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_RECORD_BYTES {
        return Ok(());
    }
    Err(ErrorKind::Record
        .because(format_args!("the saved game is over the limit of {MAX_RECORD_BYTES} bytes")))
}

/// The most that serde_json may allocate, which it cannot do without the risk of an abort. It
/// keeps the strings in growing buffers, and an error quotes one string whole, with escapes.
fn memory_to_parse(text: &str) -> usize {
    let (mut longest, mut length, mut is_escaped) = (0, 0, false);
    for byte in text.bytes() {
        let width = if byte < 0x7f { 1 } else { r"\u{7f}".len() };
        length = if byte == b'"' && !is_escaped { 0 } else { length + width };
        is_escaped = byte == b'\\' && !is_escaped;
        longest = longest.max(length);
    }
    let tags = (text.len() / r#""":"","#.len()).min(MAX_TAGS);
    2 * text.len().max(longest) + longest + 200 * tags
}

/// Takes no more than a record may hold, and gives an error where `Vec` would abort.
struct Output<F> {
    bytes: Vec<u8>,
    progress: F,
    /// Kept here, as serde_json passes on only an `io::Error`.
    failure: Option<Error>,
}

impl<F: FnMut(Progress) -> ControlFlow<()>> Output<F> {
    fn reserve(&mut self, more: usize) -> Result<()> {
        let (before, after) = (self.bytes.len(), self.bytes.len() + more);
        check_size(after)?;
        if before >> 14 != after >> 14 {
            report_now(&mut self.progress, before, None)?;
        }
        self.bytes.try_reserve(more).map_err(|_| ErrorKind::OutOfMemory.because("no memory"))
    }
}

impl<F: FnMut(Progress) -> ControlFlow<()>> io::Write for Output<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(failure) = self.reserve(bytes.len()) {
            self.failure = Some(failure);
            return Err(io::ErrorKind::Other.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
