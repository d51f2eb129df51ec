//! Square boards and their pieces, which apit and the draughts games share.

mod bitboard;
mod directions;
mod fen;
mod geometry;
mod notation;
mod observation;
mod pairs;
mod pieces;
mod setup;
mod successors;
mod view;

pub(crate) use bitboard::{Bitboard, GridSquare, Word};
pub(crate) use directions::{ByDirection, DIAGONAL, STRAIGHT, by_direction};
pub(crate) use geometry::{Grid, GridKind};
pub(crate) use observation::write_quiet_bounds;
pub(crate) use pieces::Pieces;
pub(crate) use setup::Setup;
pub(crate) use successors::successors;
