//! Monte Carlo tree search with a network.

use std::sync::Arc;

use super::{Analysis, LeafQueue, Network, PuctSearch, Request};
use crate::model::Position;
use crate::support::limits::{MAX_LEAVES, MAX_SIMULATIONS};
use crate::support::{ErrorKind, Progress, Result, Rng};

/// AlphaZero's tree search, guided by your own [`Network`], for any game and any number of players.
/// See [`Agent`](super::Agent), and [`SelfPlay`](crate::SelfPlay) for training. Its clones share the network.
///
/// A move's value is its mean return, or its exact return once the search has proved it. A proof of
/// the best move ends a choice.
///
/// ```
/// use papan::search::{Agent, Leaves, Puct};
///
/// let knows_nothing = |leaves: &Leaves| Ok((vec![1.0; leaves.action_masks().len()], vec![0.0; leaves.count()]));
/// let found = Puct::new(knows_nothing).with_simulations(50)?.analyse(&papan::Dam::default())?;
/// assert_eq!((found.nodes(), found.value()), (50, 0.0));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("{settings:?}")]
#[must_use]
pub struct Puct {
    network: Arc<dyn Network>,
    pub(super) settings: PuctSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PuctSettings {
    pub(super) simulations: u64,
    pub(super) seed: u64,
    pub(super) exploration: f32,
    pub(super) leaves: usize,
}

impl Puct {
    /// With 100 simulations, seed 1, exploration 1.5, and one leaf in each call.
    pub fn new(network: impl Network + 'static) -> Self {
        let settings = PuctSettings { simulations: 100, seed: 1, exploration: 1.5, leaves: 1 };
        Self { network: Arc::new(network), settings }
    }

    /// The budget for each choice.
    ///
    /// # Errors
    ///
    /// If it is 0 or over [`MAX_SIMULATIONS`].
    pub fn with_simulations(mut self, simulations: u64) -> Result<Self> {
        self.settings.simulations = simulations;
        ErrorKind::check_range("simulations", simulations, 1..=MAX_SIMULATIONS.into())
            .map(|()| self)
    }

    /// The seed of the throws in its search, and of its choices between equal moves.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// The weight of the priors against the values: AlphaZero's *c*, for values from −1 to 1.
    ///
    /// # Errors
    ///
    /// Unless it is from 0 to a million.
    pub fn with_exploration(mut self, exploration: f64) -> Result<Self> {
        self.settings.exploration = exploration as f32;
        ErrorKind::check_range("exploration", exploration, 0.0..=1e6).map(|()| self)
    }

    /// The most leaves that one tree puts in one call of the network. Above 1, a leaf counts as a
    /// loss until it has its value, so that the next is another. Fewer make a stronger search.
    ///
    /// # Errors
    ///
    /// If it is 0 or over [`MAX_LEAVES`].
    pub fn with_leaves(mut self, leaves: usize) -> Result<Self> {
        self.settings.leaves = leaves;
        ErrorKind::check_range("leaves", leaves, 1..=MAX_LEAVES).map(|()| self)
    }

    pub(crate) fn new_queue(&self, start: &impl Position) -> LeafQueue<'_> {
        LeafQueue::new(&*self.network, start)
    }

    /// A search with `bits` mixed into the seed.
    pub(crate) fn new_search<P: Position>(&self, root: P, bits: u64) -> PuctSearch<P> {
        PuctSearch::new(self.settings, root, Rng::stream(self.settings.seed ^ bits, root.key()))
    }

    pub(super) fn search<P: Position>(&self, root: P, request: Request<'_>) -> Result<Analysis> {
        let (mut queue, mut search) = (self.new_queue(&root), self.new_search(root, 0));
        search.wants_values = request.wants_values;
        while !search.advance(&mut queue)? {
            queue.evaluate()?;
            let so_far = Progress::new(search.started, Some(self.settings.simulations));
            if request.progress.report(so_far).is_break() {
                search.back_up_answers(&queue);
                return Ok(search.analysis(true));
            }
        }
        Ok(search.analysis(false))
    }
}

/// Equal agents share one network.
impl PartialEq for Puct {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.network, &other.network) && self.settings == other.settings
    }
}

impl Eq for Puct {}
