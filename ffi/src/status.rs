//! Statuses, the last error, and the guard that every function runs inside.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use papan::ErrorKind;

/// PAPAN_OK, or the kind of failure. Later versions may add kinds.
pub type Status = i32;

/// The call succeeded.
pub const PAPAN_OK: Status = 0;
/// A pointer that must not be NULL was NULL.
pub const PAPAN_NULL_POINTER: Status = 1;
/// A buffer was too short. The size needed has been reported.
pub const PAPAN_BUFFER_TOO_SMALL: Status = 2;
/// A text was not UTF-8.
pub const PAPAN_BAD_UTF8: Status = 3;
/// An unknown game, option or preset, or a value that an option does not take.
pub const PAPAN_BAD_RULES: Status = 4;
/// A position text that is malformed or not valid.
pub const PAPAN_BAD_POSITION: Status = 5;
/// A move or throw that is malformed or not legal now.
pub const PAPAN_ILLEGAL_MOVE: Status = 6;
/// An undo with no move to take back.
pub const PAPAN_NOTHING_TO_UNDO: Status = 7;
/// A saved game or a PDN game that cannot be read, replayed or written.
pub const PAPAN_BAD_RECORD: Status = 8;
/// Some other argument is out of range.
pub const PAPAN_BAD_ARGUMENT: Status = 9;
/// The progress callback stopped the work.
pub const PAPAN_STOPPED: Status = 10;
/// The system would not give the memory needed.
pub const PAPAN_OUT_OF_MEMORY: Status = 11;
/// A fault in papan itself. Please report it.
pub const PAPAN_INTERNAL_ERROR: Status = 12;
/// The question is about another game, such as the holes of a game of dam.
pub const PAPAN_WRONG_GAME: Status = 13;
/// A file cannot be read or written.
pub const PAPAN_IO_ERROR: Status = 14;

pub(crate) struct Failure {
    status: Status,
    message: String,
    code: &'static str,
    /// In a PDN file, the game and the line, or else 0.
    location: (u64, u64),
}

impl Failure {
    pub(crate) fn new(status: Status, message: String) -> Self {
        Self { status, message, code: "", location: (0, 0) }
    }

    pub(crate) fn with_code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl From<papan::Error> for Failure {
    #[cold]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn from(error: papan::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Rules => PAPAN_BAD_RULES,
            ErrorKind::Position => PAPAN_BAD_POSITION,
            ErrorKind::IllegalMove => PAPAN_ILLEGAL_MOVE,
            ErrorKind::NothingToUndo => PAPAN_NOTHING_TO_UNDO,
            ErrorKind::Record => PAPAN_BAD_RECORD,
            ErrorKind::Stopped => PAPAN_STOPPED,
            ErrorKind::OutOfMemory => PAPAN_OUT_OF_MEMORY,
            ErrorKind::Io => PAPAN_IO_ERROR,
            ErrorKind::Argument => PAPAN_BAD_ARGUMENT,
            _ => PAPAN_INTERNAL_ERROR,
        };
        let mut message = String::new();
        if status != PAPAN_OUT_OF_MEMORY || message.try_reserve(MESSAGE_BYTES).is_ok() {
            _ = write!(message, "{error}");
        }
        let location = (error.game().unwrap_or(0), error.line().unwrap_or(0));
        Self { status, message, code: error.code().unwrap_or_default(), location }
    }
}

pub(crate) const MESSAGE_BYTES: usize = 2048;

thread_local! {
    // A plain array has no destructor, so it is still there while a thread is exiting.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
    static LAST_CODE: Cell<[u8; 32]> = const { Cell::new([0; 32]) };
    static LAST_LOCATION: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

#[cold]
fn report(Failure { status, mut message, code, location }: Failure) -> Status {
    while message.len() >= MESSAGE_BYTES {
        message.pop();
    }
    // It is empty if there was no memory even for the message.
    let message = if message.is_empty() { "no memory" } else { &message };
    LAST_ERROR.set(terminated(message));
    LAST_CODE.set(terminated(code));
    LAST_LOCATION.set(location);
    status
}

fn terminated<const N: usize>(text: &str) -> [u8; N] {
    let mut bytes = [0; N];
    bytes[..N - 1].iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
    bytes
}

/// Turns an error or a panic into a status and a message.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => PAPAN_OK,
        Ok(Err(failure)) => report(failure),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
            report(Failure::new(PAPAN_INTERNAL_ERROR, format!("internal error in papan: {cause}")))
        }
    }
}

/// The message of the last call on this thread that failed, or "" if none has. It is never NULL.
/// The library owns it; it lasts until the next failure on this thread, or the thread's end.
#[unsafe(no_mangle)]
pub extern "C" fn papan_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

/// If that failure was of a move, a throw or an undo, the rule that it broke, such as
/// "must_capture", and otherwise "". The manual lists the codes. It lasts as the message does.
#[unsafe(no_mangle)]
pub extern "C" fn papan_last_error_code() -> *const c_char {
    LAST_CODE.with(|code| code.as_ptr().cast_const().cast())
}

/// If that failure was of a game in a PDN file, the game's number, from 1, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn papan_last_error_game() -> u64 {
    LAST_LOCATION.get().0
}

/// If that failure was in reading a game of PDN, the line of the fault, from 1, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn papan_last_error_line() -> u64 {
    LAST_LOCATION.get().1
}
