//! Work on many positions or games at once.

mod batch;
mod duel;
mod perft;
mod runner;
mod self_play;
mod simulate;
mod statistics;

pub use batch::*;
pub use duel::*;
pub use perft::*;
use runner::*;
pub use self_play::*;
pub use simulate::*;
use statistics::*;
