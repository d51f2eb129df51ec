//! An agent chosen at run time.

use std::time::Duration;

use super::budget::Budget;
use super::puct::PuctSettings;
use super::{Agent, AlphaBeta, Analysis, Computer, Mcts, Puct, Request};
use crate::model::{Position, Refusal, with_game};
use crate::support::{ErrorKind, Result};

/// An agent chosen at run time.
///
/// ```
/// use papan::search::{AlphaBeta, AnyAgent, Mcts};
///
/// let agents: [AnyAgent; 2] = [Mcts::new().into(), AlphaBeta::new().into()];
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::From)]
#[non_exhaustive]
pub enum AnyAgent {
    /// Monte Carlo tree search.
    Mcts(Mcts),
    /// Alpha-beta search.
    AlphaBeta(AlphaBeta),
    /// An opponent of a level.
    Computer(Computer),
    /// Tree search with a network.
    Puct(Puct),
}

impl Agent for AlphaBeta {}
impl Agent for Computer {}
impl Agent for Mcts {}
impl Agent for Puct {}
impl Agent for AnyAgent {}

impl AnyAgent {
    /// The budget of the agents that may have one in seconds.
    pub(crate) fn budget(&self) -> Budget {
        match self {
            Self::Mcts(Mcts { budget, .. }) | Self::AlphaBeta(AlphaBeta { budget, .. }) => *budget,
            Self::Computer(_) | Self::Puct(_) => Budget::default(),
        }
    }

    /// For one search of a turn: with this time, or if it is a level, one of these parts of its budget.
    pub(super) fn with_share(mut self, time: Option<Duration>, parts: u64) -> Self {
        match &mut self {
            Self::Mcts(Mcts { budget, .. }) | Self::AlphaBeta(AlphaBeta { budget, .. }) => {
                budget.time = time;
            }
            Self::Computer(computer) => computer.parts = parts,
            Self::Puct(_) => {}
        }
        self
    }

    /// The same agent with other random choices.
    pub(crate) fn mix_into_seed(mut self, bits: u64) -> Self {
        let (Self::Mcts(Mcts { seed, .. })
        | Self::AlphaBeta(AlphaBeta { seed, .. })
        | Self::Computer(Computer { seed, .. })
        | Self::Puct(Puct { settings: PuctSettings { seed, .. }, .. })) = &mut self;
        *seed ^= bits;
        self
    }

    pub(crate) fn as_puct(&self) -> Option<&Puct> {
        if let Self::Puct(agent) = self { Some(agent) } else { None }
    }

    /// Refuses a game that it cannot play.
    pub(crate) fn check_game(&self, position: &impl Position) -> Result<()> {
        let has_chance = with_game!(position, |_game| -> bool { G::HAS_CHANCE });
        if matches!(self, Self::AlphaBeta(_)) && has_chance {
            let game = position.info().name();
            let cause = format!("AlphaBeta cannot play {game}, which has throws; use Mcts");
            return Err(ErrorKind::Argument.because(cause));
        }
        Ok(())
    }

    /// Also refuses a game that is over.
    pub(super) fn check_position(&self, position: &impl Position) -> Result<()> {
        self.check_game(position)?;
        if position.is_over() { Err(Refusal::game_over().into_error(NO_CHOICE)) } else { Ok(()) }
    }

    /// Also refuses a chance node.
    pub(super) fn check_choice(&self, position: &impl Position) -> Result<()> {
        self.check_position(position)?;
        if position.is_chance() {
            let why = "a throw is due, and that is chance; throw the shells first";
            return Err(Refusal("must_throw", why.into()).into_error(NO_CHOICE));
        }
        Ok(())
    }

    pub(super) fn search(&self, root: &impl Position, request: Request<'_>) -> Result<Analysis> {
        let agent = self;
        with_game!(root, |root, agent: &'a AnyAgent, request: Request<'a>| -> Result<Analysis> {
            match agent {
                AnyAgent::Mcts(agent) => Ok(agent.search(*root, request)),
                AnyAgent::AlphaBeta(agent) => Ok(agent.search(*root, request)),
                AnyAgent::Computer(agent) => Ok(agent.search(*root, request)),
                AnyAgent::Puct(agent) => agent.search(*root, request),
            }
        })
    }
}

const NO_CHOICE: &str = "there is no move to choose";
