//! The moves of a game, in about three bytes each, with undo in constant time.

use std::collections::{TryReserveError, VecDeque};

use crate::model::{Action, Position, after};
use crate::support::{Error, Result, no_memory};

/// Moves between checkpoints, and so the most that one undo replays.
const STRIDE: usize = 64;
/// More than a stride, so that going to and fro over a checkpoint replays nothing.
const MOST_RECENT: usize = 2 * STRIDE;

pub(super) struct History<P> {
    pub(super) actions: Vec<Action>,
    /// The position before action 0, `STRIDE`, 2 × `STRIDE` and so on.
    checkpoints: Vec<P>,
    /// The positions before the last few actions. It is empty only when `actions` is.
    recent: VecDeque<P>,
}

impl<P: Position> History<P> {
    pub(super) fn new() -> Self {
        Self { actions: Vec::new(), checkpoints: Vec::new(), recent: VecDeque::new() }
    }

    pub(super) fn start(&self) -> Option<&P> {
        self.checkpoints.first()
    }

    /// The position that an action was played in.
    pub(super) fn position_before(&self, index: usize) -> Option<P> {
        let actions = self.actions.get(index - index % STRIDE..=index)?;
        replay(self.checkpoints[index / STRIDE], actions).last().map(|(at, _)| at)
    }

    /// The last action, and the position that it was played in.
    pub(super) fn last(&self) -> Option<(&P, Action)> {
        Some((self.recent.back()?, *self.actions.last()?))
    }

    #[inline(always)]
    pub(super) fn push(&mut self, before: &P, action: Action) -> Result<()> {
        if self.recent.len() == MOST_RECENT {
            self.recent.pop_front();
        }
        self.actions.try_reserve(1).and(self.recent.try_reserve(1)).map_err(out_of_memory)?;
        if self.actions.len().is_multiple_of(STRIDE) {
            self.checkpoints.try_reserve(1).map_err(out_of_memory)?;
            self.checkpoints.push(*before);
        }
        self.recent.push_back(*before);
        self.actions.push(action);
        Ok(())
    }

    /// Goes back to before the action at `length`. It writes that position in place, as returning
    /// it would copy it in slow, odd pieces.
    #[inline(always)]
    pub(super) fn rewind(&mut self, length: usize, position: &mut P) {
        if length + 1 < self.actions.len() {
            self.truncate(length + 1);
        }
        *position = self.recent[self.recent.len() - 1];
        self.recent.truncate(self.recent.len() - 1);
        self.actions.truncate(length);
        if self.recent.is_empty() || length.is_multiple_of(STRIDE) {
            self.truncate(length);
        }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, length: usize) {
        self.recent.truncate(self.num_recent(length));
        self.actions.truncate(length);
        self.checkpoints.truncate(length.div_ceil(STRIDE));
        if self.recent.is_empty() && length > 0 {
            self.refill_recent();
        }
    }

    /// Becomes the first `length` actions of `source`, in the memory that it has.
    pub(super) fn copy_from(&mut self, source: &Self, length: usize) -> Result<()> {
        let (checkpoints, recent) = (length.div_ceil(STRIDE), source.num_recent(length));
        // An undo may replay a stride of positions, and cannot fail.
        let room = recent.max(length.min(STRIDE));
        self.actions
            .try_reserve(length.saturating_sub(self.actions.len()))
            .and(self.checkpoints.try_reserve(checkpoints.saturating_sub(self.checkpoints.len())))
            .and(self.recent.try_reserve(room.saturating_sub(self.recent.len())))
            .map_err(out_of_memory)?;
        source.actions[..length].clone_into(&mut self.actions);
        source.checkpoints[..checkpoints].clone_into(&mut self.checkpoints);
        self.recent.clear();
        self.recent.extend(source.recent.range(..recent));
        self.refill_recent();
        Ok(())
    }

    /// Each action from the last back, with the position that it was played in.
    pub(super) fn backward(&self) -> impl Iterator<Item = (P, Action)> {
        let (older, newer) = self.actions.split_at(self.actions.len() - self.recent.len());
        let strides = older.chunks(STRIDE).zip(&self.checkpoints);
        let replayed = strides.flat_map(|(actions, &start)| Vec::from_iter(replay(start, actions)));
        replayed.chain(self.recent.iter().copied().zip(newer.iter().copied())).rev()
    }

    /// How many of the recent positions are those of the first `length` actions.
    fn num_recent(&self, length: usize) -> usize {
        self.recent.len().saturating_sub(self.actions.len() - length)
    }

    #[cold]
    fn refill_recent(&mut self) {
        if let (None, Some(&checkpoint)) = (self.recent.back(), self.checkpoints.last()) {
            let start = (self.checkpoints.len() - 1) * STRIDE;
            self.recent.extend(replay(checkpoint, &self.actions[start..]).map(|(at, _)| at));
        }
    }
}

/// Each action, with the position that it is played in.
pub(crate) fn replay<P: Position>(
    mut position: P,
    actions: &[Action],
) -> impl ExactSizeIterator<Item = (P, Action)> {
    actions.iter().map(move |&action| {
        let before = position;
        position.apply_unchecked(action);
        (before, action)
    })
}

/// How many of some actions make up their first whole move.
pub(crate) fn chain_length(position: impl Position, actions: &[Action]) -> usize {
    1 + replay(position, actions).skip(1).take_while(|(at, _)| at.is_mid_chain()).count()
}

/// The texts of some actions, with each chain as one.
pub(crate) fn whole_texts<P: Position>(
    mut at: P,
    mut rest: &[Action],
) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let hops = rest.split_off(..chain_length(at, rest))?;
        let text = at.notation().write_chain(hops);
        at = after(at, hops);
        Some(text)
    })
}

fn out_of_memory(_: TryReserveError) -> Error {
    no_memory("the game's history")
}
