//! Random games side by side, by the rules of `moves.rs`.

use super::moves::{nth_move, running_counts};
use super::{Apit, Custodial, Options};
use crate::games::grid::{Bitboard, GridSquare, Pieces};
use crate::model::{LANES, LaneSet, Lanes, Samplers, Side};
use crate::support::Cpu;

#[repr(C, align(32))]
pub(super) struct ApitLanes {
    ours: [Bitboard; LANES],
    theirs: [Bitboard; LANES],
    /// What each lane's move can reach in each direction, and the running counts of those moves.
    reached: [[Bitboard; LANES]; 4],
    counts: [[u32; LANES]; 5],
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
            counts: [[0; LANES]; 5],
            quiet: [pieces.quiet; LANES],
            sides: [pieces.side; LANES],
            options,
        }
    }

    #[inline(always)]
    fn end_moves(&mut self, moved: &[Bitboard; LANES], custodial: Custodial) {
        for (lane, &man) in moved.iter().enumerate() {
            let mut position = self.get(lane);
            let before = position.pieces;
            position.end_move(man, custodial);
            position.pieces = Pieces::select(man.is_empty(), before, position.pieces);
            self.set(lane, position);
        }
    }
}

impl Lanes for ApitLanes {
    type Position = Apit;

    #[inline(always)]
    fn get(&self, lane: usize) -> Apit {
        let (ours, theirs, kings) = (self.ours[lane], self.theirs[lane], Bitboard::EMPTY);
        let (side, quiet) = (self.sides[lane], self.quiet[lane]);
        Apit {
            pieces: Pieces { ours, theirs, kings, jumper: None, side, quiet },
            options: self.options,
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, Apit { pieces, .. }: Apit) {
        (self.ours[lane], self.theirs[lane]) = (pieces.ours, pieces.theirs);
        (self.sides[lane], self.quiet[lane]) = (pieces.side, pieces.quiet);
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let mut over = LaneSet::default();
        for lane in 0..LANES {
            let (position, [a, b, c, d]) = (self.get(lane), &mut self.reached);
            let (reached, [_, e, f, g, all]) = (position.reach(), &mut self.counts);
            [a[lane], b[lane], c[lane], d[lane]] = reached;
            [_, e[lane], f[lane], g[lane], all[lane]] = running_counts(reached);
            let is_halted = position.pieces.is_halted(self.options.quiet_limit());
            over.insert_if(lane, is_halted | (all[lane] == 0));
        }
        samplers.stop(over);

        let moving = samplers.active;
        let (numbers, mut moved) =
            (samplers.below(moving, &self.counts[4]), [Bitboard::EMPTY; LANES]);
        for lane in moving {
            let (count, reached) =
                (|way: usize| self.counts[way][lane], |way: usize| self.reached[way][lane]);
            let (from, to) = nth_move(numbers[lane], self.ours[lane], count, reached, cpu);
            self.ours[lane] ^= from.bitboard() | to.bitboard();
            moved[lane] = to.bitboard();
        }
        // Two copies of the loop, so that neither tests the option.
        match self.options.custodial() {
            Custodial::Single => self.end_moves(&moved, Custodial::Single),
            Custodial::Line => self.end_moves(&moved, Custodial::Line),
        }
        LaneSet::default()
    }
}
