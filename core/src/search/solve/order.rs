//! Move ordering. A wrong order costs time, and never changes a result.
//!
//! The values are in the evaluation's units, and were tuned by node counts on boards of 4 to 6 holes.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;

use super::evaluation::COUNTER;
use super::round::{Move, Round};
use super::tables::Tables;
use crate::model::Side;
use crate::search::budget::Meter;
use crate::support::{Cpu, enter};

pub(super) const MOST_MOVES: usize = 10;

/// Above any evaluation.
const WON: i32 = 1 << 24;
/// For each counter left in play, as a proof with fewer is shorter.
const PROOF_COST: i32 = COUNTER * 5 / 8;
/// For each reply, as a proof must answer them all.
const REPLY_COST: i32 = COUNTER / 2;
const EXTRA_MOVE: i32 = COUNTER * 5 / 2;
/// A move that looks this much worse than the best is not valued exactly.
const WINDOW: i32 = COUNTER * 3 / 2;

/// Orders the moves of a player who is trying to reach a score.
pub(super) struct Sorter<'a, 'b, C> {
    pub(super) side: Side,
    pub(super) target: i32,
    pub(super) tables: &'a Tables,
    pub(super) meter: &'a mut Meter<'b>,
    pub(super) cpu: C,
}

impl<C: Cpu> Sorter<'_, '_, C> {
    /// The most promising comes last.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        round: &Round,
        children: &[(Move, &Round)],
    ) -> ControlFlow<(), ArrayVec<Move, MOST_MOVES>> {
        let (mut ranks, mut moves) = ([(0, 0); MOST_MOVES], ArrayVec::new());
        let ranks = &mut ranks[..children.len()];
        if children.len() > 1 {
            for (at, (_, next)) in children.iter().enumerate() {
                let is_extra = next.side == self.side;
                let bonus = if is_extra {
                    EXTRA_MOVE
                } else {
                    -REPLY_COST * next.moves(self.cpu).len() as i32
                };
                ranks[at] = (self.evaluate(next) + bonus, at);
            }
            ranks.sort_unstable_by_key(|rank| rank.0);
            if let depth @ 1.. = self.depth(round) {
                let mut best = -WON;
                for (rank, at) in ranks.iter_mut().rev() {
                    let (next, alpha) = (children[*at].1, best - WINDOW);
                    let depth = depth + i32::from(next.side == self.side);
                    let value = self.search(next, depth, alpha, WON)?;
                    *rank = if value > alpha { value } else { *rank - 2 * WON };
                    best = best.max(value);
                    if value == WON {
                        break;
                    }
                }
                ranks.sort_unstable_by_key(|rank| rank.0);
            }
        }
        for &(_, at) in ranks.iter() {
            moves.push(children[at].0);
        }
        Continue(moves)
    }

    /// How far to search, where a move that earns another counts 1 and any other 2. It grows with
    /// the likely size of the proof: with what both players lack, and without relays, with the
    /// distance from the endgame table.
    #[inline(always)]
    fn depth(&self, round: &Round) -> i32 {
        let lacking = self.target - round.store(self.side);
        let least = lacking.min(round.in_play() + 1 - lacking);
        if round.has_relays() {
            2 * ((4 * least - 25) / 18).min(7)
        } else {
            ((round.in_play() - self.tables.endgame_counters() - 10) * 5 / 4).min(2 * least).min(20)
        }
    }

    #[inline(always)]
    fn evaluate(&self, round: &Round) -> i32 {
        let (least, most) = round.limits(self.side);
        if least >= self.target {
            WON
        } else if most < self.target {
            -WON
        } else {
            let margin = self.tables.evaluation.margin(round);
            (if round.side == self.side { margin } else { -margin }) - PROOF_COST * round.in_play()
        }
    }

    /// A shallow alpha-beta search of a round that is still open. It recurses 21 deep at most.
    fn search(
        &mut self,
        round: &Round,
        depth: i32,
        mut alpha: i32,
        mut beta: i32,
    ) -> ControlFlow<(), i32> {
        self.meter.spend()?;
        let (cpu, is_own) = (self.cpu, round.side == self.side);
        let narrowed = |alpha: i32, beta: i32, value| {
            if is_own { (alpha.max(value), beta) } else { (alpha, beta.min(value)) }
        };
        enter!(cpu, {
            let mut children = ArrayVec::<(Round, i32), MOST_MOVES>::new();
            let mut ranks = ArrayVec::<(i32, usize), MOST_MOVES>::new();
            for choice in round.moves(cpu) {
                let next = round.after(choice, cpu);
                let value = self.evaluate(&next);
                let depth = depth - if next.side == round.side { 1 } else { 2 };
                if depth > 0 && value.abs() != WON {
                    ranks.push((if is_own { -value } else { value }, children.len()));
                    children.push((next, depth));
                } else {
                    (alpha, beta) = narrowed(alpha, beta, value);
                    if alpha >= beta {
                        break;
                    }
                }
            }
            ranks.sort_unstable_by_key(|rank| rank.0);
            for &(_, at) in &ranks {
                if alpha >= beta {
                    break;
                }
                let (next, depth) = &children[at];
                (alpha, beta) = narrowed(alpha, beta, self.search(next, *depth, alpha, beta)?);
            }
            Continue(if is_own { alpha } else { beta })
        })
    }
}
