//! Draws a uniform move from the bitboards, without listing the moves.

use std::hint::select_unpredictable;

use super::Apit;
use crate::games::grid::STRAIGHT;
use crate::model::Square;
use crate::support::{Cpu, Rng};

impl Apit {
    #[inline(always)]
    pub(super) fn random_move(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<(Square, Square)> {
        let reached = self.reach();
        let [a, b, c, d] = reached.map(u64::count_ones);
        let firsts = [0, a, a + b, a + b + c];
        if firsts[3] + d == 0 || self.pieces.is_halted(self.options.quiet_limit()) {
            return None;
        }
        let pick = rng.below(firsts[3] + d);
        let way = firsts[1..].iter().map(|&first| usize::from(pick >= first)).sum::<usize>() % 4;
        let to = Square::first(cpu.nth_bit(reached[way], pick - firsts[way]));
        let behind = STRAIGHT[way ^ 2].ray(to) & self.pieces.ours;
        let from = select_unpredictable(way < 2, Square::last(behind), Square::first(behind));
        Some((from, to))
    }
}
