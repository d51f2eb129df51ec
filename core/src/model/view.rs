//! How a board is to be drawn.

use super::{Event, Place};

pub(crate) struct View<'a> {
    /// The events of the move that led to the position.
    pub(crate) last_move: &'a [Event],
    /// Whether the board is turned half round.
    pub(crate) is_flipped: bool,
    /// The places that each arrow goes through.
    pub(crate) arrows: &'a [Vec<Place>],
}
