//! The saved game, as JSON, a file or a pickle.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use super::Game;
use crate::convert;
use crate::interrupt::interruptible;
use crate::stream::Stream;

#[pymethods]
impl Game {
    /// The saved game: its rules, start, moves and tags as one JSON object.
    fn to_json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let game = self.tagged(py)?;
        convert::long_str(py, &interruptible(py, |progress| game.to_json_with_progress(progress))?)
    }

    /// Read a saved game, replaying and checking every move.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Bound<'_, PyString>) -> PyResult<Self> {
        let py = text.py();
        let json =
            text.to_str().map_err(|error| convert::not_unicode(py, "the saved game", error))?;
        let game =
            interruptible(py, |progress| papan::Game::from_json_with_progress(json, progress));
        Self::wrap(py, game?)
    }

    /// Write the saved game to a file. If that fails, any old file is left whole.
    fn save(&self, py: Python<'_>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        let (path, game) = (convert::path(path)?, self.tagged(py)?);
        let Some(mut stream) = Stream::to_write(py, &path)? else {
            return interruptible(py, |progress| game.save_with_progress(path, progress));
        };
        stream.write_line(py, &interruptible(py, |progress| game.to_json_with_progress(progress))?)
    }

    /// Read a saved game from a file, replaying and checking every move.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, path) = (class.py(), convert::path(path)?);
        let stream = Stream::to_read(py, &path)?;
        let game = interruptible(py, |progress| match stream {
            Some(stream) => papan::Game::read_with_progress(stream, progress),
            None => papan::Game::load_with_progress(path, progress),
        });
        Self::wrap(py, game?)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyString>,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py)?,)))
    }
}
