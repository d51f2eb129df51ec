//! Ending a game from outside its rules.

use super::{Game, is_result_tag};
use crate::model::{Outcome, PerPlayer, Position, Reason, Refusal, returns};
use crate::record::pdn::contradicts;
use crate::support::text::join;
use crate::support::{Error, ErrorKind, Result};

#[cold]
fn game_over(outcome: &Outcome, what: &str) -> Error {
    Refusal("game_over", format!("the game is over, by {}", outcome.reason())).into_error(what)
}

impl<P: Position> Game<P> {
    /// Ends the game with a winner or none, for a reason from [`Resignation`](Reason::Resignation)
    /// on. The position does not know of it. A `Result` tag that says otherwise is removed.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("dam")?;
    /// game.declare(Some(1), papan::Reason::Resignation)?;
    /// assert!(game.is_over() && game.apply_move("c3-d4").is_err());
    /// game.resume();
    /// game.apply_move("c3-d4")?;
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for any other reason or no such player, and
    /// [`ErrorKind::IllegalMove`] if the game is over.
    pub fn declare(&mut self, winner: Option<usize>, reason: Reason) -> Result<()> {
        let last = self.position.num_players() - 1;
        ErrorKind::check_range("the winner", winner.unwrap_or(0), 0..=last)?;
        if !Reason::DECLARED.contains(&reason) {
            let choices = join(Reason::DECLARED, ", ");
            let cause = format!("only the rules end a game by {reason}; the choices are {choices}");
            return Err(ErrorKind::Argument.because(cause));
        } else if let Some(outcome) = self.outcome() {
            return Err(game_over(&outcome, "cannot declare a result"));
        }
        let (outcome, position) = (Outcome::new(winner, reason), self.position);
        self.tags_mut().retain(|name, value| !contradicts((name, value), outcome, &position));
        self.declared = Some(outcome);
        Ok(())
    }

    /// Lifts a declared result, and removes the [tags of a result](is_result_tag) with it. Any undo
    /// lifts it too. With none declared, it does nothing.
    pub fn resume(&mut self) {
        if self.declared.take().is_some() {
            self.tags_mut().retain(|name, _| !is_result_tag(name));
        }
    }

    /// The declared result, or else the position's.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.position.outcome())
    }

    /// Whether the game has ended, by its rules or by a declaration.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.declared.is_some() || self.position.is_over()
    }

    /// The [returns](Position::returns) of its [`outcome`](Self::outcome).
    pub fn returns(&self) -> PerPlayer<f64> {
        returns(self.outcome(), self.position.num_players())
    }

    /// The position to list or choose moves in.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`], with the code `game_over`, if a result has been declared.
    #[inline]
    pub fn position_in_play(&self) -> Result<&P> {
        match &self.declared {
            None => Ok(&self.position),
            Some(outcome) => Err(game_over(outcome, "cannot move")),
        }
    }
}
