//! The chongkak board as an observation.

use super::moves::counters;
use super::{Chongkak, Options};
use crate::model::Shape;

#[inline]
pub(super) fn shape(options: Options) -> Shape {
    Shape::of([4 * usize::from(options.holes()) + 4])
}

#[inline]
pub(super) fn write(position: &Chongkak, viewer: usize, out: &mut [u8]) {
    let holes = usize::from(position.options.holes());
    for (seat, player) in [viewer, 1 - viewer].into_iter().enumerate() {
        let (counts, flags) = (seat * (holes + 1), 2 + (2 + seat) * holes);
        for hole in 0..holes {
            let cell = position.cell(player, hole);
            out[counts + hole] = cell.map_or(0, |cell| position.ring.get(cell));
            out[flags + hole] = cell.is_none().into();
        }
        out[counts + holes] = position.ring.get(position.ring.store(player));
    }
    out[4 * holes + 2] = (usize::from(position.player) == viewer).into();
    out[4 * holes + 3] = match position.options.rounds() {
        0 => 0,
        last => (last - position.round + 1).min(255) as u8,
    };
}

pub(super) fn write_bounds(options: Options, bounds: &mut [u8]) {
    let holes = usize::from(options.holes());
    bounds[..2 * holes + 2].fill(counters(options));
    bounds[4 * holes + 3] = options.rounds().clamp(1, 255) as u8;
}
