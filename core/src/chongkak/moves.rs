//! A chongkak move, from the first lift to the laying out of the next round.

use std::hint::select_unpredictable;

use super::ring::{NOWHERE, Ring};
use super::{Capture, Chongkak, Opener, Options, Stores};
use crate::cpu::Cpu;
use crate::outcome::{Outcome, Reason};
use crate::rng::Rng;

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

    #[inline(always)]
    pub(super) fn sow_from(&mut self, cell: usize, cpu: impl Cpu) {
        let mover = usize::from(self.player % 2);
        let last = match self.options.stores() {
            Stores::Both => self.ring.sow(cell, None, cpu),
            Stores::Own => self.ring.sow(cell, Some(1 - mover), cpu),
        };
        self.player ^= u8::from(last != self.ring.store(mover));
        let won = self.ring.bank(self.captured_cell(mover, last), mover, cpu);
        if self.options.capture() == Capture::WithLast {
            self.ring.bank(select_unpredictable(won == 0, NOWHERE, last), mover, cpu);
        }
        if self.ring.filled(0, cpu).min(self.ring.filled(1, cpu)) == 0 {
            cpu.enter(
                #[inline(always)]
                || self.end_round(cpu),
            );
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
