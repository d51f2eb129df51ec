//! The null-window search that proves whether the mover can reach a score.
//!
//! Threads share it as in ABDADA (Weill 1996). All search from the root, and once a position's
//! first move has failed, each puts off a move that another is searching.

use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::order::{MOST_MOVES, Sorter};
use super::round::{Move, Round};
use super::tables::{PATH_BYTES, Slot, Tables};
use super::transpositions::Bounds;
use crate::search::budget::Meter;
use crate::support::Cpu;

/// How often a thread looks for positions on its path that another has settled.
const NODES_PER_REVIEW: u64 = 1 << 7;

/// If the mover can reach the target, a score at least that high which they can make sure of, and
/// the move. If not, a lower score that they cannot pass.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) score: i32,
    pub(super) best: Option<Move>,
}

/// A position whose search has begun.
struct Frame<'a> {
    round: Round<'a>,
    slot: Slot<'a>,
    target: i32,
    /// The best of the moves so far.
    score: i32,
    first_node: u64,
    /// The moves yet to be settled, the current one last.
    moves: ArrayVec<Move, MOST_MOVES>,
    /// How many more times a move may be put off. It is `None` until the first has failed.
    deferrals: Option<u8>,
}

const _: () = assert!(2048 * size_of::<Frame>() <= PATH_BYTES);

pub(super) struct Prover<'a, 'b, C> {
    tables: &'a Tables,
    is_shared: bool,
    /// The evaluation learns from every long proof, and from one short one in this many, which is a power of two.
    learning_interval: u64,
    meter: &'a mut Meter<'b>,
    cpu: C,
    /// The path from the root. A round can last too long for a recursion.
    path: Vec<Frame<'a>>,
}

impl<'a, 'b, C: Cpu> Prover<'a, 'b, C> {
    /// The more nodes have been `searched`, the less there is to learn. Learning is costly, as it
    /// takes the weights from the other threads' caches.
    pub(super) fn new(
        tables: &'a Tables,
        is_shared: bool,
        searched: u64,
        meter: &'a mut Meter<'b>,
        cpu: C,
    ) -> Self {
        let learning_interval = (searched >> 18).next_power_of_two().min(16);
        Self { tables, is_shared, learning_interval, meter, cpu, path: Vec::new() }
    }

    /// Searches until this thread or another has set `result`.
    #[inline(always)]
    pub(super) fn prove(
        mut self,
        root: &Round<'a>,
        target: i32,
        result: &OnceLock<Proof>,
    ) -> ControlFlow<()> {
        let flow = self.search(root, target, result);
        self.abandon(0);
        flow
    }

    #[inline(always)]
    fn search(
        &mut self,
        root: &Round<'a>,
        mut target: i32,
        result: &OnceLock<Proof>,
    ) -> ControlFlow<()> {
        let (tables, total) = (self.tables, root.counters());
        let (mut round, mut slot, mut next_review) = (*root, tables.slot(root), 0);
        loop {
            let (mut mover, mut settled) = (round.side, self.expand(&round, slot, target)?);
            if self.is_shared && self.meter.done >= next_review {
                next_review = self.meter.done + NODES_PER_REVIEW;
                if result.get().is_some() {
                    return Continue(());
                }
                if let Some((depth, proof)) = self.review() {
                    (mover, settled) = (self.path[depth].round.side, Some(proof));
                    self.abandon(depth);
                }
            }
            while let Some(proof) = settled {
                let Some(frame) = self.path.last_mut() else {
                    _ = result.set(proof);
                    return Continue(());
                };
                let score =
                    if mover == frame.round.side { proof.score } else { total - proof.score };
                let best = frame.moves.pop().filter(|_| score >= frame.target);
                frame.score = frame.score.max(score);
                frame.deferrals.get_or_insert(frame.moves.len() as u8);
                if best.is_none() && !frame.moves.is_empty() {
                    break;
                }
                (mover, settled) = (frame.round.side, Some(Proof { score: frame.score, best }));
                self.finish();
            }
            (round, slot, target) = self.next_child();
        }
    }

    /// The next position to search, with its slot and its mover's target.
    #[inline(always)]
    fn next_child(&mut self) -> (Round<'a>, Slot<'a>, i32) {
        let frame = self.path.last_mut().expect("an unsettled position is on the path");
        loop {
            let next = frame.round.after(frame.moves[frame.moves.len() - 1], self.cpu);
            let slot = self.tables.slot(&next);
            if let (true, Some(left @ 1..)) = (self.is_shared, frame.deferrals)
                && slot.is_busy()
            {
                frame.deferrals = Some(left - 1);
                frame.moves.rotate_right(1);
            } else if next.side == frame.round.side {
                return (next, slot, frame.target);
            } else {
                return (next, slot, next.counters() - frame.target + 1);
            }
        }
    }

    /// The result if the tables have it. That has no move, so it will not do for the root.
    #[inline(always)]
    fn look_up(&self, round: &Round<'a>, slot: Slot<'a>, target: i32) -> Option<Proof> {
        let Bounds { lower, upper } = slot.bounds(round, round.side);
        let score = if lower >= target { lower } else { upper };
        (lower >= target || upper < target).then_some(Proof { score, best: None })
    }

    /// The first position on the path that another thread has settled.
    #[inline(always)]
    fn review(&self) -> Option<(usize, Proof)> {
        self.path.iter().enumerate().skip(1).find_map(|(depth, frame)| {
            Some((depth, self.look_up(&frame.round, frame.slot, frame.target)?))
        })
    }

    /// The result if one move ahead settles it. If not, the position goes on the path.
    #[inline(always)]
    fn expand(
        &mut self,
        round: &Round<'a>,
        slot: Slot<'a>,
        target: i32,
    ) -> ControlFlow<(), Option<Proof>> {
        if !self.path.is_empty()
            && let Some(proof) = self.look_up(round, slot, target)
        {
            return Continue(Some(proof));
        }
        self.meter.spend()?;
        let (cpu, mover, first_node) = (self.cpu, round.side, self.meter.done);
        let reached = |score, choice| Continue(Some(Proof { score, best: Some(choice) }));

        // All the moves come before any look at the tables, so that those slow reads overlap.
        let (mut score, mut children) = (-1, ArrayVec::<(Move, Round, Slot), MOST_MOVES>::new());
        for choice in round.moves(cpu) {
            let next = round.after(choice, cpu);
            let (lower, upper) = next.limits(mover);
            if lower >= target {
                return reached(lower, choice);
            } else if upper < target {
                score = score.max(upper);
            } else {
                children.push((choice, next, self.tables.slot(&next)));
            }
        }
        for (.., slot) in &children {
            slot.prefetch(cpu);
        }
        let mut open = ArrayVec::<(Move, &Round), MOST_MOVES>::new();
        for (choice, next, slot) in &children {
            match slot.bounds(next, mover) {
                Bounds { lower, .. } if lower >= target => return reached(lower, *choice),
                Bounds { upper, .. } if upper < target => score = score.max(upper),
                _ => open.push((*choice, next)),
            }
        }
        if open.is_empty() {
            return Continue(Some(Proof { score, best: None }));
        }

        let mut sorter =
            Sorter { side: mover, target, tables: self.tables, meter: self.meter, cpu };
        let (moves, round) = (sorter.sort(round, &open)?, *round);
        self.path.push(Frame { round, slot, target, score, first_node, moves, deferrals: None });
        if self.is_shared {
            slot.set_busy(true);
        }
        Continue(None)
    }

    /// Takes a finished search off the path, and puts its bound in the table.
    #[inline(always)]
    fn finish(&mut self) {
        let Some(Frame { round, slot, target, score, first_node, .. }) = self.path.pop() else {
            return;
        };
        let nodes = self.meter.done - first_node + 1;
        if nodes >= 16 || first_node & (self.learning_interval - 1) == 0 {
            self.tables.evaluation.learn(&round, target, score >= target);
        }
        let gain = score - round.store(round.side);
        let bounds = if score >= target {
            Bounds { lower: gain, upper: round.in_play() }
        } else {
            Bounds { lower: 0, upper: gain }
        };
        slot.put(bounds, nodes);
        slot.set_busy(false);
    }

    fn abandon(&mut self, depth: usize) {
        for Frame { slot, .. } in self.path.drain(depth..) {
            slot.set_busy(false);
        }
    }
}
