//! A game's tags, and keeping those of its result with the moves that they describe.

use std::collections::BTreeMap;

use super::Game;
use crate::model::{Action, Position};
use crate::support::limits::MAX_TAGS;
use crate::support::{Cause, Result, mix, no_memory, require};

type Map = BTreeMap<String, String>;

/// Whether a tag says how a game ended: `Result`, `PlyCount` or `Termination`, in any letter case.
///
/// A [`Game`] has such a tag only while it has just the moves that it had when the tag was set. One
/// that is set before the first move stays while the moves are entered.
///
/// ```
/// let mut game = papan::Game::from_rules("dam")?;
/// game.play("c3-d4")?;
/// game.set_tag("Result", "1-0")?;
/// game.undo()?;
/// assert!(papan::is_result_tag("Result") && game.tags().is_empty());
/// game.play("c3-d4")?;
/// assert_eq!(game.tags()["Result"], "1-0");
/// # Ok::<(), papan::Error>(())
/// ```
pub fn is_result_tag(name: &str) -> bool {
    ["Result", "PlyCount", "Termination"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn check_tag_count(count: usize) -> Result<(), Cause> {
    require!(count <= MAX_TAGS, "there are more tags than the limit of {MAX_TAGS}");
    Ok(())
}

#[derive(Default, PartialEq)]
pub(super) struct Tags {
    map: Map,
    /// Whether the user has had the map since the moves last changed.
    is_edited: bool,
    /// The result's tags, whether or not they are in the map.
    result: Map,
    /// A Zobrist hash of the moves played and undone since the result was set, and so 0 while it
    /// applies. It stays 0 while the moves are still being entered.
    changes: u64,
    has_all_moves: bool,
}

impl Tags {
    /// Reports that the last of `actions` has been played.
    #[inline(always)]
    pub(super) fn play(&mut self, actions: &[Action]) {
        if self.is_edited || !self.result.is_empty() {
            self.toggle(actions, actions.len() - 1, actions.len() - 1, &|| false);
        }
    }

    /// Reports that `actions` are cut to `length`. If their game is over, no more are being entered.
    #[inline(always)]
    pub(super) fn rewind(&mut self, actions: &[Action], length: usize, is_over: &dyn Fn() -> bool) {
        if self.is_edited || !self.result.is_empty() {
            self.toggle(actions, length, actions.len(), is_over);
        }
    }

    /// The actions from `start` on are played or undone, in a game that had `played` of them.
    #[cold]
    fn toggle(
        &mut self,
        actions: &[Action],
        start: usize,
        played: usize,
        is_over: &dyn Fn() -> bool,
    ) {
        if std::mem::take(&mut self.is_edited) {
            let tags = self.map.iter().filter(|tag| is_result_tag(tag.0));
            let tags: Map = tags.map(|(name, value)| (name.clone(), value.clone())).collect();
            let is_shown = self.changes == 0;
            if if is_shown { tags != self.result } else { !tags.is_empty() } {
                (self.result, self.changes, self.has_all_moves) = (tags, 0, played > 0);
            }
        }
        self.has_all_moves |= is_over();
        let Some(old) = self.has_all_moves.then_some(self.changes) else { return };
        let key = |index: usize| mix((index as u64 + 1) << 16 | u64::from(actions[index]));
        self.changes = (start..actions.len()).fold(old, |hash, index| hash ^ key(index));
        match (old, self.changes) {
            (_, 0) => self.map.extend(self.result.clone()),
            (0, _) => self.map.retain(|name, _| !is_result_tag(name)),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.map.is_empty() && self.result.is_empty()
    }

    /// Forgets the result of a history of `played` moves.
    pub(super) fn restart(&mut self, played: usize) {
        self.map.retain(|name, _| played == 0 || !is_result_tag(name));
        (self.result, self.is_edited) = (Map::new(), !self.map.is_empty());
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let tags = self.map.iter().map(|(name, value)| Ok((copy(name)?, copy(value)?)));
        Ok(Self { map: tags.collect::<Result<_>>()?, result: self.result.clone(), ..*self })
    }
}

fn copy(text: &str) -> Result<String> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len()).map_err(|_| no_memory("a tag"))?;
    Ok(copy + text)
}

impl<P: Position> Game<P> {
    /// Free text that is saved with the game, such as the players' names. The tags of a
    /// [result](is_result_tag) belong to the moves that they came with.
    pub fn tags(&self) -> &BTreeMap<String, String> {
        &self.tags.map
    }

    /// The tags, to change.
    pub fn tags_mut(&mut self) -> &mut BTreeMap<String, String> {
        self.tags.is_edited = true;
        &mut self.tags.map
    }

    /// Adds a tag, or changes its value.
    ///
    /// # Errors
    ///
    /// If there is no memory for its text.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.tags_mut().insert(copy(name)?, copy(value)?);
        Ok(())
    }
}
