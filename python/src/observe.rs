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
    let mut declared = Vec::new();
    let position = |(row, game): (usize, PyResult<Bound<'_, PyAny>>)| {
        let game = game?.cast_into::<Game>()?;
        declared.extend(game.get().in_play().is_err().then_some(row));
        Ok(game.get().current())
    };
    let positions = convert::long_vec(games.py(), games.try_iter()?.enumerate().map(position))?;
    let (py, rows, first) = (games.py(), positions.len(), positions.first());
    let shape = first.map_or(Vec::new(), |first| first.observation_shape().to_vec());
    let width = first.map_or(0, Position::num_actions);
    let masks = empty::<bool>(py, &[&[rows, width]])?;
    let observations = written(py, &[&[rows], &shape], |observations| {
        let mut masks = masks.try_readwrite()?;
        let masks = masks.as_slice_mut()?;
        papan::observe(&positions, observations, masks).or_raise()?;
        declared.iter().for_each(|row| masks[row * width..][..width].fill(false));
        Ok(())
    })?;
    Ok((observations, masks.into_any()))
}
