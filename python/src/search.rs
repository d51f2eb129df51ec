//! The native half of the agents and the solver, which are in `_search.py`.

use papan::search::{self, Agent as _, AnyAgent, Solver};
use papan::{Action, Position};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::convert::Count;
use crate::errors::OrRaise;
use crate::game::{Game, Item};
use crate::interrupt::{interruptible, watched};
use crate::network::Function;
use crate::rng::Rng;

/// Applies a setting to `base` if it was given.
fn maybe<B, T>(base: B, given: Option<T>, set: fn(B, T) -> papan::Result<B>) -> PyResult<B> {
    match given {
        Some(value) => set(base, value).or_raise(),
        None => Ok(base),
    }
}

fn count<T: TryFrom<i128>>(name: &str, given: Option<Count>) -> PyResult<Option<T>> {
    given.map(|count| count.named(name)).transpose()
}

type Analysis = (
    Option<Action>,
    f64,
    Vec<Action>,
    u64,
    Option<u32>,
    Option<Vec<(Action, u64)>>,
    Vec<String>,
    String,
);

/// An agent with checked settings.
#[pyclass(module = "papan._papan", name = "_Agent", frozen)]
pub struct Agent(pub AnyAgent);

#[pymethods]
impl Agent {
    #[staticmethod]
    fn mcts(simulations: Option<Count>, seed: Count, seconds: Option<f64>) -> PyResult<Self> {
        let agent = search::Mcts::new().with_seed(seed.named("the seed")?);
        let agent =
            maybe(agent, count("simulations", simulations)?, search::Mcts::with_simulations)?;
        Ok(Self(maybe(agent, seconds, search::Mcts::with_seconds)?.into()))
    }

    #[staticmethod]
    fn alpha_beta(
        depth: Option<Count>,
        seed: Count,
        nodes: Option<Count>,
        seconds: Option<f64>,
    ) -> PyResult<Self> {
        let agent = search::AlphaBeta::new().with_seed(seed.named("the seed")?);
        let agent = maybe(agent, count("depth", depth)?, search::AlphaBeta::with_depth)?;
        let agent = maybe(agent, count("nodes", nodes)?, search::AlphaBeta::with_nodes)?;
        Ok(Self(maybe(agent, seconds, search::AlphaBeta::with_seconds)?.into()))
    }

    #[staticmethod]
    fn computer(level: Count, seed: Count) -> PyResult<Self> {
        let agent = search::Computer::new(level.named("the level")?).or_raise()?;
        Ok(Self(agent.with_seed(seed.named("the seed")?).into()))
    }

    #[staticmethod]
    fn puct(
        evaluate: Py<PyAny>,
        simulations: Count,
        seed: Count,
        exploration: f64,
        leaves: Count,
    ) -> PyResult<Self> {
        let agent = search::Puct::new(Function(evaluate)).with_seed(seed.named("the seed")?);
        let agent = agent.with_simulations(simulations.named("simulations")?).or_raise()?;
        let agent = agent.with_leaves(leaves.named("leaves")?).or_raise()?;
        Ok(Self(agent.with_exploration(exploration).or_raise()?.into()))
    }

    fn choose(&self, game: &Bound<'_, Game>) -> PyResult<Action> {
        let recent = game.get().recent()?;
        interruptible(game.py(), |progress| self.0.with_progress(progress).choose(&recent))
    }

    fn values(&self, game: &Bound<'_, Game>) -> PyResult<Vec<(Action, f64)>> {
        let recent = game.get().recent()?;
        interruptible(game.py(), |progress| self.0.with_progress(progress).values(&recent))
    }

    /// The fields of an Analysis.
    fn analyse(&self, game: &Bound<'_, Game>) -> PyResult<Analysis> {
        let recent = game.get().recent()?;
        let found =
            interruptible(game.py(), |progress| self.0.with_progress(progress).analyse(&recent))?;
        let (line, visits) = (found.line().into(), found.visits().map(Vec::from));
        Ok((
            found.best(),
            found.value(),
            line,
            found.nodes(),
            found.depth(),
            visits,
            found.moves().into(),
            found.to_string(),
        ))
    }

    fn play_turn<'py>(
        &self,
        game: &Bound<'py, Game>,
        rng: Option<&Rng>,
    ) -> PyResult<Bound<'py, PyList>> {
        game.get().play_turn(game.py(), &self.0, rng)
    }
}

type Solution = (i32, i32, Option<i32>, Option<Vec<Action>>, u64);

/// The fields of a Solution. An exception that stops the work is given the bounds so far.
#[pyfunction]
#[pyo3(name = "_solve")]
pub fn solve(
    game: &Bound<'_, Game>,
    first_move: Option<&Bound<'_, PyAny>>,
    megabytes: Count,
    nodes: Option<Count>,
    seconds: Option<f64>,
    threads: Option<Count>,
    report: Py<PyAny>,
) -> PyResult<Solution> {
    let solver = Solver::new().with_megabytes(megabytes.named("megabytes")?).or_raise()?;
    let solver = maybe(solver, count("nodes", nodes)?, Solver::with_nodes)?;
    let solver = maybe(solver, seconds, Solver::with_seconds)?;
    let mut solver = solver.with_threads(count("threads", threads)?).or_raise()?;
    let (py, position) = (game.py(), game.get().in_play()?);
    if let Some(given) = first_move {
        solver = solver.with_move(match Item::new(given)? {
            Item::Action(action) => action,
            Item::Text(text) => position.to_action(&text).or_raise()?,
        });
    }
    let (found, raised) =
        watched(py, Some(&report), |progress| solver.with_progress(progress).solve(position));
    let found = found.or_raise()?;
    if let Some(error) = raised {
        // A signal handler's own exception may take no attributes, and must still be raised.
        _ = error.value(py).setattr("lower", found.lower());
        _ = error.value(py).setattr("upper", found.upper());
        return Err(error);
    }
    Ok((found.lower(), found.upper(), found.margin(), found.line().map(Vec::from), found.nodes()))
}
