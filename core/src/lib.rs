//! Rules for four Malay games recorded between 1900 and 1919: [`chongkak`] (sowing), [`dam`]
//! (draughts), [`apit`] (flanking captures) and [`pacheh`] (a cowrie race). It also plays them as they
//! are played today: congkak and its kin through options, and draughts as [`dam_haji`].
//!
//! A [`Position`] is a small `Copy` value that knows its rules. A [`Game`] adds the history, so
//! that moves can be taken back and saved.
//!
//! ```
//! use papan::{Game, Position, Rng};
//!
//! let mut game = Game::from_rules("dam(king=flying)")?;
//! game.play("1. c3-d4 f6-e5")?;
//! assert_eq!(game.position().legal_moves(), ["d4xf6"]);
//!
//! let mut rng = Rng::new(1);
//! while let Some(action) = game.position().random_action(&mut rng) {
//!     game.apply(action)?;
//! }
//! assert!(game.position().outcome().is_some());
//! println!("{game}");
//! # Ok::<(), papan::Error>(())
//! ```
//!
//! Under chongkak's default rules a random match lasts millions of moves, and under some options for
//! ever. Set `rounds`, or cap the moves, before you play one to its end.
//!
//! # Features
//!
//! - `serde` (default): saved games, through `Game::to_json`, `Game::from_json` and serde's traits,
//!   which positions and [`Rng`] have too.
//! - `files` (default): the `pdn` module and, with `serde`, `Game::save` and `Game::load`.
//! - `rayon`: threads for bulk play and the solver. Without it they use the caller's.

#![deny(unsafe_code)]
#![warn(clippy::missing_errors_doc)]

// Each layer imports only from those above it.
mod support;

mod model;

mod games;

mod record;

pub mod search;

mod bulk;

pub use bulk::*;
pub use games::apit::{self, Apit, ApitBoard};
pub use games::chongkak::{self, Chongkak, ChongkakBoard};
pub use games::dam::{self, Dam, DamBoard};
pub use games::dam_haji::{self, DamHaji, DamHajiBoard};
pub use games::pacheh::{self, Pacheh, PachehBoard};
pub use games::{AnyPosition, canonical_rules, games};
pub use model::{
    Action, ActionList, ChanceOutcomes, Event, EventKind, GameInfo, ListIter, Meaning,
    NumberedSquare, OptionInfo, Outcome, PerPlayer, Place, Position, Preset, Reason, Shape, Side,
    Square, Squares, WholeMove,
};
pub use record::*;
pub use support::{Error, ErrorKind, Progress, Result, Rng, limits};

// The Rust in the manual runs with the doctests.
#[cfg(all(doctest, feature = "serde", feature = "files"))]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
