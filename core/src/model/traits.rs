//! The private half of [`Position`], which seals it.

use std::ops::ControlFlow;

use super::{Position, moves_or_throws, read_legal_move};
use crate::model::{Action, ActionList, Event, Meaning, RulesText};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Rng};

/// What a game supplies to the library but not to its users. Text comes in tidied.
pub(crate) trait Rules: Sized {
    fn start(rules: &RulesText) -> Result<Self, Cause>;

    /// Reads and validates a position under the options of `self`.
    fn read_position(&self, text: &str) -> Result<Self, Cause>;

    /// Reads the start of a recorded game, which is taken as it was published if it can be played.
    #[cfg(any(feature = "serde", feature = "files"))]
    fn read_set_up(&self, text: &str) -> Result<Self, Cause> {
        self.read_position(text)
    }

    /// The action that a move text names in an unfinished game, legal or not.
    fn read_move(&self, text: &str) -> Result<Action, Cause>;

    /// Adds to `actions` the legal moves that one word of a move list stands for.
    fn read_list_word(&self, word: &str, _next: &str, actions: &mut ActionList) -> Result<(), Cause>
    where
        Self: Position,
    {
        actions.push(read_legal_move(self, word)?);
        Ok(())
    }

    /// The text of a legal action.
    fn write_move(&self, action: Action) -> String;

    /// The rule that an illegal action below `num_actions` breaks, in an unfinished game.
    fn objection(&self, action: Action) -> Cause;

    /// Puts the legal actions in an empty list. Returning the list would copy all of its room.
    fn list_moves(&self, actions: &mut ActionList);

    /// Plays an action that is known to be legal.
    fn apply_unchecked(&mut self, action: Action);

    /// [`Position::meaning`], or `None` for a number out of range.
    fn describe(&self, action: Action) -> Option<Meaning>;

    /// Adds what a legal action does on the board. The caller adds what becomes of the turn.
    fn narrate(&self, action: Action, events: &mut Vec<Event>);

    /// Draws the board, marked with the events of the move that led to it.
    fn paint(&self, last_move: &[Event]) -> Canvas;

    /// Writes every byte of a player's observation. The player and the length have been checked.
    fn observe(&self, player: usize, out: &mut [u8]);

    /// Raises the bounds of the observation's cells that can exceed 1.
    fn write_bounds(&self, bounds: &mut [u8]);

    /// [`Position::random_action`]. Every `Cpu` must draw the same.
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action>;

    /// Plays what [`draw`](Self::draw) would draw, unless the game is over. Games skip the action
    /// number on the way.
    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        self.draw(rng, cpu).map(|action| self.apply_unchecked(action)).is_some()
    }

    /// Visits the position after each legal move or throw, in any order.
    #[inline(always)]
    fn each_next(&self, mut visit: impl FnMut(&Self) -> ControlFlow<()>) -> ControlFlow<()>
    where
        Self: Position,
    {
        for &action in &moves_or_throws(self) {
            let mut next = *self;
            next.apply_unchecked(action);
            visit(&next)?;
        }
        ControlFlow::Continue(())
    }

    /// Perft at depth 1, unless a chain might have to be followed.
    #[inline(always)]
    fn count_moves(&self) -> Option<u32>
    where
        Self: Position,
    {
        Some((self.legal_actions().len() + self.chance_outcomes().len()) as u32)
    }

    /// Whether it is a match with no limit on its rounds.
    fn is_unlimited(&self) -> bool {
        false
    }

    /// Whether the game has throws at all.
    fn has_chance(&self) -> bool {
        false
    }

    /// A rough measure of how well a player stands, never below 0, in hundredths of a counter, a
    /// man or a step.
    fn worth(&self, player: usize) -> i32
    where
        Self: Position,
    {
        100 * self.scores()[player] as i32
    }

    /// Whether a capture is forced, so that [`worth`](Self::worth) is about to change.
    fn must_capture(&self) -> bool {
        false
    }

    /// The count that runs toward a limit, which only the full key covers.
    fn clock(&self) -> u32 {
        0
    }

    fn player_name(&self, player: usize) -> String {
        format!("Player {player}")
    }

    /// Runs bulk work on the concrete game, so that a run-time choice is made only once.
    #[inline]
    fn dispatch<W: Work>(&self, work: W) -> W::Output
    where
        Self: Position,
    {
        work.run(*self)
    }
}

/// Work that is compiled for each game. See [`Rules::dispatch`].
pub(crate) trait Work {
    type Output;

    fn run<P: Position>(self, position: P) -> Self::Output;
}
