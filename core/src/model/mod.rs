//! What a game is.

mod event;
mod forward;
mod list;
mod numbered_square;
mod options;
mod outcome;
mod position;
mod refusal;
mod side;
mod square;
mod traits;

pub use event::*;
pub(crate) use forward::*;
pub use list::*;
pub use numbered_square::*;
pub use options::*;
pub use outcome::*;
pub use position::*;
pub(crate) use refusal::*;
pub use side::*;
pub use square::*;
pub(crate) use traits::*;
