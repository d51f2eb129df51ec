//! A saved game as JSON text, and as a file.

use serde::de::IgnoredAny;

use super::Game;
use super::record::{FORMAT, Record};
use crate::model::Position;
use crate::record::json::check_size;
use crate::support::Result;
use crate::support::limits::MAX_RECORD_BYTES;
#[cfg(feature = "files")]
use {
    crate::support::files::{Replacement, cannot, open},
    crate::support::{Error, ErrorKind},
    std::io::{self, Read},
    std::path::Path,
};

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
        crate::record::json::write(self, MAX_RECORD_BYTES)
            .map_err(|error| error.within("cannot save the game"))
    }

    /// Reads a saved game, replaying and checking every move. Unknown keys are passed over.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`](crate::ErrorKind::Record) if the text is not a valid saved game, or if
    /// memory runs out.
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len(), MAX_RECORD_BYTES)?;
        FORMAT.read::<Record<IgnoredAny>>(text)?.replay()
    }
}

#[cfg(feature = "files")]
impl<P: Position> Game<P> {
    /// Writes the [saved game](Self::to_json) to a file. If that fails, any old file is left whole.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("game.json");
    /// let game = papan::Game::from_rules("apit")?;
    /// game.save(&path)?;
    /// assert_eq!(papan::Game::load(&path)?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `to_json`, or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let json = self.to_json()?;
        let mut file = Replacement::create(path.as_ref())?;
        file.write(&json)?;
        file.write("\n")?;
        file.finish()
    }

    /// Reads a saved game from a file, in UTF-8 or as its byte-order mark says.
    ///
    /// # Errors
    ///
    /// Those of [`from_json`](Self::from_json), or if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read_or(open(path)?, |error| cannot("read", path, error))
    }

    /// Reads a saved game as [`load`](Self::load) does, from all that is left of any source.
    ///
    /// ```
    /// let game = papan::Game::from_rules("apit")?;
    /// assert_eq!(papan::Game::read(game.to_json()?.as_bytes())?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `load`.
    pub fn read(source: impl Read) -> Result<Self> {
        Self::read_or(source, |error| Error::io(error).within("cannot read the game"))
    }

    fn read_or(source: impl Read, failed: impl FnOnce(io::Error) -> Error) -> Result<Self> {
        // A last line break does not count toward the limit.
        let (mut bytes, most) = (Vec::new(), MAX_RECORD_BYTES + "\r\n".len());
        source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
        check_size(bytes.len().saturating_sub(2), MAX_RECORD_BYTES)?;
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let line = 1 + text.split('\u{fffd}').next().unwrap_or("").matches('\n').count();
            let name = encoding.name();
            let cause = format!("line {line} of the saved game is not {name}; save it as UTF-8");
            return Err(ErrorKind::Record.because(cause));
        }
        Self::from_json(text.trim_ascii_end())
    }
}
