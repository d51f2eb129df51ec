//! A game: a position with its history, tags and annotations.

mod annotations;
mod copy;
mod declare;
mod display;
mod history;
mod play;
mod repetitions;
mod replay;
#[cfg(feature = "serde")]
mod save;
mod tags;
mod undo;
mod variations;

use std::fmt;
use std::sync::{Mutex, OnceLock};

use crate::games::AnyPosition;
use crate::model::{Action, Outcome, Position, Refusal, illegal_action, refusal};
use crate::record::pdn::are_written_alike;
use crate::record::pdn::movetext::{self, Style};
use crate::support::text::long_text;
use crate::support::{ErrorKind, Result, Rng};
pub(crate) use annotations::{Annotations, Note, Variation, reserve};
pub use display::Picture;
use history::History;
pub(crate) use history::{chain_length, replay, whole_texts};
use repetitions::KeyCounts;
use tags::Tags;
pub(crate) use tags::check_tag_count;
pub use tags::is_result_tag;

/// A position with the moves that led to it, free-text tags, and annotations.
///
/// [`apply`](Self::apply) and [`undo`](Self::undo) take constant time, and the history costs a few
/// bytes a move. Two games are equal when their starts, moves, tags, annotations and outcomes
/// are. In draughts, tags are equal if PDN writes them alike. `Display` shows the rules, the board,
/// and whose move it is or who has won.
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
    tags: Tags,
    annotations: Option<Box<Annotations>>,
    pub(super) declared: Option<Outcome>,
    /// Made when `repetitions` first needs it.
    key_counts: OnceLock<Box<Mutex<KeyCounts>>>,
}

impl Game {
    /// A new game under a rules string, such as `"chongkak(holes=7,rounds=1)"`.
    ///
    /// # Errors
    ///
    /// If the game, an option or a value is not known.
    pub fn from_rules(rules: &str) -> Result<Self> {
        AnyPosition::from_rules(rules).map(Self::new)
    }

    /// A game that starts from a position text, under a rules string.
    ///
    /// ```
    /// let game = papan::Game::from_text("dam(king=short)", "W:Wa1:Bb2")?;
    /// assert_eq!(game.start().to_string(), "W:Wa1:Bb2");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules are not known, or the position is not valid under them.
    pub fn from_text(rules: &str, position: &str) -> Result<Self> {
        AnyPosition::from_text(rules, position).map(Self::new)
    }
}

impl<P: Position> Game<P> {
    /// A game that starts from `position`.
    pub fn new(position: P) -> Self {
        let (tags, annotations, declared, key_counts) = Default::default();
        Self { position, history: History::new(), tags, annotations, declared, key_counts }
    }

    /// The position now. Ask it for the legal moves and the scores.
    #[inline]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> &P {
        self.history.start().unwrap_or(&self.position)
    }

    /// Plays a move or a throw by its number.
    ///
    /// # Errors
    ///
    /// If the action is not legal now, or memory runs out.
    #[inline]
    pub fn apply(&mut self, action: Action) -> Result<()> {
        self.position_in_play()?;
        // Recording it first lets one step both check and play it, which is faster.
        self.history.push(&self.position, action)?;
        if !self.position.try_apply(action) {
            self.history.truncate(self.num_moves() - 1);
            return Err(illegal_action(&self.position, action));
        }
        self.tags.play(&self.history.actions);
        Ok(())
    }

    /// Plays one move or throw by its text. In draughts that is one hop; see
    /// [`apply_whole`](Self::apply_whole).
    ///
    /// # Errors
    ///
    /// If the move is unreadable or illegal, or memory runs out.
    pub fn apply_move(&mut self, text: &str) -> Result<()> {
        self.push(self.position_in_play()?.to_action(text)?)
    }

    #[inline]
    pub(super) fn push(&mut self, action: Action) -> Result<()> {
        self.history.push(&self.position, action)?;
        self.tags.play(&self.history.actions);
        self.position.apply_unchecked(action);
        Ok(())
    }

    /// Throws the shells at a chance node, plays the throw, and returns the steps that it is worth.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("pacheh")?;
    /// let steps = game.throw(&mut papan::Rng::new(7))?;
    /// assert!(steps > 0 && game.num_moves() == 1);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no throw is due, or memory runs out. Then `rng` is as it was.
    pub fn throw(&mut self, rng: &mut Rng) -> Result<u32> {
        let mut used = rng.clone();
        let refuse = |why| refusal(&self.position, "a throw", why);
        let action = self.position_in_play()?.random_action(&mut used);
        let action = action.ok_or_else(|| refuse(Refusal::game_over()))?;
        let value = self.position.meaning(action)?.throw;
        let value = value.ok_or_else(|| refuse(Refusal("must_move", "a move is due".into())))?;
        self.push(action)?;
        *rng = used;
        Ok(value)
    }

    /// How many moves and throws have been played.
    #[inline]
    pub fn num_moves(&self) -> usize {
        self.actions().len()
    }

    /// The moves and throws so far, as numbers.
    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.history.actions
    }

    /// The moves and throws so far, as texts. It replays the game as it goes.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("dam")?;
    /// game.play("22-18 f6-e5")?;
    /// assert!(game.history().eq(["c3-d4", "f6-e5"]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn history(&self) -> impl ExactSizeIterator<Item = String> {
        replay(*self.start(), self.actions()).map(|(at, action)| at.notation().write_move(action))
    }

    /// The [`history`](Self::history), with each chain of captures as one text.
    pub fn whole_history(&self) -> impl Iterator<Item = String> {
        whole_texts(*self.start(), self.actions())
    }

    /// The numbered whole moves and the annotations, as PDN writes them, which [`play`](Self::play)
    /// reads back. Games other than draughts have their own move texts, with a number for each turn.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] if a line stops inside a chain, on a hop that would be read as a whole
    /// chain, or if memory runs out.
    pub fn movetext(&self) -> Result<String> {
        long_text("the movetext", usize::MAX, |text| movetext::write(text, self, Style::Whole, ""))
    }

    /// The position after the first `n` moves and throws, in constant time.
    ///
    /// # Errors
    ///
    /// If fewer have been played.
    pub fn position_at(&self, n: usize) -> Result<P> {
        self.check_moves(n).map(|()| self.history.position_before(n).unwrap_or(self.position))
    }

    fn check_moves(&self, n: usize) -> Result<()> {
        ErrorKind::check_range("the number of moves", n, 0..=self.num_moves())
    }

    /// The text of the last move or throw.
    pub fn last_move(&self) -> Option<String> {
        self.history.last().map(|(before, action)| before.notation().write_move(action))
    }

    /// Forgets the history, its annotations and its [result](is_result_tag), and starts from
    /// `position`. It keeps the other tags, and allocates nothing.
    #[inline(always)]
    pub fn restart(&mut self, position: P) {
        (self.position, self.declared) = (position, None);
        // A search restarts a plain game at every node.
        if self.annotations.is_some() || self.key_counts.get().is_some() || !self.tags.is_empty() {
            self.tags.restart(self.num_moves());
            (self.annotations, self.key_counts) = Default::default();
        }
        self.history.truncate(0);
    }
}

impl<P: Position> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.actions(), self.declared)
            == (other.start(), other.actions(), other.declared)
            && self.annotations() == other.annotations()
            && (self.tags() == other.tags() || are_written_alike([self, other]))
    }
}

impl<P: Position> Eq for Game<P> {}

impl<P: Position> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("position", &self.position)
            .field("num_moves", &self.num_moves())
            .field("declared", &self.declared)
            .field("tags", self.tags())
            .field("is_annotated", &self.is_annotated())
            .finish()
    }
}
