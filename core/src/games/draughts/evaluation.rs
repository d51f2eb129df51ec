//! How well a side stands in draughts.

use super::{Draughts, King, Variant};
use crate::games::grid::Bitboard;
use crate::model::{ActionList, Evaluation, MoveSet, Moves, Side};

impl<S: Variant> Evaluation for Draughts<S> {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        let (side, taken) = (Side::of(player), self.pieces.taken());
        let [own, other] = [side, side.other()].map(|side| self.pieces.of(side) & !taken);
        let points = self.men_points(side, own, other) + self.king_points(own, other);
        // The same lead counts for more as the board empties, so that the leader trades.
        let size = i32::from(self.grid().size);
        let emptied = 64 - 128 * (own | other).len() as i32 / (size * (size - 2));
        let points = points + own.len() as i32 * emptied * 40 / 64;
        // And for less as a draw comes near, so that the leader makes progress.
        match (i32::from(self.pieces.quiet), i32::from(self.limit())) {
            (0, _) => points,
            (quiet, limit) => points - points * quiet / (2 * limit),
        }
    }

    fn evaluation_scale(&self) -> i32 {
        150
    }

    #[inline]
    fn list_optional_captures(&self, actions: &mut ActionList) {
        if self.may_decline() {
            self.legal_moves().only_taking().for_each(|legal| actions.push(self.encode(legal)));
        }
    }

    #[inline]
    fn futility_margin(&self) -> Option<i32> {
        (!self.may_decline() || self.pseudo_legal().only_taking().len() == 0).then_some(60)
    }
}

impl<S: Variant> Draughts<S> {
    /// The squares one step further from a side's own first rank.
    #[inline(always)]
    fn ahead(&self, side: Side, squares: Bitboard<S>) -> Bitboard<S> {
        let [a, b, c, d] = Self::STEPS;
        let (up, down) =
            (squares.shifted(a) | squares.shifted(b), squares.shifted(c) | squares.shifted(d));
        self.grid().squares() & if side == Side::White { up } else { down }
    }

    #[inline(always)]
    fn men_points(&self, side: Side, own: Bitboard<S>, other: Bitboard<S>) -> i32 {
        let (grid, kings) = (self.grid(), self.pieces.kings);
        let (men, other_men) = (own & !kings, other & !kings);
        let count = |squares: Bitboard<S>| (men & squares).len() as i32;
        // A man is a runaway if no enemy man is in the cone before it.
        let mut guarded = other_men;
        for _ in 1..grid.size {
            guarded |= self.ahead(side.other(), guarded);
        }
        let back_rank = if other_men.is_empty() { 0 } else { count(grid.far_rank(side.other())) };
        let mobility = (self.ahead(side, men) & !self.pieces.occupied()).len() as i32;
        100 * men.len() as i32
            + 12 * back_rank
            + 4 * count(grid.inner())
            + 3 * count(self.ahead(side, own))
            + 2 * count(!grid.home_ranks(side, grid.size / 2))
            + 6 * count(grid.home_ranks(side.other(), 3))
            + 30 * count(!guarded)
            + 2 * mobility
    }

    #[inline(always)]
    fn king_points(&self, own: Bitboard<S>, other: Bitboard<S>) -> i32 {
        let kings = own & self.pieces.kings;
        let count = kings.len() as i32;
        match self.ruleset().king {
            _ if count == 0 => 0,
            // The first long king does most of what kings can do.
            King::Leaping => 300 * count + 100,
            King::Flying => 220 * count + 80,
            King::Short => {
                let central = (kings & self.grid().inner()).len() as i32;
                // The side with more pieces must close in to win.
                let (mut near, mut nearness) = (other, 0);
                for _ in (0..6).filter(|_| own.len() > other.len()) {
                    near |= self.ahead(Side::White, near) | self.ahead(Side::Black, near);
                    nearness += (kings & near).len() as i32;
                }
                140 * count + 10 * central + 3 * nearness
            }
        }
    }
}
