//! The largest inputs that the library takes. Anything larger is refused at once with an error.

/// The most bytes in a rules string, a position text or the text of one move.
pub const MAX_TEXT_BYTES: usize = 65_536;

/// The deepest [`perft`](crate::perft()).
pub const MAX_PERFT_DEPTH: u32 = 255;
