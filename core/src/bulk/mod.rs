//! Work on many positions or games at once.

mod batch;
mod duel;
mod perft;
mod simulate;
mod statistics;

pub use batch::*;
pub use duel::*;
pub use perft::*;
pub use simulate::*;
use statistics::*;
