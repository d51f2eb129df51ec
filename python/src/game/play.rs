//! Playing many moves at once.

use papan::Action;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyString};

use super::Game;
use crate::convert;
use crate::errors::{OrRaise, within};
use crate::interrupt::{abandonable, check_signals_at};
use crate::whole_move::move_text;

/// A move list up to this length is played too soon to be worth releasing the GIL.
const SHORT_LIST_BYTES: usize = 1 << 16;

/// A move as the user gave it.
pub enum Item {
    Action(Action),
    Text(PyBackedStr),
}

impl Item {
    pub fn new(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let text = move_text(given)?;
        text.map_or_else(|| convert::action(given).map(Self::Action), |text| Ok(Self::Text(text)))
    }

    pub fn play(&self, game: &mut papan::Game) -> papan::Result<()> {
        match self {
            Self::Action(action) => game.apply(*action),
            Self::Text(text) => game.play_move(text),
        }
    }
}

impl Game {
    /// Lets `play` work on a copy outside the lock, and again if the game has moved meanwhile.
    fn play_on_copy(
        &self,
        py: Python<'_>,
        play: impl Fn(papan::Game) -> PyResult<papan::Game>,
    ) -> PyResult<()> {
        loop {
            let copy = play(papan::Game::new(self.current()))?;
            py.check_signals()?;
            let played = self.change(py, |game| {
                (game.position() == copy.start()).then(|| game.play_actions(copy.actions()))
            })?;
            if let Some(played) = played {
                return played.or_raise();
            }
        }
    }

    fn play_items(&self, py: Python<'_>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        let numbered = |index: usize| {
            move |error| within(py, format_args!("move {} of the list", index + 1), error)
        };
        let items = convert::sequence(moves, "the moves must be in order")?.enumerate();
        let items = items.map(|(index, item)| Item::new(&item?).map_err(numbered(index)));
        let items = convert::long_vec(py, items)?;
        self.play_on_copy(py, |mut copy| {
            for (index, item) in items.iter().enumerate() {
                check_signals_at(py, index)?;
                item.play(&mut copy).or_raise().map_err(numbered(index))?;
            }
            Ok(copy)
        })
    }
}

#[pymethods]
impl Game {
    /// Play many moves: all of them, or on an error none.
    ///
    /// `moves` is a text, such as "1. c3-d4 f6-e5 2. d4xf6", or a list of actions, texts and
    /// WholeMoves. In draughts a chain of captures may be written whole, or by its end squares.
    fn play(&self, py: Python<'_>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        if moves.is_instance_of::<PyBytes>() {
            return Err(PyTypeError::new_err("the moves must be a str or a list, not bytes"));
        }
        let Ok(text) = moves.cast::<PyString>() else { return self.play_items(py, moves) };
        let text = convert::text(text)?;
        if text.len() <= SHORT_LIST_BYTES {
            return self.change(py, |game| game.play(&text))?.or_raise();
        }
        self.play_on_copy(py, |mut copy| {
            let text = text.clone_ref(py);
            abandonable(py, text.len(), move || copy.play(&text).map(|()| copy))?.or_raise()
        })
    }
}
