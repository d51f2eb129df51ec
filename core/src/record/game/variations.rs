//! Variations, which are given and taken as games of their own.

use std::ops::Range;

use super::Game;
use super::annotations::{Notes, Variation, reserve};
use crate::model::{Action, Position};
use crate::support::limits::MAX_VARIATION_DEPTH;
use crate::support::{ErrorKind, Result, copied};

/// A variation, and then its own variations.
type Family = Vec<Variation>;

impl<P: Position> Game<P> {
    /// Where each variation at `n` lies in the list, with its own variations.
    fn variation_ranges(&self, n: usize) -> impl Iterator<Item = Range<usize>> {
        let all = self.annotations();
        let (mut start, end) = (all.count_before(n), all.count_before(n.saturating_add(1)));
        all.variations[start..end].chunk_by(|_, next| next.depth > 1).map(move |family| {
            start += family.len();
            start - family.len()..start
        })
    }

    fn variation_range(&self, n: usize, index: usize) -> Result<Range<usize>> {
        self.variation_ranges(n).nth(index).ok_or_else(|| {
            let count = self.num_variations(n);
            let cause = format!("there is no variation {index} after {n} moves, only {count}");
            ErrorKind::Argument.because(cause)
        })
    }

    /// How many variations leave the game after its first `n` moves and throws.
    pub fn num_variations(&self, n: usize) -> usize {
        self.variation_ranges(n).count()
    }

    /// The lines that could have been played in place of move `n + 1`. Each is the game
    /// [`at`](Self::at) `n`, and then its own moves with their annotations.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("dam(preset=english)")?;
    /// game.play("11-15 22-18 (23-19 8-11!)")?;
    /// game.add_variation(1, "24-20 {the Ayrshire Lassie}")?;
    /// assert_eq!(game.variations(1)?[0].movetext()?, "1. 11-15 23-19 2. 8-11!");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If fewer than `n` moves have been played, or memory runs out.
    pub fn variations(&self, n: usize) -> Result<Vec<Self>> {
        let mut games = self.check_moves(n).map(|()| Vec::new())?;
        for range in self.variation_ranges(n) {
            reserve(&mut games, 1)?.push(self.follow(range)?);
        }
        Ok(games)
    }

    /// One of the [`variations`](Self::variations).
    ///
    /// # Errors
    ///
    /// If there is no such variation, or memory runs out.
    pub fn variation(&self, n: usize, index: usize) -> Result<Self> {
        self.follow(self.variation_range(n, index)?)
    }

    fn follow(&self, range: Range<usize>) -> Result<Self> {
        let family = &self.annotations().variations[range];
        let (line, mut root) = (&family[0], 0);
        let mut game = self.at(line.at)?;
        line.actions.iter().try_for_each(|&action| game.push(action))?;
        let own = game.annotations.get_or_insert_default();
        own.truncate(line.at);
        own.notes.extend(&line.notes.0, 0)?;
        for inner in &family[1..] {
            root = if inner.depth == 2 { inner.at } else { root };
            reserve(&mut own.variations, 1)?.push(inner.moved(inner.depth - 1, root, 0)?);
        }
        Ok(game)
    }

    /// Adds the last of the [`variations`](Self::variations) at `n`, with its annotations. It is a
    /// `&Game` that has this one's first `n` moves and then its own, or just its own moves, as a
    /// text for [`play`](Self::play) or as a slice of actions.
    ///
    /// # Errors
    ///
    /// If there is no such place, the variation cannot be played there, has no moves or nests deeper
    /// than [`MAX_VARIATION_DEPTH`], or if memory runs out.
    #[expect(private_bounds, reason = "nothing else can stand for a variation")]
    pub fn add_variation(&mut self, n: usize, line: &(impl GameOrMoves<P> + ?Sized)) -> Result<()> {
        let family = line.to_variation(self, n)?;
        let all = self.annotations.get_or_insert_default();
        let index = all.count_before(n + 1);
        reserve(&mut all.variations, family.len())?.splice(index..index, family);
        Ok(())
    }

    /// Removes one of the [`variations`](Self::variations), with its own.
    ///
    /// # Errors
    ///
    /// If there is no such variation.
    pub fn remove_variation(&mut self, n: usize, index: usize) -> Result<()> {
        let range = self.variation_range(n, index)?;
        self.annotations.get_or_insert_default().variations.drain(range);
        Ok(())
    }

    /// The moves after the first `shared`, as a variation at `n` and then its own variations. The
    /// note before them is given, and so is how many of the variations are not theirs.
    fn tail(&self, shared: usize, n: usize, mut notes: Notes, skip: usize) -> Result<Family> {
        let (all, actions) = (self.annotations(), copied(&self.actions()[shared..], "moves")?);
        if actions.is_empty() {
            return Err(ErrorKind::Argument.because("a variation needs a move of its own"));
        }
        notes.extend(all.notes.split(shared).1, n - shared)?;
        let mut family = vec![Variation { depth: 1, at: n, root: n, actions, notes }];
        for inner in &all.variations[skip..] {
            let depth = inner.depth + 1;
            ErrorKind::check_range("the depth of a variation", depth, 1..=MAX_VARIATION_DEPTH)?;
            reserve(&mut family, 1)?.push(inner.moved(depth, n, n - shared)?);
        }
        Ok(family)
    }
}

/// What `add_variation` takes.
trait GameOrMoves<P: Position> {
    fn to_variation(&self, parent: &Game<P>, n: usize) -> Result<Family>;
}

impl<P: Position> GameOrMoves<P> for Game<P> {
    fn to_variation(&self, parent: &Self, n: usize) -> Result<Family> {
        parent.check_moves(n)?;
        if self.start() != parent.start() || !self.actions().starts_with(&parent.actions()[..n]) {
            let cause =
                format!("a variation must have the game's rules, start and first {n} moves");
            return Err(ErrorKind::Argument.because(cause));
        }
        // What a copy has from its parent is not its own.
        let (comment, mut notes) = (self.comment(n), Notes::default());
        let added =
            comment.strip_prefix(parent.comment(n)).filter(|_| !parent.comment(n).is_empty());
        let own =
            added.and_then(|added| added.strip_prefix(' ').or(added.is_empty().then_some("")));
        notes.add(n, own.unwrap_or(comment), &[])?;
        let [ours, theirs] = [self, parent]
            .map(Game::annotations)
            .map(|all| &all.variations[all.count_before(n)..all.count_before(n + 1)]);
        let inherited = if ours.starts_with(theirs) { theirs.len() } else { 0 };
        self.tail(n, n, notes, self.annotations().count_before(n) + inherited)
    }
}

impl<P: Position> GameOrMoves<P> for str {
    fn to_variation(&self, parent: &Game<P>, n: usize) -> Result<Family> {
        let (mut line, mut notes) = (Game::new(parent.position_at(n)?), Notes::default());
        line.play(self)?;
        notes.add(n, line.comment(0), &[]).and_then(|()| notes.add(n + 1, "", line.nags(0)))?;
        line.tail(0, n, notes, 0)
    }
}

impl<P: Position> GameOrMoves<P> for [Action] {
    fn to_variation(&self, parent: &Game<P>, n: usize) -> Result<Family> {
        let mut line = Game::new(parent.position_at(n)?);
        line.play_actions(self).and_then(|()| line.tail(0, n, Notes::default(), 0))
    }
}
