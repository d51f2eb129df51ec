//! The exact result of a round of chongkak.

mod block;
mod endgame;
mod evaluation;
mod layout;
mod mtd;
mod order;
mod packed;
mod perfect_hash;
mod proof;
mod round;
mod tables;
mod transpositions;
mod workers;

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::budget::{Budget, Meter};
use crate::games::AnyPosition;
use crate::model::{Action, Position};
use crate::support::{ErrorKind, Portable, Progress, ProgressCallback, Result, Threads};
use round::Round;
use tables::Tables;
use workers::{NODES_PER_CHECK, Workers};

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
/// Its tables compare whole positions, so an answer is a proof. Less memory only costs time.
///
/// ```
/// let solver = papan::search::Solver::new().with_nodes(1000)?;
/// let so_far = solver.solve(papan::Chongkak::default())?;
/// assert!(so_far.lower() < so_far.upper());
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver<C = ()> {
    megabytes: usize,
    threads: Option<usize>,
    budget: Budget,
    first_move: Option<Action>,
    progress: C,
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
#[derive(Clone, Debug, PartialEq, Eq, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Solution {
    /// A margin that the player to move can make sure of.
    lower: i32,
    /// A margin that the other player can hold them to.
    upper: i32,
    /// Best play by both, to the end of the round, if the solver finished.
    line: Option<Vec<Action>>,
    /// How many positions were searched, or solved for the endgame table.
    nodes: u64,
}

impl Solution {
    /// The margin under best play, once the bounds meet.
    pub fn margin(&self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

impl Solver {
    /// With up to 256 MB of memory, one thread, and no budget.
    pub fn new() -> Self {
        let budget = Budget::default();
        Self { megabytes: 256, threads: Some(1), budget, first_move: None, progress: () }
    }
}

impl<C: ProgressCallback> Solver<C> {
    /// The most memory for its tables, in millions of bytes. It takes only what it comes to need.
    ///
    /// # Errors
    ///
    /// If it is 0, or more than could be addressed.
    pub fn with_megabytes(self, megabytes: usize) -> Result<Self> {
        ErrorKind::check_range("megabytes", megabytes, 1..=usize::MAX / 2_000_000)?;
        Ok(Self { megabytes, ..self })
    }

    /// How many threads share the search, or `None` for one on each core. It uses no more than one
    /// for each megabyte, and without the `rayon` feature only the caller's.
    ///
    /// The margin is the same with any number. With more than one, the count of nodes, the choice
    /// among best lines and the bounds at a stop vary from run to run.
    ///
    /// ```
    /// use papan::{Chongkak, Position};
    ///
    /// let solver = papan::search::Solver::new().with_threads(Some(2))?;
    /// assert_eq!(solver.solve(Chongkak::from_rules("chongkak(holes=5)")?)?.margin(), Some(20));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is 0, or over [`MAX_THREADS`](crate::limits::MAX_THREADS).
    pub fn with_threads(self, threads: Option<usize>) -> Result<Self> {
        Threads::check(threads).map(|_| Self { threads, ..self })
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

    /// Proves the margin for the player to move if they play this action, with which the line then
    /// begins.
    ///
    /// ```
    /// use papan::{Chongkak, Position};
    ///
    /// let position = Chongkak::from_rules("chongkak(holes=4)")?;
    /// let solver = papan::search::Solver::new().with_move(position.to_action("a")?);
    /// assert!(solver.solve(position)?.margin() < Some(8));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn with_move(self, action: Action) -> Self {
        Self { first_move: Some(action), ..self }
    }

    /// A callback, which is told the nodes and the bounds so far, on the caller's thread. If it
    /// stops the work, those bounds are the solution, and there is no error.
    pub fn with_progress<F: FnMut(Progress) -> ControlFlow<()>>(
        self,
        progress: F,
    ) -> Solver<RefCell<F>> {
        let Self { megabytes, threads, budget, first_move, .. } = self;
        Solver { megabytes, threads, budget, first_move, progress: RefCell::new(progress) }
    }

    /// Solves a position of chongkak.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for any other game, [`ErrorKind::IllegalMove`] for a
    /// [move](Self::with_move) that is not legal, or [`ErrorKind::OutOfMemory`] for the tables.
    pub fn solve(&self, position: impl Into<AnyPosition>) -> Result<Solution> {
        let start = position.into().into_chongkak().map_err(|game| {
            let cause = format!("only chongkak can be solved, not {game}; use AlphaBeta or Mcts");
            ErrorKind::Argument.because(cause)
        })?;
        self.first_move.map(|action| start.after(action)).transpose()?;
        let round = Round::new(&start, Portable);
        let first_move =
            round.moves(Portable).find(|&it| Some(round.action(it)) == self.first_move);
        let threads = Threads::new(self.threads, self.megabytes)?;
        // The guess's own table takes under 32 bytes a node.
        let guess_nodes = 1 << (self.megabytes.ilog2().min(8) + 10);
        let tables =
            Tables::new(&round, self.megabytes * 1_000_000 - 32 * guess_nodes, threads.count())?;
        let meter = Meter::new(self.budget, NODES_PER_CHECK, &self.progress);
        Ok(mtd::solve(round, first_move, guess_nodes as u64, tables, Workers { threads, meter }))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
