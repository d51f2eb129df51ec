//! Square boards and their pieces, which apit and the draughts games share.

mod bitboard;
mod diagram;
mod fen;
mod geometry;
mod notation;
mod observation;
mod pairs;
mod picture;
mod pieces;

pub(crate) use bitboard::{Bitboard, GridSquare};
pub(crate) use fen::setup_text;
pub(crate) use geometry::{DIAGONAL, Direction, Grid, STRAIGHT, each_direction};
pub(crate) use notation::Notation;
pub(crate) use observation::write_quiet_bounds;
pub(crate) use pieces::Pieces;
