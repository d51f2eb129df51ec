//! Who can play in a duel.

use crate::bulk::random_action;
use crate::games::AnyPosition;
use crate::model::{Action, Position};
use crate::record::Game;
use crate::search::{Agent, AlphaBeta, AnyAgent, Computer, Mcts, Puct};
use crate::support::{Result, Rng};

/// A player in a [`Duel`](super::Duel): an agent, `None` for random play, a closure from a game to
/// an action, or a type of your own.
///
/// ```
/// use papan::{Dam, Duel, Game, Position};
///
/// let first_move = |game: &Game<Dam>| Ok(game.position().legal_actions()[0]);
/// let results = Duel::new(Dam::default()).with_games(10).run(first_move, None)?;
/// assert_eq!(results.games(), 10);
/// # Ok::<(), papan::Error>(())
/// ```
pub trait Strategy<P: Position = AnyPosition> {
    /// The action to play. It is asked only when the player has a move, and in a chain for each hop.
    ///
    /// # Errors
    ///
    /// Any error ends the duel. [`Error::stopped`](crate::Error::stopped) makes one.
    fn next_action(&mut self, game: &Game<P>) -> Result<Action>;

    /// Comes before each game. Until the next, the game that it is shown only grows.
    fn start_game(&mut self) {}

    /// The agent, or `None` for random play, if it is only that. Many threads can then use it.
    #[doc(hidden)]
    fn stateless(&self) -> Option<Option<AnyAgent>> {
        None
    }
}

impl<P: Position, F: FnMut(&Game<P>) -> Result<Action>> Strategy<P> for F {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        self(game)
    }
}

impl<P: Position> Strategy<P> for Box<dyn Strategy<P> + '_> {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        (**self).next_action(game)
    }

    fn start_game(&mut self) {
        (**self).start_game();
    }

    fn stateless(&self) -> Option<Option<AnyAgent>> {
        (**self).stateless()
    }
}

impl<P: Position> Strategy<P> for Option<AnyAgent> {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        let (position, moves) = (game.position(), game.num_moves() as u64);
        match self {
            Some(agent) => agent.choose(game),
            None => random_action(position, &mut Rng::stream(position.key(), moves)),
        }
    }

    fn stateless(&self) -> Option<Option<AnyAgent>> {
        Some(self.clone())
    }
}

macro_rules! agents {
    ($($agent:ty),+) => {$(
        impl<P: Position> Strategy<P> for $agent {
            fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
                self.choose(game)
            }

            fn stateless(&self) -> Option<Option<AnyAgent>> {
                Some(Some(self.clone().into()))
            }
        }
    )+};
}
agents!(AlphaBeta, AnyAgent, Computer, Mcts, Puct);
