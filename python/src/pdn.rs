//! `papan.read_pdn` and `papan.write_pdn`.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use papan::{ErrorKind, pdn};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert;
use crate::errors::{Error, OrRaise};
use crate::game::Game;

/// The games of a PDN file.
#[pyclass(module = "papan._papan", frozen)]
pub struct PdnReader {
    /// It goes at the end, which closes the file.
    reader: Mutex<Option<pdn::Reader<'static>>>,
    skips: bool,
}

impl PdnReader {
    fn read(&self) -> Option<papan::Result<papan::Game>> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let next = reader.as_mut()?.next();
        reader.take_if(|_| next.is_none());
        next
    }
}

#[pymethods]
impl PdnReader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        loop {
            py.check_signals()?;
            match py.detach(|| self.read()) {
                Some(Err(error)) if self.skips && error.kind() == ErrorKind::Record => {
                    let warning = (format!("skipped {error}"), py.get_type::<PyUserWarning>());
                    py.import("warnings")?.call_method1("warn", warning)?;
                }
                next => return next.map(|game| Game::wrap(py, game.or_raise()?)).transpose(),
            }
        }
    }
}

/// Iterate over the games of dam in a PDN file, reading them one at a time.
///
/// `path` may also be an open file, which is read whole. The rules are `rules`, or else those of a
/// game's Rules tag, or else those of its GameType: 21 (English) or 26 (Brazilian). A bad game
/// raises RecordError, with its number, line and move. With `errors="skip"` it is a warning.
#[pyfunction]
#[pyo3(signature = (path, rules = None, errors = "raise"))]
pub fn read_pdn(
    path: &Bound<'_, PyAny>,
    rules: Option<&Bound<'_, PyString>>,
    errors: &str,
) -> PyResult<PdnReader> {
    if !["raise", "skip"].contains(&errors) {
        return Err(Error::new_err("errors must be \"raise\" or \"skip\""));
    }
    let mut reader = match path.getattr_opt("read")?.map(|read| read.call0()).transpose()? {
        None => pdn::Reader::open(path.extract::<PathBuf>()?).or_raise()?,
        Some(content) => pdn::Reader::new(Cursor::new(match content.cast::<PyString>() {
            Ok(text) => convert::text(text).into_owned().into_bytes(),
            Err(_) => content.extract()?,
        })),
    };
    if let Some(rules) = rules {
        reader = reader.with_rules(&convert::text(rules)).or_raise()?;
    }
    Ok(PdnReader { reader: Mutex::new(Some(reader)), skips: errors == "skip" })
}

/// Write one game of dam, or any iterable of them, to a PDN file in UTF-8, with their tags.
///
/// If that fails, any old file is left whole.
#[pyfunction]
pub fn write_pdn(path: PathBuf, games: &Bound<'_, PyAny>) -> PyResult<()> {
    let (py, mut writer) = (games.py(), pdn::Writer::create(path).or_raise()?);
    let mut write =
        |game: &Bound<'_, Game>| writer.write(&game.try_borrow()?.tagged(py)?).or_raise();
    match games.cast::<Game>() {
        Ok(game) => write(game)?,
        Err(_) => {
            for game in games.try_iter()? {
                py.check_signals()?;
                write(game?.cast()?)?;
            }
        }
    }
    writer.finish().or_raise()
}
