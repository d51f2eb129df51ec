//! A game's tags, and keeping those of its result with the moves that they describe.

use std::collections::BTreeMap;

use super::Game;
use crate::model::{Action, Position};
use crate::support::{Result, reserved};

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

#[cfg(any(feature = "serde", feature = "files"))]
pub(crate) fn check_tag_count(count: usize) -> Result<(), crate::support::Cause> {
    use crate::support::limits::MAX_TAGS;
    crate::support::require!(count <= MAX_TAGS, "there are more tags than the limit of {MAX_TAGS}");
    Ok(())
}

#[derive(Default)]
pub(super) struct Tags {
    map: Map,
    /// Whether the user has had the map since the moves last changed.
    is_edited: bool,
    result: Option<Box<ResultTags>>,
}

/// The result's tags, and their moves: the game's first `shared`, and then `undone` from its end.
#[derive(Clone)]
struct ResultTags {
    tags: Map,
    is_shown: bool,
    /// `None` while the moves are still being entered.
    shared: Option<usize>,
    undone: Vec<Action>,
}

impl Tags {
    /// Whether a change of the moves must be reported.
    #[inline]
    pub(super) fn follow_moves(&self) -> bool {
        self.is_edited || self.result.is_some()
    }

    /// Reports that `action` is played after `played` moves.
    #[cold]
    pub(super) fn play(&mut self, played: usize, action: Action) {
        let Some(result) = self.result(played) else { return };
        if result.shared == Some(played) && result.undone.pop_if(|next| *next == action).is_some() {
            result.shared = Some(played + 1);
        }
        self.show_result(played + 1);
    }

    /// Reports that `actions` are cut to `length`. If they are complete, no more are being entered.
    #[cold]
    pub(super) fn rewind(&mut self, actions: &[Action], length: usize, is_complete: bool) {
        let Some(result) = self.result(actions.len()) else { return };
        if let Some(shared) = result.shared.or(is_complete.then_some(actions.len())) {
            result.undone.extend(actions[length.min(shared)..shared].iter().rev());
            result.shared = Some(length.min(shared));
        }
        self.show_result(length);
    }

    /// Ties any result that the user has changed to the moves played.
    fn result(&mut self, played: usize) -> Option<&mut ResultTags> {
        if std::mem::take(&mut self.is_edited) {
            let mut tags = Map::new();
            let edited = self.map.iter().filter(|tag| is_result_tag(tag.0));
            tags.extend(edited.map(|(name, value)| (name.clone(), value.clone())));
            let shown = self.result.as_ref().filter(|result| result.is_shown);
            if shown.map_or(!tags.is_empty(), |shown| shown.tags != tags) {
                let shared = (played > 0).then_some(played);
                let result = ResultTags { tags, is_shown: true, shared, undone: Vec::new() };
                self.result = (!result.tags.is_empty()).then(|| result.into());
            }
        }
        self.result.as_deref_mut()
    }

    fn show_result(&mut self, played: usize) {
        let Some(result) = &mut self.result else { return };
        let applies = result.undone.is_empty() && result.shared.is_none_or(|all| all == played);
        match (std::mem::replace(&mut result.is_shown, applies), applies) {
            (false, true) => self.map.extend(result.tags.clone()),
            (true, false) => self.map.retain(|name, _| !is_result_tag(name)),
            _ => {}
        }
    }

    /// Forgets the result of a history of `played` moves.
    pub(super) fn restart(&mut self, played: usize) {
        self.map.retain(|name, _| played == 0 || !is_result_tag(name));
        (self.result, self.is_edited) = (None, !self.map.is_empty());
    }

    /// Allocates nothing if the tags are equal, and none is of a result.
    pub(super) fn try_clone_from(&mut self, source: &Self) -> Result<()> {
        if self.map != source.map {
            let tags = source.map.iter().map(|(name, value)| Ok((copy(name)?, copy(value)?)));
            self.map = tags.collect::<Result<_>>()?;
        }
        (self.result, self.is_edited) = (source.result.clone(), source.is_edited);
        Ok(())
    }
}

fn copy(text: &str) -> Result<String> {
    Ok(String::from_utf8(reserved(text.len(), "a tag")?).unwrap_or_default() + text)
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
