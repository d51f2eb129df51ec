//! The file that a caller gives: a path for the core to open, or a Python file object.
//!
//! Python opens pipes and devices too. They can wait for ever, and only its waits end on Ctrl-C.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use papan::limits::MAX_TEXT_BYTES;
use pyo3::exceptions::{PyBlockingIOError, PyOSError, PyPermissionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyMemoryView, PyString};

use crate::errors::with_filename;
use crate::interrupt::stop_io;
use crate::{convert, shutdown};

pub enum File<'py> {
    Path(PathBuf),
    Pipe(Pipe),
    /// It stays open, and is not flushed.
    Object(Bound<'py, PyAny>),
}

impl<'py> File<'py> {
    pub fn to_read(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(given, "read", "rb")
    }

    pub fn to_write(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(given, "write", "wb")
    }

    fn new(given: &Bound<'py, PyAny>, method: &str, mode: &str) -> PyResult<Self> {
        shutdown::guard_thread();
        let py = given.py();
        if given.hasattr(method)? && !given.hasattr("__fspath__")? {
            return Ok(Self::Object(given.clone()));
        }
        let name = py.import("os")?.call_method1("fsdecode", (given,))?;
        if name.len()? > MAX_TEXT_BYTES {
            let number = py.import("errno")?.getattr("ENAMETOOLONG")?.unbind();
            return Err(PyOSError::new_err((number, "the path is too long")));
        }
        let path: PathBuf = name.extract()?;
        if !py.detach(|| can_block(&path)) {
            return Ok(Self::Path(path));
        }
        match py.import("io")?.call_method1("FileIO", (name, mode)) {
            // Another user's pipe may yet be our standard output, which the core can write to.
            Err(error) if error.is_instance_of::<PyPermissionError>(py) => Ok(Self::Path(path)),
            file => Ok(Self::Pipe(Pipe(file?.unbind()))),
        }
    }
}

#[cfg(unix)]
fn can_block(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    let kind = path.metadata().map(|metadata| metadata.file_type());
    kind.is_ok_and(|kind| kind.is_fifo() || kind.is_char_device())
}

#[cfg(not(unix))]
fn can_block(_path: &Path) -> bool {
    false
}

/// Does the core's work on a path, without the GIL.
pub fn at_path<T: Send>(
    py: Python<'_>,
    path: &Path,
    work: impl FnOnce() -> papan::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(|error| with_filename(error, path))
}

/// An unbuffered Python file, which is closed when this is dropped.
pub struct Pipe(pub Py<PyAny>);

impl Read for Pipe {
    /// It must be called under `interruptible`, which raises what the read raised.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            let read = self.0.call_method1(py, "read", (bytes.len().min(1 << 16),))?;
            Ok(read.extract::<&[u8]>(py)?.read(bytes)?)
        })
        .map_err(stop_io)
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        Python::try_attach(|py| {
            // Its owner may be freed while an exception is on its way.
            let pending = PyErr::take(py);
            _ = self.0.call_method0(py, "close");
            pending.map(|error| error.restore(py))
        });
    }
}

/// All that an open file has left, which Python holds.
pub enum Contents {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Contents {
    pub fn of(file: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut contents = file.call_method0("read")?;
        if let Ok(text) = contents.cast::<PyString>() {
            return convert::unicode(text, || "the file".into()).map(Self::Text);
        }
        if !contents.is_instance_of::<PyBytes>() {
            contents = PyMemoryView::from(&contents)?.call_method0("tobytes")?;
        }
        Ok(Self::Bytes(contents.extract()?))
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// An open file that the core gives whole texts to.
pub struct Sink(pub Py<PyAny>);

impl Write for Sink {
    /// It must be called under `interruptible`, which raises what the write raised.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Python::attach(|py| write_text(self.0.bind(py), PyString::from_bytes(py, bytes)?.as_any()))
            .map(|()| bytes.len())
            .map_err(stop_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a text and a line break.
pub fn write_line(file: &Bound<'_, PyAny>, text: &str) -> PyResult<()> {
    write_text(file, &convert::long_str(file.py(), text)?.add("\n")?)
}

/// Writes a str as it is or, if the file takes none, as UTF-8.
fn write_text(file: &Bound<'_, PyAny>, text: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = file.py();
    match file.call_method1("write", (text,)) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => {}
        written => return written.map(drop),
    }
    let bytes = text.call_method0("encode")?;
    if !file.is_instance(&py.import("io")?.getattr("RawIOBase")?)? {
        return file.call_method1("write", (bytes,)).map(drop);
    }
    // An unbuffered file may take only a part.
    let mut rest = bytes.extract::<&[u8]>()?;
    while !rest.is_empty() {
        py.check_signals()?;
        let written = file.call_method1("write", (&rest[..rest.len().min(1 << 16)],))?;
        let full = || PyBlockingIOError::new_err("the file is full, and does not block");
        rest = rest.get(written.extract::<Option<usize>>()?.ok_or_else(full)?..).unwrap_or(&[]);
    }
    Ok(())
}
