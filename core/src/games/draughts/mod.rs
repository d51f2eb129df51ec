//! The rules of draughts on a board of any size. Each draughts game wraps a [`Draughts`].

mod bulk;
mod chains;
mod evaluation;
mod lanes;
mod longest;
mod moves;
mod notation;
mod observation;
mod position;
mod targets;
mod variant;
mod view;

pub use position::Piece;
pub(crate) use position::{Draughts, unwrap_draughts};
pub use variant::{Choice, First, King, MenCapture};
pub(crate) use variant::{Ruleset, Variant};

type Bitboard<V> = super::grid::Bitboard<<V as Variant>::Square>;

/// The most pieces that a side has on any board.
const MAX_PIECES: usize = 30;
