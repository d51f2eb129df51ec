//! Rules for four Malay games recorded between 1900 and 1919: [`chongkak`] (sowing), [`dam`]
//! (draughts), [`apit`] (flanking captures) and [`pacheh`] (a cowrie race).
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
//! A chongkak match with no round limit lasts millions of moves, and under some options for ever.
//! Set `rounds`, or cap the moves, before you play one to its end.
//!
//! # Features
//!
//! - `serde` (default): saved games, through `Game::to_json`, `Game::from_json` and serde's traits.
//! - `files` (default): the `pdn` module and, with `serde`, `Game::save` and `Game::load`.
//! - `rayon`: threads for [`Simulation`] and [`Batch`]. Without it they use the caller's.

#![deny(unsafe_code)]

// What the games stand on.
mod board;
mod cpu;
mod error;
mod event;
#[cfg(feature = "files")]
mod files;
mod key;
pub mod limits;
mod list;
mod options;
mod outcome;
mod position;
mod progress;
mod rng;
mod svg;
mod text;
mod threads;

// The games. None imports another.
pub mod apit;
pub mod chongkak;
pub mod dam;
pub mod pacheh;

// Written once for all of them.
mod any;
mod batch;
mod game;
#[cfg(feature = "files")]
pub mod pdn;
mod perft;
pub mod search;
mod simulate;

pub use any::{AnyPosition, canonical_rules, games};
pub use apit::Apit;
pub use batch::{Batch, Slot, observe};
pub use board::{Side, Square, Squares};
pub use chongkak::Chongkak;
pub use dam::Dam;
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, EventKind, Meaning, Place};
pub use game::Game;
pub use list::{Action, ActionList, ChanceOutcomes, ListIter, PerPlayer, Shape};
pub use options::{GameInfo, OptionInfo, Preset};
pub use outcome::{Outcome, Reason};
pub use pacheh::Pacheh;
pub use perft::{perft, perft_with_progress};
pub use position::Position;
pub use progress::Progress;
pub use rng::Rng;
pub use simulate::{Results, Simulation, Summary};

// The Rust in the manual runs with the doctests.
#[cfg(all(doctest, feature = "serde", feature = "files"))]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
