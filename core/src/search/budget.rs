//! When a search must stop.

use std::ops::ControlFlow;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) use web_time::Instant;

use crate::support::{Callback, ErrorKind, Progress, Result};

/// Finding the longest chain in draughts can take milliseconds, so forced captures bring checks on.
const CAPTURES_PER_CHECK: u32 = 16;

/// Whichever of the two runs out first ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(super) work: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Budget {
    pub(super) fn of_work(work: u64) -> Self {
        Self { work: Some(work), time: None }
    }

    /// The clock is read only if there is a budget in time.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.time.map(|time| Instant::now() + time)
    }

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
    pub(super) most_work: Option<u64>,
    deadline: Option<Instant>,
    callback: Callback<'a>,
    work_per_check: u64,
    next_check: u64,
    captures: u32,
    pub(super) done: u64,
    pub(super) bounds: Option<(i32, i32)>,
    /// Whether the callback, and not the budget, ended the search.
    pub(super) was_stopped: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget, work_per_check: u64, callback: Callback<'a>) -> Self {
        Self {
            most_work: budget.work,
            deadline: budget.deadline(),
            callback,
            work_per_check,
            next_check: 0,
            captures: 0,
            done: 0,
            bounds: None,
            was_stopped: false,
        }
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

    /// If that brings on a check that fails, so does the next [`spend`](Self::spend).
    #[inline(always)]
    pub(super) fn count_captures(&mut self, captures: u32) {
        self.captures += captures;
        if self.captures >= CAPTURES_PER_CHECK {
            _ = self.check();
        }
    }

    /// Reports to the callback, and breaks if the search must stop.
    #[cold]
    pub(super) fn check(&mut self) -> ControlFlow<()> {
        let mut progress = Progress::new(self.done, self.most_work);
        progress.bounds = self.bounds;
        self.was_stopped = self.was_stopped || self.callback.report(progress).is_break();
        (self.next_check, self.captures) = (self.done, 0);
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.was_stopped || is_late || Some(self.done) == self.most_work {
            return ControlFlow::Break(());
        }
        self.next_check = (self.done + self.work_per_check).min(self.most_work.unwrap_or(u64::MAX));
        ControlFlow::Continue(())
    }
}
