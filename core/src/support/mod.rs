//! What knows no game.

mod cpu;
mod error;
#[cfg(feature = "files")]
pub(crate) mod files;
mod hash;
pub mod limits;
mod progress;
mod rng;
pub(crate) mod svg;
pub(crate) mod text;
mod threads;
mod vector;

pub(crate) use cpu::*;
pub use error::*;
pub(crate) use hash::*;
pub use progress::*;
pub use rng::*;
pub(crate) use threads::*;
pub(crate) use vector::*;
