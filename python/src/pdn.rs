//! `papan.read_pdn` and `papan.write_pdn`.

use std::io::Cursor;
use std::thread::{self, ThreadId};
use std::time::Duration;
use std::{mem, process};

use papan::{ErrorKind, pdn};
use pyo3::exceptions::{PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyMemoryView, PyString};

use crate::convert;
use crate::errors::{Error, OrRaise, within};
use crate::game::Game;
use crate::interrupt::interruptible;
use crate::lock::Lock;
use crate::stream::Stream;

/// The games of a PDN file.
#[pyclass(module = "papan._papan", frozen)]
pub struct PdnReader {
    state: Lock<State>,
    skips: bool,
}

/// Signal handlers run during a read, so the reader is taken out of the lock for it.
enum State {
    Idle(Box<pdn::Reader<'static>>),
    /// With the process and the thread that have the reader.
    Busy(u32, ThreadId),
    /// The reader has gone, which closes the file.
    Ended,
}

impl PdnReader {
    /// Takes the reader, once no other thread has it.
    fn take(&self, py: Python<'_>) -> PyResult<Option<Box<pdn::Reader<'static>>>> {
        let (process, thread) = (process::id(), thread::current().id());
        loop {
            py.check_signals()?;
            let state = self.state.with(|state| match *state {
                State::Idle(_) => mem::replace(state, State::Busy(process, thread)),
                State::Busy(process, thread) => State::Busy(process, thread),
                State::Ended => State::Ended,
            });
            match state {
                State::Idle(reader) => return Ok(Some(reader)),
                State::Ended => return Ok(None),
                State::Busy(its_process, its_thread)
                    if its_process == process && its_thread != thread =>
                {
                    py.detach(|| thread::sleep(Duration::from_millis(1)));
                }
                State::Busy(..) => {
                    let cause =
                        "a signal handler or a fork came in the middle of reading this file";
                    return Err(PyRuntimeError::new_err(cause));
                }
            }
        }
    }

    fn read(&self, py: Python<'_>) -> PyResult<Option<papan::Result<papan::Game>>> {
        let Some(mut reader) = self.take(py)? else { return Ok(None) };
        let next = interruptible(py, |progress| Ok(reader.next_with_progress(progress)));
        let next_state = if matches!(next, Ok(None)) { State::Ended } else { State::Idle(reader) };
        self.state.with(|state| *state = next_state);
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
            match self.read(py)? {
                Some(Err(error)) if self.skips && error.kind() == ErrorKind::Record => {
                    let warning = (format!("skipped {error}"), py.get_type::<PyUserWarning>());
                    py.import("warnings")?.call_method1("warn", warning)?;
                }
                next => return next.map(|game| Game::wrap(py, game.or_raise()?)).transpose(),
            }
        }
    }
}

/// A reader of a path, or of all that an open file has left, which Python holds.
fn open(source: &Bound<'_, PyAny>, has_encoding: bool) -> PyResult<pdn::Reader<'static>> {
    let py = source.py();
    let Some(read) = source.getattr_opt("read")? else {
        let path = convert::path(source)?;
        return match Stream::to_read(py, &path)? {
            Some(stream) => Ok(pdn::Reader::new(stream)),
            None => py.detach(|| pdn::Reader::open(path)).or_raise(),
        };
    };
    let mut content = read.call0()?;
    if let Ok(text) = content.cast::<PyString>() {
        if has_encoding {
            return Err(Error::new_err(
                "the file is open in text mode, so give the encoding to open()",
            ));
        }
        return Ok(pdn::Reader::new(Cursor::new(convert::text(text)?)));
    }
    if !content.is_instance_of::<PyBytes>() {
        content = PyMemoryView::from(&content)?.call_method0("tobytes")?;
    }
    Ok(pdn::Reader::new(Cursor::new(content.extract::<PyBackedBytes>()?)))
}

/// Iterate over the games of draughts in a PDN file, reading them one at a time.
///
/// `path` may also be an open file, which is read whole. The rules are `rules`, or else those of a
/// game's Rules tag, or else those of its GameType: 20 (international), 21 (English), 26
/// (Brazilian) or 27 (Canadian). A bad game raises RecordError, with its number, line and move.
/// With `errors="skip"` it is a warning.
/// `encoding`, such as "cp1251", is for a file that is not UTF-8, UTF-16 or Latin-1.
#[pyfunction]
#[pyo3(signature = (path, rules = None, errors = "raise", encoding = None))]
pub fn read_pdn(
    path: &Bound<'_, PyAny>,
    rules: Option<&Bound<'_, PyString>>,
    errors: &str,
    encoding: Option<&Bound<'_, PyString>>,
) -> PyResult<PdnReader> {
    if !["raise", "skip"].contains(&errors) {
        return Err(Error::new_err("errors must be \"raise\" or \"skip\""));
    }
    let mut reader = open(path, encoding.is_some())?;
    if let Some(encoding) = encoding {
        reader = reader.with_encoding(&convert::text(encoding)?).or_raise()?;
    }
    if let Some(rules) = rules {
        reader = reader.with_rules(&convert::text(rules)?).or_raise()?;
    }
    Ok(PdnReader { state: Lock::new(State::Idle(Box::new(reader))), skips: errors == "skip" })
}

/// Write one game of draughts, or any iterable of them, to a PDN file in UTF-8, with their tags.
///
/// If that fails, any old file is left whole.
#[pyfunction]
pub fn write_pdn(path: &Bound<'_, PyAny>, games: &Bound<'_, PyAny>) -> PyResult<()> {
    let (py, path) = (games.py(), convert::path(path)?);
    if let Some(mut stream) = Stream::to_write(py, &path)? {
        let mut number = 0;
        return each_game(games, |game| {
            number += 1;
            let text = py
                .detach(|| pdn::to_string(&game))
                .or_raise()
                .map_err(|error| within(py, format_args!("game {number}"), error))?;
            stream.write_line(py, &text)
        });
    }
    let mut writer = py.detach(|| pdn::Writer::create(path)).or_raise()?;
    each_game(games, |game| py.detach(|| writer.write(&game)).or_raise())?;
    py.detach(|| writer.finish()).or_raise()
}

fn each_game(
    games: &Bound<'_, PyAny>,
    mut write: impl FnMut(papan::Game) -> PyResult<()>,
) -> PyResult<()> {
    let py = games.py();
    let mut write = |game: &Bound<'_, Game>| {
        write(game.get().tagged(py)?)?;
        py.check_signals()
    };
    match games.cast::<Game>() {
        Ok(game) => write(game),
        Err(_) => games.try_iter()?.try_for_each(|game| write(game?.cast()?)),
    }
}
