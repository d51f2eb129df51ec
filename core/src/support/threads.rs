//! Threads for bulk work. Without the `rayon` feature, it all runs on the caller's.

use std::ops::ControlFlow;

use crate::support::limits::MAX_THREADS;
use crate::support::{ErrorKind, Result};

/// Asked often during long work, which stops on a `Break`.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// A pool of our own: rayon's global one would hang in a forked process, and Python users fork.
pub(crate) struct Threads {
    #[cfg(feature = "rayon")]
    pool: Option<(rayon::ThreadPool, u32)>,
}

impl Threads {
    /// `wanted` threads, or one for each core, but no more than are `useful`.
    pub(crate) fn new(wanted: Option<usize>, useful: usize) -> Result<Self> {
        let count = checked(wanted)?.min(useful);
        Ok(Self::spawn(if count > 1 { count } else { 0 }))
    }

    /// One fewer than [`new`](Self::new) gives, as the caller's thread works in [`each`](Self::each).
    pub(crate) fn helpers(wanted: Option<usize>, useful: usize) -> Result<Self> {
        Ok(Self::spawn(checked(wanted)?.min(useful).saturating_sub(1)))
    }

    /// How many run a [`broadcast`](Self::broadcast).
    pub(crate) fn count(&self) -> usize {
        self.spawned().max(1)
    }
}

fn checked(wanted: Option<usize>) -> Result<usize> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let wanted = wanted.unwrap_or_else(cores);
    ErrorKind::check_range("threads", wanted, 1..=MAX_THREADS)?;
    Ok(wanted)
}

#[cfg(not(feature = "rayon"))]
impl Threads {
    fn spawn(_count: usize) -> Self {
        Self {}
    }

    pub(crate) fn spawned(&self) -> usize {
        0
    }

    pub(crate) fn each<T: Send>(
        &self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        jobs.for_each(work);
    }

    pub(crate) fn broadcast(
        &self,
        poll: Poll<'_>,
        work: impl Fn(Poll<'_>) -> ControlFlow<()> + Sync,
    ) -> ControlFlow<()> {
        work(poll)
    }
}

#[cfg(feature = "rayon")]
impl Threads {
    /// If the system will not give the threads, the caller's does the work, with the same results.
    fn spawn(count: usize) -> Self {
        let build = || rayon::ThreadPoolBuilder::new().num_threads(count).build().ok();
        Self { pool: (count > 0).then(build).flatten().map(|pool| (pool, std::process::id())) }
    }

    /// A forked process has none of its parent's threads.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        self.pool.as_ref().filter(|(_, owner)| *owner == std::process::id()).map(|(pool, _)| pool)
    }

    pub(crate) fn spawned(&self) -> usize {
        self.pool().map_or(0, rayon::ThreadPool::current_num_threads)
    }

    /// Shares out a few short jobs. The caller's thread does the first.
    pub(crate) fn each<T: Send>(
        &self,
        mut jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        /// Going to sleep and waking take longer than many a job, so the caller first waits awake.
        const YIELDS: usize = 1000;

        let Some(pool) = self.pool() else { return jobs.for_each(work) };
        let (first, work, running) = (jobs.next(), &work, &AtomicUsize::new(0));
        pool.in_place_scope(|scope| {
            for job in jobs {
                running.fetch_add(1, Relaxed);
                scope.spawn(move |_| {
                    work(job);
                    running.fetch_sub(1, Relaxed);
                });
            }
            first.into_iter().for_each(work);
            for _ in (0..YIELDS).take_while(|_| running.load(Relaxed) > 0) {
                std::thread::yield_now();
            }
        });
    }

    /// Runs `work` on every thread until all are done, while the caller's thread asks `poll`.
    pub(crate) fn broadcast(
        &self,
        poll: Poll<'_>,
        work: impl Fn(Poll<'_>) -> ControlFlow<()> + Sync,
    ) -> ControlFlow<()> {
        use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
        use std::sync::mpsc::{RecvTimeoutError, channel};

        /// Stops the workers when the caller leaves, even by a panic in `poll`.
        struct StopOnDrop<'a>(&'a AtomicBool);
        impl Drop for StopOnDrop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }

        let Some(pool) = self.pool() else { return work(poll) };
        let (work, stop) = (&work, &AtomicBool::new(false));
        let stopped =
            || if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        pool.in_place_scope(|scope| {
            let _stop = StopOnDrop(stop);
            // Nothing is sent. The channel closes when the last worker ends.
            let (alive, ended) = channel::<()>();
            for alive in std::iter::repeat_n(alive, pool.current_num_threads()) {
                scope.spawn(move |_| {
                    let _alive = alive;
                    _ = work(&mut { stopped });
                });
            }
            let pause = std::time::Duration::from_millis(20);
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                poll()?;
            }
            ControlFlow::Continue(())
        })
    }
}

#[cfg(feature = "rayon")]
impl Drop for Threads {
    fn drop(&mut self) {
        // After a fork, ending the pool could wait on a lock that a vanished thread holds.
        if self.pool().is_none() {
            std::mem::forget(self.pool.take());
        }
    }
}
