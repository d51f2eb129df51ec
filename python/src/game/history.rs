//! The moves so far, and taking them back.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::Game;
use super::moves::action;
use super::record::BYTES_PER_MOVE;
use crate::convert::{self, Count};
use crate::errors::{Error, OrRaise};
use crate::interrupt::abandonable;

impl Game {
    /// A number of moves that have been played. A negative one counts back from the last.
    pub(super) fn place(&self, n: Count) -> PyResult<usize> {
        let played = self.num_moves() as i128;
        if !(-played..=played).contains(&n.0) {
            let range = format!("the number of moves must be from {} to {played}", -played);
            return Err(Error::new_err(range));
        }
        Ok(if n.0 < 0 { n.0 + played } else { n.0 } as usize)
    }

    /// Does any undo, which gives how many moves went.
    fn take_back(
        &self,
        py: Python<'_>,
        undo: impl FnOnce(&mut papan::Game) -> papan::Result<usize> + Send,
    ) -> PyResult<usize> {
        let undone = self.change(py, |game| undo(game).map(|count| (count, game.num_moves())));
        let (count, left) = undone?.or_raise()?;
        self.undone_to.fetch_min(left, Relaxed);
        self.drop_notes(py, left + 1..=left + count).map(|()| count)
    }
}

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

    /// The history, with each chain of captures as one text.
    #[getter]
    fn whole_history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let game = self.snapshot()?;
        convert::long_list(py, game.whole_history().map(|text| convert::long_str(py, &text)))
    }

    /// The numbered whole moves and the annotations, as PDN writes them. `play` reads it back.
    ///
    /// Games other than draughts have their own move texts, with a number for each turn.
    fn movetext<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let game = self.annotated(py)?;
        let text = abandonable(py, game.num_moves() * BYTES_PER_MOVE, move || game.movetext());
        convert::long_str(py, &text?.or_raise()?)
    }

    /// The number that the movetext begins with: 34 for a record that begins "34...". It can be set.
    #[getter]
    fn first_move_number(&self) -> u32 {
        self.game.with(|game| game.first_move_number())
    }

    #[setter]
    fn set_first_move_number(&self, number: Count) -> PyResult<()> {
        let number = number.named("the first move number")?;
        self.game.with(|game| game.set_first_move_number(number)).or_raise()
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
        self.take_back(py, |game| game.undo_moves(count).map(|()| count)).map(drop)
    }

    /// Go back to the start of the last move's turn, and return how many moves and throws went.
    ///
    /// With a `player`, it is the start of that player's last turn, so that the replies go too.
    #[pyo3(signature = (player = None))]
    fn undo_turn(&self, py: Python<'_>, player: Option<Count>) -> PyResult<usize> {
        let player = player.map(|player| player.named("the player")).transpose()?;
        self.take_back(py, |game| game.undo_turn(player))
    }

    /// A new game, one move or throw further on. This one is not changed.
    fn after(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let action = action(&self.in_play()?, r#move)?;
        self.derived(py, |game| game.after(action))
    }

    /// A new game, as this one stood after its first `n` moves. `at(-1)` has all but the last.
    fn at(&self, py: Python<'_>, n: Count) -> PyResult<Self> {
        let n = self.place(n)?;
        self.derived(py, |game| game.at(n))
    }
}
