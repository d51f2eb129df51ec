//! How well a player stands in pacheh.

use super::Pacheh;
use super::quad::Quad;
use super::route::SHARED;
use super::shells::rough_odds;
use crate::model::{Evaluation, Position};

impl Evaluation for Pacheh {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        // In 256ths, the chance that each piece is hit by the others' next throws.
        let (mut risks, squares) = ([0; 4], Quad::new(self.squares[player]));
        let exposed = squares.differs(Quad::all(SHARED));
        for other in (0..self.num_players()).filter(|&other| other != player && exposed != 0) {
            for (throw, odds) in self.options.shells().throws().iter().zip(rough_odds(self.options))
            {
                let targets =
                    self.steps[other].map(|step| self.square(other, step + throw.value()));
                let hit = exposed & !squares.is_absent_from(Quad::new(targets));
                for (risk, mark) in risks.iter_mut().zip(hit.to_le_bytes()) {
                    *risk += if mark == 0 { 0 } else { odds };
                }
            }
        }
        // A player who is to move may yet get away.
        let weight = if self.player() == player { 70 } else { 130 };
        let piece = |(&step, risk): (&u8, i32)| {
            let (step, home) = (i32::from(step), i32::from(self.home()));
            // A piece that is home is in no more danger.
            let points = 100 * step + if step == home { 8 * home } else { 0 };
            points - points * risk.min(192) * weight / 25600
        };
        let tempo = if self.player() == player { 10 * i32::from(self.home()) } else { 0 };
        self.steps[player].iter().zip(risks).map(piece).sum::<i32>() + tempo
    }

    fn evaluation_scale(&self) -> i32 {
        60 * i32::from(self.home())
    }
}
