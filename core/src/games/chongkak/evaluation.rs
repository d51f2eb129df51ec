//! How well a player stands in chongkak.

use super::Chongkak;
use crate::model::{Evaluation, Side};

impl Evaluation for Chongkak {
    /// A counter in a row may yet be lost. But before the last round it has to count in full, or
    /// the refill would look like a loss.
    #[inline]
    fn evaluate(&self, player: usize) -> i32 {
        let (owned, stored) = (self.owned()[Side::of(player)], self.stored(Side::of(player)));
        let in_row = if self.round == self.options.rounds() { 25 } else { 100 };
        100 * i32::from(stored) + in_row * i32::from(owned - stored)
    }
}
