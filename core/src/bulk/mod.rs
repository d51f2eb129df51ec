//! Work on many positions or games at once.

mod batch;
mod duel;
mod perft;
mod runner;
mod simulate;
mod statistics;

pub use batch::*;
pub use duel::*;
pub use perft::*;
use runner::*;
pub use simulate::*;
use statistics::*;
