//! A chongkak move, from the first lift to the laying out of the next round.

use super::ring::Ring;
use super::{Capture, Chongkak, Opener, Options, Stores};
use crate::outcome::{Outcome, Reason};

/// Each player fills as many holes as they can from their right, and stores the surplus.
pub(super) fn lay_out(options: Options, owned: [u8; 2]) -> Ring {
    let open = owned.map(|counters| (counters / options.seeds()).min(options.holes()));
    let mut ring = Ring::new(open);
    for player in 0..2 {
        for cell in ring.row(player) {
            ring[cell] = options.seeds();
        }
        let store = ring.store(player);
        ring[store] = owned[player] - open[player] * options.seeds();
    }
    ring
}

impl Chongkak {
    /// The cell of a player's hole, unless it is closed or there is no such hole.
    #[inline(always)]
    pub(super) fn cell(&self, player: usize, hole: usize) -> Option<usize> {
        let from_right = usize::from(self.options.holes()).checked_sub(hole + 1)?;
        let row = self.ring.row(player);
        (from_right < row.len()).then_some(row.start + from_right)
    }

    #[inline(always)]
    pub(super) fn sow_from(&mut self, cell: usize) {
        let mover = usize::from(self.player);
        let unsown = (self.options.stores() == Stores::Own).then_some(1 - mover);
        let last = self.ring.sow(cell, unsown);
        if self.ring.row(mover).contains(&last) {
            self.capture(mover, last);
        }
        self.player ^= u8::from(last != self.ring.store(mover));
        if self.ring.filled(0) == 0 || self.ring.filled(1) == 0 {
            self.end_round();
        }
    }

    #[inline(always)]
    fn capture(&mut self, mover: usize, last: usize) {
        // The hole that is n from the mover's right faces the other player's hole n.
        let Some(facing) = self.cell(1 - mover, last - self.ring.row(mover).start) else { return };
        let mut won = std::mem::take(&mut self.ring[facing]);
        if self.options.capture() == Capture::WithLast && won != 0 {
            won += std::mem::take(&mut self.ring[last]);
        }
        let store = self.ring.store(mover);
        self.ring[store] += won;
    }

    fn end_round(&mut self) {
        let owned = self.owned();
        if self.verdict(owned).is_some() {
            self.ring = Ring::new([0, 1].map(|player| self.ring.row(player).len() as u8));
            for (player, counters) in owned.into_iter().enumerate() {
                let store = self.ring.store(player);
                self.ring[store] = counters;
            }
            return;
        }
        self.ring = lay_out(self.options, owned);
        self.round = self.round.saturating_add(1);
        if owned[0] != owned[1] {
            let leader_opens = self.options.opener() == Opener::Leader;
            self.player = u8::from((owned[1] > owned[0]) == leader_opens);
        }
    }

    #[inline]
    pub(super) fn owned(&self) -> [u8; 2] {
        [0, 1].map(|player| self.ring.owned(player))
    }

    /// How the match ends, if it does, when this round ends with the counters so shared.
    #[inline]
    pub(super) fn verdict(&self, owned: [u8; 2]) -> Option<Outcome> {
        let reason = if owned[0].min(owned[1]) < self.options.seeds() {
            Reason::CannotFill
        } else if self.round == self.options.rounds() {
            Reason::RoundLimit
        } else {
            return None;
        };
        Some(Outcome::by_score(owned.map(u32::from), reason))
    }
}
