//! Work on many positions or games at once.

mod batch;
mod perft;
mod simulate;

pub use batch::*;
pub use perft::*;
pub use simulate::*;
