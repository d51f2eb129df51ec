//! Monte Carlo tree search.

use super::Analysis;
use super::budget::{Budget, Callback, Meter};
use super::uct::Uct;
use crate::model::GameState;
use crate::support::limits::MAX_SIMULATIONS;
use crate::support::{Result, Rng};

/// Monte Carlo tree search (UCT) for any game and any number of players. See [`Agent`](super::Agent).
///
/// A rollout is short and is scored by the evaluation, so an endless match is no trouble.
/// A move's value is its mean return, from −1 to 1, or its exact return once the search has proved
/// it. Every move is tried once, whatever the budget, and a proof of the best move ends a choice.
///
/// ```
/// use papan::search::{Agent, Mcts};
///
/// let agent = Mcts::new().with_simulations(200)?.with_seed(7);
/// let action = agent.choose(&papan::Chongkak::default())?;
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mcts {
    pub(super) budget: Budget,
    pub(super) seed: u64,
}

impl Mcts {
    /// With seed 1. Until it is given a budget, that is 1,000 simulations.
    pub fn new() -> Self {
        Self { budget: Budget::default(), seed: 1 }
    }

    /// A budget in work for each choice, up to [`MAX_SIMULATIONS`].
    ///
    /// # Errors
    ///
    /// If it is 0 or over that limit.
    pub fn with_simulations(mut self, simulations: u64) -> Result<Self> {
        self.budget.set_work("simulations", simulations, MAX_SIMULATIONS.into()).map(|()| self)
    }

    /// A budget in time for a search or a turn. With both, the first to run out ends a search.
    ///
    /// # Errors
    ///
    /// Unless it is above 0 and at most 10⁹.
    pub fn with_seconds(mut self, seconds: f64) -> Result<Self> {
        self.budget.set_seconds(seconds).map(|()| self)
    }

    /// The seed of its rollouts.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn search<G: GameState>(
        &self,
        root: G,
        earlier: &[u64],
        wants_values: bool,
        progress: Callback<'_>,
    ) -> Analysis {
        let work = self.budget.work.or(self.budget.time.is_none().then_some(1000));
        let meter = Meter::new(Budget { work, ..self.budget }, 16, progress);
        let mut uct = Uct::new::<G>(Rng::stream(self.seed, root.key()), meter);
        let moves = root.legal_actions().len().max(1);
        for done in 0..MAX_SIMULATIONS as usize {
            let is_finished = uct.meter.spend().is_break() || uct.tree.is_proven(wants_values);
            if is_finished && done >= if uct.meter.was_stopped { 1 } else { moves } {
                break;
            }
            uct.simulate(root, earlier);
        }
        uct.tree.analysis(root, uct.meter.was_stopped)
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}
