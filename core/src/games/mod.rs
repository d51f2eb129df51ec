//! The games, and what several of them share. No game imports another.

mod any;
pub mod apit;
pub mod chongkak;
pub mod dam;
pub mod dam_haji;
pub(crate) mod draughts;
pub(crate) mod grid;
pub mod pacheh;

pub use any::*;
