//! How well a side stands in apit.

use super::moves::ApitMoves;
use super::{Apit, AtLimit, Custodial};
use crate::games::grid::{Bitboard, by_direction};
use crate::model::{Action, ActionList, Evaluation, MoveSet, Moves, Side};

impl Evaluation for Apit {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        let side = Side::of(player);
        let (own, other) = (self.pieces.of(side), self.pieces.of(side.other()));
        let reached = self.targets(own).union();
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
        let capturing = self.capturing_squares(self.pieces.ours, self.pieces.theirs);
        let all = self.targets(self.movers());
        let captures =
            ApitMoves { position: *self, targets: by_direction!(way => all.0[way] & capturing) };
        captures.for_each(|capture| actions.push(self.encode(capture)));
    }

    /// Under a count, the leader would win by it.
    fn can_draw_by_repeating(&self) -> bool {
        self.options.at_limit() != AtLimit::Count || self.options.quiet_limit() == 0
    }
}

impl Apit {
    /// The squares on which a man of `own` would capture, if it could get there.
    #[inline(always)]
    fn capturing_squares(&self, own: Bitboard, other: Bitboard) -> Bitboard {
        let between = by_direction!(way => other.step(way) & other.step(way ^ 2));
        let custodial = match self.options.custodial() {
            Custodial::Single => by_direction!(way => (own.step(way) & other).step(way)),
            Custodial::Line => by_direction!(way => own.slide(way, other).step(way)),
        };
        custodial.union() | between.union()
    }
}
