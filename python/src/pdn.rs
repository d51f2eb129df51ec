//! `papan.read_pdn` and `papan.write_pdn`.

use std::io::Cursor;
use std::thread::{self, ThreadId};
use std::time::Duration;
use std::{mem, process};

use papan::{ErrorKind, pdn};
use pyo3::exceptions::{PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert;
use crate::errors::{Error, OrRaise};
use crate::files::{Contents, File, Sink, at_path};
use crate::game::Game;
use crate::interrupt::{heed_signals, interruptible};
use crate::lock::Lock;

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
    /// A read was stopped or has failed, and a game may have been lost with it.
    Stopped,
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
                State::Stopped => State::Stopped,
            });
            match state {
                State::Idle(reader) => return Ok(Some(reader)),
                State::Ended => return Ok(None),
                State::Stopped => {
                    let cause = "reading this file was stopped, so call read_pdn again";
                    return Err(PyRuntimeError::new_err(cause));
                }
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
        let next = interruptible(py, |_| Ok(reader.next()));
        // Otherwise Python would raise it just after the call, and drop the game unseen.
        let next = next.and_then(|next| py.check_signals().map(|()| next));
        let next_state = match &next {
            Ok(None) => State::Ended,
            Ok(Some(Err(error))) if error.kind() != ErrorKind::Record => State::Stopped,
            Ok(Some(_)) => State::Idle(reader),
            Err(_) => State::Stopped,
        };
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
                next => return next.map(|game| game.or_raise().map(Game::from)).transpose(),
            }
        }
    }
}

fn open(source: &Bound<'_, PyAny>, has_encoding: bool) -> PyResult<pdn::Reader<'static>> {
    match File::to_read(source)? {
        File::Path(path) => at_path(source.py(), &path, || pdn::Reader::open(&path)),
        File::Pipe(pipe) => Ok(pdn::Reader::new(pipe)),
        File::Object(file) => match Contents::of(&file)? {
            Contents::Text(_) if has_encoding => {
                Err(Error::new_err("the file is open in text mode, so give the encoding to open()"))
            }
            contents => Ok(pdn::Reader::new(Cursor::new(contents))),
        },
    }
}

/// Iterate over the games of draughts in a PDN file, reading them one at a time.
///
/// `path` may also be an open file, text or binary, which is read whole. The rules are `rules`, or
/// else those of a game's Rules tag, or else those of its GameType: 20 (international), 21
/// (English), 26 (Brazilian) or 27 (Canadian). A bad game raises RecordError, with its number, line
/// and move. With `errors="skip"` it is a warning.
/// `encoding`, such as "cp1252", is for a file that is not UTF-8 and has no byte-order mark.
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
    let mut reader = open(path, encoding.is_some())?.with_progress(heed_signals());
    if let Some(encoding) = encoding {
        reader = reader.with_encoding(&convert::text(encoding)?).or_raise()?;
    }
    if let Some(rules) = rules {
        reader = reader.with_rules(&convert::text(rules)?).or_raise()?;
    }
    Ok(PdnReader { state: Lock::new(State::Idle(Box::new(reader))), skips: errors == "skip" })
}

/// Write one game of draughts, or any iterable of them, to a PDN file in UTF-8.
///
/// `path` may also be an open file, text or binary. If a write to a path fails, any old file is
/// left whole.
#[pyfunction]
pub fn write_pdn(path: &Bound<'_, PyAny>, games: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = games.py();
    match File::to_write(path)? {
        File::Pipe(pipe) => write_to_file(pipe.0.bind(py), games),
        File::Object(file) => write_to_file(&file, games),
        File::Path(path) => {
            let mut writer = at_path(py, &path, || pdn::Writer::create(&path))?;
            each_game(games, |game| at_path(py, &path, || writer.write(&game)))?;
            at_path(py, &path, || writer.finish())
        }
    }
}

fn write_to_file(file: &Bound<'_, PyAny>, games: &Bound<'_, PyAny>) -> PyResult<()> {
    let (py, mut writer) = (file.py(), pdn::Writer::new(Sink(file.clone().unbind())));
    each_game(games, |game| interruptible(py, |_| writer.write(&game)))?;
    writer.finish().or_raise()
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
