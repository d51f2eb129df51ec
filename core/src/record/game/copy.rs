//! Copies of a game.

use super::Game;
use crate::model::{Action, Position};
use crate::support::{ErrorKind, Result};

impl<P: Position> Game<P> {
    /// A game with the same tags that starts here. Its cost does not grow with the history.
    #[must_use]
    pub fn without_history(&self) -> Self {
        Self { tags: self.tags.clone(), ..Self::new(self.position) }
    }

    /// A copy, as from `clone`, which aborts if memory runs out.
    ///
    /// ```
    /// let game = papan::Game::from_rules("apit")?;
    /// assert_eq!(game.try_clone()?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(self.position);
        copy.try_clone_from(self).map(|()| copy)
    }

    /// A copy that has gone one move or throw further.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    pub fn after(&self, action: Action) -> Result<Self> {
        let mut copy = self.try_clone()?;
        copy.apply(action).map(|()| copy)
    }

    /// A copy of the game as it stood after its first `moves` moves and throws.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("dam")?;
    /// game.play("c3-d4 f6-e5")?;
    /// assert!(game.at(1)?.history().eq(["c3-d4"]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If fewer have been played, or memory runs out.
    pub fn at(&self, moves: usize) -> Result<Self> {
        ErrorKind::check_range("the number of moves", moves, 0..=self.num_moves())?;
        if moves == self.num_moves() {
            return self.try_clone();
        }
        let mut copy =
            Self { history: self.history.prefix(moves + 1)?, ..Self::new(self.position) };
        copy.undo()?;
        copy.copy_tags(self).map(|()| copy)
    }

    fn copy_tags(&mut self, source: &Self) -> Result<()> {
        if self.tags != source.tags {
            let mut tagged = Self::new(self.position);
            source.tags.iter().try_for_each(|(name, value)| tagged.set_tag(name, value))?;
            self.tags = tagged.tags;
        }
        Ok(())
    }

    /// Becomes a copy of `source`, and reuses the memory of the history.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_clone_from(&mut self, source: &Self) -> Result<()> {
        self.history.reserve_for(&source.history)?;
        self.copy_tags(source)?;
        self.position = source.position;
        self.history.clone_from(&source.history);
        Ok(())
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
