//! The rules of draughts on a board of any size. Each draughts game wraps a [`Draughts`].

mod chains;
mod evaluation;
mod features;
mod huff;
mod limit;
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
pub use variant::{Capture, Choice, EndgameLimit, First, King, MenCapture};
pub(crate) use variant::{Ruleset, Variant};
