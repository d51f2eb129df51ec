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
        // Copies of a fixed length are quicker, so each part is written too long and then covered.
        let [own, own_closed] = self.ring.by_hole(viewer);
        let [other, other_closed] = self.ring.by_hole(viewer.other());
        let (mut parts, starts) = ([0; 64], [0, holes + 1, 2 * holes + 2, 3 * holes + 2]);
        for (start, part) in starts.into_iter().zip([own, other, own_closed, other_closed]) {
            parts[start..][..16].copy_from_slice(&part);
        }
        out.copy_from_slice(&parts[..out.len()]);
        (out[holes], out[2 * holes + 1]) = (self.stored(viewer), self.stored(viewer.other()));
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
