//! The C library. It converts arguments and errors, and leaves all logic to the core crate.
//!
//! Doc comments on exported items go into `include/papan.h`. Optional references stand for
//! handles and `Out` for results, so only a function that takes a text or a buffer is `unsafe`.
//!
//! The core's enums are `non_exhaustive`, so a match on one needs a `_` arm. Each mapping denies
//! `wildcard_enum_match_arm`, so that clippy fails as soon as a case could reach that arm.

mod convert;
mod status;

mod analysis;
mod annotations;
mod batch;
mod boards;
mod catalog;
mod display;
mod duel;
mod duel_results;
mod events;
mod game;
mod moves;
mod network;
mod observation;
mod pdn;
mod position;
mod progress;
mod record;
mod rng;
mod search;
mod self_play;
mod setups;
mod simulate;
mod simultaneous;
mod solve;
mod undo;
mod version;
mod whole_moves;
