//! The native half of `papan.duel`, which is in `_duel.py`.

use std::collections::VecDeque;
use std::sync::OnceLock;

use numpy::{Element, PyArray1};
use papan::{Action, DuelResults, Strategy};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Count, long_vec};
use crate::errors::{Error, OrRaise, memory_error};
use crate::game::{Game, Item};
use crate::interrupt::watched;
use crate::search::Agent;

/// An exception on its way past the core.
enum Raised {
    /// It reaches the caller as it is.
    ByPlayer(PyErr),
    /// The player's answer was no move. The core adds the game and position to the message.
    ByAnswer(PyErr),
}

/// A player that is a Python function.
struct Function<'a> {
    function: &'a Py<PyAny>,
    raised: &'a OnceLock<Raised>,
    /// The later hops of a whole move.
    hops: VecDeque<Action>,
    /// The copy that it was last given, to be brought up to date and given again.
    copy: Option<papan::Game>,
}

impl Function<'_> {
    fn ask(&mut self, py: Python<'_>, copy: papan::Game) -> Result<Item, Raised> {
        let (answer, copy) = Game::lend(self.function.bind(py), copy).map_err(Raised::ByPlayer)?;
        self.copy = copy;
        Item::new(&answer).map_err(|error| {
            match error.is_instance_of::<Error>(py) || error.is_instance_of::<PyTypeError>(py) {
                true => Raised::ByAnswer(error),
                false => Raised::ByPlayer(error),
            }
        })
    }

    fn stop(&self, py: Python<'_>, raised: Raised) -> papan::Error {
        let error = match &raised {
            Raised::ByPlayer(_) => papan::Error::stopped("the player raised an exception"),
            Raised::ByAnswer(error) => papan::Error::stopped(error.value(py)),
        };
        _ = self.raised.set(raised);
        error
    }
}

impl Strategy for Function<'_> {
    fn start_game(&mut self) {
        self.hops.clear();
        self.copy = None;
    }

    fn next_action(&mut self, game: &papan::Game) -> papan::Result<Action> {
        if let Some(hop) = self.hops.pop_front() {
            return Ok(hop);
        }
        let mut copy = self.copy.take().map_or_else(|| game.try_clone(), Ok)?;
        copy.play_actions(&game.actions()[copy.num_moves()..])?;
        let mut played = papan::Game::new(*game.position());
        Python::try_attach(|py| {
            self.ask(py, copy).map_err(|raised| self.stop(py, raised))?.play(&mut played)
        })
        .unwrap_or_else(|| Err(papan::Error::stopped("Python is shutting down")))?;
        self.hops.extend(&played.actions()[1..]);
        Ok(played.actions()[0])
    }
}

#[derive(FromPyObject)]
pub enum Player {
    BuiltIn(Option<Py<Agent>>),
    Function(Py<PyAny>),
}

impl Player {
    fn strategy<'a>(&'a self, raised: &'a OnceLock<Raised>) -> Box<dyn Strategy + 'a> {
        match self {
            Self::BuiltIn(agent) => Box::new(agent.as_ref().map(|agent| agent.get().0.clone())),
            Self::Function(function) => {
                Box::new(Function { function, raised, hops: VecDeque::new(), copy: None })
            }
        }
    }
}

/// The fields of a DuelResults.
#[pyfunction]
#[pyo3(name = "_duel")]
#[expect(clippy::too_many_arguments, reason = "they are those of papan.duel")]
pub fn duel<'py>(
    start: &Bound<'py, Game>,
    players: [Player; 2],
    games: Count,
    seed: Count,
    opening_moves: Count,
    max_moves: Count,
    threads: Option<Count>,
    report: Py<PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut duel = papan::Duel::new(start.get().current())
        .with_games(games.named("games")?)
        .with_seed(seed.named("the seed")?)
        .with_opening_moves(opening_moves.named("opening_moves")?)
        .with_max_moves(max_moves.named("max_moves")?);
    if let Some(threads) = threads {
        duel = duel.with_threads(threads.named("threads")?);
    }
    let (py, raised) = (start.py(), OnceLock::new());
    let (results, interrupt) = watched(py, Some(&report), |progress| {
        duel.with_progress(progress).run(players[0].strategy(&raised), players[1].strategy(&raised))
    });
    match (raised.into_inner(), interrupt, results) {
        (Some(Raised::ByPlayer(error)), ..) | (_, Some(error), _) => Err(error),
        (Some(Raised::ByAnswer(error)), _, Err(placed)) => {
            error.value(py).setattr("args", (placed.to_string(),))?;
            Err(error)
        }
        (.., results) => fields(py, &results.or_raise()?),
    }
}

/// They are plain data, so that the results can be pickled.
fn fields<'py>(py: Python<'py>, results: &DuelResults) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("wins", results.wins())?;
    fields.set_item("draws", results.draws())?;
    fields.set_item("losses", results.losses())?;
    fields.set_item("unfinished", results.unfinished())?;
    fields.set_item("score", results.score())?;
    fields.set_item("interval", results.interval().into_inner())?;
    fields.set_item("elo", results.elo())?;
    fields.set_item("distinct", results.distinct())?;
    fields.set_item("_text", results.to_string())?;
    fields.set_item("_winner", array(py, results.winners())?)?;
    fields.set_item("_points", array(py, results.points())?)?;
    store_games(&fields, results.games(), |index| results.game(index))?;
    Ok(fields)
}

fn array<T: Element>(
    py: Python<'_>,
    items: impl Iterator<Item = T>,
) -> PyResult<Bound<'_, PyArray1<T>>> {
    Ok(PyArray1::from_vec(py, long_vec(py, items.map(Ok))?))
}

/// Sets the fields that `stored_game` in `_duel.py` reads.
pub fn store_games(
    fields: &Bound<'_, PyDict>,
    count: usize,
    game: impl Fn(usize) -> papan::Result<papan::Game>,
) -> PyResult<()> {
    let (py, mut actions) = (fields.py(), Vec::new());
    let store = |index| {
        let game = game(index).or_raise()?;
        actions
            .try_reserve(game.num_moves())
            .map_err(|_| memory_error("no memory for the games' moves"))?;
        actions.extend_from_slice(game.actions());
        py.check_signals().map(|()| game.num_moves() as i64)
    };
    fields.set_item("_moves", PyArray1::from_vec(py, long_vec(py, (0..count).map(store))?))?;
    fields.set_item("_actions", PyArray1::from_vec(py, actions))
}
