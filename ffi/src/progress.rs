//! The callback that long work reports to.

use std::ffi::c_void;
use std::ops::ControlFlow;

/// Called many times a second during long work, on the thread that started it, with the caller's
/// context. `total` is 0 when it is not known. Return 0 to go on, or anything else to stop.
/// It must not change or free the handles in use, throw, or longjmp.
pub type ProgressFn = Option<extern "C" fn(context: *mut c_void, done: u64, total: u64) -> i32>;

pub(crate) fn callback(
    function: ProgressFn,
    context: *mut c_void,
) -> impl FnMut(papan::Progress) -> ControlFlow<()> {
    move |progress| {
        let total = progress.total().unwrap_or(0);
        match function.map_or(0, |function| function(context, progress.done(), total)) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}
