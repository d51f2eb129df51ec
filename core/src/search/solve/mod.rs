//! The exact result of a round of chongkak.

mod order;
mod proof;
mod table;

use std::ops::ControlFlow::{self, Break, Continue};

use super::budget::{Budget, Meter};
use crate::games::AnyPosition;
use crate::games::chongkak::Round;
use crate::model::{Action, Position};
use crate::support::{Cpu, ErrorKind, Progress, Result, with_best_cpu};
use proof::Prover;
use table::Table;

/// Solves the current round of chongkak with a default [`Solver`].
///
/// ```
/// use papan::{Chongkak, Position};
///
/// let solution = papan::search::solve(Chongkak::from_rules("chongkak(holes=4)")?)?;
/// assert_eq!(solution.margin(), Some(8));
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Solver::solve`].
pub fn solve(position: impl Into<AnyPosition>) -> Result<Solution> {
    Solver::new().solve(position)
}

/// Finds the difference of the scores at the end of the current round of chongkak, for the player
/// to move, when each player makes it as good for themselves as they can.
///
/// Its table compares whole positions, so an answer is a proof. A smaller table only costs time.
///
/// ```
/// let solver = papan::search::Solver::new().with_nodes(1000)?;
/// let so_far = solver.solve(papan::Chongkak::default())?;
/// assert!(so_far.lower() < so_far.upper());
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    megabytes: usize,
    budget: Budget,
}

/// What a [`Solver`] has proved.
///
/// ```
/// use papan::{Chongkak, Position};
///
/// let solution = papan::search::solve(Chongkak::from_rules("chongkak(holes=2)")?)?;
/// assert_eq!((solution.margin(), solution.line().map(|line| line[0])), (Some(6), Some(1)));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    lower: i32,
    upper: i32,
    line: Option<Vec<Action>>,
    nodes: u64,
}

impl Solution {
    /// A margin that the player to move can make sure of.
    pub fn lower(&self) -> i32 {
        self.lower
    }

    /// A margin that the other player can hold them to.
    pub fn upper(&self) -> i32 {
        self.upper
    }

    /// The margin under best play, once the bounds meet.
    pub fn margin(&self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Best play by both, to the end of the round, if the solver finished.
    pub fn line(&self) -> Option<&[Action]> {
        self.line.as_deref()
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Solver {
    /// With a table of up to 256 MB, and no budget.
    pub fn new() -> Self {
        Self { megabytes: 256, budget: Budget::default() }
    }

    /// The most memory for its table, in millions of bytes. It takes only what it comes to need.
    ///
    /// # Errors
    ///
    /// If it is 0, or more than could be addressed.
    pub fn with_megabytes(self, megabytes: usize) -> Result<Self> {
        ErrorKind::check_range("megabytes", megabytes, 1..=usize::MAX / 2_000_000)?;
        Ok(Self { megabytes, ..self })
    }

    /// A budget in positions searched, after which it gives the bounds so far.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self> {
        self.budget.set_work("nodes", nodes, u64::MAX).map(|()| self)
    }

    /// A budget in time, after which it gives the bounds so far.
    ///
    /// # Errors
    ///
    /// Unless it is above 0 and at most 10⁹.
    pub fn with_seconds(mut self, seconds: f64) -> Result<Self> {
        self.budget.set_seconds(seconds).map(|()| self)
    }

    /// Solves a position of chongkak.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for any other game, or [`ErrorKind::OutOfMemory`] for the table.
    pub fn solve(&self, position: impl Into<AnyPosition>) -> Result<Solution> {
        self.solve_with_progress(position, |_| Continue(()))
    }

    /// [`solve`](Self::solve) with a callback, which is told the nodes and the bounds so far. If it
    /// stops the work, those bounds are the solution, and there is no error.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    pub fn solve_with_progress(
        &self,
        position: impl Into<AnyPosition>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Solution> {
        let round = match position.into() {
            AnyPosition::Chongkak(position) => Round(position),
            other => {
                let game = other.info().name();
                let cause =
                    format!("only chongkak can be solved, not {game}; use AlphaBeta or Mcts");
                return Err(ErrorKind::Argument.because(cause));
            }
        };
        let table = Table::new(self.megabytes * 1_000_000)?;
        let mut prover = Prover::new(table, Meter::new(self.budget, 1 << 12, &mut progress));
        let line = with_best_cpu!(cpu => {
            mtd(&mut prover, &round, cpu).continue_value().and_then(|score| principal_variation(&mut prover, round, score, cpu).continue_value())
        });
        let (lower, upper) = prover.meter.bounds.expect("`mtd` sets the bounds first");
        Ok(Solution { lower, upper, line, nodes: prover.meter.done })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// Finds the mover's score by null-window searches, as MTD(f) does, with equal work on the lower
/// and the upper bound. A test costs far less the further it is from the true score, so a slow one
/// is abandoned for one nearer its bound. So a stop leaves good bounds.
fn mtd(prover: &mut Prover<'_>, round: &Round, cpu: impl Cpu) -> ControlFlow<(), i32> {
    let mut least = round.store(round.side());
    let mut most = least + round.in_play();
    // For raising the one and for lowering the other.
    let (mut work, mut strides) = ([0; 2], [i32::MAX; 2]);
    loop {
        prover.meter.bounds = Some((2 * least - round.counters(), 2 * most - round.counters()));
        if least == most {
            prover.node_limit = None;
            return Continue(least);
        }
        let (bound, started) = (usize::from(work[1] < work[0]), prover.meter.done);
        let stride = strides[bound].min((most - least) / 6);
        let target = [least + 1 + stride, most - stride][bound];
        prover.node_limit = Some(started + started / 2 + (1 << 16));
        match prover.prove(round, target, cpu).continue_value() {
            Some((score, _)) if score >= target => least = score,
            Some((score, _)) => most = score,
            None if prover.node_limit.is_none() => strides[bound] = stride / 2,
            None => return Break(()),
        }
        work[bound] += prover.meter.done - started;
    }
}

/// Each player in turn plays a move that keeps their part of the result.
fn principal_variation(
    prover: &mut Prover<'_>,
    mut round: Round,
    score: i32,
    cpu: impl Cpu,
) -> ControlFlow<(), Vec<Action>> {
    let (first, mut line) = (round.side(), Vec::new());
    while !round.is_over(cpu) {
        let target = if round.side() == first { score } else { round.counters() - score };
        let (_, action) = prover.prove(&round, target, cpu)?;
        round = round.successors(cpu).find(|next| next.0 == action).expect("a proof has a move").1;
        line.push(action);
    }
    Continue(line)
}
