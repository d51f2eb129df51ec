//! Who can play in a duel.

use crate::games::AnyPosition;
use crate::model::{Action, Position, Refusal};
use crate::record::Game;
use crate::search::{Agent, AlphaBeta, AnyAgent, Computer, Mcts};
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

    #[doc(hidden)]
    fn built_in(&self) -> Option<BuiltIn> {
        None
    }
}

/// A player that has no state, so that many threads can use it. It cannot be named outside.
#[derive(Clone, Copy)]
pub struct BuiltIn(pub(super) Option<AnyAgent>);

impl<P: Position, F: FnMut(&Game<P>) -> Result<Action>> Strategy<P> for F {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        self(game)
    }
}

impl<P: Position> Strategy<P> for Box<dyn Strategy<P> + '_> {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        (**self).next_action(game)
    }

    fn built_in(&self) -> Option<BuiltIn> {
        (**self).built_in()
    }
}

impl<P: Position> Strategy<P> for Option<AnyAgent> {
    fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
        let position = game.position();
        let Some(agent) = self else {
            let action =
                position.random_action(&mut Rng::stream(position.key(), game.num_moves() as u64));
            return action
                .ok_or_else(|| Refusal::game_over().into_error("there is no move to choose"));
        };
        agent.choose(position)
    }

    fn built_in(&self) -> Option<BuiltIn> {
        Some(BuiltIn(*self))
    }
}

macro_rules! agents {
    ($($agent:ty),+) => {$(
        impl<P: Position> Strategy<P> for $agent {
            fn next_action(&mut self, game: &Game<P>) -> Result<Action> {
                self.choose(game.position())
            }

            fn built_in(&self) -> Option<BuiltIn> {
                Some(BuiltIn(Some((*self).into())))
            }
        }
    )+};
}
agents!(AlphaBeta, AnyAgent, Computer, Mcts);
