//! A chongkak move, from the first lift to the laying out of the next round.

use std::hint::select_unpredictable;

use super::ring::{NOWHERE, Ring};
use super::{Capture, Chongkak, Opener, Options, Stores};
use crate::model::{Outcome, Reason};
use crate::support::{Cpu, Rng};

/// Is told the stages of a move. With `()`, which ignores them, they compile to nothing.
pub(super) trait Watcher {
    #[inline(always)]
    fn lifted(&mut self, _cell: usize, _hand: usize) {}

    /// The count may be 0.
    #[inline(always)]
    fn captured(&mut self, _cell: usize, _count: u8) {}

    #[inline(always)]
    fn round_ends(&mut self, _ring: &Ring) {}
}

impl Watcher for () {}

/// Each player fills as many holes as they can from their right, and stores the surplus.
#[inline(always)]
pub(super) fn lay_out(options: Options, owned: [u8; 2], cpu: impl Cpu) -> Ring {
    let open = owned.map(|counters| (counters / options.seeds()).min(options.holes()));
    let surplus = [0, 1].map(|player| owned[player] - open[player] * options.seeds());
    Ring::new(open, options.seeds(), surplus, cpu)
}

/// How many counters the game has.
#[inline(always)]
pub(super) fn counters(options: Options) -> u8 {
    2 * options.holes() * options.seeds()
}

impl Chongkak {
    /// The cell of a player's hole, unless it is closed or there is no such hole.
    #[inline(always)]
    pub(super) fn cell(&self, player: usize, hole: usize) -> Option<usize> {
        let from_right = usize::from(self.options.holes()).checked_sub(hole + 1)?;
        let row = self.ring.row(player);
        (from_right < row.len()).then_some(row.start + from_right)
    }

    /// The cell of a uniformly random legal hole.
    #[inline(always)]
    pub(super) fn random_cell(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<usize> {
        let filled = self.ring.filled(self.player.into(), cpu);
        if filled == 0 {
            return None;
        }
        Some(cpu.nth_bit(filled.into(), rng.below(filled.count_ones())).trailing_zeros() as usize)
    }

    /// The player whose store the mover passes over.
    #[inline(always)]
    pub(super) fn unsown(&self) -> Option<usize> {
        (self.options.stores() == Stores::Own).then_some(usize::from(1 - self.player % 2))
    }

    #[inline(always)]
    pub(super) fn sow_from(&mut self, cell: usize, cpu: impl Cpu, watcher: &mut impl Watcher) {
        self.sow_and_capture(cell, cpu, watcher);
        if self.has_empty_row(cpu) {
            watcher.round_ends(&self.ring);
            cpu.enter(
                #[inline(always)]
                || self.end_round(cpu),
            );
        }
    }

    #[inline(always)]
    pub(super) fn has_empty_row(&self, cpu: impl Cpu) -> bool {
        self.ring.filled(0, cpu).min(self.ring.filled(1, cpu)) == 0
    }

    #[inline(always)]
    pub(super) fn sow_and_capture(
        &mut self,
        cell: usize,
        cpu: impl Cpu,
        watcher: &mut impl Watcher,
    ) {
        let mover = usize::from(self.player % 2);
        let lifted = |cell, hand| watcher.lifted(cell, hand);
        // Two copies of the loop, so that neither tests the option.
        let last = match self.unsown() {
            None => self.ring.sow(cell, None, cpu, lifted),
            Some(other) => self.ring.sow(cell, Some(other), cpu, lifted),
        };
        self.player ^= u8::from(last != self.ring.store(mover));
        let facing = self.captured_cell(mover, last);
        let won = self.ring.bank(facing, mover, cpu);
        watcher.captured(facing, won);
        if self.options.capture() == Capture::WithLast {
            let own = select_unpredictable(won == 0, NOWHERE, last);
            watcher.captured(own, self.ring.bank(own, mover, cpu));
        }
    }

    /// The open hole that faces `last`, if that is one of the mover's holes, or else `NOWHERE`.
    #[inline(always)]
    fn captured_cell(&self, mover: usize, last: usize) -> usize {
        // The rows run opposite ways, so the cells of two facing holes always have the same sum.
        let sum = self.ring.row(1).start + usize::from(self.options.holes()) - 1;
        let facing = sum.wrapping_sub(last);
        let captures = self.ring.is_hole_of(mover, last) & self.ring.is_hole_of(1 - mover, facing);
        select_unpredictable(captures, facing, NOWHERE)
    }

    #[inline(always)]
    fn end_round(&mut self, cpu: impl Cpu) {
        let owned = self.owned();
        if self.verdict(owned).is_some() {
            self.ring =
                Ring::new([0, 1].map(|player| self.ring.row(player).len() as u8), 0, owned, cpu);
            return;
        }
        self.ring = lay_out(self.options, owned, cpu);
        self.round = self.round.saturating_add(1);
        if owned[0] != owned[1] {
            let leader_opens = self.options.opener() == Opener::Leader;
            self.player = u8::from((owned[1] > owned[0]) == leader_opens);
        }
    }

    #[inline(always)]
    pub(super) fn owned(&self) -> [u8; 2] {
        let first = self.ring.first_share();
        [first, counters(self.options) - first]
    }

    /// How the match ends, if it does, when this round ends with the counters so shared.
    #[inline(always)]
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
