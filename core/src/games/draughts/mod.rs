//! The rules of draughts on a board of any size. Each draughts game wraps a [`Draughts`].

mod chains;
mod evaluation;
mod longest;
mod moves;
mod notation;
mod observation;
mod position;
mod targets;
mod variant;
mod view;

pub(crate) use position::Draughts;
pub use position::Piece;
pub use variant::{Choice, First, King, MenCapture};
pub(crate) use variant::{Ruleset, Variant};
