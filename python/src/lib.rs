//! The Python module. It converts arguments and errors, and leaves all logic to the core crate.
//!
//! The doc comments on Python items are their docstrings.

mod convert;
mod errors;
mod game;
mod interrupt;
mod outcome;
mod rng;

#[pyo3::pymodule]
mod _papan {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::{Error, IllegalMoveError, PositionError, RecordError, RulesError};
    #[pymodule_export]
    use crate::{game::Game, outcome::Outcome, rng::Rng};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
