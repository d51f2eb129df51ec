//! How well a player stands in chongkak.

use super::moves::counters;
use super::{Chongkak, Relay};
use crate::model::{Action, Evaluation, Moves, Side};

const IN_ROW: i32 = 10;

impl Evaluation for Chongkak {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        let side = Side::of(player);
        let stored = i32::from(self.stored(side));
        let in_row = i32::from(self.owned()[side]) - stored;
        let in_play =
            i32::from(counters(self.options)) - stored - i32::from(self.stored(side.other()));
        // A counter in a row may yet be lost. The rest of its value goes with the open holes, and
        // fades as the round goes on, or the refill would look like a loss.
        let [open, other_open] = [side, side.other()].map(|side| self.ring.row(side).len() as i32);
        let holes = match open == other_open {
            true => (100 - IN_ROW) * in_play / 2,
            false => (100 - IN_ROW) * in_play * open / (open + other_open),
        };
        // With relays, one move can gather much of what is in play.
        let tempo = if self.options.relay() == Relay::On { 18 } else { 3 };
        100 * stored + IN_ROW * in_row + holes + if side == self.side { tempo * in_play } else { 0 }
    }

    fn evaluation_scale(&self) -> i32 {
        i32::from(counters(self.options)) * if self.options.relay() == Relay::On { 10 } else { 5 }
    }

    fn is_shutout(&self) -> bool {
        let [a, b] = [self.side, self.side.other()].map(|side| i32::from(self.stored(side)));
        a.min(b) == 0 && 2 * (a + b) > i32::from(counters(self.options))
    }

    #[inline]
    fn gain(&self, action: Action) -> i32 {
        let (mut next, [own, other]) = (*self, [self.side, self.side.other()].map(Side::player));
        next.play_action(action);
        next.evaluate(own) - next.evaluate(other)
    }
}
