//! Python values as Rust ones and back, with papan's errors for those that do not fit.

use std::fmt;

use papan::Action;
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyIterator, PyList, PyMapping, PyString};

use crate::errors::{Error, OrRaise, RecordError, illegal_move, memory_error};
use crate::interrupt::check_signals_at;
use crate::shutdown::guard_thread;

const HUGE: &str = "a number of that size";

/// Any integer, NumPy's too, or `None` if it does not fit the type.
#[inline]
fn integer<T: TryFrom<u64>>(value: &Bound<'_, PyAny>) -> PyResult<Option<T>> {
    guard_thread();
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
        guard_thread();
        if let Ok(number) = value.extract::<u64>() {
            return Ok(Self(number.into()));
        }
        let number = value.py().import("operator")?.call_method1("index", (value,))?;
        Ok(Self(number.extract().unwrap_or(i128::MAX)))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == i128::MAX { f.write_str(HUGE) } else { self.0.fmt(f) }
    }
}

impl Count {
    pub fn named<T: TryFrom<i128>>(self, name: &str) -> PyResult<T> {
        self.0.try_into().map_err(|_| {
            let bits = 8 * size_of::<T>();
            Error::new_err(format!("{name} must be at least 0 and below 2**{bits}, not {self}"))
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
        Ok(None) => Err(illegal_move(
            Some("no_such_action"),
            format!("{} is out of range for an action", shown(value)),
        )),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            let given = value.get_type().name()?;
            let hint =
                if given == "WholeMove" { ", which is for apply_whole and play" } else { "" };
            Err(PyTypeError::new_err(format!(
                "an action is an int and a move is a str, not {given}{hint}"
            )))
        }
        Err(error) => Err(error),
    }
}

/// The ints are made once and shared, as making them anew took a third of a move of apit.
#[inline]
pub fn ints<'py>(
    py: Python<'py>,
    actions: &[Action],
) -> impl ExactSizeIterator<Item = Bound<'py, PyInt>> {
    static INTS: PyOnceLock<[Py<PyInt>; 1024]> = PyOnceLock::new();
    let ints = INTS.get_or_init(py, || std::array::from_fn(|n| PyInt::new(py, n).unbind()));
    actions.iter().map(move |&action| match ints.get(usize::from(action)) {
        Some(shared) => shared.bind(py).clone(),
        None => PyInt::new(py, action),
    })
}

/// A list of any length. `PyList::new` would panic if memory ran out.
pub fn long_list<'py, T>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<Bound<'py, T>>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = py.get_type::<PyList>().call0()?.cast_into::<PyList>()?;
    for (index, item) in items.enumerate() {
        check_signals_at(py, index)?;
        list.append(item?.into_any())?;
    }
    Ok(list)
}

/// A str of any length. `PyString::new` would panic if memory ran out.
pub fn long_str<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}

/// Collects any number of items, with an exception where `Vec` would abort.
pub fn long_vec<T>(py: Python<'_>, items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    guard_thread();
    let mut all = Vec::new();
    for (index, item) in items.enumerate() {
        check_signals_at(py, index)?;
        let item = item?;
        all.try_reserve(1).map_err(|_| memory_error(format_args!("no memory for item {index}")))?;
        all.push(item);
    }
    Ok(all)
}

/// A lone surrogate becomes a letter that no reader takes, so the error is the reader's own.
#[inline]
pub fn text(text: &Bound<'_, PyString>) -> PyResult<PyBackedStr> {
    PyBackedStr::try_from(text.clone()).or_else(|_| {
        let bytes = text.call_method1("encode", ("utf-8", "surrogatepass"))?;
        bytes.call_method1("decode", ("utf-8", "replace"))?.extract()
    })
}

/// A rules string with the keyword options worked in.
pub fn rules(rules: &Bound<'_, PyString>, options: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
    let py = rules.py();
    let texts = options.into_iter().flatten().map(|(name, value)| {
        let value = value.str().unwrap_or_else(|_| PyString::new(py, &shown(&value)));
        Ok((text(&name.str()?)?, text(&value)?))
    });
    let texts = long_vec(py, texts)?;
    let options = long_vec(py, texts.iter().map(|(name, value)| Ok((&**name, &**value))))?;
    papan::canonical_rules(&text(rules)?, &options).or_raise()
}

/// Text for a record, in which a lone surrogate could only be lost.
pub fn unicode(text: &Bound<'_, PyString>, what: impl Fn() -> String) -> PyResult<PyBackedStr> {
    PyBackedStr::try_from(text.clone()).map_err(|error| {
        match error.is_instance_of::<PyMemoryError>(text.py()) {
            true => error,
            false => RecordError::new_err(format!("{} is not valid Unicode: {error}", what())),
        }
    })
}

/// The items of a list, or of any library's array. A mapping or a set has no order that is meant.
pub fn sequence<'py>(given: &Bound<'py, PyAny>, must_be: &str) -> PyResult<Bound<'py, PyIterator>> {
    guard_thread();
    let py = given.py();
    let items = match given.getattr_opt(intern!(py, "tolist"))? {
        Some(tolist) => tolist.call0()?,
        None => given.clone(),
    };
    let is_set = || items.is_instance(&py.import("collections.abc")?.getattr("Set")?);
    if !items.is_instance_of::<PyList>() && (items.cast::<PyMapping>().is_ok() || is_set()?) {
        return Err(PyTypeError::new_err(format!("{must_be}, not a {}", given.get_type().name()?)));
    }
    items.try_iter()
}
