//! The guard and the last error. As unit tests, these would compile the whole library again.

#[allow(dead_code)]
#[path = "../src/status.rs"]
mod status;

use status::*;

fn last_error() -> String {
    // SAFETY: the message always ends in a NUL.
    unsafe { std::ffi::CStr::from_ptr(papan_last_error()) }.to_str().unwrap().into()
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("on purpose")), PAPAN_INTERNAL_ERROR);
    assert_eq!(last_error(), "internal error in papan: on purpose");
}

#[test]
fn a_long_message_is_cut_between_letters() {
    guard(|| Err(Failure::new(PAPAN_BAD_RULES, "é".repeat(MESSAGE_BYTES))));
    assert_eq!(last_error(), "é".repeat(MESSAGE_BYTES / 2 - 1));
}
