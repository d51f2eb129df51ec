//! A game's variations.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::Game;
use super::play::{items, play_items};
use crate::convert::{self, Count};
use crate::errors::OrRaise;

#[pymethods]
impl Game {
    /// The lines that could have been played after the first `n` moves, as a list of new Games.
    ///
    /// Each has those moves and then its own, with their annotations. To change one, remove it and
    /// add it again.
    fn variations<'py>(&self, py: Python<'py>, n: Count) -> PyResult<Bound<'py, PyList>> {
        let n = self.place(n)?;
        if self.game.with(|game| game.num_variations(n)) == 0 {
            return Ok(PyList::empty(py));
        }
        let games = self.with_notes(py, |game| game.variations(n))?.or_raise()?;
        convert::long_list(
            py,
            games.into_iter().map(|game| Bound::new(py, self.with_tags(py, game)?)),
        )
    }

    /// Add a variation after the first `n` moves, with its annotations.
    ///
    /// `other` is a Game that has those moves and then its own, or just its own, as for `play`.
    fn add_variation(&self, py: Python<'_>, n: Count, other: &Bound<'_, PyAny>) -> PyResult<()> {
        let n = self.place(n)?;
        if let Ok(other) = other.cast::<Self>() {
            let other = other.get().annotated(py)?;
            return self.with_notes(py, |game| game.add_variation(n, &other))?.or_raise();
        }
        if let Ok(text) = other.cast::<PyString>() {
            let text = convert::text(text)?;
            return self.game.with(|game| game.add_variation(n, &*text)).or_raise();
        }
        let start = self.game.with(|game| game.position_at(n)).or_raise()?;
        let line = play_items(py, papan::Game::new(start), &items(other)?)?;
        self.game.with(|game| game.add_variation(n, line.actions())).or_raise()
    }

    /// Remove `variations(n)[index]`, with its own variations.
    fn remove_variation(&self, n: Count, index: Count) -> PyResult<()> {
        let n = self.place(n)?;
        let count = self.game.with(|game| game.num_variations(n));
        let index = index.index("the variation's index", count)?;
        self.game.with(|game| game.remove_variation(n, index)).or_raise()
    }
}
