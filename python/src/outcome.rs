//! `papan.Outcome`.

use pyo3::prelude::*;
use pyo3::types::PyType;

/// The result of a finished game.
#[pyclass(module = "papan", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct Outcome {
    /// The player who won, or None for a draw.
    winner: Option<usize>,
    /// The rule that ended the game: "cannot_fill", "round_limit", "no_pieces", "no_moves",
    /// "quiet_limit", "endgame_limit" or "all_home". Or the reason that `declare` was given.
    reason: String,
}

impl From<papan::Outcome> for Outcome {
    fn from(outcome: papan::Outcome) -> Self {
        Self::new(outcome.winner(), outcome.reason().name().into())
    }
}

#[pymethods]
impl Outcome {
    #[new]
    fn new(winner: Option<usize>, reason: String) -> Self {
        Self { winner, reason }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<usize>, &str)) {
        (py.get_type::<Self>(), (self.winner, &self.reason))
    }

    fn __repr__(&self) -> String {
        let winner = self.winner.map_or("None".into(), |winner| winner.to_string());
        format!("papan.Outcome(winner={winner}, reason='{}')", self.reason)
    }
}
