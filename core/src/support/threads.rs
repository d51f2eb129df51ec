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
        let count = Self::check(wanted)?.min(useful);
        Ok(Self::spawn(if count > 1 { count } else { 0 }))
    }

    /// One fewer than [`new`](Self::new) gives, as the caller's thread works in [`each`](Self::each).
    pub(crate) fn helpers(wanted: Option<usize>, useful: usize) -> Result<Self> {
        Ok(Self::spawn(Self::check(wanted)?.min(useful).saturating_sub(1)))
    }

    /// The number `wanted`, if it is in range, or one for each core.
    pub(crate) fn check(wanted: Option<usize>) -> Result<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let wanted = wanted.unwrap_or_else(cores);
        ErrorKind::check_range("threads", wanted, 1..=MAX_THREADS).map(|()| wanted)
    }

    /// How many run a [`broadcast`](Self::broadcast).
    pub(crate) fn count(&self) -> usize {
        self.spawned().max(1)
    }

    /// If the system will not give the threads, the caller's does the work, with the same results.
    #[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
    fn spawn(count: usize) -> Self {
        Self {
            #[cfg(feature = "rayon")]
            pool: (count > 0)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(count).build())
                .and_then(|built| Some((built.ok()?, std::process::id()))),
        }
    }

    /// A forked process has none of its parent's threads.
    #[cfg(feature = "rayon")]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        self.pool.as_ref().filter(|(_, owner)| *owner == std::process::id()).map(|(pool, _)| pool)
    }

    pub(crate) fn spawned(&self) -> usize {
        #[cfg(feature = "rayon")]
        if let Some(pool) = self.pool() {
            return pool.current_num_threads();
        }
        0
    }

    /// Shares out a few short jobs. The caller's thread does the first.
    pub(crate) fn each<T: Send>(
        &self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        #[cfg(feature = "rayon")]
        if let Some(pool) = self.pool() {
            use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

            /// Sleeping and waking take longer than many a job, so the caller first waits awake.
            const YIELDS: usize = 1000;

            let (mut jobs, work, running) = (jobs, &work, &AtomicUsize::new(0));
            return pool.in_place_scope(|scope| {
                let first = jobs.next();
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
        jobs.for_each(work);
    }

    /// Runs `work` on every thread until all are done, while the caller's thread asks `poll`.
    pub(crate) fn broadcast(
        &self,
        poll: Poll<'_>,
        work: impl Fn(Poll<'_>) -> ControlFlow<()> + Sync,
    ) -> ControlFlow<()> {
        #[cfg(feature = "rayon")]
        if let Some(pool) = self.pool() {
            use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
            use std::sync::mpsc::{RecvTimeoutError, channel};

            /// Stops the workers when the caller leaves, even by a panic in `poll`.
            struct StopOnDrop<'a>(&'a AtomicBool);
            impl Drop for StopOnDrop<'_> {
                fn drop(&mut self) {
                    self.0.store(true, Relaxed);
                }
            }

            let (work, stop) = (&work, &AtomicBool::new(false));
            let stopped = || {
                if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            return pool.in_place_scope(|scope| {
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
            });
        }
        work(poll)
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
