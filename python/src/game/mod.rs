//! `papan.Game`, with a file of methods for each job.
//!
//! A method converts its arguments first. Then it asks about [`Game::current`], does short work in
//! `self.game.with`, or gives long work a [`Game::snapshot`]. It builds its result last.

mod display;
mod history;
mod moves;
mod observation;
mod play;
mod position;
mod record;
mod start;
mod turn;

use std::sync::Arc;

use papan::AnyPosition;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::{boards, convert};
pub use play::Item;
pub use start::start_position;

/// A game of chongkak, dam, dam haji, apit or pacheh, with its history.
///
/// `rules` is a game's name or a rules string, such as "dam(preset=english)". Options given as
/// keywords win over those in it. `position` is a position text to start from.
///
///     game = papan.Game("chongkak", holes=7, rounds=1)
///     game.apply("g")
///     print(game)
///
/// A chongkak match with no `rounds` lasts millions of moves, and under some options for ever.
/// A call that raises has changed nothing. Games are equal when their rules, starts, moves and
/// tags are. Threads may share a game.
#[pyclass(module = "papan", frozen)]
pub struct Game {
    game: Lock<papan::Game>,
    /// The tags live here, so that `game.tags[name] = value` lasts. The dict is made on first use.
    /// The `Arc` lets it be taken from the lock without Python.
    tags: Lock<Option<Arc<Py<PyDict>>>>,
}

impl Game {
    pub fn wrap(py: Python<'_>, mut game: papan::Game) -> PyResult<Self> {
        let tags = (!game.tags().is_empty()).then(|| {
            let tags = PyDict::new(py);
            for (name, value) in std::mem::take(game.tags_mut()) {
                tags.set_item(convert::long_str(py, &name)?, convert::long_str(py, &value)?)?;
            }
            PyResult::Ok(tags)
        });
        Ok(Self::with_tags(game, tags.transpose()?))
    }

    fn with_tags(game: papan::Game, tags: Option<Bound<'_, PyDict>>) -> Self {
        Self { game: Lock::new(game), tags: Lock::new(tags.map(|tags| Arc::new(tags.unbind()))) }
    }

    fn with_same_tags(&self, py: Python<'_>, game: papan::Game) -> PyResult<Self> {
        Ok(Self::with_tags(game, self.tags_if_any().map(|tags| tags.bind(py).copy()).transpose()?))
    }

    /// The position now.
    #[inline]
    pub fn current(&self) -> AnyPosition {
        self.game.with(|game| *game.position())
    }

    /// A copy of the core's game, without the tags.
    fn snapshot(&self) -> PyResult<papan::Game> {
        self.game.with(|game| game.try_clone()).or_raise()
    }

    /// A copy of the core's game with the tags put back, for saving.
    pub fn tagged(&self, py: Python<'_>) -> PyResult<papan::Game> {
        let mut game = self.snapshot()?;
        convert::tags(&self.tags(py), |name, value| game.set_tag(name, value))?;
        Ok(game)
    }

    fn tags_if_any(&self) -> Option<Arc<Py<PyDict>>> {
        self.tags.with(|tags| tags.clone())
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, position = None, **options))]
    fn new(
        rules: &Bound<'_, PyString>,
        position: Option<&Bound<'_, PyString>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        Self::wrap(rules.py(), papan::Game::new(start_position(rules, position, options)?))
    }

    /// A game that starts from a board, such as an edited `game.board`, with `player` to move.
    ///
    /// It is checked as a position text is. Fields that follow from the others are ignored.
    #[classmethod]
    #[pyo3(signature = (rules, board, /, player, **options))]
    fn from_board(
        _class: &Bound<'_, PyType>,
        rules: &Bound<'_, PyString>,
        board: &Bound<'_, PyAny>,
        player: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let position = boards::set_up(start_position(rules, None, options)?, board, player)?;
        Self::wrap(rules.py(), papan::Game::new(position))
    }

    /// Free text that is saved with the game: a dict from str to str, to change in place.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        let tags = self.tags_if_any().unwrap_or_else(|| {
            let made = Arc::new(PyDict::new(py).unbind());
            self.tags.with(|tags| tags.get_or_insert_with(|| made.clone()).clone())
        });
        tags.bind(py).clone()
    }

    #[setter]
    fn set_tags(&self, tags: Bound<'_, PyDict>) -> PyResult<()> {
        convert::tags(&tags, |_, _| Ok(()))?;
        let new = Arc::new(tags.unbind());
        // Dropping the old ones can run Python code, so it is done outside the lock.
        drop(self.tags.with(|tags| tags.replace(new)));
        Ok(())
    }

    /// An independent copy. With `history=False` it starts here, and is made in constant time.
    #[pyo3(signature = (history = true))]
    fn copy(&self, py: Python<'_>, history: bool) -> PyResult<Self> {
        let game = if history { self.snapshot()? } else { papan::Game::new(self.current()) };
        self.with_same_tags(py, game)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py, true)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(py, true)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.game == other.game && self.tags(py).eq(other.tags(py))?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.tags_if_any().as_deref())
    }
}
