//! `papan.Rng`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert;

/// A seeded generator for throws and random moves.
///
/// The seed is from 0 to 2**64 - 1. Left out, it is drawn from Python's `random` module.
/// A seed gives the same throws in every release, and the same random moves within one, from
/// Python, Rust and C alike. A copy or a pickle goes on where the original stood.
#[pyclass(module = "papan", eq)]
#[derive(PartialEq)]
pub struct Rng(pub papan::Rng);

/// Python's generator obeys `random.seed`, and differs in each forked process.
pub fn seed_or_random(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    match seed {
        Some(seed) => convert::unsigned("the seed", seed),
        None => py
            .import(intern!(py, "random"))?
            .call_method1(intern!(py, "getrandbits"), (64,))?
            .extract(),
    }
}

/// Lends `work` the caller's generator, or a fresh one.
pub fn with_rng<T>(
    py: Python<'_>,
    rng: Option<&mut Rng>,
    work: impl FnOnce(&mut papan::Rng) -> PyResult<T>,
) -> PyResult<T> {
    match rng {
        Some(rng) => work(&mut rng.0),
        None => work(&mut papan::Rng::new(seed_or_random(py, None)?)),
    }
}

#[pymethods]
impl Rng {
    #[new]
    #[pyo3(signature = (seed = None))]
    fn new(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        seed_or_random(py, seed).map(|seed| Self(papan::Rng::new(seed)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.0.state(),))
    }

    fn __repr__(&self) -> String {
        format!("papan.Rng({})", self.0.state())
    }
}
