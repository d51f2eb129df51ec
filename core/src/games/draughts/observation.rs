//! A draughts board as an observation.

use super::{Draughts, Variant};
use crate::games::grid::write_quiet_bounds;
use crate::model::{Observation, Shape, Side};

const PLANES: usize = 8;

impl<S: Variant> Observation for Draughts<S> {
    #[inline]
    fn shape(&self) -> Shape {
        Shape::of([self.grid().size.into(), self.grid().size.into(), PLANES])
    }

    #[inline(always)]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let (own, other, limit) =
            (Side::of(player), Side::of(player).other(), self.ruleset().quiet_limit);
        let (jumper, taken) = (self.pieces.jumpers(), self.pieces.taken());
        let planes =
            [self.men(own), self.kings(own), self.men(other), self.kings(other), jumper, taken];
        self.grid().write_planes::<PLANES>(&self.pieces, own, limit, &planes, out);
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        write_quiet_bounds(PLANES, self.highest_limit(), bounds);
    }
}
