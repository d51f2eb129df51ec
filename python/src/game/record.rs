//! The saved game, as JSON, PDN, a file or a pickle.

use std::io::Read;

use papan::limits::MAX_RECORD_BYTES;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::Game;
use crate::convert;
use crate::errors::{OrRaise, with_filename};
use crate::files::{Contents, File, at_path, write_line};
use crate::interrupt::{abandonable, interruptible};

/// About what a move takes in a saved game.
pub(super) const BYTES_PER_MOVE: usize = 8;

impl Game {
    fn json(&self, py: Python<'_>) -> PyResult<String> {
        let game = self.tagged(py)?;
        abandonable(py, game.num_moves() * BYTES_PER_MOVE, move || game.to_json())?.or_raise()
    }

    fn read(py: Python<'_>, bytes: impl AsRef<[u8]> + Send + 'static) -> PyResult<Self> {
        let game = abandonable(py, bytes.as_ref().len(), move || papan::Game::read(bytes.as_ref()));
        game?.or_raise().map(Self::from)
    }
}

#[pymethods]
impl Game {
    /// The saved game: its rules, start, moves, tags and annotations as one JSON object.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        convert::long_str(py, &self.json(py)?)
    }

    /// Read a saved game, replaying and checking every move.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, text: &Bound<'_, PyString>) -> PyResult<Self> {
        let json = convert::unicode(text, || "the saved game".into())?;
        let game = abandonable(class.py(), json.len(), move || papan::Game::from_json(&json));
        game?.or_raise().map(Self::from)
    }

    /// A game of draughts as PDN, with its tags and annotations.
    fn to_pdn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let game = self.tagged(py)?;
        let text = abandonable(py, game.num_moves() * BYTES_PER_MOVE, move || game.to_pdn());
        convert::long_str(py, &text?.or_raise()?)
    }

    /// Read a text that has exactly one game of PDN. `rules` is as for `read_pdn`.
    #[classmethod]
    #[pyo3(signature = (text, rules = None))]
    fn from_pdn(
        class: &Bound<'_, PyType>,
        text: &Bound<'_, PyString>,
        rules: Option<&Bound<'_, PyString>>,
    ) -> PyResult<Self> {
        let (text, rules) =
            (convert::unicode(text, || "the PDN".into())?, rules.map(convert::text).transpose()?);
        let game = abandonable(class.py(), text.len(), move || {
            papan::Game::from_pdn(&text, rules.as_deref())
        });
        game?.or_raise().map(Self::from)
    }

    /// Write the saved game to a path, or to an open file, text or binary.
    ///
    /// If that fails, any old file at the path is left whole.
    fn save(&self, py: Python<'_>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        match File::to_write(path)? {
            File::Pipe(pipe) => write_line(pipe.0.bind(py), &self.json(py)?),
            File::Object(file) => write_line(&file, &self.json(py)?),
            File::Path(path) => {
                let game = self.tagged(py)?;
                at_path(py, &path, || game.save(&path))
            }
        }
    }

    /// Read a saved game from a path or an open file, replaying and checking every move.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = class.py();
        match File::to_read(path)? {
            File::Object(file) => Self::read(py, Contents::of(&file)?),
            File::Pipe(pipe) => {
                // Just over the limit is enough to be refused.
                let (mut pipe, mut bytes) = (pipe.take(MAX_RECORD_BYTES as u64 + 3), Vec::new());
                interruptible(py, |_| Ok(pipe.read_to_end(&mut bytes)))??;
                Self::read(py, bytes)
            }
            File::Path(path) => {
                let size = py.detach(|| path.metadata()).map_or(0, |file| file.len() as usize);
                let (game, path) = abandonable(py, size, || (papan::Game::load(&path), path))?;
                game.map(Self::from).map_err(|error| with_filename(error, &path))
            }
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyString>,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py)?,)))
    }
}
