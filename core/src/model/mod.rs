//! What a game is.

mod cursor;
mod event;
mod forward;
mod lanes;
mod list;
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
mod view;
mod whole_move;

pub(crate) use cursor::*;
pub use event::*;
pub(crate) use forward::*;
pub(crate) use lanes::*;
pub use list::*;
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
pub(crate) use view::*;
pub use whole_move::*;
