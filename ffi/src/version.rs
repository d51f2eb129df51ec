//! The version at run time.

use std::ffi::c_char;

/// The version of the library that is running, such as "1.2.3". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn papan_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
