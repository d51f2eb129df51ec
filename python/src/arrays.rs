//! NumPy arrays, in and out.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use papan::{Action, Position};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::convert;
use crate::errors::{Error, OrRaise};
use crate::game::Game;

/// A new array, filled by `write`. NumPy allocates it, so that a lack of memory is an exception.
pub fn written<'py, T: Element>(
    py: Python<'py>,
    shape: &[&[usize]],
    write: impl FnOnce(&mut [T]) -> papan::Result<()>,
) -> PyResult<Bound<'py, PyAny>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let arguments = (PyTuple::new(py, shape.concat())?, T::get_dtype(py));
    let array = ZEROS.import(py, "numpy", "zeros")?.call1(arguments)?;
    write(array.cast::<PyArrayDyn<T>>()?.try_readwrite()?.as_slice_mut()?).or_raise()?;
    Ok(array)
}

pub fn collected<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    items: impl Iterator<Item = T>,
) -> PyResult<Bound<'py, PyAny>> {
    written(py, &[shape], |out| {
        out.iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Ok(())
    })
}

/// One action for each slot, from a list or from any library's array of integers.
pub fn actions(given: &Bound<'_, PyAny>) -> PyResult<Vec<Action>> {
    if let Ok(array) = given.cast::<PyArray1<i64>>()
        && let Ok(array) = array.try_readonly()
        && let Ok(numbers) = array.as_slice()
        && numbers.iter().all(|&number| Action::try_from(number).is_ok())
    {
        return Ok(numbers.iter().map(|&number| number as Action).collect());
    }
    let py = given.py();
    let items = match given.getattr_opt(intern!(py, "tolist"))? {
        Some(tolist) => tolist.call0()?,
        None => given.clone(),
    };
    let action = |(slot, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        let item = item?;
        convert::action(&item).or_else(|error| {
            Err(if error.is_instance_of::<PyTypeError>(py) {
                let given = item.get_type().name()?;
                PyTypeError::new_err(format!("slot {slot}: an action is an int, not {given}"))
            } else {
                PyErr::from_type(error.get_type(py), format!("slot {slot}: {}", error.value(py)))
            })
        })
    };
    items.try_iter()?.take(papan::limits::MAX_BATCH_SIZE + 1).enumerate().map(action).collect()
}

/// The observations and action masks of some games, as two stacked arrays.
///
/// Each game is seen by its player to move. It serves a search that sends its leaves to a network
/// together. There must be at least one game, and all must have arrays of the same shapes.
#[pyfunction]
pub fn observe<'py>(games: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let position =
        |game: PyResult<Bound<'_, PyAny>>| Ok(*game?.cast::<Game>()?.try_borrow()?.current());
    let positions = games.try_iter()?.map(position).collect::<PyResult<Vec<_>>>()?;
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
    })?;
    let masks = written(games.py(), &[&[positions.len(), actions]], |out| {
        let mut rows = positions.iter().zip(out.chunks_mut(actions));
        rows.try_for_each(|(position, row)| position.write_action_mask(row))
    })?;
    Ok((observations, masks))
}
