//! Copies of a game.

use super::{Annotations, Game};
use crate::model::{Action, Position};
use crate::support::Result;

impl<P: Position> Game<P> {
    /// A game that starts here, with the same tags but for those of the moves'
    /// [result](crate::is_result_tag). It has no history, and so no annotations.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn without_history(&self) -> Result<Self> {
        let mut copy = Self { tags: self.tags.try_clone()?, ..Self::new(self.position) };
        copy.tags.restart(self.num_moves());
        Ok(Self { declared: self.declared, ..copy })
    }

    /// A copy, as from `clone`, which panics if memory runs out.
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
        Ok(Self { declared: self.declared, ..self.at(self.num_moves())? })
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

    /// A copy of the game as it stood after its first `moves` moves and throws, with their
    /// annotations. It has no declared result.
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
        self.check_moves(moves)?;
        let mut copy = Self { tags: self.tags.try_clone()?, ..Self::new(self.position) };
        copy.history.copy_from(&self.history, self.num_moves().min(moves + 1))?;
        copy.annotations = self.copy_annotations(moves)?;
        if moves < self.num_moves() {
            copy.history.rewind(moves, &mut copy.position);
            copy.tags.rewind(self.actions(), moves, &|| true);
        }
        Ok(copy)
    }

    fn copy_annotations(&self, moves: usize) -> Result<Option<Box<Annotations>>> {
        // A whole copy also has any variation that goes on from the last move.
        let moves = moves + usize::from(moves == self.num_moves());
        self.annotations.as_ref().map(|all| all.copy(moves)).transpose()
    }

    /// Becomes a copy of `source`, and reuses the memory of the history.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_clone_from(&mut self, source: &Self) -> Result<()> {
        let tags = (self.tags != source.tags).then(|| source.tags.try_clone()).transpose()?;
        let annotations = source.copy_annotations(source.num_moves())?;
        self.history.copy_from(&source.history, source.num_moves())?;
        self.tags = tags.unwrap_or_else(|| std::mem::take(&mut self.tags));
        (self.position, self.annotations, self.declared) =
            (source.position, annotations, source.declared);
        self.key_counts.take();
        Ok(())
    }
}

impl<P: Position> Clone for Game<P> {
    fn clone(&self) -> Self {
        self.try_clone().expect("no memory for a copy of the game")
    }

    /// Reuses the memory of the history.
    fn clone_from(&mut self, source: &Self) {
        self.try_clone_from(source).expect("no memory for a copy of the game");
    }
}
