//! `papan.Rng`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::Count;
use crate::lock::Lock;

/// A seeded generator for throws and random moves.
///
/// The seed is from 0 to 2**64 - 1. Left out, it is drawn from Python's `random` module.
/// A seed gives the same throws in every release, and the same random moves within one, from
/// Python, Rust and C alike. A copy or a pickle goes on where the original stood.
/// Each `stream` of a seed is independent, and game i of `simulate` draws from stream i.
#[pyclass(module = "papan", frozen, eq)]
#[derive(PartialEq)]
pub struct Rng(Lock<papan::Rng>);

/// Python's generator obeys `random.seed`, and differs in each forked process.
pub fn seed_or_random(py: Python<'_>, seed: Option<Count>) -> PyResult<u64> {
    match seed {
        Some(seed) => seed.named("the seed"),
        None => py
            .import(intern!(py, "random"))?
            .call_method1(intern!(py, "getrandbits"), (64,))?
            .extract(),
    }
}

/// Lends `work` the caller's generator, or a fresh one. It may lock a game, but never the reverse.
#[inline]
pub fn with_rng<T>(
    py: Python<'_>,
    rng: Option<&Rng>,
    work: impl FnOnce(&mut papan::Rng) -> T + Send,
) -> PyResult<T> {
    Ok(match rng {
        Some(rng) => rng.0.with(work),
        None => work(&mut papan::Rng::new(seed_or_random(py, None)?)),
    })
}

#[pymethods]
impl Rng {
    #[new]
    #[pyo3(signature = (seed = None, stream = Count(0)), text_signature = "(seed=None, stream=0)")]
    fn new(py: Python<'_>, seed: Option<Count>, stream: Count) -> PyResult<Self> {
        let stream = stream.named("the stream")?;
        seed_or_random(py, seed).map(|seed| Self(Lock::new(papan::Rng::stream(seed, stream))))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.0.with(|rng| rng.state()),))
    }

    fn __repr__(&self) -> String {
        format!("papan.Rng({})", self.0.with(|rng| rng.state()))
    }
}
