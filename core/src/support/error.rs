//! The one error type.

use std::fmt::{Display, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A call that returns an error has changed nothing.
///
/// ```
/// use papan::{ErrorKind, Game};
///
/// let error = Game::from_rules("chongkak(holes=11)").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Rules);
/// assert_eq!(error.to_string(), "holes must be a whole number from 2 to 10, not \"11\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display, derive_more::Error)]
#[display("{}", if message.is_empty() { "no memory" } else { message })]
pub struct Error {
    kind: ErrorKind,
    /// Empty if there was no memory even for the message.
    message: Box<str>,
    os_error: Option<i32>,
    code: Option<&'static str>,
    game: Option<NonZeroU64>,
    line: Option<NonZeroU64>,
}

/// What an [`Error`] is about.
///
/// ```
/// let error = papan::Game::from_rules("dam")?.undo().unwrap_err();
/// assert_eq!(error.kind(), papan::ErrorKind::NothingToUndo);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An unknown game, option or preset, or a value that an option does not take.
    Rules,
    /// A position text that cannot be read, or is not valid under the rules.
    Position,
    /// A move that cannot be read, or is not legal now.
    IllegalMove,
    /// An undo with no move to take back.
    NothingToUndo,
    /// A saved game or a PDN game that cannot be read, replayed or written.
    Record,
    /// Some other argument is out of range.
    Argument,
    /// The progress callback stopped the work.
    Stopped,
    /// The system would not give the memory needed.
    OutOfMemory,
    /// A file cannot be read or written.
    Io,
}

impl Error {
    /// An error of the kind [`ErrorKind::Stopped`], with which a [`Strategy`](crate::Strategy) of your
    /// own can end a duel.
    pub fn stopped(cause: impl Display) -> Self {
        ErrorKind::Stopped.because(cause)
    }

    /// What the error is about. The message, from `Display`, names the cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For a move, a throw or an undo that was refused, a name for the rule that it breaks. It is
    /// the same in every release, so a program can say why in its own words. The manual lists them.
    ///
    /// ```
    /// let mut game = papan::Game::from_text("dam", "W:Wa1,h2:Bb2")?;
    /// assert_eq!(game.apply_move("h2-g3").unwrap_err().code(), Some("must_capture"));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn code(&self) -> Option<&'static str> {
        self.code
    }

    pub(crate) fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    /// For a game that cannot be read from PDN or written to it, its number in the file, from 1.
    pub fn game(&self) -> Option<u64> {
        self.game.map(NonZeroU64::get)
    }

    /// For PDN that cannot be read, the line of the fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line.map(NonZeroU64::get)
    }

    #[cfg(feature = "files")]
    pub(crate) fn in_game(self, game: u64, line: Option<u64>) -> Self {
        let place = line.map_or(format!("game {game}"), |line| format!("game {game}, line {line}"));
        let (game, line) = (NonZeroU64::new(game), line.and_then(NonZeroU64::new));
        Self { game, line, ..self.within(place) }
    }

    /// Says where the fault is, in front of what it is.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: self.kind.because(format_args!("{place}: {self}")).message, ..self }
    }

    /// For [`ErrorKind::Io`], the system's own number for the fault, if it gave one.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.os_error
    }

    #[cfg(feature = "files")]
    pub(crate) fn io(error: std::io::Error) -> Self {
        let is_memory = error.kind() == std::io::ErrorKind::OutOfMemory;
        let kind = if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::Io };
        Self { os_error: error.raw_os_error(), ..kind.because(error) }
    }
}

impl ErrorKind {
    #[cold]
    pub(crate) fn because(self, cause: impl Display) -> Error {
        let mut message = String::new();
        if self != Self::OutOfMemory || message.try_reserve(2048).is_ok() {
            _ = write!(message, "{cause}");
        }
        let message = message.into();
        Error { kind: self, message, os_error: None, code: None, game: None, line: None }
    }

    #[inline]
    pub(crate) fn check_range<T: PartialOrd + Display>(
        what: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<()> {
        if range.contains(&value) {
            return Ok(());
        }
        let (min, max) = range.into_inner();
        Err(Self::Argument.because(format_args!("{what} must be from {min} to {max}, not {value}")))
    }

    #[inline]
    pub(crate) fn check_length(what: impl Display, given: usize, wanted: usize) -> Result<()> {
        if given == wanted {
            return Ok(());
        }
        Err(Self::Argument.because(format_args!("{what} must have length {wanted}, not {given}")))
    }
}

#[cold]
pub(crate) fn no_memory(what: impl Display) -> Error {
    ErrorKind::OutOfMemory.because(format_args!("no memory for {what}"))
}

/// Room for `what`, whose size the user chose, with an error where `Vec` would abort.
pub(crate) fn reserved<T>(length: usize, what: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| {
        let megabytes = length.saturating_mul(size_of::<T>()).div_ceil(1_000_000);
        no_memory(format_args!("{megabytes} MB of {what}"))
    })?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(item: T, length: usize, what: &str) -> Result<Vec<T>> {
    let mut items = reserved(length, what)?;
    items.resize(length, item);
    Ok(items)
}

pub(crate) fn copied<T: Copy>(items: &[T], what: &str) -> Result<Vec<T>> {
    let mut copy = reserved(items.len(), what)?;
    copy.extend(items);
    Ok(copy)
}

/// Makes room for more in a list that grows with the user's input.
#[inline]
pub(crate) fn reserve<'a, T>(
    items: &'a mut Vec<T>,
    more: usize,
    what: &str,
) -> Result<&'a mut Vec<T>> {
    items.try_reserve(more).map(|()| items).map_err(|_| no_memory(what))
}

/// The cause of a refusal, before the caller has given it a kind and a context.
pub(crate) type Cause = String;

/// Returns a formatted [`Cause`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err(format!($($cause)+));
        }
    };
}
pub(crate) use require;
