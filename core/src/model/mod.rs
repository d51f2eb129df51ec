//! What a game is.

mod dispatch;
mod event;
mod lanes;
mod list;
mod moves;
mod numbered_square;
mod options;
mod outcome;
mod position;
mod refusal;
#[cfg(feature = "serde")]
mod saved;
mod side;
mod square;
mod state;
mod unchecked;
mod whole_move;

pub(crate) use dispatch::*;
pub use event::*;
pub(crate) use lanes::*;
pub use list::*;
pub(crate) use moves::*;
pub use numbered_square::*;
pub use options::*;
pub use outcome::*;
pub use position::*;
pub(crate) use refusal::*;
#[cfg(feature = "serde")]
pub(crate) use saved::*;
pub use side::*;
pub use square::*;
pub(crate) use state::*;
pub(crate) use unchecked::*;
pub use whole_move::*;
