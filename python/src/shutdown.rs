//! Keeps a daemon thread that is inside a call from crashing the interpreter's exit.
//!
//! Before 3.14, Python ends such a thread with `pthread_exit` when it next wants the GIL, as it may
//! in any Python code that we call. In glibc that unwinds the stack, which aborts at a Rust frame.
//! So the thread sleeps until the process ends instead, as it does from 3.14 on.

/// Guards this thread for the rest of its life. It goes before any call that may run Python code.
#[inline]
pub fn guard_thread() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = glibc::HANDLER.try_with(|_| ());
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::{c_int, c_void};

    /// Room for a `struct _pthread_cleanup_buffer`.
    type Buffer = [usize; 4];

    unsafe extern "C" {
        fn _pthread_cleanup_push(
            buffer: *mut Buffer,
            routine: extern "C" fn(*mut c_void),
            argument: *mut c_void,
        );
        fn _pthread_cleanup_pop(buffer: *mut Buffer, execute: c_int);
    }

    thread_local! {
        pub static HANDLER: Handler = Handler::push();
    }

    /// A cleanup handler. glibc runs one whose buffer is not on the stack before it unwinds a frame.
    pub struct Handler(*mut Buffer);

    extern "C" fn sleep_if_exiting(_: *mut c_void) {
        // SAFETY: it may be called without the GIL.
        while unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            std::thread::sleep(std::time::Duration::from_secs(3600));
        }
    }

    impl Handler {
        fn push() -> Self {
            let buffer = Box::into_raw(Box::default());
            // SAFETY: the buffer lives until it is popped.
            unsafe { _pthread_cleanup_push(buffer, sleep_if_exiting, std::ptr::null_mut()) };
            Self(buffer)
        }
    }

    impl Drop for Handler {
        fn drop(&mut self) {
            // SAFETY: the thread is ending, so no later handler is left, and the box is ours.
            unsafe {
                _pthread_cleanup_pop(self.0, 0);
                drop(Box::from_raw(self.0));
            }
        }
    }
}
