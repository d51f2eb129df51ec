//! The null-window search that proves whether the mover can reach a score.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::order::{MOST_MOVES, ordering_score};
use super::table::{Bounds, Table};
use crate::games::chongkak::Round;
use crate::model::{Action, Side};
use crate::search::budget::Meter;
use crate::support::Cpu;

pub(super) struct Prover<'a> {
    table: Table,
    pub(super) meter: Meter<'a>,
    /// The count of nodes at which to abandon this search. Abandoning it clears the limit.
    pub(super) node_limit: Option<u64>,
    /// The path from the root. A round can last too long for a recursion.
    path: Vec<Frame>,
    /// The moves yet to be tried along that path, the next one last.
    untried: Vec<Child>,
}

#[derive(Clone, Copy)]
struct Child {
    action: Action,
    round: Round,
}

/// A position whose search has begun.
struct Frame {
    mover: Side,
    stored: i32,
    target: i32,
    key: [u64; 3],
    known: Bounds,
    first_node: u64,
    first_untried: usize,
    best: (i32, Action),
}

impl<'a> Prover<'a> {
    pub(super) fn new(table: Table, meter: Meter<'a>) -> Self {
        Self { table, meter, node_limit: None, path: Vec::new(), untried: Vec::new() }
    }

    /// The least and the most that `side` can end with, as far as is known without a search.
    #[inline(always)]
    fn bounds(&self, round: &Round, side: Side, cpu: impl Cpu) -> (i32, i32) {
        if round.is_over(cpu) {
            return (round.score(side), round.score(side));
        }
        let (stored, in_play) = (round.store(side), round.in_play());
        match self.table.get(round.exact_key(cpu)) {
            None => (stored, stored + in_play),
            Some(Bounds { lower, upper }) if round.side() == side => {
                (stored + i32::from(lower), stored + i32::from(upper))
            }
            Some(Bounds { lower, upper }) => {
                (stored + in_play - i32::from(upper), stored + in_play - i32::from(lower))
            }
        }
    }

    /// If the mover can end with `target` counters, a score at least that which they can reach, and
    /// the move. If not, a lower score that they cannot pass.
    pub(super) fn prove(
        &mut self,
        round: &Round,
        target: i32,
        cpu: impl Cpu,
    ) -> ControlFlow<(), (i32, Action)> {
        self.path.clear();
        self.untried.clear();
        cpu.enter(
            #[inline(always)]
            || self.search(*round, target, cpu),
        )
    }

    #[inline(always)]
    fn search(
        &mut self,
        mut round: Round,
        mut target: i32,
        cpu: impl Cpu,
    ) -> ControlFlow<(), (i32, Action)> {
        let total = round.counters();
        loop {
            let mut settled = self.expand(&round, target, cpu)?;
            (round, target) = loop {
                let Some(frame) = self.path.last_mut() else {
                    return Continue(settled.expect("an unsettled position is on the path"));
                };
                if let Some((score, _)) = settled {
                    let child = self.untried.pop().expect("that score is a move's");
                    let is_own = child.round.side() == frame.mover;
                    let score = if is_own { score } else { total - score };
                    frame.best.0 = frame.best.0.max(score);
                    if score >= frame.target {
                        frame.best.1 = child.action;
                        self.untried.truncate(frame.first_untried);
                    }
                }
                match self.untried[frame.first_untried..].last() {
                    Some(next) if next.round.side() == frame.mover => {
                        break (next.round, frame.target);
                    }
                    Some(next) => break (next.round, total - frame.target + 1),
                    None => settled = self.path.pop().map(|frame| self.store(frame)),
                }
            };
        }
    }

    /// The result if one move ahead settles it. If not, the position goes on the path.
    #[inline(always)]
    fn expand(
        &mut self,
        round: &Round,
        target: i32,
        cpu: impl Cpu,
    ) -> ControlFlow<(), Option<(i32, Action)>> {
        if self.node_limit.take_if(|&mut most| self.meter.done > most).is_some() {
            return Break(());
        }
        self.meter.spend()?;
        let (mover, first_node, key) = (round.side(), self.meter.done, round.exact_key(cpu));
        let unknown = Bounds { lower: 0, upper: round.in_play() as u8 };
        let known = self.table.get(key).unwrap_or(unknown);

        // All the moves come before any look at the table, so that those slow reads overlap.
        let mut children = ArrayVec::<Child, MOST_MOVES>::new();
        for (action, round) in round.successors(cpu) {
            if round.store(mover) >= target {
                return Continue(Some((round.store(mover), action)));
            }
            children.push(Child { action, round });
        }
        let mut best = (-1, 0);
        let mut open = ArrayVec::<(i32, &Child), MOST_MOVES>::new();
        for child in &children {
            match self.bounds(&child.round, mover, cpu) {
                (least, _) if least >= target => return Continue(Some((least, child.action))),
                (_, most) if most < target => best.0 = best.0.max(most),
                _ => open.push((0, child)),
            }
        }
        if open.len() > 1 {
            for (rank, child) in &mut open {
                *rank = ordering_score(round, &child.round, &mut self.meter, cpu)?;
            }
            open.sort_unstable_by_key(|child| Reverse(child.0));
        }

        let (stored, first_untried) = (round.store(mover), self.untried.len());
        self.untried.extend(open.iter().rev().map(|child| *child.1));
        self.path.push(Frame {
            mover,
            stored,
            target,
            key,
            known,
            first_node,
            first_untried,
            best,
        });
        Continue(None)
    }

    /// Puts a finished search's bound in the table, and returns its result.
    #[inline(always)]
    fn store(
        &mut self,
        Frame { mut known, best, target, stored, key, first_node, .. }: Frame,
    ) -> (i32, Action) {
        if best.0 >= target {
            known.lower = (best.0 - stored) as u8;
        } else {
            known.upper = (best.0 - stored) as u8;
        }
        self.table.put(key, known, self.meter.done - first_node + 1);
        best
    }
}
