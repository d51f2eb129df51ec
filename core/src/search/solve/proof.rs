//! The null-window search that proves whether the mover can reach a score.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::order::{MOST_MOVES, promise};
use super::table::{Known, Table};
use crate::chongkak::Round;
use crate::cpu::Cpu;
use crate::list::Action;
use crate::search::budget::Meter;

pub(super) struct Prover<'a> {
    pub(super) table: Table,
    pub(super) meter: Meter<'a>,
    /// The count of nodes at which to give up the claim in hand. Giving up clears it.
    pub(super) patience: Option<u64>,
}

struct Child {
    action: Action,
    round: Round,
}

impl Prover<'_> {
    /// The least and the most that `player` can end with, as far as is known without a search.
    #[inline(always)]
    fn bounds(&self, round: &Round, player: usize, cpu: impl Cpu) -> (i32, i32) {
        if round.is_over(cpu) {
            return (round.score(player), round.score(player));
        }
        let (stored, in_play) = (round.store(player), round.in_play());
        match self.table.get(round.identity(cpu)) {
            None => (stored, stored + in_play),
            Some(Known { lower, upper }) if round.player() == player => {
                (stored + i32::from(lower), stored + i32::from(upper))
            }
            Some(Known { lower, upper }) => {
                (stored + in_play - i32::from(upper), stored + in_play - i32::from(lower))
            }
        }
    }

    /// If the mover can end with `need` counters, a score at least that which they can reach, and
    /// the move. If not, a lower score that they cannot pass.
    pub(super) fn prove(
        &mut self,
        round: &Round,
        need: i32,
        cpu: impl Cpu,
    ) -> ControlFlow<(), (i32, Action)> {
        cpu.enter(
            #[inline(always)]
            || self.expand(round, need, cpu),
        )
    }

    #[inline(always)]
    fn expand(
        &mut self,
        round: &Round,
        need: i32,
        cpu: impl Cpu,
    ) -> ControlFlow<(), (i32, Action)> {
        if self.patience.take_if(|&mut most| self.meter.done > most).is_some() {
            return Break(());
        }
        self.meter.spend()?;
        let (mover, started, identity) = (round.player(), self.meter.done, round.identity(cpu));
        let (stored, total) = (round.store(mover), round.counters());
        let unknown = Known { lower: 0, upper: round.in_play() as u8 };
        let mut known = self.table.get(identity).unwrap_or(unknown);

        // All the moves come before any look at the table, so that those slow reads overlap.
        let mut children = ArrayVec::<Child, MOST_MOVES>::new();
        for (action, round) in round.moves(cpu) {
            if round.store(mover) >= need {
                return Continue((round.store(mover), action));
            }
            children.push(Child { action, round });
        }
        let mut best = (-1, 0);
        let mut open = ArrayVec::<(i32, &Child), MOST_MOVES>::new();
        for child in &children {
            match self.bounds(&child.round, mover, cpu) {
                (least, _) if least >= need => return Continue((least, child.action)),
                (_, most) if most < need => best.0 = best.0.max(most),
                _ => open.push((0, child)),
            }
        }
        if open.len() > 1 {
            for (rank, child) in &mut open {
                *rank = promise(round, &child.round, &mut self.meter, cpu)?;
            }
            open.sort_unstable_by_key(|child| Reverse(child.0));
        }

        for &(_, child) in &open {
            let score = match child.round.player() == mover {
                true => self.prove(&child.round, need, cpu)?.0,
                false => total - self.prove(&child.round, total - need + 1, cpu)?.0,
            };
            best.0 = best.0.max(score);
            if score >= need {
                best.1 = child.action;
                break;
            }
        }

        if best.0 >= need {
            known.lower = (best.0 - stored) as u8;
        } else {
            known.upper = (best.0 - stored) as u8;
        }
        self.table.put(identity, known, self.meter.done - started + 1);
        Continue(best)
    }
}
