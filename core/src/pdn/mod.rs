//! Games of [dam](crate::dam) in PDN, the format of draughts collections.
//!
//! ```
//! use papan::{Position, pdn};
//!
//! let text = "[GameType \"21\"]\n1. 11-15 {Old Faithful} 22-18! 2. 15x22 (2. 8-11) 25x18 *";
//! for game in pdn::Reader::new(text.as_bytes()) {
//!     let game = game?;
//!     assert_eq!(game.position().scores(), [11, 11]);
//!     assert!(pdn::to_string(&game)?.contains("2. 15x22 25x18"));
//! }
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! Tags and the main line are kept. Comments, variations and marks are passed over.

mod encoding;
mod lines;
mod read;
mod rules;
mod scan;
mod tag;
mod write;

pub use read::Reader;
pub use write::{Writer, to_string, write};

/// The ways to write a result. None can be a move.
const RESULTS: [&str; 11] =
    ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "½-½", "0.5-0.5", "1/2"];
