//! Where each piece can step or jump to, before the duty to capture is applied.
//!
//! Men and short kings are short-range, and are moved all at once by shifting their bitboard.
//! Other kings are long-range, and are moved one by one along rays.

use std::hint::select_unpredictable;

use super::{Draughts, King, MenCapture, Variant};
use crate::games::grid::{Bitboard, ByDirection, by_direction};
use crate::model::Side;

impl<S: Variant> Draughts<S> {
    /// One step in each direction, as a shift of a bitboard. A step off the side of the board lands
    /// on a bit that is no dark square's.
    pub(super) const STEPS: [i32; 4] = {
        let (left, right) = ((S::WIDTH - 1) / S::SPACING, (S::WIDTH + 1) / S::SPACING);
        [left as i32, right as i32, -(left as i32), -(right as i32)]
    };

    #[inline(always)]
    fn empty(&self) -> Bitboard<S> {
        self.grid().squares() & !self.pieces.occupied()
    }

    /// The enemy pieces that are not yet taken.
    #[inline(always)]
    pub(super) fn enemies(&self) -> Bitboard<S> {
        self.pieces.theirs & !self.pieces.ours
    }

    /// The long-range kings of both sides.
    #[inline(always)]
    pub(super) fn long_kings(&self) -> Bitboard<S> {
        if self.ruleset().king == King::Short { Bitboard::EMPTY } else { self.pieces.kings }
    }

    /// Those that may go up and those that may go down, of `all` that go forward and some that go
    /// `backward`.
    #[inline(always)]
    fn up_and_down(&self, all: Bitboard<S>, backward: Bitboard<S>) -> [Bitboard<S>; 2] {
        let up = select_unpredictable(self.pieces.side == Side::White, all, backward);
        [up, up ^ all ^ backward]
    }

    /// Those of some short-range pieces that can step in each direction.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn steppers(&self, pieces: Bitboard<S>) -> ByDirection<S> {
        let (going, empty) = (self.up_and_down(pieces, pieces & self.pieces.kings), self.empty());
        by_direction!(way => going[way / 2] & empty.shifted(-Self::STEPS[way]))
    }

    /// Those that can jump in each direction, of short-range pieces imagined on some squares.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn jumpers(&self, pieces: Bitboard<S>, kings: Bitboard<S>) -> ByDirection<S> {
        // Two copies, so that where there are no kings, one has only the forward directions.
        match self.ruleset().men_capture {
            MenCapture::Any => self.jumpers_of(pieces, pieces),
            MenCapture::Forward => self.jumpers_of(pieces, kings),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn jumpers_of(&self, pieces: Bitboard<S>, backward: Bitboard<S>) -> ByDirection<S> {
        let (going, empty) = (self.up_and_down(pieces, backward), self.empty());
        by_direction!(way => {
            let victims = self.enemies() & empty.shifted(-Self::STEPS[way]);
            going[way / 2] & victims.shifted(-Self::STEPS[way])
        })
    }

    /// Where short-range pieces land, one square on or, if they capture, two.
    #[inline(always)]
    pub(super) fn landings(movers: ByDirection<S>, is_capture: bool) -> Bitboard<S> {
        by_direction!(way => movers.0[way].shifted(Self::STEPS[way] << u8::from(is_capture)))
            .union()
    }

    /// It is right only when nothing can be captured.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn long_steps(&self, from: S) -> Bitboard<S> {
        let (grid, occupied) = (self.grid(), self.pieces.occupied());
        if self.ruleset().king == King::Leaping {
            // No empty square lies behind an enemy piece, or there would be a capture.
            return grid.lines(from) & !occupied;
        }
        by_direction!(way => grid.ray(way, from).ray_attacks(way, occupied)).union() & !occupied
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn long_jumps(&self, from: S) -> Bitboard<S> {
        let (grid, occupied, taken) = (self.grid(), self.pieces.occupied(), self.pieces.taken());
        if self.ruleset().king == King::Flying {
            let landings = by_direction!(way => {
                let (ray, enemies) = (grid.ray(way, from), self.enemies());
                let behind = ray.behind_first(way, occupied);
                behind.ray_attacks(way, occupied).only_if((ray ^ behind).intersects(enemies))
            });
            return landings.union() & !occupied;
        }
        let landings = by_direction!(way => grid.ray(way, from).behind_first(way, self.enemies()));
        if taken.is_empty() {
            return landings.union() & !occupied;
        }
        by_direction!(way => landings.0[way] & grid.ray(way, from).ray_attacks(way, taken)).union()
            & !occupied
    }

    /// Where the piece on `from` can land by capturing.
    #[inline(always)]
    pub(super) fn jumps(&self, from: S) -> Bitboard<S> {
        let piece = from.bitboard();
        match self.long_kings().intersects(piece) {
            true => self.long_jumps(from),
            false => Self::landings(self.jumpers(piece, piece & self.pieces.kings), true),
        }
    }
}
