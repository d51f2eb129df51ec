//! How well a side stands in apit.

use super::Apit;
use crate::model::{Evaluation, Side};

impl Evaluation for Apit {
    #[inline]
    fn evaluate(&self, player: usize) -> i32 {
        100 * self.pieces.of(Side::of(player)).len() as i32
    }
}
