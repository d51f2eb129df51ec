//! A Python function as a network. `_network.py` wraps it, so that it gives arrays of float32.

use numpy::PyReadonlyArrayDyn;
use papan::search::{Leaves, Network};
use pyo3::prelude::*;

use crate::arrays::copied;
use crate::errors::memory_error;
use crate::interrupt::stop_search;

pub struct Function(pub Py<PyAny>);

impl Function {
    /// The arrays are new each time, as the function may keep them.
    fn call(&self, py: Python<'_>, leaves: &Leaves) -> PyResult<(Vec<f32>, Vec<f32>)> {
        let rows = &[leaves.count()][..];
        let observations = copied(py, &[rows, leaves.observation_shape()], leaves.observations())?;
        let masks = copied(py, &[rows, &[leaves.num_actions()]], leaves.action_masks())?;
        let answer = self.0.bind(py).call1((observations, masks, leaves.num_players()))?;
        let (priors, values) = answer.extract()?;
        Ok((numbers(priors)?, numbers(values)?))
    }
}

fn numbers(array: PyReadonlyArrayDyn<'_, f32>) -> PyResult<Vec<f32>> {
    let (array, mut numbers) = (array.as_slice()?, Vec::new());
    numbers
        .try_reserve_exact(array.len())
        .map_err(|_| memory_error("no memory for the network's answer"))?;
    numbers.extend_from_slice(array);
    Ok(numbers)
}

impl Network for Function {
    fn evaluate(&self, leaves: &Leaves) -> papan::Result<(Vec<f32>, Vec<f32>)> {
        Python::try_attach(|py| self.call(py, leaves).map_err(stop_search))
            .unwrap_or_else(|| Err(papan::Error::stopped("Python is shutting down")))
    }
}
