//! Pipes and devices, whose opening, reading and writing can wait for ever.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use pyo3::prelude::*;

use crate::errors::os_error;
use crate::interrupt::check_signals_in_io;

/// A file that answers Ctrl-C, where Rust's own would try again.
pub struct Stream(File);

impl Stream {
    pub fn to_read(py: Python<'_>, path: &Path) -> PyResult<Option<Self>> {
        Self::open(py, path, "O_RDONLY")
    }

    pub fn to_write(py: Python<'_>, path: &Path) -> PyResult<Option<Self>> {
        Self::open(py, path, "O_WRONLY")
    }

    /// `None` leaves the path to the core: it is no stream, or the core will say what is wrong.
    #[cfg(unix)]
    fn open(py: Python<'_>, path: &Path, mode: &str) -> PyResult<Option<Self>> {
        use std::os::fd::FromRawFd;
        use std::os::unix::fs::FileTypeExt;

        let kind = py.detach(|| path.metadata()).map(|metadata| metadata.file_type());
        if !kind.is_ok_and(|kind| kind.is_fifo() || kind.is_char_device()) {
            return Ok(None);
        }
        let os = py.import("os")?;
        match os.call_method1("open", (path.as_os_str(), os.getattr(mode)?)) {
            // SAFETY: the descriptor is new, and nothing else owns it.
            Ok(number) => Ok(Some(Self(unsafe { File::from_raw_fd(number.extract()?) }))),
            // One with no number, such as a TimeoutError, is from a signal handler.
            Err(error) if error.value(py).getattr("errno").is_ok_and(|n| !n.is_none()) => Ok(None),
            Err(error) => Err(error),
        }
    }

    #[cfg(not(unix))]
    fn open(_py: Python<'_>, _path: &Path, _mode: &str) -> PyResult<Option<Self>> {
        Ok(None)
    }

    /// Writes a text and a line break.
    pub fn write_line(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        for mut bytes in [text.as_bytes(), b"\n"] {
            while !bytes.is_empty() {
                py.check_signals()?;
                match py.detach(|| self.0.write(bytes)) {
                    Ok(written) => bytes = &bytes[written..],
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(os_error(error.raw_os_error(), error.to_string())),
                }
            }
        }
        Ok(())
    }
}

impl Read for Stream {
    /// It must be called under `interruptible`, which raises what a signal handler raised.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            check_signals_in_io()?;
            match self.0.read(bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}
