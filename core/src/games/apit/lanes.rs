//! Random games side by side, by the rules of `moves.rs`.

use std::hint::select_unpredictable;

use super::moves::ApitMoves;
use super::{Apit, Custodial, Options};
use crate::games::grid::{Bitboard, GridSquare, Pieces, by_direction};
use crate::model::{LANES, LaneSet, Lanes, MoveSet, Samplers, Side};
use crate::support::Cpu;

#[derive(Default)]
#[repr(C, align(32))]
pub(super) struct ApitLanes {
    ours: [Bitboard; LANES],
    theirs: [Bitboard; LANES],
    /// Each lane's move set.
    targets: [[Bitboard; LANES]; 4],
    quiet: [u16; LANES],
    black_moves: [bool; LANES],
    options: Options,
}

impl ApitLanes {
    #[inline(always)]
    fn end_moves(&mut self, moved: &[Bitboard; LANES], custodial: Custodial) {
        for (lane, &man) in moved.iter().enumerate() {
            let (old, mut new, stays) = (self.get(lane).pieces, self.get(lane), man.is_empty());
            new.end_move(man, custodial);
            self.ours[lane] = select_unpredictable(stays, old.ours, new.pieces.ours);
            self.theirs[lane] = select_unpredictable(stays, old.theirs, new.pieces.theirs);
            self.black_moves[lane] ^= !stays;
            self.quiet[lane] = select_unpredictable(stays, old.quiet, new.pieces.quiet);
        }
    }
}

impl Lanes<Apit> for ApitLanes {
    const FEWEST: usize = 14;

    #[inline(always)]
    fn get(&self, lane: usize) -> Apit {
        let (ours, theirs, kings) = (self.ours[lane], self.theirs[lane], Bitboard::EMPTY);
        let (side, quiet) = (Side::of(self.black_moves[lane].into()), self.quiet[lane]);
        let pieces = Pieces { ours, theirs, kings, jumper: None, side, quiet };
        Apit { pieces, options: self.options }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, Apit { pieces, options }: Apit) {
        (self.ours[lane], self.theirs[lane]) = (pieces.ours, pieces.theirs);
        (self.black_moves[lane], self.quiet[lane]) = (pieces.side == Side::Black, pieces.quiet);
        self.options = options;
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let (mut over, mut counts) = (LaneSet::default(), [0; LANES]);
        for lane in 0..LANES {
            let (position, [a, b, c, d]) = (self.get(lane), &mut self.targets);
            let targets = position.targets(position.movers());
            ([a[lane], b[lane], c[lane], d[lane]], counts[lane]) = (targets.0, targets.len());
            over.insert_if(lane, counts[lane] == 0);
        }
        samplers.stop(over);

        let moving = samplers.active;
        let (numbers, mut moved) = (samplers.below(moving, &counts), [Bitboard::EMPTY; LANES]);
        for lane in moving {
            let targets = by_direction!(way => self.targets[way][lane]);
            let (from, to) =
                ApitMoves { position: self.get(lane), targets }.nth(numbers[lane], cpu);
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
