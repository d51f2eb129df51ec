//! Moves, events and the list of games as the dataclasses of `_values.py`.

use std::collections::hash_map::{Entry, HashMap};

use papan::{AnyPosition, Event, GameInfo, Meaning, OptionInfo, Place, Position, WholeMove};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString};

use crate::convert;
use crate::errors::OrRaise;

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    py.import("papan._values")?.getattr(class)?.call1(fields)
}

fn place(py: Python<'_>, place: Option<Place>) -> PyResult<Option<Bound<'_, PyAny>>> {
    place
        .map(|at| make(py, "Place", (at.kind(), at.player(), at.index(), at.to_string())))
        .transpose()
}

pub fn meaning(py: Python<'_>, meaning: Meaning) -> Value<'_> {
    make(
        py,
        "Meaning",
        (place(py, meaning.source())?, place(py, meaning.target())?, meaning.throw()),
    )
}

pub fn event(py: Python<'_>, event: Event) -> Value<'_> {
    let (source, target) = (place(py, event.source())?, place(py, event.target())?);
    make(py, "Event", (event.kind().name(), event.player(), source, target, event.count()))
}

pub fn whole_moves<'py>(py: Python<'py>, moves: &[WholeMove]) -> PyResult<Bound<'py, PyList>> {
    // Thousands of chains may take the same few pieces.
    let mut places = HashMap::new();
    for &at in moves.iter().flat_map(WholeMove::captured) {
        if let Entry::Vacant(entry) = places.entry(at) {
            entry.insert(place(py, Some(at))?);
        }
    }
    let class = py.import("papan._values")?.getattr("WholeMove")?;
    let whole_move = |whole: &WholeMove| {
        let captured: Vec<_> = whole.captured().iter().map(|at| &places[at]).collect();
        class.call1((whole.actions(), whole.text(), captured))
    };
    convert::long_list(py, moves.iter().map(whole_move))
}

/// The text of a str or of a WholeMove, or `None` for anything else.
pub fn move_text(given: &Bound<'_, PyAny>) -> PyResult<Option<PyBackedStr>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let is_whole = given.is_instance(CLASS.import(given.py(), "papan._values", "WholeMove")?)?;
    let text = if is_whole { given.getattr("text")? } else { given.clone() };
    text.cast::<PyString>().ok().map(convert::text).transpose()
}

/// An option's value, as an int if it is a number.
fn setting<'py>(py: Python<'py>, text: &str) -> Value<'py> {
    text.parse::<u32>()
        .map_or_else(|_| text.into_bound_py_any(py), |number| number.into_bound_py_any(py))
}

pub fn options<'py>(py: Python<'py>, position: &AnyPosition) -> PyResult<Bound<'py, PyDict>> {
    let options = PyDict::new(py);
    for name in position.info().options().iter().map(OptionInfo::name) {
        options.set_item(name, setting(py, &position.option(name).or_raise()?)?)?;
    }
    Ok(options)
}

fn option_info<'py>(py: Python<'py>, option: &OptionInfo) -> Value<'py> {
    let (minimum, maximum) = option.range().map(|range| range.into_inner()).unzip();
    let choices =
        option.choices().iter().map(|choice| setting(py, choice)).collect::<PyResult<Vec<_>>>()?;
    let (name, default) = (option.name(), setting(py, &option.default_value())?);
    let described = choices.iter().zip(option.choice_descriptions()).into_py_dict(py)?;
    let fields = (
        name,
        option.description(),
        default,
        choices,
        minimum,
        maximum,
        option.follows(),
        described,
    );
    make(py, "OptionInfo", fields)
}

fn game_info<'py>(py: Python<'py>, game: &GameInfo) -> Value<'py> {
    let options = game.options().iter().map(|option| option_info(py, option));
    let presets = PyDict::new(py);
    for preset in game.presets() {
        let settings =
            preset.settings().iter().map(|&(name, value)| Ok((name, setting(py, value)?)));
        presets
            .set_item(preset.name(), settings.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)?)?;
    }
    let described = game.presets().iter().map(|preset| (preset.name(), preset.description()));
    let options = options.collect::<PyResult<Vec<_>>>()?;
    make(py, "GameInfo", (game.name(), options, presets, described.into_py_dict(py)?))
}

/// Every game with its options and presets: enough to build a settings screen.
#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    papan::games().map(|game| game_info(py, game)).collect()
}
