//! Random games side by side. The loops over every lane run the rules of `moves.rs` with no branch
//! on a game, so the compiler vectorises them. Only the choice of a move is made lane by lane.

use super::moves::pick;
use super::{Apit, Options};
use crate::games::grid::{Bitboard, GridSquare, Pieces};
use crate::model::{LANES, LaneSet, Lanes, Samplers, Side};
use crate::support::Cpu;

#[repr(C, align(32))]
pub(super) struct ApitLanes {
    ours: [Bitboard; LANES],
    theirs: [Bitboard; LANES],
    /// What each lane's move can reach in each direction, and then the man that has moved, if any.
    reached: [[Bitboard; LANES]; 4],
    moved: [Bitboard; LANES],
    quiet: [u16; LANES],
    sides: [Side; LANES],
    options: Options,
}

impl ApitLanes {
    pub(super) fn new(Apit { pieces, options }: Apit) -> Self {
        Self {
            ours: [pieces.ours; LANES],
            theirs: [pieces.theirs; LANES],
            reached: [[Bitboard::EMPTY; LANES]; 4],
            moved: [Bitboard::EMPTY; LANES],
            quiet: [pieces.quiet; LANES],
            sides: [pieces.side; LANES],
            options,
        }
    }
}

impl Lanes for ApitLanes {
    type Position = Apit;

    #[inline(always)]
    fn get(&self, lane: usize) -> Apit {
        let (ours, theirs, kings) = (self.ours[lane], self.theirs[lane], Bitboard::EMPTY);
        let (side, quiet) = (self.sides[lane], self.quiet[lane]);
        Apit { pieces: Pieces { ours, theirs, kings, jumper: None, side, quiet }, options: self.options }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, Apit { pieces, .. }: Apit) {
        (self.ours[lane], self.theirs[lane]) = (pieces.ours, pieces.theirs);
        (self.sides[lane], self.quiet[lane]) = (pieces.side, pieces.quiet);
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        for lane in 0..LANES {
            let (reached, [a, b, c, d]) = (self.get(lane).reach(), &mut self.reached);
            [a[lane], b[lane], c[lane], d[lane]] = reached;
            self.moved[lane] = Bitboard::EMPTY;
        }
        for lane in samplers.active {
            let reached = [0, 1, 2, 3].map(|way| self.reached[way][lane]);
            if self.get(lane).goes_on(reached) {
                let (from, to) = pick(self.ours[lane], reached, samplers.for_move(lane), cpu);
                self.ours[lane] ^= from.bitboard() | to.bitboard();
                self.moved[lane] = to.bitboard();
            } else {
                samplers.stop(lane);
            }
        }
        for lane in 0..LANES {
            let (before, moved) = (self.get(lane), self.moved[lane]);
            let mut after = before;
            after.end_move(moved);
            self.set(lane, if moved.is_empty() { before } else { after });
        }
        LaneSet::default()
    }
}
