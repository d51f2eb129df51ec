//! Games of [dam](crate::dam) and [dam haji](crate::dam_haji) in PDN, the format of draughts collections.
//!
//! ```
//! use papan::{Position, pdn};
//!
//! let text = "[GameType \"21\"]\n1. 11-15 {Old Faithful} 22-18! 2. 15x22 25x18 *";
//! for game in pdn::Reader::new(text.as_bytes()) {
//!     let game = game?;
//!     assert_eq!(game.position().scores(), [11, 11]);
//!     assert!(pdn::to_string(&game)?.contains("{Old Faithful} 1... 22-18!"));
//! }
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! Tags, moves, comments, marks and variations are all kept. What is written is
//! PDN 3.0, wherever that loses nothing.

// A file is decoded, cut into tokens by the lexer and into games by the parser, and each game is
// then resolved against its rules. `Game::play` shares the lexer.
mod chains;
mod comment;
#[cfg(feature = "files")]
mod decode;
mod game_type;
pub(super) mod glyphs;
mod lexer;
mod move_list;
pub(super) mod movetext;
mod numbering;
mod parser;
#[cfg(feature = "files")]
mod read;
mod resolve;
mod result;
#[cfg(feature = "files")]
mod write;
mod write_tags;

pub(super) use move_list::play_list;
pub(super) use result::contradicts;
pub(super) use write_tags::are_written_alike;
#[cfg(feature = "files")]
pub use {read::*, write::*};
