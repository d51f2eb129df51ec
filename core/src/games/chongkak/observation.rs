//! The chongkak board as an observation.

use super::Chongkak;
use super::moves::counters;
use super::ring::NOWHERE;
use crate::model::{Observation, Shape, Side};

impl Observation for Chongkak {
    #[inline]
    fn shape(&self) -> Shape {
        Shape::of([4 * usize::from(self.options.holes()) + 4])
    }

    #[inline]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let (holes, viewer) = (usize::from(self.options.holes()), Side::of(player));
        for (seat, side) in [viewer, viewer.other()].into_iter().enumerate() {
            let (counts, flags) = (seat * (holes + 1), 2 + (2 + seat) * holes);
            let (counted, flagged) = out.split_at_mut(flags);
            for (hole, (count, flag)) in
                counted[counts..][..holes].iter_mut().zip(flagged).enumerate()
            {
                let cell = self.ring.cell(side, hole);
                (*count, *flag) = (self.ring.get(cell.unwrap_or(NOWHERE)), cell.is_none().into());
            }
            out[counts + holes] = self.stored(side);
        }
        out[4 * holes + 2] = (self.side == viewer).into();
        out[4 * holes + 3] = match self.options.rounds() {
            0 => 0,
            last => (last - self.round + 1).min(255) as u8,
        };
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        let holes = usize::from(self.options.holes());
        bounds[..2 * holes + 2].fill(counters(self.options));
        bounds[4 * holes + 3] = self.options.rounds().clamp(1, 255) as u8;
    }
}
