//! Python arguments as Rust values, with papan's errors for those that do not fit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use papan::Action;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{Error, IllegalMoveError, OrRaise, RecordError};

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
    number.extract::<i128>().map_or("a number of that size".into(), |number| number.to_string())
}

/// A count or a seed. The core checks any limit that is tighter than the type's.
pub fn unsigned<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    integer(value)?.ok_or_else(|| {
        let bits = 8 * size_of::<T>();
        Error::new_err(format!(
            "{name} must be at least 0 and below 2**{bits}, not {}",
            shown(value)
        ))
    })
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
