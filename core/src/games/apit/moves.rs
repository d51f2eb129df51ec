//! How apit's men move and capture.

use std::hint::select_unpredictable;

use super::{Apit, Custodial, Movement};
use crate::games::grid::{Direction, Pairs, Pieces, STRAIGHT, each_way};
use crate::model::{Action, ActionList, Side, Square, Squares};

pub(super) const NUM_ACTIONS: usize = 896;
pub(super) static PAIRS: Pairs<NUM_ACTIONS> = Pairs::new(u64::MAX, STRAIGHT);

#[inline(always)]
fn neighbours(bits: u64) -> u64 {
    each_way!(STRAIGHT, way => way.step(bits))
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

    #[inline(always)]
    pub(super) fn targets(&self, from: Square) -> u64 {
        let occupied = self.pieces.occupied();
        match self.options.movement() {
            Movement::Slide => each_way!(STRAIGHT, way => way.before(from, occupied)),
            Movement::Step => neighbours(from.bit()) & !occupied,
        }
    }

    /// A man has 14 numbers: down its file, along its rank, and up its file. Its moves in each part
    /// are one unbroken run of them, which can be listed with no branch.
    #[inline(always)]
    pub(super) fn list_runs(&self, actions: &mut ActionList) {
        let mut seen = *self;
        if self.pieces.side == Side::Black {
            seen.pieces.ours = self.pieces.ours.reverse_bits();
            seen.pieces.theirs = self.pieces.theirs.reverse_bits();
        }
        for from in Squares(seen.movers()) {
            let targets = seen.targets(from);
            let [right, up, left, down] =
                [0, 1, 2, 3].map(|way| (targets & STRAIGHT[way].ray(from)).count_ones() as Action);
            let rank = 14 * from.index() as Action + Action::from(from.rank());
            let along = rank + Action::from(from.file()) - left;
            for (first, count) in [(rank - down, down), (along, left + right), (rank + 7, up)] {
                actions.push_first::<8>(count.into(), std::array::from_fn(|n| first + n as Action));
            }
        }
    }

    /// The squares that the mover can reach in each direction. In one direction only one man can
    /// reach a given square, so each bit is one move.
    #[inline(always)]
    pub(super) fn reach(&self) -> [u64; 4] {
        let (ours, empty) = (self.pieces.ours, !self.pieces.occupied());
        let mut reached = [0; 4];
        for (squares, way) in reached.iter_mut().zip(STRAIGHT) {
            *squares = match self.options.movement() {
                Movement::Slide => way.slide(ours, empty),
                Movement::Step => way.step(ours) & empty,
            };
        }
        reached
    }

    /// The enemy men that the man who has just arrived on `square` takes.
    #[inline(always)]
    fn flanked(&self, square: Square) -> u64 {
        let Pieces { ours, theirs, .. } = self.pieces;
        let split = |way: Direction| {
            let pair = way.step(square.bit()) | way.opposite().step(square.bit());
            select_unpredictable((pair & theirs).count_ones() == 2, pair, 0)
        };
        let closed_in = match self.options.custodial() {
            Custodial::Single => {
                theirs
                    & each_way!(STRAIGHT, way => way.step(square.bit()) & way.opposite().step(ours))
            }
            Custodial::Line => each_way!(STRAIGHT, way => {
                let line = way.before(square, !theirs);
                select_unpredictable(way.step(line) & ours == 0, 0, line)
            }),
        };
        closed_in | split(Direction::Right) | split(Direction::Up)
    }

    #[inline(always)]
    pub(super) fn move_man(&mut self, from: Square, to: Square) {
        self.pieces.ours ^= from.bit() | to.bit();
        let taken = self.flanked(to);
        self.pieces.end_turn(taken, taken == 0, self.options.quiet_limit());
    }
}
