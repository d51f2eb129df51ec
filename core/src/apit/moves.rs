//! How apit's men move and capture.

use super::{Apit, Custodial, Movement};
use crate::board::{Pairs, Pieces, STRAIGHT, Square};

pub(super) const NUM_ACTIONS: usize = 896;
pub(super) static PAIRS: Pairs<NUM_ACTIONS> = Pairs::new(u64::MAX, STRAIGHT);

#[inline(always)]
fn neighbours(bits: u64) -> u64 {
    STRAIGHT.iter().fold(0, |all, direction| all | direction.step(bits))
}

impl Apit {
    /// The mover's men that are not boxed in.
    #[inline]
    pub(super) fn movable(&self) -> u64 {
        self.pieces.ours & neighbours(!self.pieces.occupied())
    }

    /// The men that have a legal move.
    #[inline]
    pub(super) fn movers(&self) -> u64 {
        if self.pieces.is_halted(self.options.quiet_limit()) { 0 } else { self.movable() }
    }

    #[inline]
    pub(super) fn targets(&self, from: Square) -> u64 {
        let occupied = self.pieces.occupied();
        match self.options.movement() {
            Movement::Slide => STRAIGHT.iter().fold(0, |all, way| all | way.before(from, occupied)),
            Movement::Step => neighbours(from.bit()) & !occupied,
        }
    }

    /// The enemy men that the man who has just arrived on `square` takes.
    #[inline(always)]
    fn flanked(&self, square: Square) -> u64 {
        let Pieces { ours, theirs, .. } = self.pieces;
        let mut taken = 0;
        for way in STRAIGHT {
            let back = way.opposite();
            let next = way.step(square.bit()) & theirs;
            let behind = back.step(square.bit()) & theirs;
            taken |= next & way.step(way.step(behind));
            taken |= match self.options.custodial() {
                Custodial::Single => next & back.step(ours),
                Custodial::Line => {
                    let line = way.before(square, !theirs);
                    if way.step(line) & ours == 0 { 0 } else { line }
                }
            };
        }
        taken
    }

    #[inline(always)]
    pub(super) fn move_man(&mut self, from: Square, to: Square) {
        self.pieces.ours ^= from.bit() | to.bit();
        let taken = self.flanked(to);
        self.pieces.end_turn(taken, taken == 0, self.options.quiet_limit());
    }
}
