//! How well a side stands in draughts.

use super::{Draughts, King, Variant};
use crate::model::{Evaluation, Side};

impl<V: Variant> Evaluation for Draughts<V> {
    #[inline]
    fn evaluate(&self, player: usize) -> i32 {
        let (side, grid, kings) = (Side::of(player), self.grid(), self.pieces.kings);
        let pieces = self.pieces.of(side) & !self.pieces.taken();
        let advanced = pieces & !kings & !grid.home_ranks(side, grid.size / 2);
        let crown = if self.ruleset().king == King::Short { 50 } else { 200 };
        (100 * pieces.len() + crown * (pieces & kings).len() + 5 * advanced.len()) as i32
    }
}
