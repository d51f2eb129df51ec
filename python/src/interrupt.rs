//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use papan::Progress;
use pyo3::prelude::*;

use crate::errors::{OrRaise, memory_error};
use crate::shutdown;

/// Taking the GIL can mean a wait of several milliseconds, so it is not done at every report.
const BETWEEN_CHECKS: Duration = Duration::from_millis(100);

pub type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

thread_local! {
    /// What Python raised during a read, a write or a call of a network, on its way past the core.
    static RAISED_IN_CALLBACK: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Ends a read or a write that the core makes under [`interruptible`], which then raises `error`.
pub fn stop_io(error: PyErr) -> io::Error {
    RAISED_IN_CALLBACK.set(Some(error));
    io::Error::other("Python raised an exception")
}

/// [`stop_io`] for a call of a network.
pub fn stop_search(error: PyErr) -> papan::Error {
    papan::Error::stopped(stop_io(error))
}

/// The callback of a reader that outlives one call. It must be read under [`interruptible`].
pub fn heed_signals() -> impl FnMut(Progress) -> ControlFlow<()> + Send + 'static {
    let mut checked = Instant::now();
    move |_| {
        if checked.elapsed() >= BETWEEN_CHECKS {
            checked = Instant::now();
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                RAISED_IN_CALLBACK.set(Some(raised));
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// Runs work that changes nothing, and whose time is in step with a text of about `bytes`.
///
/// Long work gets a thread of its own, which on Ctrl-C is left to finish unheeded.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if bytes < 1 << 21 {
        return Ok(py.detach(work));
    }
    let (is_running, mut ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().spawn(move || (work(), is_running).0);
    let worker = worker.map_err(|_| memory_error("no memory for a thread"))?;
    loop {
        let ended = &mut ended;
        let waited = py.detach(move || ended.recv_timeout(BETWEEN_CHECKS));
        py.check_signals()?;
        if waited != Err(RecvTimeoutError::Timeout) {
            return Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
    }
}

/// Runs the signal handlers at one in a few thousand turns of a loop that keeps the GIL.
#[inline]
pub fn check_signals_at(py: Python<'_>, turn: usize) -> PyResult<()> {
    if turn % 4096 == 4095 { py.check_signals() } else { Ok(()) }
}

pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Callback<'_>) -> papan::Result<T> + Send,
) -> PyResult<T> {
    reporting(py, None, work)
}

/// [`interruptible`], which also calls `report` with the work done and any bounds.
pub fn reporting<T: Send>(
    py: Python<'_>,
    report: Option<&Py<PyAny>>,
    work: impl FnOnce(Callback<'_>) -> papan::Result<T> + Send,
) -> PyResult<T> {
    let (result, raised) = watched(py, report, work);
    raised.map_or_else(|| result.or_raise(), Err)
}

/// What the work gave, and any exception that stopped it.
pub fn watched<T: Send>(
    py: Python<'_>,
    report: Option<&Py<PyAny>>,
    work: impl FnOnce(Callback<'_>) -> T + Send,
) -> (T, Option<PyErr>) {
    let check = |py: Python<'_>, progress: Progress| {
        py.check_signals()?;
        report.map_or(Ok(()), |report| {
            report.call1(py, (progress.done(), progress.bounds())).map(drop)
        })
    };
    shutdown::guard_thread();
    let mut raised = None;
    let result = py.detach(|| {
        let mut checked = Instant::now();
        work(&mut |progress| {
            if raised.is_none() && checked.elapsed() >= BETWEEN_CHECKS {
                raised = Python::try_attach(|py| check(py, progress)).and_then(Result::err);
                checked = Instant::now();
            }
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    });
    (result, RAISED_IN_CALLBACK.take().or(raised))
}
