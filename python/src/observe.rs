//! `papan.observe`.

use numpy::PyArrayMethods;
use papan::Position;
use pyo3::prelude::*;

use crate::arrays::{empty, written};
use crate::convert;
use crate::errors::OrRaise;
use crate::game::Game;

/// The observations and action masks of some games, as two stacked arrays.
///
/// Each game is seen by its player to move. It serves a search that sends its leaves to a network
/// together. There must be at least one game, and all must have arrays of the same shapes.
#[pyfunction]
pub fn observe<'py>(games: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let position = |game: PyResult<Bound<'_, PyAny>>| Ok(game?.cast::<Game>()?.get().current());
    let positions = convert::long_vec(games.py(), games.try_iter()?.map(position))?;
    let (py, rows, first) = (games.py(), positions.len(), positions.first());
    let shape = first.map_or(Vec::new(), |first| first.observation_shape().to_vec());
    let masks = empty::<bool>(py, &[&[rows, first.map_or(0, Position::num_actions)]])?;
    let observations = written(py, &[&[rows], &shape], |observations| {
        papan::observe(&positions, observations, masks.try_readwrite()?.as_slice_mut()?).or_raise()
    })?;
    Ok((observations, masks.into_any()))
}
