//! `papan.Game`, with a file of methods for each job.
//!
//! A method converts its arguments first. Then it asks about [`Game::current`], does short work in
//! `self.game.with`, or in [`Game::change`] if it may move, or gives long work a copy. It builds its
//! result last.

mod display;
mod history;
mod lend;
mod moves;
mod notes;
mod observation;
mod play;
mod position;
mod record;
mod start;
mod tags;
mod turn;
mod variations;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use papan::AnyPosition;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::boards;
use crate::errors::{OrRaise, RecordError};
use crate::lock::Lock;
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
/// A call that raises has changed nothing. Games are equal when their rules, starts, moves, tags,
/// annotations and outcomes are. Threads may share a game.
#[pyclass(module = "papan", frozen)]
pub struct Game {
    game: Lock<papan::Game>,
    /// Made on first use. The `Arc` lets it be taken from the lock without Python.
    tags: OnceLock<Lock<Arc<Py<PyDict>>>>,
    /// Made on first use.
    notes: OnceLock<notes::Dicts>,
    /// The fewest moves that an undo has left, for [`Game::lend`].
    undone_to: AtomicUsize,
}

impl From<papan::Game> for Game {
    fn from(game: papan::Game) -> Self {
        let (tags, notes) = (OnceLock::new(), OnceLock::new());
        Self { game: Lock::new(game), tags, notes, undone_to: usize::MAX.into() }
    }
}

impl Game {
    /// The position now.
    #[inline]
    pub fn current(&self) -> AnyPosition {
        self.game.with(|game| *game.position())
    }

    /// The position to list or choose moves in. It raises if a result has been declared.
    #[inline]
    pub fn in_play(&self) -> PyResult<AnyPosition> {
        self.game.with(|game| game.position_in_play().copied()).or_raise()
    }

    /// A copy of the core's game, to read its moves from.
    fn snapshot(&self) -> PyResult<papan::Game> {
        self.game.with(|game| game.try_clone()).or_raise()
    }

    /// The same with all its annotations, but perhaps not all its tags.
    fn annotated(&self, py: Python<'_>) -> PyResult<papan::Game> {
        self.with_notes(py, |game| game.try_clone())?.or_raise()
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
        Ok(papan::Game::new(start_position(rules, position, options)?).into())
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
        Ok(papan::Game::new(position).into())
    }

    /// An independent copy. With `history=False` it starts here, and is made in constant time.
    #[pyo3(signature = (history = true))]
    fn copy(&self, py: Python<'_>, history: bool) -> PyResult<Self> {
        if history {
            return self.derived(py, |game| game.try_clone());
        }
        self.with_tags(py, self.change(py, |game| game.without_history())?.or_raise()?)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py, true)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(py, true)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        if self.current() != other.current() {
            return Ok(false);
        }
        if !self.tags(py)?.eq(other.tags(py)?)? {
            // PDN may yet write them alike, unless one is not text.
            return match self.tagged(py).and_then(|game| Ok(game == other.tagged(py)?)) {
                Err(error) if error.is_instance_of::<RecordError>(py) => Ok(false),
                is_equal => is_equal,
            };
        }
        if self.notes.get().is_some() || other.notes.get().is_some() {
            return Ok(self.annotated(py)? == other.annotated(py)?);
        }
        // This leaves the core's games with only tags that the dicts have.
        self.changing(py, || ()).and(other.changing(py, || ()))?;
        Ok(self.game == other.game)
    }
}
