//! Listing and describing moves, and playing one.

use papan::{Action, AnyPosition, Position};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::Game;
use crate::convert::{self, Count};
use crate::errors::{IllegalMoveError, OrRaise, illegal_move};
use crate::interrupt::interruptible;
use crate::rng::{Rng, with_rng};
use crate::values;
use crate::whole_move::{WholeMove, move_text};

/// An action, or the text of a legal move.
pub(super) fn action(position: &AnyPosition, given: &Bound<'_, PyAny>) -> PyResult<Action> {
    match given.cast::<PyString>() {
        Ok(text) => position.to_action(&convert::text(text)?).or_raise(),
        Err(_) => convert::action(given),
    }
}

#[pymethods]
impl Game {
    /// The moves that the player may choose, as ascending numbers.
    ///
    /// The list is empty after the end, and at a chance node: see `chance_outcomes`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Ok(position) = self.in_play() else { return Ok(PyList::empty(py)) };
        PyList::new(py, convert::ints(py, &position.legal_actions()))
    }

    /// The texts of the legal actions, in the same order.
    fn legal_moves(&self) -> Vec<String> {
        self.in_play().map(|position| position.legal_moves()).unwrap_or_default()
    }

    /// The legal moves with each chain of captures as one WholeMove, in the order of their actions.
    ///
    /// Chains with the same start, end and pieces taken are one. The list is empty at a chance node.
    fn whole_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Ok(position) = self.in_play() else { return Ok(PyList::empty(py)) };
        // Only chains can take long to find.
        let moves = match position.must_capture() {
            true => py.detach(|| position.whole_moves()),
            false => position.whole_moves(),
        };
        PyList::new(py, moves.into_iter().map(WholeMove::from))
    }

    /// Whether an action, a text or a WholeMove is a legal move, throw or whole chain of captures.
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        if let Some(text) = move_text(r#move)? {
            return Ok(self.game.with(|game| game.is_legal_move(&text)));
        }
        match convert::action(r#move) {
            Err(error) if error.is_instance_of::<IllegalMoveError>(r#move.py()) => Ok(false),
            action => action.map(|action| self.in_play().is_ok_and(|it| it.is_legal(action))),
        }
    }

    /// At a chance node, each throw as (action, probability). Elsewhere it is empty.
    fn chance_outcomes(&self) -> Vec<(Action, f64)> {
        self.in_play().map(|position| position.chance_outcomes().to_vec()).unwrap_or_default()
    }

    /// The action for the text of a legal move or throw.
    fn to_action(&self, r#move: &Bound<'_, PyString>) -> PyResult<Action> {
        self.in_play()?.to_action(&convert::text(r#move)?).or_raise()
    }

    /// The text for the action of a legal move or throw.
    fn to_move(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        self.in_play()?.to_move(convert::action(action)?).or_raise()
    }

    /// What an action, legal or not, or the text of a legal move stands for.
    fn meaning<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.current();
        values::meaning(r#move.py(), position.meaning(action(&position, r#move)?).or_raise()?)
    }

    /// What a legal move or throw would do, as a list of Events in order. It is not played.
    fn events<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let position = self.in_play()?;
        let events = position.events(action(&position, r#move)?).or_raise()?;
        events.into_iter().map(|event| values::event(r#move.py(), event)).collect()
    }

    /// Play one move or throw, given as an action or as text. In draughts, each hop is one move.
    fn apply(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(text) = r#move.cast::<PyString>() {
            let text = convert::text(text)?;
            return self.change(py, |game| game.apply_move(&text))?.or_raise();
        }
        let action = convert::action(r#move)?;
        self.change(py, |game| game.apply(action))?.or_raise()
    }

    /// Play exactly one whole move: a WholeMove, a text, or the action that begins it.
    ///
    /// A chain is played by the route written, or found from its two ends. One that is given by its
    /// first hop must have one way on, unless that is an Analysis's `best`, which knows its way.
    fn apply_whole(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Some(listed) = r#move.cast::<WholeMove>().ok().and_then(|whole| whole.get().listed())
        {
            return self.change(py, |game| game.apply_whole(listed))?.or_raise();
        }
        let Some(text) = move_text(r#move)? else {
            let first = convert::action(r#move)?;
            let line =
                r#move.getattr_opt("_line")?.map_or(Ok(vec![first]), |line| line.extract())?;
            return self.change(py, |game| game.apply_first_whole(&line))?.or_raise();
        };
        self.change(py, |game| game.apply_whole(&*text))?.or_raise()
    }

    /// A uniformly random move, or a throw at its true odds. It is not played.
    ///
    /// Without an `rng` it draws on Python's `random` module. After the end it raises
    /// IllegalMoveError.
    #[pyo3(signature = (rng = None))]
    fn random_action(&self, py: Python<'_>, rng: Option<&Rng>) -> PyResult<Action> {
        let position = self.in_play()?;
        with_rng(py, rng, |rng| position.random_action(rng))?.ok_or_else(|| {
            illegal_move(Some("game_over"), "there is no action: the game is over".into())
        })
    }

    /// Throw the shells at a chance node, play the throw, and return the steps that it is worth.
    #[pyo3(signature = (rng = None))]
    fn throw(&self, py: Python<'_>, rng: Option<&Rng>) -> PyResult<u32> {
        let throw = || with_rng(py, rng, |rng| self.game.with(|game| game.throw(rng)));
        self.changing(py, throw)??.or_raise()
    }

    /// Count the sequences of `depth` moves from here. In draughts, a whole chain is one move.
    ///
    /// With `whole`, chains with the same start, end and pieces taken count once. It releases the
    /// GIL, and stops on Ctrl-C.
    #[pyo3(signature = (depth, whole = false))]
    fn perft(&self, py: Python<'_>, depth: Count, whole: bool) -> PyResult<u64> {
        let (position, depth) = (self.in_play()?, depth.named::<u32>("the perft depth")?);
        interruptible(py, |progress| {
            let settings = papan::PerftSettings::from(depth).with_progress(progress);
            match whole {
                true => papan::perft_whole(&position, settings),
                false => papan::perft(&position, settings),
            }
        })
    }
}
