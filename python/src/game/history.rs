//! The moves so far, and taking them back.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Game;
use crate::convert;
use crate::errors::OrRaise;

#[pymethods]
impl Game {
    /// The canonical text of the position before the first move.
    #[getter]
    fn start(&self) -> String {
        self.game.with(|game| *game.start()).to_string()
    }

    /// The texts of the moves and throws so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let game = self.snapshot()?;
        convert::long_list(py, game.history().map(|text| convert::long_str(py, &text)))
    }

    /// The actions of the moves and throws so far.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        convert::long_list(py, convert::ints(py, self.snapshot()?.actions()).map(Ok))
    }

    /// How many moves and throws have been played.
    #[getter]
    fn num_moves(&self) -> usize {
        self.game.with(|game| game.num_moves())
    }

    /// The text of the last move or throw, or None at the start.
    #[getter]
    fn last_move(&self) -> Option<String> {
        self.game.with(|game| game.last_move())
    }

    /// Take back the last move or throw. At the start it raises IllegalMoveError.
    fn undo(&self) -> PyResult<()> {
        self.game.with(|game| game.undo()).map(drop).or_raise()
    }
}
