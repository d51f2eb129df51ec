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

pub(super) fn items(moves: &Bound<'_, PyAny>) -> PyResult<Vec<Item>> {
    if moves.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("the moves must be a str or a list, not bytes"));
    }
    let (py, items) = (moves.py(), convert::sequence(moves, "the moves must be in order")?);
    let item = |(index, item): (_, PyResult<_>)| Item::new(&item?).map_err(numbered(py, index));
    convert::long_vec(py, items.enumerate().map(item))
}

pub(super) fn play_items(
    py: Python<'_>,
    mut game: papan::Game,
    items: &[Item],
) -> PyResult<papan::Game> {
    for (index, item) in items.iter().enumerate() {
        check_signals_at(py, index)?;
        item.play(&mut game).or_raise().map_err(numbered(py, index))?;
    }
    Ok(game)
}

fn numbered(py: Python<'_>, index: usize) -> impl Fn(PyErr) -> PyErr {
    move |error| within(py, format_args!("move {} of the list", index + 1), error)
}

/// Long work is done on a copy, outside the lock, and again if the game has changed meanwhile.
impl Game {
    fn play_list(&self, py: Python<'_>, items: &[Item]) -> PyResult<()> {
        loop {
            let copy = play_items(py, papan::Game::new(self.current()), items)?;
            py.check_signals()?;
            let played = self.change(py, |game| {
                (game.position() == copy.start()).then(|| game.play_actions(copy.actions()))
            })?;
            if let Some(played) = played {
                return played.or_raise();
            }
        }
    }

    /// The copy is of the whole game, as a text may annotate its last move.
    fn play_long_text(&self, py: Python<'_>, text: &PyBackedStr) -> PyResult<()> {
        loop {
            let before = self.change(py, |game| game.try_clone())?.or_raise()?;
            let (mut copy, text) = (before.try_clone().or_raise()?, text.clone_ref(py));
            let played = abandonable(py, text.len(), move || copy.play(&text).map(|()| copy));
            let copy = played?.or_raise()?;
            py.check_signals()?;
            if self.change(py, |game| (*game == before).then(|| *game = copy))?.is_some() {
                return Ok(());
            }
        }
    }
}

#[pymethods]
impl Game {
    /// Play many moves: all of them, or on an error none.
    ///
    /// `moves` is a text, such as "1. c3-d4 f6-e5! {A sacrifice.} 2. d4xf6", whose annotations are
    /// kept, or a list of actions, texts and WholeMoves. In draughts a chain of captures may be
    /// written whole, or by its end squares.
    fn play(&self, py: Python<'_>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
        let Ok(text) = moves.cast::<PyString>() else { return self.play_list(py, &items(moves)?) };
        match convert::text(text)? {
            text if text.len() > SHORT_LIST_BYTES => self.play_long_text(py, &text)?,
            text => self.change(py, |game| game.play(&text))?.or_raise()?,
        }
        self.collect_notes(py)
    }
}
