//! Moves, events and the list of games as the dataclasses of `_values.py`.

use papan::{AnyPosition, Event, GameInfo, Meaning, OptionInfo, Place, Position};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::OrRaise;
use crate::shutdown;

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    shutdown::guard_thread();
    let module = MODULE.get_or_try_init(py, || py.import("papan._values").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

pub fn place(py: Python<'_>, at: Place) -> Value<'_> {
    make(py, "Place", (at.kind(), at.player(), at.index(), at.to_string()))
}

fn any_place(py: Python<'_>, at: Option<Place>) -> PyResult<Option<Bound<'_, PyAny>>> {
    at.map(|at| place(py, at)).transpose()
}

pub fn meaning(py: Python<'_>, meaning: Meaning) -> Value<'_> {
    let (source, target) = (any_place(py, meaning.source())?, any_place(py, meaning.target())?);
    make(py, "Meaning", (source, target, meaning.throw()))
}

pub fn event(py: Python<'_>, event: Event) -> Value<'_> {
    let (source, target) = (any_place(py, event.source())?, any_place(py, event.target())?);
    make(py, "Event", (event.kind().name(), event.player(), source, target, event.count()))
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
