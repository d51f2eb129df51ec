//! Moving sets of squares along ranks and files, with no table, so that it can be vectorised.

use crate::games::grid::{Bitboard, STRAIGHT};

impl Bitboard {
    /// Every square moved one step. Those at the edge fall off.
    #[inline(always)]
    pub(super) const fn step(self, direction: usize) -> Self {
        const FILE_A: u64 = 0x0101_0101_0101_0101;
        Self(shift(self.0 & ![FILE_A << 7, 0, FILE_A, 0][direction], direction, 1))
    }

    /// Every square that one of these reaches by sliding over `empty` ones: a Kogge-Stone fill.
    #[inline(always)]
    pub(super) const fn slide(self, direction: usize, empty: Self) -> Self {
        let one = empty.0 & Self(!0).step(direction).0;
        let two = one & shift(one, direction, 1);
        let four = two & shift(two, direction, 2);
        let mut reached = self.0 | one & shift(self.0, direction, 1);
        reached |= two & shift(reached, direction, 2);
        Self((reached | four & shift(reached, direction, 4)) & !self.0)
    }

    /// The board turned half round.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self(self.0.reverse_bits())
    }
}

#[inline(always)]
const fn shift(bits: u64, direction: usize, steps: i32) -> u64 {
    let by = (8 * STRAIGHT[direction].1 + STRAIGHT[direction].0) * steps;
    if by > 0 { bits << by } else { bits >> -by }
}
