//! The moves so far, and taking them back.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Game;
use super::moves::action;
use crate::convert::{self, Count};
use crate::errors::{Error, OrRaise};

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

    /// How often this position's `repetition_key` has stood, this time included.
    #[getter]
    fn repetitions(&self) -> usize {
        self.game.with(|game| game.repetitions())
    }

    /// Take back the last `n` moves and throws. If there are fewer, it raises IllegalMoveError.
    #[pyo3(signature = (n = Count(1)), text_signature = "($self, n=1)")]
    fn undo(&self, py: Python<'_>, n: Count) -> PyResult<()> {
        let count = n.named("the number of moves to undo")?;
        self.change(py, |game| game.undo_moves(count))?.or_raise().inspect(|()| self.note_undo())
    }

    /// Go back to the start of the last move's turn, and return how many moves and throws went.
    ///
    /// With a `player`, it is the start of that player's last turn, so that the replies go too.
    #[pyo3(signature = (player = None))]
    fn undo_turn(&self, py: Python<'_>, player: Option<Count>) -> PyResult<usize> {
        let player = player.map(|player| player.named("the player")).transpose()?;
        self.change(py, |game| game.undo_turn(player))?.or_raise().inspect(|_| self.note_undo())
    }

    /// A new game, one move or throw further on. This one is not changed.
    fn after(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let action = action(&self.current(), r#move)?;
        self.derived(py, |game| Ok(game.after(action)))
    }

    /// A new game, as this one stood after its first `n` moves. `at(-1)` has all but the last.
    fn at(&self, py: Python<'_>, n: Count) -> PyResult<Self> {
        self.derived(py, |game| {
            let played = game.num_moves() as i128;
            if !(-played..=played).contains(&n.0) {
                let range = format!("the number of moves must be from {} to {played}", -played);
                return Err(Error::new_err(range));
            }
            Ok(game.at(if n.0 < 0 { n.0 + played } else { n.0 } as usize))
        })
    }
}
