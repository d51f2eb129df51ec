//! The Python module. It converts arguments and errors, and leaves all logic to the core crate.
//!
//! The doc comments on Python items are their docstrings.

mod arrays;
mod batch;
mod boards;
mod convert;
mod duel;
mod errors;
mod files;
mod game;
mod interrupt;
mod lock;
mod network;
mod observe;
mod outcome;
mod pdn;
mod rng;
mod search;
mod self_play;
mod shutdown;
mod simulate;
mod simultaneous;
mod values;
mod whole_move;

// The tags and the guard of forks rely on the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _papan {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::{Error, IllegalMoveError, PositionError, RecordError, RulesError};
    #[pymodule_export]
    use crate::pdn::{read_pdn, write_pdn};
    #[pymodule_export]
    use crate::search::{Agent, solve};
    #[pymodule_export]
    use crate::simulate::{Simulation, start, summary};
    #[pymodule_export]
    use crate::{
        batch::Batch, duel::duel, game::Game, observe::observe, outcome::Outcome, rng::Rng,
        self_play::self_play, simultaneous::SimultaneousStart, values::games,
        whole_move::WholeMove,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::arrays::load_numpy(module.py())?;
        crate::lock::guard_forks();
        crate::errors::declare_attributes(module.py())?;
        for function in ["games", "observe", "read_pdn", "write_pdn"] {
            module.getattr(function)?.setattr("__module__", "papan")?;
        }
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
