//! Where a game, a batch or a simulation starts.

use papan::{AnyPosition, Position};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::Game;
use crate::convert::{rules, text};
use crate::errors::{Error, OrRaise};

/// The position that a Game is at, or that a rules string and any position text describe.
pub fn start_position(
    source: &Bound<'_, PyAny>,
    position: Option<&Bound<'_, PyString>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<AnyPosition> {
    let start = if let Ok(name) = source.cast::<PyString>() {
        AnyPosition::from_rules(&rules(name, options)?).or_raise()?
    } else if let Ok(game) = source.cast::<Game>() {
        if options.is_some_and(|options| !options.is_empty()) {
            return Err(Error::new_err("a Game has its own options, so no more can be given"));
        }
        match position {
            Some(_) => game.get().current(),
            None => game.get().in_play()?,
        }
    } else {
        let given = source.get_type().name()?;
        return Err(PyTypeError::new_err(format!("rules must be a str or a Game, not {given}")));
    };
    position.map_or(Ok(start), |position| start.with_text(&text(position)?).or_raise())
}
