//! A game with its history, and the formats that it is saved in.

mod game;
#[cfg(feature = "serde")]
pub(crate) mod json;
#[cfg_attr(not(feature = "files"), allow(dead_code))]
pub mod pdn;
mod simultaneous;

pub use game::*;
pub use simultaneous::SimultaneousStart;
