//! Chongkak: sowing in relays round two rows of holes and two stores.
//!
//! A move lifts the counters from one of the mover's holes and sows them clockwise, lifting again
//! wherever the last one falls among others. A round ends when a row is empty, and the players
//! then refill their holes from what they have won. Its presets include the games played today:
//! congkak, congklak, sungka and Kalah.
//!
//! **Under the default rules a random match lasts millions of moves**, and under some options no
//! ending can be reached. Set [`rounds`](Options::rounds), or cap the moves.
//!
//! ```
//! use papan::chongkak::Options;
//! use papan::{Chongkak, Position, Reason, Rng};
//!
//! let mut position = Chongkak::new(Options::default().with_holes(7)?.with_rounds(1)?);
//! position.apply(position.to_action("g")?)?; // seven counters just reach the store
//! assert_eq!(position.to_string(), "1:8,8,8,8,8,8,0/0:7,7,7,7,7,7,7 0 1");
//!
//! let mut rng = Rng::new(1);
//! while let Some(action) = position.random_action(&mut rng) {
//!     position.apply(action)?;
//! }
//! assert_eq!(position.outcome().map(|outcome| outcome.reason()), Some(Reason::RoundLimit));
//! assert_eq!(position.scores().iter().sum::<u32>(), 98);
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! # Actions
//!
//! The action is the hole: 0 for `a`, which is next to the mover's own store, 1 for `b`, and so on.
//!
//! # Observation
//!
//! 4 × `holes` + 4 bytes: the viewer's holes from `a` on and store; the other's; a closed flag for
//! each of the viewer's holes, then the other's; 1 if it is the viewer's move; and the rounds left,
//! this one included, clipped at 255, or 0 with no limit.
//!
//! # Text
//!
//! A move is the hole's letter. A position is each player's `store:holes` from `a` on, with `x`
//! for a closed hole, then the player to move and the round: `2:x,3,3/1:3,3,3 1 2`.

mod board;
mod evaluation;
mod hands;
mod lanes;
mod moves;
mod notation;
mod observation;
mod options;
mod picture;
mod position;
mod ring;
mod view;

pub use board::ChongkakBoard;
pub(crate) use hands::Hands;
pub(crate) use moves::{Holes, counters};
pub use options::{Capture, Lap, Opener, Options, Refill, Relay, RoundEnd, Stores};
pub use position::{Chongkak, Row};
pub(crate) use ring::Cells;
