//! Dam: draughts with a far-ranging king.
//!
//! Capturing is compulsory. **Each hop is one move**, so a player moves several times running
//! through a chain, and the pieces taken stay on the board until it ends.
//!
//! ```
//! use papan::dam::{King, Options};
//! use papan::{Dam, Game, Position};
//!
//! let mut game = Game::new(Dam::new(Options::default().with_king(King::Flying)));
//! game.play("1. c3-d4 f6-e5")?;
//! assert_eq!(game.position().legal_moves(), ["d4xf6"]);
//! game.apply_move("d4xf6")?;
//! assert_eq!(game.position().scores(), [12, 11]);
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! # Actions
//!
//! The 280 pairs of dark squares on one diagonal, numbered by the square moved from and then the
//! square moved to, each by rank and then file. For Black the board is turned half round.
//!
//! # Observation
//!
//! 8×8×8 bytes by rank, file and plane, turned half round for Black. The planes are the viewer's
//! men and kings, the other's men and kings, the piece that must go on, the pieces taken so far, 1
//! if it is the viewer's move, and the quiet count. A `quiet_limit` over 255 scales that to 255.
//!
//! # Text
//!
//! A move is `c3-d4`, or `c3xe5` for a capture. A position is PDN's FEN with named squares, such
//! as `W:Wa1,Kc1,d2:Bb8`. `:H12` adds the quiet count, and `:Jg7:Xd4,f6` a chain in progress: the
//! piece that must go on, and those that it has taken. Readers also take square numbers.

mod board;
mod options;
mod position;

pub use super::draughts::{Choice, First, King, MenCapture, Piece};
pub use board::DamBoard;
pub use options::Options;
pub use position::Dam;
