//! Python values as Rust ones and back, with papan's errors for those that do not fit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use papan::{Action, AnyPosition, Position};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyString};

use crate::errors::{Error, IllegalMoveError, OrRaise, RecordError};
use crate::game::Game;

const HUGE: &str = "a number of that size";

/// Any integer, NumPy's too, or `None` if it does not fit the type.
#[inline]
fn integer<T: TryFrom<u64>>(value: &Bound<'_, PyAny>) -> PyResult<Option<T>> {
    match value.extract::<u64>() {
        Ok(number) => Ok(number.try_into().ok()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        Err(error) => Err(error),
    }
}

/// An integer for a message. Python refuses to print a very large one.
fn shown(number: &Bound<'_, PyAny>) -> String {
    number.extract::<i128>().map_or(HUGE.into(), |number| number.to_string())
}

/// A count, an index or a seed, from any integer. The core checks limits tighter than a type's.
#[derive(Clone, Copy)]
pub struct Count(pub i128);

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(number) = value.extract::<u64>() {
            return Ok(Self(number.into()));
        }
        let number = value.py().import("operator")?.call_method1("index", (value,))?;
        Ok(Self(number.extract().unwrap_or(i128::MAX)))
    }
}

impl Count {
    pub fn named<T: TryFrom<i128>>(self, name: &str) -> PyResult<T> {
        self.0.try_into().map_err(|_| {
            let bits = 8 * size_of::<T>();
            let given = if self.0 == i128::MAX { HUGE.into() } else { self.0.to_string() };
            Error::new_err(format!("{name} must be at least 0 and below 2**{bits}, not {given}"))
        })
    }

    /// A negative index counts from the end, as in a list.
    pub fn index(self, name: &str, length: usize) -> PyResult<usize> {
        let length = length as i128;
        Self(if (-length..0).contains(&self.0) { self.0 + length } else { self.0 }).named(name)
    }
}

#[inline]
pub fn action(value: &Bound<'_, PyAny>) -> PyResult<Action> {
    match integer(value) {
        Ok(Some(action)) => Ok(action),
        Ok(None) => Err(IllegalMoveError::new_err(format!(
            "{} is out of range for an action",
            shown(value)
        ))),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            let given = value.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "an action is an int and a move is a str, not {given}"
            )))
        }
        Err(error) => Err(error),
    }
}

/// The ints are made once and shared, as making them anew took a third of a move of apit.
#[inline]
pub fn action_list<'py>(py: Python<'py>, actions: &[Action]) -> PyResult<Bound<'py, PyList>> {
    static INTS: PyOnceLock<[Py<PyInt>; 1024]> = PyOnceLock::new();
    let ints = INTS.get_or_init(py, || std::array::from_fn(|n| PyInt::new(py, n).unbind()));
    let int = |&action: &Action| match ints.get(usize::from(action)) {
        Some(shared) => shared.bind(py).clone(),
        None => PyInt::new(py, action),
    };
    PyList::new(py, actions.iter().map(int))
}

/// A lone surrogate becomes a letter that no reader takes, so the error is the reader's own.
pub fn text<'a>(text: &'a Bound<'_, PyString>) -> Cow<'a, str> {
    text.to_string_lossy()
}

/// A rules string with the keyword options worked in.
pub fn rules(rules: &Bound<'_, PyString>, options: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
    let mut texts = Vec::new();
    for (name, value) in options.into_iter().flatten() {
        let value = match value.str() {
            Ok(value) => text(&value).into_owned(),
            Err(_) => shown(&value),
        };
        texts.push((text(&name.str()?).into_owned(), value));
    }
    let options: Vec<_> = texts.iter().map(|(name, value)| (&**name, &**value)).collect();
    papan::canonical_rules(&text(rules), &options).or_raise()
}

/// The position that a Game is at, or that a rules string and any position text describe.
pub fn start(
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
        *game.try_borrow()?.current()
    } else {
        let given = source.get_type().name()?;
        return Err(PyTypeError::new_err(format!("rules must be a str or a Game, not {given}")));
    };
    position.map_or(Ok(start), |position| start.with_text(&text(position)).or_raise())
}

pub fn tags(tags: &Bound<'_, PyDict>) -> PyResult<BTreeMap<String, String>> {
    let string = |value: Bound<'_, PyAny>| match value.cast::<PyString>() {
        Ok(text) => text.extract().map_err(|error: PyErr| {
            RecordError::new_err(format!("a tag is not valid Unicode: {error}"))
        }),
        Err(_) => Err(RecordError::new_err(format!(
            "the names and values of tags must be str, not {}",
            value.get_type().name()?
        ))),
    };
    tags.iter().map(|(name, value)| Ok((string(name)?, string(value)?))).collect()
}
