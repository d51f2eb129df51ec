//! What the opponents share.

use std::ops::ControlFlow;

use super::budget::Callback;
use super::{AlphaBeta, Mcts};
use crate::model::{Action, Position, Refusal, Visitor};
use crate::support::{Progress, Result};

/// An opponent. It holds only its settings, so with a budget in work its answer depends on nothing
/// but them and the position, within one release and platform.
///
/// A callback is told the simulations or the nodes so far, and can stop the search.
///
/// ```
/// use papan::search::{Agent, Mcts};
///
/// let mut game = papan::Game::from_rules("apit")?;
/// game.apply(Mcts::new().choose(game.position())?)?;
/// # Ok::<(), papan::Error>(())
/// ```
#[expect(private_bounds, reason = "the private supertrait is the seal")]
pub trait Agent: Searcher + Into<AnyAgent> {
    /// The move that it would play.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] at a chance node or after the end, and [`ErrorKind::Argument`]
    /// for a game that it cannot play.
    fn choose<P: Position>(&self, position: &P) -> Result<Action> {
        self.choose_with_progress(position, |_| ControlFlow::Continue(()))
    }

    /// [`choose`](Self::choose) with a callback.
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose), or [`ErrorKind::Stopped`].
    fn choose_with_progress<P: Position>(
        &self,
        position: &P,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Action> {
        self.check_choice(position)?;
        if let [only] = position.legal_actions()[..] {
            return Ok(only);
        }
        Ok(position
            .dispatch(SearchJob { agent: self, wants_values: false, progress: &mut progress })?
            .best)
    }

    /// Each legal action with its value for the mover, in the order of the actions. Each kind of
    /// agent gives its own scale.
    ///
    /// ```
    /// use papan::search::{Agent, AlphaBeta};
    /// use papan::{Dam, Position};
    ///
    /// let position = Dam::from_text("dam", "W:Wa1:Bb2")?;
    /// assert_eq!(AlphaBeta::new().values(&position)?[0].1, 999.99); // a win in one move
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose).
    fn values<P: Position>(&self, position: &P) -> Result<Vec<(Action, f64)>> {
        self.values_with_progress(position, |_| ControlFlow::Continue(()))
    }

    /// [`values`](Self::values) with a callback.
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose), or [`ErrorKind::Stopped`].
    fn values_with_progress<P: Position>(
        &self,
        position: &P,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<(Action, f64)>> {
        self.check_choice(position)?;
        let job = SearchJob { agent: self, wants_values: true, progress: &mut progress };
        let mut values = position.dispatch(job)?.values;
        values.sort_by_key(|value| value.0);
        Ok(values)
    }
}

pub(crate) struct SearchResult {
    pub(super) best: Action,
    pub(super) values: Vec<(Action, f64)>,
}

pub(crate) trait Searcher {
    /// Without `wants_values`, only the best move need be right.
    fn search<P: Position>(
        &self,
        position: P,
        wants_values: bool,
        progress: Callback<'_>,
    ) -> Result<SearchResult>;

    /// Refuses a game that it cannot play.
    fn check_game<P: Position>(&self, _position: &P) -> Result<()> {
        Ok(())
    }

    fn check_choice<P: Position>(&self, position: &P) -> Result<()> {
        self.check_game(position)?;
        let why = match (position.is_over(), position.is_chance()) {
            (true, _) => Refusal::game_over(),
            (_, true) => Refusal(
                "must_throw",
                "a throw is due, and that is chance; throw the shells first".into(),
            ),
            _ => return Ok(()),
        };
        Err(why.into_error("there is no move to choose"))
    }
}

struct SearchJob<'a, A> {
    agent: &'a A,
    wants_values: bool,
    progress: Callback<'a>,
}

impl<A: Searcher> Visitor for SearchJob<'_, A> {
    type Output = Result<SearchResult>;

    fn visit<P: Position>(self, position: P) -> Self::Output {
        self.agent.search(position, self.wants_values, self.progress)
    }
}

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
}

impl AnyAgent {
    pub(crate) fn is_timed(&self) -> bool {
        match self {
            Self::Mcts(Mcts { budget, .. }) | Self::AlphaBeta(AlphaBeta { budget, .. }) => {
                budget.time.is_some()
            }
        }
    }

    /// The same agent with other random choices.
    pub(crate) fn salted(mut self, salt: u64) -> Self {
        let (Self::Mcts(Mcts { seed, .. }) | Self::AlphaBeta(AlphaBeta { seed, .. })) = &mut self;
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

impl Agent for AnyAgent {}

impl Searcher for AnyAgent {
    fn search<P: Position>(
        &self,
        position: P,
        wants_values: bool,
        progress: Callback<'_>,
    ) -> Result<SearchResult> {
        match self {
            Self::Mcts(agent) => agent.search(position, wants_values, progress),
            Self::AlphaBeta(agent) => agent.search(position, wants_values, progress),
        }
    }

    fn check_game<P: Position>(&self, position: &P) -> Result<()> {
        match self {
            Self::Mcts(agent) => agent.check_game(position),
            Self::AlphaBeta(agent) => agent.check_game(position),
        }
    }
}
