//! The apit board as an observation.

use super::Apit;
use super::position::GRID;
use crate::games::grid::write_quiet_bounds;
use crate::model::{Observation, Shape, Side};

const PLANES: usize = 4;

impl Observation for Apit {
    #[inline]
    fn shape(&self) -> Shape {
        Shape::of([8, 8, PLANES])
    }

    #[inline(always)]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let side = Side::of(player);
        let planes = [self.pieces.of(side), self.pieces.of(side.other())];
        GRID.write_planes::<PLANES>(&self.pieces, side, self.options.quiet_limit(), &planes, out);
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        write_quiet_bounds(PLANES, self.options.quiet_limit(), bounds);
    }
}
