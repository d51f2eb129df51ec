//! Dam haji: draughts as it is played in Malaysia today, on 12×12, 10×10 or 8×8.
//!
//! Its rules are those of [dam](crate::dam) with a flying king, so **each hop is one move**. Its
//! presets include international and Canadian draughts.
//!
//! ```
//! use papan::{Game, Position};
//!
//! let mut game = Game::from_rules("dam_haji(preset=international)")?;
//! game.play("1. 32-28 19-23")?;
//! assert_eq!(game.position().legal_moves(), ["28x19"]);
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! # Actions and observation
//!
//! They are dam's, on the larger board: 1,012 actions on 12×12, 570 on 10×10 and 280 on 8×8, and
//! size × size × 8 bytes. Under `capture=huff` there is one more action for each square, which huffs
//! it. They follow the others, in the order of the squares' numbers as the mover sees the board.
//!
//! # Text
//!
//! Squares are [numbered](crate::NumberedSquare). A move is `44-38`, or `38x27` for a capture, and
//! a position is `W:W31,K46:B5,K19:H3`. A huff is `huff27`, and the offenders are the position's X
//! field. Readers also take the squares' names.

mod board;
mod options;
mod position;
mod square;

pub use super::draughts::{Capture, Choice, EndgameLimit, First, MenCapture, Piece};
pub use board::DamHajiBoard;
pub use options::{BoardSize, Options};
pub use position::DamHaji;
