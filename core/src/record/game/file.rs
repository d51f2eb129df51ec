//! A saved game as a file.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::Game;
use super::save::check_size;
use crate::model::Position;
use crate::support::files::{Replacement, cannot, decode, open, without_utf16};
use crate::support::limits::MAX_RECORD_BYTES;
use crate::support::{Error, Progress, Result, check_memory};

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
        self.save_with_progress(path, |_| ControlFlow::Continue(()))
    }

    /// [`save`](Self::save) with the callback of [`to_json_with_progress`](Self::to_json_with_progress).
    ///
    /// # Errors
    ///
    /// Those of `save`, or [`Stopped`](crate::ErrorKind::Stopped).
    pub fn save_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let json = self.to_json_with_progress(progress)?;
        let mut file = Replacement::create(path.as_ref())?;
        file.write(&json)?;
        file.write("\n")?;
        file.finish()
    }

    /// Reads a saved game from a file in UTF-8, UTF-16 or Latin-1.
    ///
    /// # Errors
    ///
    /// Those of [`from_json`](Self::from_json), or if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_progress(path, |_| ControlFlow::Continue(()))
    }

    /// [`load`](Self::load) with a callback, which is told the moves replayed and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of `load`, or [`Stopped`](crate::ErrorKind::Stopped).
    pub fn load_with_progress(
        path: impl AsRef<Path>,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read(open(path)?).map_err(|error| cannot("read", path, error))?;
        Self::from_bytes(&bytes, progress)
    }

    /// [`load_with_progress`](Self::load_with_progress) from any source, which is read to its end.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// let game = papan::Game::from_rules("apit")?;
    /// let json = game.to_json()?;
    /// let read = papan::Game::read_with_progress(json.as_bytes(), |_| ControlFlow::Continue(()))?;
    /// assert_eq!(read, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `load_with_progress`.
    pub fn read_with_progress(
        source: impl Read,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let bytes =
            read(source).map_err(|error| Error::io(error).within("cannot read the game"))?;
        Self::from_bytes(&bytes, progress)
    }

    fn from_bytes(bytes: &[u8], progress: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Self> {
        let bytes = if bytes.len() > MAX_RECORD_BYTES + 2 { bytes } else { bytes.trim_ascii_end() };
        check_size(bytes.len())?;
        if str::from_utf8(bytes).is_err() {
            // The decoder takes up to three bytes for a letter, and rounds up to a power of two.
            check_memory(4 * bytes.len(), "a saved game")?;
        }
        Self::from_json_with_progress(&decode(bytes), progress)
    }
}

/// Stops just past the limit, which a last line break does not count toward.
fn read(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    without_utf16(source)?.take(MAX_RECORD_BYTES as u64 + 3).read_to_end(&mut bytes)?;
    Ok(bytes)
}
