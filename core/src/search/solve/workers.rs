//! Runs one piece of work on every thread, within the budget, and reports to the callback.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::budget::{Budget, Callback, Instant, Meter};
use crate::support::{Progress, Threads};

const NODES_PER_CHECK: u64 = 1 << 12;

/// Why work ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Interrupted,
    OutOfMemory,
}

#[inline(always)]
pub(super) fn spend(meter: &mut Meter<'_>) -> ControlFlow<Stop> {
    meter.spend().map_break(|()| Stop::Interrupted)
}

#[inline(always)]
pub(super) fn push<T>(items: &mut Vec<T>, item: T) -> ControlFlow<Stop> {
    if items.try_reserve(1).is_err() {
        return Break(Stop::OutOfMemory);
    }
    items.push(item);
    Continue(())
}

pub(super) struct Workers<'a> {
    threads: Threads,
    most_nodes: Option<u64>,
    deadline: Option<Instant>,
    callback: Callback<'a>,
    nodes: u64,
    /// The bounds on the margin, for the callback.
    pub(super) bounds: (i32, i32),
}

impl<'a> Workers<'a> {
    pub(super) fn new(threads: Threads, budget: Budget, callback: Callback<'a>) -> Self {
        let deadline = budget.time.map(|time| Instant::now() + time);
        Self { threads, most_nodes: budget.work, deadline, callback, nodes: 0, bounds: (0, 0) }
    }

    pub(super) fn count(&self) -> usize {
        self.threads.count()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Gives each thread an equal share of `nodes`, and tells whether any was cut short. It breaks
    /// if the whole search must stop.
    pub(super) fn run(
        &mut self,
        nodes: u64,
        work: impl Fn(&mut Meter<'_>) -> ControlFlow<Stop> + Sync,
    ) -> ControlFlow<Stop, bool> {
        let (count, left) = (self.count() as u64, self.most_nodes.unwrap_or(u64::MAX) - self.nodes);
        let (done, started, stop) =
            (AtomicU64::new(self.nodes), AtomicU64::new(0), OnceLock::new());
        let (nodes, mut must_stop) = (nodes.min(left), left == 0);
        let mut poll = || {
            let mut progress = Progress::new(done.load(Relaxed), self.most_nodes);
            progress.bounds = Some(self.bounds);
            must_stop |= (self.callback)(progress).is_break()
                || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if must_stop { Break(()) } else { Continue(()) }
        };
        // Short work would otherwise end before the first poll.
        poll().map_break(|()| Stop::Interrupted)?;
        _ = self.threads.broadcast(&mut poll, |poll| {
            let share = nodes / count + u64::from(started.fetch_add(1, Relaxed) < nodes % count);
            let mut counted = 0;
            let mut check = |progress: Progress| {
                done.fetch_add(progress.done() - counted, Relaxed);
                counted = progress.done();
                if counted == 0 { Continue(()) } else { poll() }
            };
            let mut meter =
                Meter::new(Budget { work: Some(share), time: None }, NODES_PER_CHECK, &mut check);
            if let Break(why) = work(&mut meter) {
                _ = stop.set(why);
            }
            let spent = meter.done;
            done.fetch_add(spent - counted, Relaxed);
            Continue(())
        });
        self.nodes = done.into_inner();
        match stop.into_inner() {
            Some(Stop::OutOfMemory) => Break(Stop::OutOfMemory),
            _ if must_stop => Break(Stop::Interrupted),
            stop => Continue(stop.is_some()),
        }
    }
}
