//! The 8×8 board that dam and apit share. A bitboard has `a1` in bit 0, `b1` in bit 1, and `h8`
//! in bit 63.

mod drawing;
mod fen;
mod geometry;
mod pairs;
mod picture;
mod pieces;
mod planes;
mod square;

pub(crate) use drawing::diagram;
#[cfg(feature = "files")]
pub(crate) use fen::with_numbers;
pub(crate) use fen::{Dialect, Fen, read_path};
pub(crate) use geometry::{DARK, DIAGONAL, Direction, STRAIGHT, each_way};
pub(crate) use pairs::Pairs;
pub(crate) use picture::Scene;
pub(crate) use pieces::Pieces;
pub(crate) use planes::{write_planes, write_quiet_bounds};
pub use square::{Side, Square, Squares};
