//! What long work tells its callback.

use std::cell::RefCell;
use std::ops::ControlFlow;

/// How far a long piece of work has come.
///
/// A progress callback takes one of these, many times a second, and returns
/// [`ControlFlow::Break`] to stop the work.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let enough = |so_far: papan::Progress| if so_far.done() > 99 { Break(()) } else { Continue(()) };
/// let settings = papan::PerftSettings::from(50).with_progress(enough);
/// assert!(papan::perft(&papan::Dam::default(), settings).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Progress {
    /// The work done so far, in the unit that the function names.
    done: u64,
    /// The work that there is in all, if that is known.
    total: Option<u64>,
    /// From a [`Solver`](crate::search::Solver), the lower and upper bounds proved so far.
    #[field(copy)]
    pub(crate) bounds: Option<(i32, i32)>,
}

impl Progress {
    pub(crate) fn new(done: u64, total: Option<u64>) -> Self {
        Self { done, total, bounds: None }
    }
}

/// The callback that settings hold. It is `()` until they are given one, so that they can still be
/// copied, compared and shared between threads.
pub trait ProgressCallback {
    /// Calls it.
    fn report(&self, _progress: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// The callback of any settings.
pub(crate) type Callback<'a> = &'a dyn ProgressCallback;

impl ProgressCallback for () {}

impl<F: FnMut(Progress) -> ControlFlow<()>> ProgressCallback for RefCell<F> {
    fn report(&self, progress: Progress) -> ControlFlow<()> {
        self.borrow_mut()(progress)
    }
}
