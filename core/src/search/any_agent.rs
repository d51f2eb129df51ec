//! An agent chosen at run time.

use super::agent::{Agent, SearchResult, Searcher};
use super::budget::Callback;
use super::{AlphaBeta, Computer, Mcts};
use crate::model::Position;
use crate::support::Result;

/// An agent chosen at run time.
///
/// ```
/// use papan::search::{AlphaBeta, AnyAgent, Mcts};
///
/// let agents: [AnyAgent; 2] = [Mcts::new().into(), AlphaBeta::new().into()];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyAgent {
    /// Monte Carlo tree search.
    Mcts(Mcts),
    /// Alpha-beta search.
    AlphaBeta(AlphaBeta),
    /// An opponent of a level.
    Computer(Computer),
}

impl AnyAgent {
    pub(crate) fn is_timed(&self) -> bool {
        match self {
            Self::Mcts(Mcts { budget, .. }) | Self::AlphaBeta(AlphaBeta { budget, .. }) => {
                budget.time.is_some()
            }
            Self::Computer(_) => false,
        }
    }

    /// The same agent with other random choices.
    pub(crate) fn salted(mut self, salt: u64) -> Self {
        let (Self::Mcts(Mcts { seed, .. })
        | Self::AlphaBeta(AlphaBeta { seed, .. })
        | Self::Computer(Computer { seed, .. })) = &mut self;
        *seed ^= salt;
        self
    }
}

impl From<Mcts> for AnyAgent {
    fn from(agent: Mcts) -> Self {
        Self::Mcts(agent)
    }
}

impl From<AlphaBeta> for AnyAgent {
    fn from(agent: AlphaBeta) -> Self {
        Self::AlphaBeta(agent)
    }
}

impl From<Computer> for AnyAgent {
    fn from(agent: Computer) -> Self {
        Self::Computer(agent)
    }
}

impl Agent for AnyAgent {}

impl Searcher for AnyAgent {
    fn search<P: Position>(
        &self,
        root: P,
        wants_values: bool,
        progress: Callback<'_>,
    ) -> SearchResult {
        match self {
            Self::Mcts(agent) => agent.search(root, wants_values, progress),
            Self::AlphaBeta(agent) => agent.search(root, wants_values, progress),
            Self::Computer(agent) => agent.search(root, wants_values, progress),
        }
    }

    fn check_game<P: Position>(&self, position: &P) -> Result<()> {
        match self {
            Self::Mcts(agent) => agent.check_game(position),
            Self::AlphaBeta(agent) => agent.check_game(position),
            Self::Computer(agent) => agent.check_game(position),
        }
    }
}
