//! Runs one piece of work on every thread, within the budget, and reports to the callback.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::search::budget::{Budget, Meter};
use crate::support::{Progress, Threads};

pub(super) const NODES_PER_CHECK: u64 = 1 << 12;

pub(super) struct Workers<'a> {
    pub(super) threads: Threads,
    /// For all the threads together.
    pub(super) meter: Meter<'a>,
}

impl Workers<'_> {
    /// Gives each thread an equal share of `nodes`, and tells whether any was cut short. It breaks
    /// if the whole search must stop.
    pub(super) fn run(
        &mut self,
        nodes: u64,
        work: impl Fn(&mut Meter<'_>) -> ControlFlow<()> + Sync,
    ) -> ControlFlow<(), bool> {
        let (count, total) = (self.threads.count() as u64, &mut self.meter);
        // Short work would otherwise end before the first poll.
        total.check()?;
        let nodes = nodes.min(total.most_work.unwrap_or(u64::MAX) - total.done);
        let (done, started) = (AtomicU64::new(total.done), AtomicU64::new(0));
        let (was_cut_short, mut must_stop) = (AtomicBool::new(false), false);
        let mut poll = || {
            total.done = done.load(Relaxed);
            total.check().map_break(|()| must_stop = true)
        };
        _ = self.threads.broadcast(&mut poll, |poll| {
            let share = nodes / count + u64::from(started.fetch_add(1, Relaxed) < nodes % count);
            let mut counted = 0;
            let check = RefCell::new(|progress: Progress| {
                done.fetch_add(progress.done() - counted, Relaxed);
                counted = progress.done();
                if counted == 0 { Continue(()) } else { poll() }
            });
            let mut meter = Meter::new(Budget::of_work(share), NODES_PER_CHECK, &check);
            was_cut_short.fetch_or(work(&mut meter).is_break(), Relaxed);
            let spent = meter.done;
            done.fetch_add(spent - counted, Relaxed);
            Continue(())
        });
        total.done = done.into_inner();
        if must_stop { Break(()) } else { Continue(was_cut_short.into_inner()) }
    }
}
