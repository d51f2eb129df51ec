//! Going back through the history.

use super::Game;
use crate::model::{Action, Position};
use crate::support::{Error, ErrorKind, Result};

#[cold]
fn nothing_to_undo(cause: impl std::fmt::Display) -> Error {
    ErrorKind::NothingToUndo.because(cause).with_code("nothing_to_undo")
}

impl<P: Position> Game<P> {
    /// Takes back the last move or throw, with its annotations and any declared result, and
    /// returns it.
    ///
    /// # Errors
    ///
    /// If no move has been played.
    #[inline(always)]
    pub fn undo(&mut self) -> Result<Action> {
        let last = self.actions().last().copied();
        self.undo_moves(1).map(|()| last.unwrap_or_default())
    }

    /// Takes back the last `count` moves and throws: all of them or, on an error, none.
    ///
    /// # Errors
    ///
    /// If fewer have been played.
    #[inline(always)]
    pub fn undo_moves(&mut self, count: usize) -> Result<()> {
        let played = self.num_moves();
        let length = played.checked_sub(count).ok_or_else(|| match played {
            0 => nothing_to_undo("there is no move to undo"),
            _ => nothing_to_undo(format_args!("cannot undo {count} moves of the {played} played")),
        })?;
        if let Some(annotations) = self.annotations.as_mut().filter(|_| count > 0) {
            annotations.truncate(length);
        }
        self.rewind(length);
        self.declared.take_if(|_| count > 0);
        Ok(())
    }

    /// Keeps only the first `length` moves. It leaves the annotations.
    #[inline(always)]
    pub(super) fn rewind(&mut self, length: usize) {
        if length < self.num_moves() {
            self.tags.rewind(&self.history.actions, length, &|| self.position.is_over());
            if let Some(Ok(counts)) = self.key_counts.get_mut().map(|counts| counts.get_mut()) {
                counts.valid = counts.valid.min(length);
            }
            self.history.rewind(length, &mut self.position);
        }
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
        let mut moves = self.history.backward();
        let replies = moves.position(|(before, _)| before.player() == player);
        let unmoved = || nothing_to_undo(format_args!("player {player} has no turn to undo"));
        let goes_on = |(at, hop): &(P, _)| at.player() == player && !at.view().ends_round(*hop);
        let count = replies.ok_or_else(unmoved)? + 1 + moves.take_while(goes_on).count();
        self.undo_moves(count).map(|()| count)
    }
}
