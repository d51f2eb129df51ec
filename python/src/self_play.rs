//! The native half of `papan.self_play`, which is in `_network.py`.

use papan::Position;
use papan::search::AnyAgent;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::copied;
use crate::convert::Count;
use crate::duel::store_games;
use crate::game::Game;
use crate::interrupt::reporting;
use crate::search::Agent;

/// The fields of a SelfPlayData.
#[pyfunction]
#[pyo3(name = "_self_play")]
#[expect(clippy::too_many_arguments, reason = "they are those of papan.self_play")]
pub fn self_play<'py>(
    start: &Bound<'py, Game>,
    agent: &Agent,
    games: Count,
    seed: Count,
    parallel: Count,
    noise: f64,
    temperature_moves: Count,
    max_moves: Count,
    report: Py<PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let AnyAgent::Puct(agent) = &agent.0 else {
        return Err(PyTypeError::new_err("self-play needs a Puct"));
    };
    let (py, start) = (start.py(), start.get().current());
    let plan = papan::SelfPlay::new(start)
        .with_games(games.named("games")?)
        .with_seed(seed.named("the seed")?)
        .with_parallel(parallel.named("parallel")?)
        .with_noise(noise)
        .with_temperature_moves(temperature_moves.named("temperature_moves")?)
        .with_max_moves(max_moves.named("max_moves")?);
    let data = reporting(py, Some(&report), |progress| plan.with_progress(progress).run(agent))?;

    let (fields, rows) = (PyDict::new(py), &[data.game_indices().len()][..]);
    let by_action = [rows, &[start.num_actions()]];
    fields.set_item(
        "observations",
        copied(py, &[rows, &start.observation_shape()], data.observations())?,
    )?;
    fields.set_item("action_masks", copied(py, &by_action, data.action_masks())?)?;
    fields.set_item("policies", copied(py, &by_action, data.policies())?)?;
    fields.set_item("returns", copied(py, &[rows, &[start.num_players()]], data.returns())?)?;
    let indices = copied(py, &[rows], data.game_indices())?;
    fields.set_item("game_index", indices.call_method1("view", ("int64",))?)?;
    fields.set_item("unfinished", data.unfinished())?;
    store_games(&fields, data.games(), |index| data.game(index))?;
    Ok(fields)
}
