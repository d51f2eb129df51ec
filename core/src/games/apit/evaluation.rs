//! How well a side stands in apit.

use super::position::GRID;
use super::{Apit, AtLimit, Custodial, Movement};
use crate::games::grid::{Bitboard, Direction, STRAIGHT, each_direction};
use crate::model::{Action, ActionList, Evaluation, Side};

impl Evaluation for Apit {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        let side = Side::of(player);
        let (own, other) = (self.pieces.of(side), self.pieces.of(side.other()));
        let reached = self.reached(own);
        let threats = (reached & self.capturing_squares(own, other)).len().min(2) as i32;
        let threat = if side == self.pieces.side { 40 } else { 15 };
        // Under a count, any lead is a win once the limit comes.
        let (quiet, limit) = (i32::from(self.pieces.quiet), i32::from(self.options.quiet_limit()));
        let is_winning = self.options.at_limit() == AtLimit::Count && own.len() > other.len();
        100 * own.len() as i32
            + 2 * reached.len() as i32
            + threat * threats
            + if is_winning { 100 * quiet / limit.max(1) } else { 0 }
    }

    fn evaluation_scale(&self) -> i32 {
        100
    }

    #[inline]
    fn gain(&self, action: Action) -> i32 {
        100 * self.victims(action).len() as i32
    }

    fn list_optional_captures(&self, actions: &mut ActionList) {
        let (ours, theirs) = (self.pieces.ours, self.pieces.theirs);
        for to in self.reached(ours) & self.capturing_squares(ours, theirs) {
            for from in GRID.lines(to) & ours {
                if self.targets(from).contains(to) {
                    actions.push(GRID.action_unchecked(self.side(), from, to));
                }
            }
        }
    }
}

impl Apit {
    /// The squares that some men could move to.
    #[inline(always)]
    fn reached(&self, men: Bitboard) -> Bitboard {
        let empty = !self.pieces.occupied();
        match self.options.movement() {
            Movement::Slide => each_direction!(STRAIGHT, way => men.slide(way, empty)),
            Movement::Step => each_direction!(STRAIGHT, way => men.step(way)) & empty,
        }
    }

    /// The squares on which a man of `own` would capture, if it could get there.
    #[inline(always)]
    fn capturing_squares(&self, own: Bitboard, other: Bitboard) -> Bitboard {
        let between = |way: Direction| other.step(way) & other.step(way.opposite());
        let custodial = match self.options.custodial() {
            Custodial::Single => {
                each_direction!(STRAIGHT, way => (own.step(way) & other).step(way))
            }
            Custodial::Line => each_direction!(STRAIGHT, way => own.slide(way, other).step(way)),
        };
        custodial | between(Direction::Right) | between(Direction::Up)
    }
}
