//! Where each piece can step or jump to, before the duty to capture is applied.
//!
//! Men and short kings are short-range, and are moved all at once by shifting their bitboard.
//! Other kings are long-range, and are moved one by one along rays.

use std::hint::select_unpredictable;

use super::{Bitboard, Draughts, King, MenCapture, Variant};
use crate::games::grid::{DIAGONAL, GridSquare, each_direction};
use crate::model::Side;

/// Target squares in each direction, the two upward ones first.
pub(super) type ByDirection<V> = [Bitboard<V>; 4];

impl<V: Variant> Draughts<V> {
    /// One step in each direction, as a shift of a bitboard. A step off the side of the board lands
    /// on a bit that is no dark square's.
    pub(super) const STEPS: [i32; 4] = {
        let (width, spacing) = (V::Square::WIDTH as i32, V::Square::SPACING as i32);
        let (left, right) = ((width - 1) / spacing, (width + 1) / spacing);
        [left, right, -left, -right]
    };

    /// Those that go up and those that go down, of `all` that go forward and some that go `backward`.
    #[inline(always)]
    fn up_and_down(&self, all: Bitboard<V>, backward: Bitboard<V>) -> [Bitboard<V>; 2] {
        let is_white = self.pieces.side == Side::White;
        [
            select_unpredictable(is_white, all, backward),
            select_unpredictable(is_white, backward, all),
        ]
    }

    #[inline(always)]
    pub(super) fn union([a, b, c, d]: ByDirection<V>) -> Bitboard<V> {
        a | b | c | d
    }

    #[inline(always)]
    fn empty(&self) -> Bitboard<V> {
        self.grid().squares() & !self.pieces.occupied()
    }

    /// The enemy pieces that are not yet taken, and have a square behind them.
    #[inline(always)]
    pub(super) fn capturable(&self) -> Bitboard<V> {
        self.pieces.theirs & !self.pieces.ours & self.grid().inner()
    }

    /// The long-range kings of both sides.
    #[inline(always)]
    pub(super) fn long_kings(&self) -> Bitboard<V> {
        if self.ruleset().king == King::Short { Bitboard::<V>::EMPTY } else { self.pieces.kings }
    }

    #[inline(always)]
    pub(super) fn short_steps(&self, pieces: Bitboard<V>) -> ByDirection<V> {
        let ([up, down], empty) =
            (self.up_and_down(pieces, pieces & self.pieces.kings), self.empty());
        let step = |pieces: Bitboard<V>, way: usize| pieces.shifted(Self::STEPS[way]) & empty;
        [step(up, 0), step(up, 1), step(down, 2), step(down, 3)]
    }

    #[inline(always)]
    pub(super) fn short_jumps(&self, pieces: Bitboard<V>) -> ByDirection<V> {
        self.short_jumps_from(pieces, pieces & self.pieces.kings)
    }

    /// The jumps of pieces imagined on some squares, of which `kings` are kings.
    #[inline(always)]
    pub(super) fn short_jumps_from(&self, all: Bitboard<V>, kings: Bitboard<V>) -> ByDirection<V> {
        let backward = if self.ruleset().men_capture == MenCapture::Any { all } else { kings };
        let ([up, down], empty, capturable) =
            (self.up_and_down(all, backward), self.empty(), self.capturable());
        let jump = |pieces: Bitboard<V>, way: usize| {
            (pieces.shifted(Self::STEPS[way]) & capturable).shifted(Self::STEPS[way]) & empty
        };
        [jump(up, 0), jump(up, 1), jump(down, 2), jump(down, 3)]
    }

    /// The pieces that these targets are reached from, `distance` squares away.
    #[inline(always)]
    pub(super) fn origins(targets: ByDirection<V>, distance: i32) -> Bitboard<V> {
        let origin = |way: usize| targets[way].shifted(-Self::STEPS[way] * distance);
        origin(0) | origin(1) | origin(2) | origin(3)
    }

    #[inline(always)]
    pub(super) fn long_jumps(&self, from: V::Square) -> Bitboard<V> {
        let (grid, occupied, taken) = (self.grid(), self.pieces.occupied(), self.pieces.taken());
        let enemies = self.pieces.theirs & !taken;
        if self.ruleset().king == King::Flying {
            return each_direction!(DIAGONAL, way => {
                let met = grid.first_blocker(way, from, occupied);
                let behind = grid.before(way, met, occupied);
                select_unpredictable(enemies.contains(met), behind, Bitboard::<V>::EMPTY)
            });
        }
        let targets = each_direction!(DIAGONAL, way => grid.beyond(way, from, enemies)) & !occupied;
        if taken.is_empty() {
            return targets;
        }
        targets & !each_direction!(DIAGONAL, way => grid.beyond(way, from, taken))
    }

    /// Right only when nothing can be captured.
    #[inline(always)]
    pub(super) fn long_steps(&self, from: V::Square) -> Bitboard<V> {
        let (grid, occupied) = (self.grid(), self.pieces.occupied());
        if self.ruleset().king == King::Leaping {
            // No empty square lies behind an enemy piece, or there would be a capture.
            grid.lines(from) & !occupied
        } else {
            each_direction!(DIAGONAL, way => grid.before(way, from, occupied))
        }
    }

    /// Where the piece on `from` can land by capturing.
    #[inline(always)]
    pub(super) fn jumps(&self, from: V::Square) -> Bitboard<V> {
        match self.long_kings().contains(from) {
            true => self.long_jumps(from),
            false => Self::union(self.short_jumps(from.bitboard())),
        }
    }

    /// Where the piece on `from` can go when nothing can be captured.
    #[inline(always)]
    pub(super) fn steps(&self, from: V::Square) -> Bitboard<V> {
        match self.long_kings().contains(from) {
            true => self.long_steps(from),
            false => Self::union(self.short_steps(from.bitboard())),
        }
    }
}
