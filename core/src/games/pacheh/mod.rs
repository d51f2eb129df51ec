//! Pacheh: a race for two to four players, moved by throws of cowrie shells.
//!
//! Each player brings four pieces along their route, from step 0 to home. A piece that lands on
//! another player's, off the X squares, sends it back to the start.
//!
//! **A throw is not a choice.** Before one, [`legal_actions`](crate::Position::legal_actions) is
//! empty and [`chance_outcomes`](crate::Position::chance_outcomes) has the throws and their odds.
//!
//! ```
//! use papan::pacheh::Options;
//! use papan::{Game, Pacheh, Position, Rng};
//!
//! let mut game = Game::new(Pacheh::new(Options::default().with_players(2)?));
//! game.play("t25 0-25")?; // 25 earns another throw
//! assert_eq!(game.position().steps(), [[0, 0, 0, 25], [0, 0, 0, 0]]);
//! assert!(game.position().is_chance() && game.position().player() == 0);
//!
//! let value = game.throw(&mut Rng::new(1))?;
//! assert_eq!(game.position().legal_moves()[0], format!("0-{value}"));
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! # Actions
//!
//! A move's action is the step that the piece moves from, and `pass` comes after the last such
//! step: it is 84 on the cross and 24 on the square. The throws follow, by mouths up from none.
//!
//! # Observation
//!
//! A flat array, with four seats counted anticlockwise from the viewer's: for each seat, its pieces
//! on each step from 0 to home; a flag for each seat in use; one for the seat whose turn it is; one
//! for the waiting throw, by mouths up; and the throws of this turn already played out.
//!
//! # Text
//!
//! A throw is `t25`, and a move is `0-25` or `pass`. A position is each player's steps, the
//! player, the throw to be played or `-`, and the throws of this turn already played out:
//! `0,0,0,25/0,0,0,0 0 - 0`.

mod board;
mod evaluation;
mod lanes;
mod moves;
mod notation;
mod observation;
mod options;
mod picture;
mod position;
mod quad;
mod route;
mod shells;
mod view;

pub use board::PachehBoard;
pub use options::{Board, Finish, Options, Shells};
pub use position::Pacheh;
pub use route::Cell;
pub use shells::Throw;
