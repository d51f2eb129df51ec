//! Going back through the history.

use super::Game;
use crate::model::{Action, Position};
use crate::support::{Error, ErrorKind, Result};

#[cold]
fn nothing_to_undo(cause: impl std::fmt::Display) -> Error {
    ErrorKind::NothingToUndo.because(cause).with_code("nothing_to_undo")
}

impl<P: Position> Game<P> {
    /// Takes back the last move or throw, and returns it.
    ///
    /// # Errors
    ///
    /// If no move has been played.
    #[inline]
    pub fn undo(&mut self) -> Result<Action> {
        let action = self.history.pop(&mut self.position);
        action.ok_or_else(|| nothing_to_undo("there is no move to undo"))
    }

    /// Takes back the last `count` moves and throws: all of them or, on an error, none.
    ///
    /// # Errors
    ///
    /// If fewer have been played.
    pub fn undo_moves(&mut self, count: usize) -> Result<()> {
        let played = self.num_moves();
        let length = played.checked_sub(count).ok_or_else(|| match played {
            0 => nothing_to_undo("there is no move to undo"),
            _ => nothing_to_undo(format_args!("cannot undo {count} moves of the {played} played")),
        })?;
        self.history.rewind(length, &mut self.position);
        Ok(())
    }

    /// Goes back to the start of the last move's turn or, if a player is given, of that player's
    /// last turn, so that the replies go too. It returns how many moves and throws went.
    ///
    /// A turn is an unbroken run of one player's moves and throws, within one round.
    ///
    /// ```
    /// let mut game = papan::Game::from_text("dam", "W:Wa1:Bb2,d4,h8")?;
    /// game.play("a1xc3xe5 h8-g7")?;
    /// assert_eq!(game.undo_turn(Some(0))?, 3);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such player, or they have not moved.
    pub fn undo_turn(&mut self, player: Option<usize>) -> Result<usize> {
        let last_mover = self.history.last().map(|(before, _)| before.player());
        let player = player.or(last_mover).unwrap_or(self.position.player());
        ErrorKind::check_range("the player", player, 0..=self.position.num_players() - 1)?;
        let count = {
            let mut moves = self.history.backward();
            let replies = moves.position(|(before, _)| before.player() == player);
            let unmoved = || nothing_to_undo(format_args!("player {player} has no turn to undo"));
            let goes_on = |(before, action): &(P, Action)| {
                before.player() == player && !before.ends_round(*action)
            };
            replies.ok_or_else(unmoved)? + 1 + moves.take_while(goes_on).count()
        };
        self.undo_moves(count).map(|()| count)
    }

    /// How often this position's [repetition key](Position::repetition_key) has stood, this time
    /// included. It looks back only to the last move that cannot be reversed, if the game has such.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("apit")?;
    /// game.play("a3-a4 a6-a5 a4-a3 a5-a6")?;
    /// assert_eq!(game.repetitions(), 2);
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn repetitions(&self) -> usize {
        let key = self.position.repetition_key();
        let moves = self.history.backward();
        let reversible = moves.take_while(|(before, action)| !before.is_irreversible(*action));
        1 + reversible.filter(|(before, _)| before.repetition_key() == key).count()
    }
}
