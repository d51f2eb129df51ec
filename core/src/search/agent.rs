//! What the opponents share.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::{Analysis, AnyAgent, turn};
use crate::model::{Action, Position};
use crate::record::Game;
#[cfg(doc)]
use crate::support::ErrorKind;
use crate::support::{Callback, Progress, Result, Rng};

/// An opponent. It holds only its settings, so with a budget in work its answer depends on nothing
/// but them and what it is given, within one release and platform.
///
/// It is given a position or a [`Game`]. In a game, every agent but [`Puct`](super::Puct) takes a
/// return to one of the [recent](crate::limits::MAX_REMEMBERED_MOVES) positions as a draw, so that
/// it makes progress when it is ahead.
///
/// ```
/// use papan::search::{Agent, Mcts};
///
/// let mut game = papan::Game::from_rules("apit")?;
/// game.apply(Mcts::new().choose(&game)?)?;
/// # Ok::<(), papan::Error>(())
/// ```
#[expect(private_bounds, reason = "they are the seals")]
pub trait Agent: AgentSettings {
    /// This agent with a callback, which is told the simulations or the nodes of each search so
    /// far, and can stop it.
    ///
    /// ```
    /// use papan::search::{Agent, Mcts};
    ///
    /// let stopping = Mcts::new().with_progress(|_| std::ops::ControlFlow::Break(()));
    /// assert!(stopping.choose(&papan::Dam::default()).is_err());
    /// ```
    fn with_progress<F: FnMut(Progress) -> ControlFlow<()>>(&self, progress: F) -> WithProgress<F> {
        WithProgress { agent: self.agent(), progress: RefCell::new(progress) }
    }

    /// The move that it would play.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] at a chance node or after the end, [`ErrorKind::Argument`] for
    /// a game that it cannot play or a network's bad answer, or [`ErrorKind::Stopped`].
    fn choose<P: PositionOrGame>(&self, at: &P) -> Result<Action> {
        let (agent, (position, earlier)) = (self.agent(), &at.root()?);
        agent.check_choice(position)?;
        match turn::only_move(position, agent.budget().time.is_some()) {
            Some(only) => Ok(only),
            None => Ok(agent.search(position, self.request(earlier, false))?.finished()?.line[0]),
        }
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
    fn values<P: PositionOrGame>(&self, at: &P) -> Result<Vec<(Action, f64)>> {
        let (position, earlier) = &at.root()?;
        self.agent().check_choice(position)?;
        Ok(self.agent().search(position, self.request(earlier, true))?.finished()?.values)
    }

    /// The best move, its value, the line expected, and how far it searched. At a chance node there
    /// is a value for the player who throws, and no move. If a callback stops the search, the
    /// analysis is the best so far, and there is no error.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] after the end, and [`ErrorKind::Argument`] for a game that it
    /// cannot play or a network's bad answer.
    fn analyse<P: PositionOrGame>(&self, at: &P) -> Result<Analysis> {
        let (position, earlier) = &at.root()?;
        self.agent().check_position(position)?;
        Ok(self.agent().search(position, self.request(earlier, false))?.with_text(position))
    }

    /// Plays the rest of the mover's turn, and returns its actions. Any throws come from `rng`.
    /// A budget in seconds is for the whole turn, as is a level's.
    ///
    /// ```
    /// use papan::search::{Agent, Computer};
    /// use papan::{Game, Position, Rng};
    ///
    /// let mut game = Game::from_rules("pacheh")?;
    /// let actions = Computer::new(2)?.play_turn(&mut game, &mut Rng::new(7))?;
    /// assert!(actions.len() >= 2 && game.position().player() == 1);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`analyse`](Self::analyse), [`ErrorKind::Stopped`] or [`ErrorKind::OutOfMemory`].
    /// Then the game and `rng` are as they were.
    fn play_turn<P: Position>(&self, game: &mut Game<P>, rng: &mut Rng) -> Result<Vec<Action>> {
        let ((start, earlier), mut used) = (game.root()?, rng.clone());
        let actions = turn::search(self.agent(), start, self.request(&earlier, false), &mut used)?;
        game.play_actions(&actions)?;
        *rng = used;
        Ok(actions)
    }
}

/// What a search is given beside its position.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    /// The repetition keys of the earlier positions of its game that could stand again.
    pub(super) earlier: &'a [u64],
    /// If not, only the best move's value need be right.
    pub(super) wants_values: bool,
    pub(super) progress: Callback<'a>,
}

/// What an agent can be given.
pub(crate) trait PositionOrGame {
    type Position: Position;

    /// The position, and the keys for [`Request::earlier`].
    fn root(&self) -> Result<(Self::Position, Vec<u64>)>;
}

impl<P: Position> PositionOrGame for P {
    type Position = P;

    fn root(&self) -> Result<(P, Vec<u64>)> {
        Ok((*self, Vec::new()))
    }
}

impl<P: Position> PositionOrGame for Game<P> {
    type Position = P;

    fn root(&self) -> Result<(P, Vec<u64>)> {
        Ok((*self.position_in_play()?, self.recent_keys()))
    }
}

pub(super) trait AgentSettings {
    fn agent(&self) -> AnyAgent;

    fn progress(&self) -> Callback<'_> {
        &()
    }

    fn request<'a>(&'a self, earlier: &'a [u64], wants_values: bool) -> Request<'a> {
        Request { earlier, wants_values, progress: self.progress() }
    }
}

impl<A: Clone + Into<AnyAgent>> AgentSettings for A {
    fn agent(&self) -> AnyAgent {
        self.clone().into()
    }
}

/// An agent with a callback, from [`Agent::with_progress`].
#[must_use]
pub struct WithProgress<F> {
    agent: AnyAgent,
    progress: RefCell<F>,
}

impl<F: FnMut(Progress) -> ControlFlow<()>> Agent for WithProgress<F> {}

impl<F: FnMut(Progress) -> ControlFlow<()>> AgentSettings for WithProgress<F> {
    fn agent(&self) -> AnyAgent {
        self.agent.clone()
    }

    fn progress(&self) -> Callback<'_> {
        &self.progress
    }
}
