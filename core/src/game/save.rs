//! A saved game as JSON text and as a file.

use std::io;

use super::Game;
use super::record::{Label, Record};
use crate::error::{Cause, Error, ErrorKind, Result, require};
use crate::limits::MAX_RECORD_BYTES;
use crate::position::Position;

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
    /// A game over the [limits](crate::limits) is refused, as it could not be read again.
    pub fn to_json(&self) -> Result<String> {
        let mut json = Capped(Vec::new());
        serde_json::to_writer(&mut json, self).map_err(|error| {
            let is_memory = error.io_error_kind() == Some(io::ErrorKind::OutOfMemory);
            let kind = if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::Record };
            kind.because(error).within("cannot save the game")
        })?;
        Ok(String::from_utf8(json.0).expect("JSON is UTF-8"))
    }

    /// Reads a saved game, replaying and checking every move. Unknown keys are passed over.
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len()).map_err(|cause| ErrorKind::Record.because(cause))?;
        let text = text.trim_start_matches('\u{feff}');
        // A newer version may have any shape, so the label is judged before the rest is read.
        let label: Label = serde_json::from_str(text).map_err(malformed)?;
        label.check()?;
        serde_json::from_str::<Record>(text).map_err(malformed)?.replay()
    }
}

#[cfg(feature = "files")]
impl<P: Position> Game<P> {
    /// Writes the [saved game](Self::to_json) to a file. If that fails, any old file is left whole.
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        let (json, mut file) = (self.to_json()?, crate::files::Replacement::create(path.as_ref())?);
        file.write(&json)?;
        file.write("\n")?;
        file.finish()
    }

    /// Reads a saved game from a file in UTF-8, UTF-16 or Latin-1.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        use std::io::Read;

        use crate::files::{cannot, decode, open, without_utf16};

        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let text = without_utf16(open(path)?);
        let read =
            text.and_then(|text| text.take(MAX_RECORD_BYTES as u64 + 3).read_to_end(&mut bytes));
        read.map_err(|error| cannot("read", path, error))?;
        let bytes =
            if bytes.len() > MAX_RECORD_BYTES + 2 { &bytes } else { bytes.trim_ascii_end() };
        check_size(bytes.len()).map_err(|cause| ErrorKind::Record.because(cause))?;
        Self::from_json(&decode(bytes))
    }
}

fn check_size(bytes: usize) -> Result<(), Cause> {
    require!(
        bytes <= MAX_RECORD_BYTES,
        "the saved game is over the limit of {MAX_RECORD_BYTES} bytes"
    );
    Ok(())
}

/// Takes no more than a record may hold, and gives an error where `Vec` would abort.
struct Capped(Vec<u8>);

impl io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_size(self.0.len() + bytes.len()).map_err(io::Error::other)?;
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn malformed(error: serde_json::Error) -> Error {
    // serde quotes an unexpected string whole, however long it is.
    const HALF: usize = 80;
    let mut cause = error.to_string();
    let head = cause.char_indices().nth(HALF).map(|(at, _)| at);
    let tail = cause.char_indices().nth_back(HALF).map(|(at, _)| at);
    if let (Some(head), Some(tail)) = (head, tail)
        && head < tail
    {
        cause.replace_range(head..tail, "...");
    }
    ErrorKind::Record.because(cause).within("not a saved game")
}
