//! A game with its history, and the formats that it is saved in.

mod game;
#[cfg(feature = "serde")]
pub(crate) mod json;
#[cfg(feature = "files")]
pub mod pdn;
#[cfg(not(feature = "files"))]
mod pdn {
    pub(super) mod lexer;
}

pub use game::*;
