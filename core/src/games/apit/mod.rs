//! Apit: men move like rooks and capture by flanking.
//!
//! A man takes an enemy man that it closes in against one of its own, and takes both when it moves
//! in between two.
//!
//! ```
//! use papan::{Apit, Game, Position};
//!
//! let mut game = Game::new(Apit::default());
//! game.play("1. a3-a4 c6-c5 2. h3-h4 e6-e5 3. d3-d5")?; // between c5 and e5
//! assert_eq!(game.position().scores(), [16, 14]);
//! game.undo()?;
//! assert_eq!(game.position().scores(), [16, 16]);
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! # Actions
//!
//! The 896 pairs of squares on one rank or file, numbered by the square moved from and then the
//! square moved to, each by rank and then file. For Black the board is turned half round.
//!
//! # Observation
//!
//! 8×8×4 bytes by rank, file and plane, turned half round for Black. The planes are the viewer's
//! men, the other's, 1 if it is the viewer's move, and the quiet count. A `quiet_limit` over 255
//! scales that to 255.
//!
//! # Text
//!
//! A move is `a3-a5`, whether it captures or not. A position is the side to move, each side's men
//! and the quiet count, if that is not 0: `B:Wa1,c3:Bh8:H12`.

mod board;
mod evaluation;
mod lanes;
mod lookup;
mod moves;
mod notation;
mod observation;
mod options;
mod position;
mod shifts;
mod view;

pub use board::ApitBoard;
pub use options::{AtLimit, Custodial, Movement, Options, Setup};
pub use position::Apit;
