//! How well a player stands in pacheh.

use super::Pacheh;
use crate::model::Evaluation;

impl Evaluation for Pacheh {
    /// A piece that is home is safe, which is worth a few steps more.
    fn evaluate(&self, player: usize) -> i32 {
        let piece = |&step: &u8| i32::from(step) + if step == self.home() { 8 } else { 0 };
        100 * self.steps[player].iter().map(piece).sum::<i32>()
    }
}
