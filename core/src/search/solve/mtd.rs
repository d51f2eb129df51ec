//! Narrows the bounds by null-window searches, as MTD(f) does, and then finds the line.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;

use super::Solution;
use super::proof::{Proof, Prover};
use super::round::{Move, Round};
use super::tables::Tables;
use super::workers::Workers;
use crate::model::{Action, Side};
use crate::search::budget::Budget;
use crate::search::{AlphaBeta, Request};
use crate::support::{Portable, with_best_cpu};

/// AlphaBeta is asked for a guess once the proof has taken this many nodes, so that a small one
/// does not wait for it.
const GUESS_AFTER: u64 = 1 << 18;

pub(super) fn solve(
    root: Round,
    first_move: Option<Move>,
    guess_nodes: u64,
    tables: Tables,
    workers: Workers<'_>,
) -> Solution {
    let mut search = Search { tables, workers, guess_nodes, searched: 0 };
    let line = search.principal_variation(root, first_move).continue_value();
    let (lower, upper) = search.workers.meter.bounds.expect("the search sets them first");
    Solution { lower, upper, line, nodes: search.workers.meter.done }
}

struct Search<'a> {
    tables: Tables,
    workers: Workers<'a>,
    guess_nodes: u64,
    /// The nodes so far, without those of the endgame table.
    searched: u64,
}

impl Search<'_> {
    /// Each player in turn plays a move that keeps their part of the result.
    fn principal_variation(
        &mut self,
        root: Round,
        first_move: Option<Move>,
    ) -> ControlFlow<(), Vec<Action>> {
        let mut line = Vec::from_iter(first_move.map(|choice| root.action(choice)));
        let mut round = first_move.map_or(root, |choice| root.after(choice, Portable));
        let (first, score) = (round.side, self.score(&round, root.side)?);
        while !round.is_over {
            let target = if round.side == first { score } else { round.counters() - score };
            if let Some(proof) = self.test(&round, target, self.searched / 2)? {
                let best = proof.best.expect("the score can be reached");
                line.push(round.action(best));
                round = round.after(best, Portable);
            }
        }
        Continue(line)
    }

    /// Finds the mover's score by tests that start at a guess, and go out from it in growing steps.
    /// A test costs less the further it is from the true score, so a part of the work goes to tests
    /// that bring each bound toward the guess, and a stop leaves good ones. They are reported as
    /// margins for `side`.
    fn score(&mut self, round: &Round, side: Side) -> ControlFlow<(), i32> {
        let (mut least, mut most) = round.limits(round.side);
        // For raising the one and for lowering the other.
        let (mut work, mut strides) = ([0; 2], [i32::MAX; 2]);
        let (mut guess, mut step, mut has_guessed) = (least, i32::MAX, false);
        loop {
            let [lower, upper] = [least, most].map(|score| 2 * score - round.counters());
            self.workers.meter.bounds =
                Some(if side == round.side { (lower, upper) } else { (-upper, -lower) });
            if least == most {
                return Continue(least);
            }
            if !has_guessed && self.searched >= GUESS_AFTER {
                has_guessed = true;
                (guess, step) = self.guess(round).map_or((guess, step), |score| (score, 2));
            }
            // An unfinished test is taken up again, as the table holds much of its proof.
            if guess <= least || guess > most {
                let reach = (step / 2).min((most - least + 1) / 2);
                guess = if guess <= least { least + reach } else { most + 1 - reach };
                step = step.saturating_add(step / 2);
            }
            let (started, share) = (self.searched, self.searched / 8);
            let gaps = [guess - least - 1, most - guess];
            let (target, proof) = if work[0] + work[1] < share && gaps != [0; 2] {
                let bound = usize::from(gaps[0] == 0 || (gaps[1] > 0 && work[1] < work[0]));
                let stride = strides[bound].min(gaps[bound] / 3);
                let target = [least + 1 + stride, most - stride][bound];
                let proof = self.test(round, target, share / 2)?;
                strides[bound] = if proof.is_none() { stride / 2 } else { 2 * stride + 1 };
                work[bound] += self.searched - started;
                (target, proof)
            } else {
                (guess, self.test(round, guess, started / 2)?)
            };
            match proof {
                Some(Proof { score, .. }) if score >= target => least = score,
                Some(Proof { score, .. }) => most = score,
                None => {}
            }
        }
    }

    /// The mover's score as AlphaBeta sees it, unless it sees only who wins.
    fn guess(&mut self, round: &Round) -> Option<i32> {
        let agent = AlphaBeta { budget: Budget::of_work(self.guess_nodes), ..AlphaBeta::new() };
        let progress = &RefCell::new(|_| self.workers.meter.check());
        let request = Request { earlier: &[], wants_values: false, progress };
        let margin = agent.search(round.position(), request).value;
        let counters = f64::from(round.counters());
        (margin.abs() <= counters).then(|| counters.midpoint(margin).round() as i32)
    }

    /// One null-window search, unless it takes much more than `nodes`. The tables grow between
    /// searches, when no thread is reading them.
    fn test(&mut self, round: &Round, target: i32, nodes: u64) -> ControlFlow<(), Option<Proof>> {
        self.tables.grow(self.searched, &mut self.workers)?;
        let (tables, is_shared) = (&self.tables, self.workers.threads.count() > 1);
        let (searched, started, proof) = (self.searched, self.workers.meter.done, OnceLock::new());
        self.workers.run(nodes + (1 << 12), |meter| {
            with_best_cpu!(|cpu| {
                Prover::new(tables, is_shared, searched, meter, cpu).prove(round, target, &proof)
            })
        })?;
        self.searched += self.workers.meter.done - started;
        Continue(proof.into_inner())
    }
}
