//! The exceptions, and the core's errors as them.

use std::fmt::Display;
use std::path::Path;

use papan::ErrorKind;
use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;

create_exception!(papan, Error, PyValueError, "Bad input. The call has changed nothing.");
create_exception!(papan, RulesError, Error, "An unknown game, option or preset, or a bad value.");
create_exception!(
    papan,
    PositionError,
    Error,
    "A position text or a board that is malformed or not valid."
);
create_exception!(
    papan,
    IllegalMoveError,
    Error,
    "A move, throw or undo that cannot be made. Its `code` names the rule that it breaks."
);
create_exception!(papan, RecordError, Error, "A saved or PDN game that cannot be read or written.");

/// The name of the rule that was broken, such as "must_capture". It is the same in every release.
#[pyfunction]
fn code(_error: &Bound<'_, PyAny>) -> Option<String> {
    None
}

/// The number of the PDN game at fault, from 1, or None.
#[pyfunction]
fn game(_error: &Bound<'_, PyAny>) -> Option<u64> {
    None
}

/// The line of the PDN file at fault, from 1, or None.
#[pyfunction]
fn line(_error: &Bound<'_, PyAny>) -> Option<u64> {
    None
}

/// Gives each attribute a docstring, and a default for an error that a user makes. Unlike a
/// property, a cached one yields to the error's own attribute, which a pickle keeps.
pub fn declare_attributes(py: Python<'_>) -> PyResult<()> {
    for (class, name, default) in [
        (py.get_type::<IllegalMoveError>(), "code", wrap_pyfunction!(code, py)?),
        (py.get_type::<RecordError>(), "game", wrap_pyfunction!(game, py)?),
        (py.get_type::<RecordError>(), "line", wrap_pyfunction!(line, py)?),
    ] {
        let property = py.import("functools")?.call_method1("cached_property", (default,))?;
        property.call_method1("__set_name__", (&class, name))?;
        class.setattr(name, property)?;
    }
    Ok(())
}

fn with_attribute(error: PyErr, name: &str, value: impl for<'py> IntoPyObject<'py>) -> PyErr {
    Python::attach(|py| error.value(py).setattr(name, value)).err().unwrap_or(error)
}

#[cold]
pub fn illegal_move(code: Option<&str>, message: String) -> PyErr {
    with_attribute(IllegalMoveError::new_err(message), "code", code)
}

/// Says where the fault is, in front of the message of one of our exceptions or of a TypeError.
#[cold]
pub fn within(py: Python<'_>, place: impl Display, error: PyErr) -> PyErr {
    if !error.is_instance_of::<Error>(py) && !error.is_instance_of::<PyTypeError>(py) {
        return error;
    }
    let message = format!("{place}: {}", error.value(py));
    error.value(py).setattr("args", (message,)).err().unwrap_or(error)
}

/// With its number, Python picks the subclass, such as FileNotFoundError.
fn os_error(number: Option<i32>, message: String) -> PyErr {
    match number {
        // Windows has numbers of its own, from which Python works out errno.
        Some(number) if cfg!(windows) => PyOSError::new_err((0, message, None::<&str>, number)),
        Some(number) => PyOSError::new_err((number, message)),
        None => PyOSError::new_err(message),
    }
}

/// The exception for an error of the core's work on a file.
#[cold]
pub fn with_filename(error: papan::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(_) => with_attribute(exception(error), "filename", path.as_os_str()),
        None => exception(error),
    }
}

/// It has no message if there is no memory even for that.
#[cold]
pub fn memory_error(cause: impl Display) -> PyErr {
    let mut room = Vec::<u8>::new();
    if room.try_reserve(8192).is_ok() {
        drop(std::hint::black_box(room));
        return PyMemoryError::new_err(cause.to_string());
    }
    Python::attach(|py| {
        // SAFETY: the thread is attached.
        unsafe { pyo3::ffi::PyErr_NoMemory() };
        PyErr::fetch(py)
    })
}

#[cold]
// The core's enum is non_exhaustive, so this lint is what notices a new kind.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn exception(error: papan::Error) -> PyErr {
    let message = || error.to_string();
    match error.kind() {
        ErrorKind::Rules => RulesError::new_err(message()),
        ErrorKind::Position => PositionError::new_err(message()),
        ErrorKind::IllegalMove | ErrorKind::NothingToUndo => illegal_move(error.code(), message()),
        ErrorKind::Record => {
            let raised = with_attribute(RecordError::new_err(message()), "game", error.game());
            with_attribute(raised, "line", error.line())
        }
        ErrorKind::OutOfMemory => memory_error(&error),
        ErrorKind::Io => os_error(error.raw_os_error(), message()),
        ErrorKind::Argument | ErrorKind::Stopped => Error::new_err(message()),
        _ => Error::new_err(message()),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for papan::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
