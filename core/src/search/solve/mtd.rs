//! Narrows the bounds by null-window searches, as MTD(f) does, and then finds the line.

use std::ops::ControlFlow::{self, Continue};
use std::sync::OnceLock;

use super::Solution;
use super::proof::{Proof, Prover};
use super::round::Round;
use super::tables::Tables;
use super::workers::Workers;
use crate::model::Action;
use crate::support::{Portable, with_best_cpu};

pub(super) fn solve(root: Round, tables: Tables, workers: Workers<'_>) -> Solution {
    let mut search = Search { tables, workers, searched: 0 };
    let line = search.principal_variation(root).continue_value();
    let (lower, upper) = search.workers.meter.bounds.expect("the search sets them first");
    Solution { lower, upper, line, nodes: search.workers.meter.done }
}

struct Search<'a> {
    tables: Tables,
    workers: Workers<'a>,
    /// The nodes so far, without those of the endgame table.
    searched: u64,
}

impl Search<'_> {
    /// Each player in turn plays a move that keeps their part of the result.
    fn principal_variation(&mut self, mut round: Round) -> ControlFlow<(), Vec<Action>> {
        let (first, score, mut line) = (round.side(), self.score(&round)?, Vec::new());
        while !round.is_over() {
            let target = if round.side() == first { score } else { round.counters() - score };
            if let Some(proof) = self.test(&round, target, self.searched / 2)? {
                let best = proof.best.expect("the score can be reached");
                line.push(round.action(best));
                round = round.after(best, Portable);
            }
        }
        Continue(line)
    }

    /// Finds the mover's score by bisection. A test costs far less the further it is from the true
    /// score, so a part of the work goes to tests near the bounds, and a stop leaves good ones.
    fn score(&mut self, round: &Round) -> ControlFlow<(), i32> {
        let (mut least, mut most) = round.limits(round.side());
        // For raising the one and for lowering the other.
        let (mut work, mut strides) = ([0; 2], [i32::MAX; 2]);
        let mut middle = least;
        loop {
            let margin = |score| 2 * score - round.counters();
            self.workers.meter.bounds = Some((margin(least), margin(most)));
            if least == most {
                return Continue(least);
            }
            // An unfinished test is taken up again, as the table holds much of its proof.
            if middle <= least || middle > most {
                middle = (least + most + 1) / 2;
            }
            let (started, share) = (self.searched, self.searched / 8);
            let (target, proof) = if work[0] + work[1] < share {
                let bound = usize::from(work[1] < work[0]);
                let stride = strides[bound].min((most - least) / 6);
                let target = [least + 1 + stride, most - stride][bound];
                let proof = self.test(round, target, share / 2)?;
                if proof.is_none() {
                    strides[bound] = stride / 2;
                }
                work[bound] += self.searched - started;
                (target, proof)
            } else {
                (middle, self.test(round, middle, started / 2)?)
            };
            match proof {
                Some(Proof { score, .. }) if score >= target => least = score,
                Some(Proof { score, .. }) => most = score,
                None => {}
            }
        }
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
