//! A game: a position with its history and tags.

mod display;
mod history;
pub(crate) mod move_list;
#[cfg(feature = "serde")]
mod record;
#[cfg(feature = "serde")]
mod save;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use crate::any::AnyPosition;
use crate::error::{Error, ErrorKind, Result};
use crate::list::{Action, ActionList};
use crate::position::{GAME_OVER, Position, check, refusal};
use crate::progress::Progress;
use crate::rng::Rng;
use crate::text::{quote, tidy};
use history::History;

/// A position with the moves that led to it, and free-text tags.
///
/// [`apply`](Self::apply) and [`undo`](Self::undo) take constant time, and the history costs a few
/// bytes a move. Two games are equal when their starts, moves and tags are. `Display` shows the
/// rules, the board, and whose move it is or who has won.
///
/// ```
/// use papan::{Dam, Game, Position};
///
/// let mut game = Game::new(Dam::default());
/// game.apply_move("c3-d4")?;
/// assert_eq!(game.position().player(), 1);
/// game.undo()?;
/// assert_eq!(*game.position(), Dam::default());
/// # Ok::<(), papan::Error>(())
/// ```
pub struct Game<P: Position = AnyPosition> {
    position: P,
    history: History<P>,
    tags: BTreeMap<String, String>,
}

#[cfg(any(feature = "serde", feature = "files"))]
pub(crate) fn check_tag_count(count: usize) -> Result<(), crate::error::Cause> {
    use crate::limits::MAX_TAGS;
    crate::error::require!(count <= MAX_TAGS, "there are more tags than the limit of {MAX_TAGS}");
    Ok(())
}

/// Called at each move of long work. It tells the callback of one in a few thousand.
#[inline]
fn report(
    progress: &mut impl FnMut(Progress) -> ControlFlow<()>,
    moves: usize,
    total: Option<usize>,
) -> Result<()> {
    let now = Progress::new(moves as u64, total.map(|total| total as u64));
    if moves.is_multiple_of(4096) && progress(now).is_break() {
        return Err(ErrorKind::Stopped.because("the work was stopped"));
    }
    Ok(())
}

impl Game {
    /// A new game under a rules string, such as `"chongkak(holes=7,rounds=1)"`.
    pub fn from_rules(rules: &str) -> Result<Self> {
        AnyPosition::from_rules(rules).map(Self::new)
    }

    /// A game that starts from a position text, under a rules string.
    pub fn from_text(rules: &str, position: &str) -> Result<Self> {
        AnyPosition::from_text(rules, position).map(Self::new)
    }
}

impl<P: Position> Game<P> {
    /// A game that starts from `position`.
    pub fn new(position: P) -> Self {
        Self { position, history: History::new(), tags: BTreeMap::new() }
    }

    /// The position now. Ask it for the legal moves, the scores and the outcome.
    #[inline]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> &P {
        self.history.start().unwrap_or(&self.position)
    }

    /// Plays a move or a throw by its number.
    #[inline]
    pub fn apply(&mut self, action: Action) -> Result<()> {
        check(&self.position, action)?;
        self.push(action)
    }

    /// Plays one move or throw by its text. In dam that is one hop; [`play`](Self::play) takes chains.
    pub fn apply_move(&mut self, text: &str) -> Result<()> {
        self.push(self.position.to_action(text)?)
    }

    #[inline]
    fn push(&mut self, action: Action) -> Result<()> {
        self.history.push(&self.position, action)?;
        self.position.apply_unchecked(action);
        Ok(())
    }

    /// Plays a list of moves: all of it or, on an error, none.
    ///
    /// Spaces, commas, semicolons or line breaks part the moves, and move numbers such as `12.` are
    /// passed over. In dam a chain of captures may be written whole, or by its end squares.
    ///
    /// ```
    /// let mut game = papan::Game::from_text("dam", "W:Wa1:Bb2,d4,h8")?;
    /// game.play("1. a1xe5 h8-g7")?;
    /// assert!(game.history().eq(["a1xc3", "c3xe5", "h8-g7"]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`], with the move's number in the list, or [`ErrorKind::OutOfMemory`].
    pub fn play(&mut self, moves: &str) -> Result<()> {
        self.play_with_progress(moves, |_| ControlFlow::Continue(()))
    }

    /// [`play`](Self::play) with a callback, which is told the moves read and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of `play`, or [`ErrorKind::Stopped`].
    pub fn play_with_progress(
        &mut self,
        moves: &str,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        self.play_list(moves, progress)
            .map_err(|(error, number, _)| error.within(format_args!("move {number} of the list")))
    }

    /// An error comes with the number of its word, and that word.
    pub(crate) fn play_list<'a>(
        &mut self,
        moves: &'a str,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), (Error, usize, &'a str)> {
        let (position, num_moves) = (self.position, self.num_moves());
        let mut words = move_list::words(moves).peekable();
        let mut number = 0_usize;
        while let Some(word) = words.next() {
            number += 1;
            let played = report(&mut progress, number, None)
                .and_then(|()| self.play_word(word, words.peek().unwrap_or(&"")));
            if let Err(error) = played {
                self.position = position;
                self.history.truncate(num_moves);
                return Err((error, number, word));
            }
        }
        Ok(())
    }

    fn play_word(&mut self, word: &str, next: &str) -> Result<()> {
        let mut actions = ActionList::new();
        // A fault in the next word is reported when its own turn comes.
        let next = tidy(next).unwrap_or_default();
        tidy(word)
            .and_then(|word| self.position.read_list_word(&word, &next, &mut actions))
            .map_err(|cause| refusal(&self.position, quote(word), &cause))?;
        actions.iter().try_for_each(|&action| self.push(action))
    }

    /// Throws the shells at a chance node, plays the throw, and returns the steps that it is worth.
    pub fn throw(&mut self, rng: &mut Rng) -> Result<u32> {
        let mut used = rng.clone();
        let action = self.position.random_action(&mut used);
        let Some((action, value)) =
            action.and_then(|a| Some((a, self.position.describe(a)?.throw?)))
        else {
            let cause = if action.is_none() { GAME_OVER } else { "a move is due" };
            return Err(refusal(&self.position, "a throw", cause));
        };
        self.push(action)?;
        *rng = used;
        Ok(value)
    }

    /// Takes back the last move or throw, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Result<Action> {
        let action = self.history.pop(&mut self.position);
        action.ok_or_else(|| ErrorKind::NothingToUndo.because("there is no move to undo"))
    }

    /// How many moves and throws have been played.
    #[inline]
    pub fn num_moves(&self) -> usize {
        self.actions().len()
    }

    /// The moves and throws so far, as numbers.
    #[inline]
    pub fn actions(&self) -> &[Action] {
        self.history.actions()
    }

    /// The moves and throws so far, as texts. It replays the game as it goes.
    pub fn history(&self) -> impl ExactSizeIterator<Item = String> {
        let mut position = *self.start();
        self.actions().iter().map(move |&action| {
            let text = position.write_move(action);
            position.apply_unchecked(action);
            text
        })
    }

    /// The text of the last move or throw.
    pub fn last_move(&self) -> Option<String> {
        self.history.last().map(|(before, action)| before.write_move(action))
    }

    /// Free text that is saved with the game, such as the players' names.
    pub fn tags(&self) -> &BTreeMap<String, String> {
        &self.tags
    }

    /// The tags, to change.
    pub fn tags_mut(&mut self) -> &mut BTreeMap<String, String> {
        &mut self.tags
    }

    /// A game with the same tags that starts here. Its cost does not grow with the history.
    #[must_use]
    pub fn without_history(&self) -> Self {
        Self { tags: self.tags.clone(), ..Self::new(self.position) }
    }

    /// Forgets the history, and starts from `position`. It keeps the tags, and allocates nothing.
    pub fn restart(&mut self, position: P) {
        self.position = position;
        self.history.clear();
    }
}

impl<P: Position> Clone for Game<P> {
    fn clone(&self) -> Self {
        Self { position: self.position, history: self.history.clone(), tags: self.tags.clone() }
    }

    /// Reuses the memory of the history.
    fn clone_from(&mut self, source: &Self) {
        self.position = source.position;
        self.history.clone_from(&source.history);
        if self.tags != source.tags {
            self.tags = source.tags.clone();
        }
    }
}

impl<P: Position> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.actions(), &self.tags) == (other.start(), other.actions(), &other.tags)
    }
}

impl<P: Position> Eq for Game<P> {}

impl<P: Position> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("position", &self.position)
            .field("num_moves", &self.num_moves())
            .field("tags", &self.tags)
            .finish()
    }
}
