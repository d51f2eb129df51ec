//! The chongkak board as an observation.

use super::Chongkak;
use super::moves::counters;
use crate::model::{Observation, Shape, Side};

impl Observation for Chongkak {
    #[inline]
    fn shape(&self) -> Shape {
        Shape::of([4 * usize::from(self.options.holes()) + 4])
    }

    #[inline(always)]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let (holes, viewer) = (usize::from(self.options.holes()), Side::of(player));
        for (seat, side) in [viewer, viewer.other()].into_iter().enumerate() {
            let (counts, flags) = (seat * (holes + 1), 2 + (2 + seat) * holes);
            let [counters, closed] = self.ring.by_hole(side);
            out[counts..][..holes].copy_from_slice(&counters[..holes]);
            out[flags..][..holes].copy_from_slice(&closed[..holes]);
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
