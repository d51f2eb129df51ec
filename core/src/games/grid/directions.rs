//! The four directions that pieces move in, and what lies along them.
//!
//! A direction is a number. 0 and 1 lead to higher bits, and `direction ^ 2` is the opposite.

use std::hint::select_unpredictable;

use super::{Bitboard, GridSquare};
use crate::model::Square;
use crate::support::Cpu;

/// Each direction's change of file and of rank.
pub(crate) const STRAIGHT: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub(crate) const DIAGONAL: [(i32, i32); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// A set of squares for each direction. Each bit may stand for a move in that direction.
#[derive(Clone, Copy)]
pub(crate) struct ByDirection<S: GridSquare = Square>(pub(crate) [Bitboard<S>; 4]);

/// Makes a [`ByDirection`]. A loop would not always be unrolled, and shifts are cheap only if
/// their direction is a constant.
macro_rules! by_direction {
    ($direction:ident => $squares:expr) => {
        by_direction!(@ $direction in 0 1 2 3 => $squares)
    };
    (@ $direction:ident in $($each:literal)+ => $squares:expr) => {
        $crate::games::grid::ByDirection([$({ let $direction: usize = $each; $squares }),+])
    };
}
pub(crate) use by_direction;

impl<S: GridSquare> ByDirection<S> {
    #[inline(always)]
    pub(crate) fn union(self) -> Bitboard<S> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0[0].len() + self.0[1].len() + self.0[2].len() + self.0[3].len()
    }

    /// The direction and the square, alone, of the bit that has `n` others before it.
    #[inline(always)]
    pub(crate) fn nth(self, n: u32, cpu: impl Cpu) -> (usize, Bitboard<S>) {
        let [a, b, c, d] = self.0;
        let is_back = n >= a.len() + b.len();
        let n = select_unpredictable(is_back, n.wrapping_sub(a.len() + b.len()), n);
        let (even, odd) =
            (select_unpredictable(is_back, c, a), select_unpredictable(is_back, d, b));
        let is_odd = n >= even.len();
        let n = select_unpredictable(is_odd, n.wrapping_sub(even.len()), n);
        let direction = 2 * usize::from(is_back) + usize::from(is_odd);
        (direction, select_unpredictable(is_odd, odd, even).select(n, cpu))
    }
}

impl<S: GridSquare> Bitboard<S> {
    /// The part of this ray that lies behind the first of `blockers` on it.
    #[inline(always)]
    pub(crate) fn behind_first(self, direction: usize, blockers: Self) -> Self {
        let met = self & blockers;
        match direction {
            0 | 1 => self & !(met ^ met.minus_one()),
            _ => self & Self::below((met | S::from_bit(0).bitboard()).highest()),
        }
    }

    /// The rest of it, which ends with that blocker.
    #[inline(always)]
    pub(crate) fn ray_attacks(self, direction: usize, blockers: Self) -> Self {
        self ^ self.behind_first(direction, blockers)
    }
}
