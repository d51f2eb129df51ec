//! Lending a game to a Python function, so that a duel need not copy its history for each move.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;

use super::Game;
use crate::errors::OrRaise;

impl Game {
    /// Calls `function` with `game`, and gives its answer. Unless the function keeps or annotates
    /// the game, that comes back too, with those of its moves that were never undone.
    pub fn lend<'py>(
        function: &Bound<'py, PyAny>,
        game: papan::Game,
    ) -> PyResult<(Bound<'py, PyAny>, Option<papan::Game>)> {
        let (py, moves, empty) = (function.py(), game.num_moves(), papan::Game::new(*game.start()));
        let lent = Bound::new(py, Self::from(game))?;
        let answer = function.call1((&lent,))?;
        // SAFETY: `lent` keeps the object alive.
        if unsafe { pyo3::ffi::Py_REFCNT(lent.as_ptr()) } > 1
            || lent.get().game.with(|game| game.is_annotated())
        {
            return Ok((answer, None));
        }
        let mut game = lent.get().game.with(|game| std::mem::replace(game, empty));
        let untouched = moves.min(lent.get().undone_to.load(Relaxed));
        game.undo_moves(game.num_moves() - untouched).or_raise()?;
        game.tags_mut().clear();
        Ok((answer, Some(game)))
    }
}
