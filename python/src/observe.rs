//! `papan.observe`.

use papan::Position;
use pyo3::prelude::*;

use crate::arrays::written;
use crate::convert;
use crate::errors::{Error, OrRaise};
use crate::game::Game;

/// The observations and action masks of some games, as two stacked arrays.
///
/// Each game is seen by its player to move. It serves a search that sends its leaves to a network
/// together. There must be at least one game, and all must have arrays of the same shapes.
#[pyfunction]
pub fn observe<'py>(games: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let position = |game: PyResult<Bound<'_, PyAny>>| Ok(game?.cast::<Game>()?.get().current());
    let positions = convert::long_vec(games.py(), games.try_iter()?.map(position))?;
    let Some(first) = positions.first() else {
        return Err(Error::new_err("there are no games to observe"));
    };
    let (shape, actions) = (first.observation_shape(), first.num_actions());
    if let Some(odd) = positions.iter().position(|other| other.observation_shape() != shape) {
        let (rules, other) = (first.rules(), positions[odd].rules());
        return Err(Error::new_err(format!("game {odd}, {other}, does not stack with {rules}")));
    }
    let observations = written(games.py(), &[&[positions.len()], &shape], |out| {
        let mut rows = positions.iter().zip(out.chunks_mut(shape.size()));
        rows.try_for_each(|(position, row)| position.write_observation(position.player(), row))
            .or_raise()
    })?;
    let masks = written(games.py(), &[&[positions.len(), actions]], |out| {
        let mut rows = positions.iter().zip(out.chunks_mut(actions));
        rows.try_for_each(|(position, row)| position.write_action_mask(row)).or_raise()
    })?;
    Ok((observations, masks))
}
