//! The locks that let threads share an object.
//!
//! No Python code runs under one, so a signal handler or a `__del__` never finds it taken by its
//! own thread. The work must be `Send`, which keeps `Python` and `Bound` out of it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

/// For short work. Its holder never lets go of the GIL, so no one waits for it, and
/// neither the collector nor a fork can find it taken.
#[derive(Default)]
pub struct Lock<T>(Mutex<T>);

impl<T: Send> Lock<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R + Send) -> R {
        // Nearly every call comes by here.
        crate::shutdown::guard_thread();
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<T: Send + PartialEq> PartialEq for Lock<T> {
    /// Locks in the order of addresses, as another thread may be comparing them the other way round.
    fn eq(&self, other: &Self) -> bool {
        let mut locks = [self, other];
        locks.sort_by_key(|&lock| std::ptr::from_ref(lock));
        std::ptr::eq(self, other) || locks[0].with(|a| locks[1].with(move |b| a == b))
    }
}

/// For work without the GIL. Unlike pyo3's `lock_py_attached`, it is never held while waiting to
/// get the GIL back, where a fork would leave it taken for good.
pub struct DetachedLock<T>(Lock<T>);

/// How many threads hold or await a [`DetachedLock`] without the GIL.
static DETACHED: AtomicUsize = AtomicUsize::new(0);

impl<T: Send> DetachedLock<T> {
    pub fn new(value: T) -> Self {
        Self(Lock::new(value))
    }

    /// Keeps the GIL, unless it has to wait.
    pub fn with<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        if let Ok(mut value) = self.0.0.try_lock() {
            return work(&mut value);
        }
        self.detached(py, work)
    }

    pub fn detached<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        struct Done;
        impl Drop for Done {
            fn drop(&mut self) {
                DETACHED.fetch_sub(1, Ordering::Release);
            }
        }

        DETACHED.fetch_add(1, Ordering::Relaxed);
        py.detach(|| {
            let _done = Done;
            self.0.with(work)
        })
    }
}

/// Makes a fork wait for work under a [`DetachedLock`], so that the child gets whole objects.
pub fn guard_forks() {
    #[cfg(unix)]
    {
        type Handler = Option<extern "C" fn()>;
        unsafe extern "C" {
            fn pthread_atfork(before: Handler, in_parent: Handler, in_child: Handler) -> i32;
        }
        // The forking thread has the GIL, so no more work can begin. That is not so for the hooks
        // of `os.register_at_fork`, as a later one may let go of it.
        extern "C" fn wait() {
            while DETACHED.load(Ordering::Acquire) != 0 {
                std::thread::sleep(std::time::Duration::from_micros(100));
            }
        }
        // SAFETY: the handler lives for ever, as Python never unloads a module.
        unsafe { pthread_atfork(Some(wait), None, None) };
    }
}
