//! NumPy arrays, in and out.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use papan::Action;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyTuple};

use crate::convert;
use crate::errors::{memory_error, within};

static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// The numpy crate loads NumPy on first use, and panics if Ctrl-C comes then. So load it at import.
pub fn load_numpy(py: Python<'_>) -> PyResult<()> {
    numpy::get_array_module(py)?;
    written::<u8>(py, &[&[1]], |_| Ok(())).map(drop)
}

/// A new array, not cleared. NumPy allocates it, so that a lack of memory is an exception.
pub fn empty<'py, T: Element>(
    py: Python<'py>,
    shape: &[&[usize]],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    crate::shutdown::guard_thread();
    let arguments = (PyTuple::new(py, shape.concat())?, T::get_dtype(py));
    Ok(EMPTY.import(py, "numpy", "empty")?.call1(arguments)?.cast_into()?)
}

/// A new array, of which `write` must set every cell.
pub fn written<'py, T: Element>(
    py: Python<'py>,
    shape: &[&[usize]],
    write: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let array = empty(py, shape)?;
    write(array.try_readwrite()?.as_slice_mut()?)?;
    Ok(array.into_any())
}

/// A new array with these items.
pub fn copied<'py, T: Element + Copy>(
    py: Python<'py>,
    shape: &[&[usize]],
    items: &[T],
) -> PyResult<Bound<'py, PyAny>> {
    written(py, shape, |out| {
        out.copy_from_slice(items);
        Ok(())
    })
}

pub fn read_only(array: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    let py = array.py();
    array.getattr(intern!(py, "flags"))?.setattr(intern!(py, "writeable"), false)?;
    Ok(array)
}

pub fn room_for_actions(count: usize) -> PyResult<Vec<Action>> {
    let mut actions = Vec::new();
    actions.try_reserve(count).map_err(|_| memory_error("no memory for the actions"))?;
    Ok(actions)
}

/// One action for each slot, from a list or from any library's array of integers.
pub fn actions(given: &Bound<'_, PyAny>) -> PyResult<Vec<Action>> {
    let py = given.py();
    // Not a subclass, which may be masked.
    if let Ok(array) = given.cast_exact::<PyArray1<i64>>()
        && let Ok(array) = array.try_readonly()
        && let Ok(numbers) = array.as_slice()
        && numbers.iter().all(|&number| Action::try_from(number).is_ok())
    {
        let mut actions = room_for_actions(numbers.len())?;
        actions.extend(numbers.iter().map(|&number| number as Action));
        return Ok(actions);
    }
    let items = convert::sequence(given, "the actions must be in the order of the slots")?;
    let action = |(slot, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        let item = item?;
        let wrong_type = || {
            let is_masked = item.is_none() && given.hasattr("mask")?;
            let kind =
                if is_masked { "masked".into() } else { item.get_type().name()?.to_string() };
            Err(PyTypeError::new_err(format!("slot {slot}: an action is an int, not {kind}")))
        };
        match convert::action(&item) {
            _ if item.is_instance_of::<PyBool>() => wrong_type(),
            Err(error) if error.is_instance_of::<PyTypeError>(py) => wrong_type(),
            action => action.map_err(|error| within(py, format_args!("slot {slot}"), error)),
        }
    };
    let items = items.take(papan::limits::MAX_BATCH_SIZE + 1);
    convert::long_vec(py, items.enumerate().map(action))
}
