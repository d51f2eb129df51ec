//! Playing many moves at once: all of them or none.

use super::Game;
use crate::model::{Action, Position, Refusal, WholeMoveOrText};
use crate::record::pdn::movetext::Style;
use crate::record::pdn::play_list;
use crate::support::{Error, Result};

impl<P: Position> Game<P> {
    /// Plays a list of moves: all of it or, on an error, none.
    ///
    /// Spaces, commas, semicolons or line breaks part the moves. A game may be pasted as a book or a
    /// site gives it. Marks such as `!`, comments, variations and the number of the game's first move
    /// are kept, and tags and the result are passed over.
    /// In draughts a chain of captures may be written whole, or by its end squares.
    ///
    /// ```
    /// let mut game = papan::Game::from_text("dam", "W:Wa1:Bb2,d4,h8")?;
    /// game.play("1. a1xe5! {two at once} h8-g7 *")?;
    /// assert!(game.history().eq(["a1xc3", "c3xe5", "h8-g7"]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a move is unreadable or illegal, with the number that the list gives it or else its place
    /// in the list, or if memory runs out.
    pub fn play(&mut self, moves: &str) -> Result<()> {
        self.all_or_none(|game| play_list(game, moves, Style::Whole))
            .map_err(|fault| in_list(fault.error, fault.number))
    }

    /// Plays exactly one whole move, as [`Position::apply_whole`] does. Each hop goes into the history.
    ///
    /// # Errors
    ///
    /// Those of [`Position::apply_whole`], or if memory runs out.
    #[expect(private_bounds)]
    pub fn apply_whole(&mut self, whole_move: impl WholeMoveOrText) -> Result<()> {
        let actions = whole_move.actions_in(self.position_in_play()?)?;
        self.all_or_none(|game| actions.iter().try_for_each(|&action| game.push(action)))
    }

    /// Plays the first whole move of a line of actions, such as an agent expects. If the line stops
    /// inside a chain, that is played to its end.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply), or if the line is empty or its chain has several ends.
    pub fn apply_first_whole(&mut self, line: &[Action]) -> Result<()> {
        self.all_or_none(|game| {
            for &action in line {
                if !game.apply(action).map(|()| game.position.is_mid_chain())? {
                    return Ok(());
                }
            }
            match &game.position.whole_moves()[..] {
                [only] if !line.is_empty() => game.apply_whole(only),
                _ => Err(Refusal("ambiguous", "give all of the move's hops".into())
                    .into_error("cannot play a whole move")),
            }
        })
    }

    /// Whether [`play_move`](Self::play_move) would take a text.
    pub fn is_legal_move(&self, text: &str) -> bool {
        let is_legal =
            |position: &P| position.to_action(text).is_ok() || text.actions_in(position).is_ok();
        self.position_in_play().is_ok_and(is_legal)
    }

    /// Plays a text that is one legal move or throw, or else one whole move. So it takes what
    /// [`history`](Self::history) gives, and what [`Position::whole_moves`] does.
    ///
    /// ```
    /// let mut game = papan::Game::from_text("dam", "W:Wa1:Bb2,d4,f6")?;
    /// game.play_move("a1xc3")?;
    /// game.play_move("c3xg7")?;
    /// assert!(game.history().eq(["a1xc3", "c3xe5", "e5xg7"]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`apply_whole`](Self::apply_whole).
    pub fn play_move(&mut self, text: &str) -> Result<()> {
        match self.position_in_play()?.to_action(text) {
            Ok(action) => self.push(action),
            Err(_) => self.apply_whole(text),
        }
    }

    /// Plays moves and throws by their numbers: all of them or, on an error, none.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("chongkak")?;
    /// assert!(game.play_actions(&[0, 99]).is_err());
    /// assert_eq!(game.num_moves(), 0);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`play`](Self::play).
    pub fn play_actions(&mut self, actions: &[Action]) -> Result<()> {
        self.all_or_none(|game| {
            (1..).zip(actions).try_for_each(|(number, &action)| {
                game.apply(action).map_err(|error| in_list(error, number))
            })
        })
    }

    fn all_or_none<E>(&mut self, play: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let num_moves = self.num_moves();
        play(self).inspect_err(|_| self.rewind(num_moves))
    }
}

fn in_list(error: Error, number: u64) -> Error {
    error.within(format_args!("move {number} of the list"))
}
