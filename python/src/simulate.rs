//! The native half of `papan.simulate`, which is in `_simulate.py`.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use papan::{Position, Summary};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{Count, long_vec};
use crate::errors::OrRaise;
use crate::game::{Game, start_position};
use crate::interrupt::{interruptible, reporting};
use crate::search::Agent;

/// A Game with no history, where bulk work is to start.
#[pyfunction]
#[pyo3(name = "_start")]
pub fn start(
    rules: &Bound<'_, PyAny>,
    position: Option<&Bound<'_, PyString>>,
    options: &Bound<'_, PyDict>,
) -> PyResult<Game> {
    Ok(papan::Game::new(start_position(rules, position, Some(options))?).into())
}

type Intervals = Vec<(i8, (f64, f64))>;

/// The printed summary of some results, its warning, and its intervals.
#[pyfunction]
#[pyo3(name = "_summary")]
pub fn summary(
    num_players: usize,
    winner: PyReadonlyArray1<'_, i8>,
    moves: PyReadonlyArray1<'_, u64>,
    hashes: PyReadonlyArray1<'_, u64>,
) -> PyResult<(String, Option<String>, Intervals)> {
    let summary = Summary::new(num_players, winner.as_slice()?, moves.as_slice()?).or_raise()?;
    let summary = summary.with_hashes(hashes.as_slice()?);
    let intervals = summary.intervals().map(|(winner, interval)| (winner, interval.into_inner()));
    Ok((summary.to_string(), summary.warning(), intervals.collect()))
}

/// Checked settings for a run.
#[pyclass(module = "papan._papan", name = "_Simulation", frozen)]
pub struct Simulation {
    simulation: papan::Simulation,
    games: usize,
    players: usize,
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        start: &Game,
        games: Count,
        first_game: Count,
        seed: Count,
        max_moves: Count,
        threads: Option<Count>,
        agents: Option<Vec<Option<Py<Agent>>>>,
    ) -> PyResult<Self> {
        let games = games.named("games")?;
        let mut simulation = papan::Simulation::new(start.current())
            .with_games(games)
            .with_first_game(first_game.named("first_game")?)
            .with_seed(seed.named("the seed")?)
            .with_max_moves(max_moves.named("max_moves")?);
        if let Some(threads) = threads {
            simulation = simulation.with_threads(threads.named("threads")?);
        }
        if let Some(agents) = agents {
            simulation = simulation
                .with_agents(agents.iter().map(|seat| Some(seat.as_ref()?.get().0.clone())));
        }
        simulation.check().or_raise()?;
        Ok(Self { simulation, games, players: start.current().num_players() })
    }

    /// The winners, moves and scores, and the hashes if agents played.
    fn run<'py>(
        &self,
        py: Python<'py>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<[Bound<'py, PyAny>; 4]> {
        let run = reporting(py, report.as_ref(), |progress| {
            self.simulation.clone().with_progress(progress).run()
        });
        let results = run?;
        let hashes =
            PyArray1::from_vec(py, long_vec(py, results.hashes().iter().copied().map(Ok))?);
        let (winners, moves, scores) = results.into_parts();
        let scores = PyArray1::from_vec(py, scores).reshape([self.games, self.players])?;
        let (winners, moves) = (PyArray1::from_vec(py, winners), PyArray1::from_vec(py, moves));
        Ok([winners.into_any(), moves.into_any(), scores.into_any(), hashes.into_any()])
    }

    fn game(&self, py: Python<'_>, index: Count) -> PyResult<Game> {
        let index = index.index("the game's index", self.games)?;
        interruptible(py, |progress| self.simulation.clone().with_progress(progress).game(index))
            .map(Game::from)
    }
}
