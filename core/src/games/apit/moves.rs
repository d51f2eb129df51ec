//! How apit's men move and capture.

use std::hint::select_unpredictable;

use super::lanes::ApitLanes;
use super::position::GRID;
use super::{Apit, Custodial, Movement};
use crate::games::grid::{Bitboard, Direction, GridSquare, Pieces, STRAIGHT, each_direction};
use crate::model::{Action, ActionList, Cursor, LaneVisitor, Moves, Side, Square};
use crate::support::{Cpu, Rng, with_best_cpu};

#[inline(always)]
fn neighbours(squares: Bitboard) -> Bitboard {
    each_direction!(STRAIGHT, way => squares.step(way))
}

/// The moves are counted direction by direction. This gives how many come before each, and in all.
#[inline(always)]
pub(super) fn running_counts([a, b, c, d]: [Bitboard; 4]) -> [u32; 5] {
    let [a, b, c, d] = [a.len(), b.len(), c.len(), d.len()];
    [0, a, a + b, a + b + c, a + b + c + d]
}

/// The move of this number, given the [`running_counts`] and the squares reached in each direction.
#[inline(always)]
pub(super) fn nth_move(
    number: u32,
    ours: Bitboard,
    count: impl Fn(usize) -> u32,
    reached: impl Fn(usize) -> Bitboard,
    cpu: impl Cpu,
) -> (Square, Square) {
    let is_past = |way| usize::from(number >= count(way));
    let way = is_past(1) + is_past(2) + is_past(3);
    let to = reached(way).select(number - count(way), cpu).lowest();
    let behind = GRID.ray(STRAIGHT[way ^ 2], to) & ours;
    (select_unpredictable(way < 2, behind.highest(), behind.lowest()), to)
}

impl Moves for Apit {
    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.list_runs(actions)));
    }

    #[inline(always)]
    fn mark_moves(&self, mask: &mut [bool]) {
        self.write_mask(mask);
    }

    #[inline(always)]
    fn allows(&self, action: Action) -> bool {
        let Some((from, to)) = self.squares_of(action) else { return false };
        let passed = GRID.between(from, to);
        let is_in_range = self.options.movement() == Movement::Slide || passed.is_empty();
        self.pieces.ours.contains(from)
            && is_in_range
            && !(passed | to.bitboard()).intersects(self.pieces.occupied())
            && !self.pieces.is_halted(self.options.quiet_limit())
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        let (from, to) = self.ends(action);
        self.move_man(from, to);
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor {
        Cursor { movers: self.movers().0.into(), ..Cursor::default() }
    }

    #[inline(always)]
    fn play_next(&mut self, cursor: &mut Cursor) -> Option<Action> {
        let side = self.side();
        let (from, to) = cursor.next_ends(
            side,
            #[inline(always)]
            |from| self.targets(from),
        )?;
        self.move_man(from, to);
        Some(GRID.action_unchecked(side, from, to))
    }

    #[inline(always)]
    fn sample(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.sample_ends(rng, cpu).map(|(from, to)| GRID.action_unchecked(self.side(), from, to))
    }

    #[inline(always)]
    fn play_sample(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some((from, to)) = self.sample_ends(rng, cpu) else { return false };
        self.move_man(from, to);
        true
    }

    #[inline(always)]
    fn visit_lanes(&self, visitor: impl LaneVisitor) {
        visitor.visit(ApitLanes::new(*self));
    }

    #[inline(always)]
    fn count_moves(&self, _: impl Cpu) -> Option<u32> {
        let moves = self.reach().iter().map(|&squares| squares.len()).sum();
        Some(if self.movers().is_empty() { 0 } else { moves })
    }

    fn is_irreversible(&self, action: Action) -> bool {
        !self.victims(action).is_empty()
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }
}

impl Apit {
    /// The mover's men that are not boxed in.
    #[inline]
    pub(super) fn movable(&self) -> Bitboard {
        self.pieces.ours & neighbours(!self.pieces.occupied())
    }

    /// The men that have a legal move.
    #[inline]
    pub(super) fn movers(&self) -> Bitboard {
        if self.pieces.is_halted(self.options.quiet_limit()) {
            Bitboard::EMPTY
        } else {
            self.movable()
        }
    }

    #[inline(always)]
    pub(super) fn targets(&self, from: Square) -> Bitboard {
        let occupied = self.pieces.occupied();
        match self.options.movement() {
            Movement::Slide => each_direction!(STRAIGHT, way => GRID.before(way, from, occupied)),
            Movement::Step => neighbours(from.bitboard()) & !occupied,
        }
    }

    /// A man has 14 numbers: down its file, along its rank, and up its file. Its moves in each part
    /// are one unbroken run of them, which can be listed with no branch.
    #[inline(always)]
    fn list_runs(&self, actions: &mut ActionList) {
        let mut seen = *self;
        if self.pieces.side == Side::Black {
            seen.pieces.ours = self.pieces.ours.flipped();
            seen.pieces.theirs = self.pieces.theirs.flipped();
        }
        for from in seen.movers() {
            let targets = seen.targets(from);
            let [right, up, left, down] =
                [0, 1, 2, 3].map(|way| (targets & GRID.ray(STRAIGHT[way], from)).len() as Action);
            let rank = 14 * from.index() as Action + Action::from(from.rank());
            let along = rank + Action::from(from.file()) - left;
            for (first, count) in [(rank - down, down), (along, left + right), (rank + 7, up)] {
                actions.push_first::<8>(count.into(), std::array::from_fn(|n| first + n as Action));
            }
        }
    }

    /// The squares that the mover can reach in each direction. In one direction only one man can
    /// reach a given square, so each bit is one move. A loop would not always be unrolled.
    #[inline(always)]
    pub(super) fn reach(&self) -> [Bitboard; 4] {
        let (ours, empty) = (self.pieces.ours, !self.pieces.occupied());
        let [a, b, c, d] = STRAIGHT;
        match self.options.movement() {
            Movement::Slide => [
                ours.slide(a, empty),
                ours.slide(b, empty),
                ours.slide(c, empty),
                ours.slide(d, empty),
            ],
            Movement::Step => [
                ours.step(a) & empty,
                ours.step(b) & empty,
                ours.step(c) & empty,
                ours.step(d) & empty,
            ],
        }
    }

    /// A uniformly random move, taken from the bitboards with no list.
    #[inline(always)]
    fn sample_ends(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<(Square, Square)> {
        let reached = self.reach();
        let counts = running_counts(reached);
        if counts[4] == 0 || self.pieces.is_halted(self.options.quiet_limit()) {
            return None;
        }
        Some(nth_move(
            rng.below(counts[4]),
            self.pieces.ours,
            |way| counts[way],
            |way| reached[way],
            cpu,
        ))
    }

    /// The enemy men that a man who has just arrived takes. It has no table and no branch on the
    /// position, so that it can be vectorised.
    #[inline(always)]
    fn flanked(&self, man: Bitboard, custodial: Custodial) -> Bitboard {
        let Pieces { ours, theirs, .. } = self.pieces;
        let between = |way: Direction| man & theirs.step(way) & theirs.step(way.opposite());
        let (across, along) = (between(Direction::Right), between(Direction::Up));
        let intervention = each_direction!(STRAIGHT, way => {
            if matches!(way, Direction::Left | Direction::Right) { across } else { along }.step(way)
        });
        intervention
            | match custodial {
                Custodial::Single => {
                    theirs
                        & each_direction!(STRAIGHT, way => man.step(way) & ours.step(way.opposite()))
                }
                Custodial::Line => each_direction!(STRAIGHT, way => {
                    let line = man.slide(way, theirs);
                    if line.step(way).intersects(ours) { line } else { Bitboard::EMPTY }
                }),
            }
    }

    #[inline(always)]
    pub(super) fn victims(mut self, action: Action) -> Bitboard {
        let (from, to) = self.ends(action);
        self.pieces.ours ^= from.bitboard() | to.bitboard();
        self.flanked(to.bitboard(), self.options.custodial())
    }

    #[inline(always)]
    fn move_man(&mut self, from: Square, to: Square) {
        self.pieces.ours ^= from.bitboard() | to.bitboard();
        self.end_move(to.bitboard(), self.options.custodial());
    }

    #[inline(always)]
    pub(super) fn end_move(&mut self, man: Bitboard, custodial: Custodial) {
        let taken = self.flanked(man, custodial);
        self.pieces.end_turn(taken, taken.is_empty(), self.options.quiet_limit());
    }
}
