//! When a search must stop.

use std::ops::ControlFlow;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) use web_time::Instant;

use crate::support::{ErrorKind, Progress, Result};

pub(super) type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Whichever of the two runs out first ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Budget {
    pub(super) work: Option<u64>,
    pub(super) time: Option<Duration>,
}

impl Budget {
    pub(super) fn set_work(&mut self, unit: &str, work: u64, most: u64) -> Result<()> {
        ErrorKind::check_range(unit, work, 1..=most)?;
        self.work = Some(work);
        Ok(())
    }

    pub(super) fn set_seconds(&mut self, seconds: f64) -> Result<()> {
        if !(seconds > 0.0 && seconds <= 1e9) {
            let cause = format!("seconds must be above 0 and at most 1e9, not {seconds:?}");
            return Err(ErrorKind::Argument.because(cause));
        }
        self.time = Some(Duration::from_secs_f64(seconds));
        Ok(())
    }
}

/// Counts a search's work against its budget, and reports to its callback.
pub(super) struct Meter<'a> {
    budget: Budget,
    /// The clock is read only if there is a budget in time.
    deadline: Option<Instant>,
    callback: Callback<'a>,
    work_per_check: u64,
    next_check: u64,
    pub(super) done: u64,
    pub(super) bounds: Option<(i32, i32)>,
    was_stopped: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget, work_per_check: u64, callback: Callback<'a>) -> Self {
        let deadline = budget.time.map(|time| Instant::now() + time);
        let (next_check, done, bounds, was_stopped) = (0, 0, None, false);
        Self { budget, deadline, callback, work_per_check, next_check, done, bounds, was_stopped }
    }

    /// Counts one unit of work, unless the search must stop.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> ControlFlow<()> {
        if self.done == self.next_check {
            self.check()?;
        }
        self.done += 1;
        ControlFlow::Continue(())
    }

    #[cold]
    fn check(&mut self) -> ControlFlow<()> {
        let mut progress = Progress::new(self.done, self.budget.work);
        progress.bounds = self.bounds;
        self.was_stopped = (self.callback)(progress).is_break();
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.was_stopped || is_late || Some(self.done) == self.budget.work {
            return ControlFlow::Break(());
        }
        self.next_check =
            (self.done + self.work_per_check).min(self.budget.work.unwrap_or(u64::MAX));
        ControlFlow::Continue(())
    }

    /// Whether the callback, and not the budget, ended the search.
    pub(super) fn was_stopped(&self) -> bool {
        self.was_stopped
    }
}
