//! A game as input for a network.

use papan::Position;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Game;
use crate::arrays::{copied, written};
use crate::convert::Count;
use crate::errors::OrRaise;

#[pymethods]
impl Game {
    /// The shape of an observation, which the options alone decide.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.current().observation_shape())
    }

    /// For each cell of an observation, a value that it never exceeds under these options: uint8, in
    /// the same shape. None is 0, so an observation can be divided by them.
    #[getter]
    fn observation_bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.current();
        copied(py, &[&position.observation_shape()], &position.observation_bounds())
    }

    /// All that decides later play, as a uint8 array, seen from a player's own seat.
    ///
    /// Left out, the player is the one to move. The manual gives each game's layout.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let position = self.current();
        let player = player.map_or(Ok(position.player()), |player| player.named("the player"))?;
        written(py, &[&position.observation_shape()], |out| {
            position.write_observation(player, out).or_raise()
        })
    }

    /// A bool array that says, for each number below `num_actions`, whether it is a legal move.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.in_play();
        written(py, &[&[self.current().num_actions()]], |out| match position {
            Ok(position) => position.write_action_mask(out).or_raise(),
            Err(_) => {
                out.fill(false);
                Ok(())
            }
        })
    }
}
