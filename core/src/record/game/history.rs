//! The moves of a game, in about three bytes each, with undo in constant time.

use std::collections::VecDeque;

use crate::model::{Action, Position};
use crate::support::{Error, ErrorKind, Result};

/// Moves between checkpoints, and so the most that one undo replays.
const STRIDE: usize = 64;
/// More than a stride, so that going to and fro over a checkpoint replays nothing.
const MOST_RECENT: usize = 2 * STRIDE;

pub(super) struct History<P> {
    actions: Vec<Action>,
    /// The position before action 0, `STRIDE`, 2 × `STRIDE` and so on.
    checkpoints: Vec<P>,
    /// The positions before the last few actions. It is empty only when `actions` is.
    recent: VecDeque<P>,
}

impl<P: Position> History<P> {
    pub(super) fn new() -> Self {
        Self { actions: Vec::new(), checkpoints: Vec::new(), recent: VecDeque::new() }
    }

    pub(super) fn clear(&mut self) {
        self.actions.clear();
        self.checkpoints.clear();
        self.recent.clear();
    }

    pub(super) fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn start(&self) -> Option<&P> {
        self.checkpoints.first()
    }

    /// The last action, and the position that it was played in.
    pub(super) fn last(&self) -> Option<(&P, Action)> {
        Some((self.recent.back()?, *self.actions.last()?))
    }

    #[inline]
    pub(super) fn push(&mut self, before: &P, action: Action) -> Result<()> {
        self.actions.try_reserve(1).map_err(|_| out_of_memory(self.actions.len()))?;
        if self.actions.len().is_multiple_of(STRIDE) {
            self.checkpoints.try_reserve(1).map_err(|_| out_of_memory(self.actions.len()))?;
        }
        if self.recent.len() == MOST_RECENT {
            self.recent.pop_front();
        }
        self.recent.try_reserve(1).map_err(|_| out_of_memory(self.actions.len()))?;
        if self.actions.len().is_multiple_of(STRIDE) {
            self.checkpoints.push(*before);
        }
        self.recent.push_back(*before);
        self.actions.push(action);
        Ok(())
    }

    /// Writes the earlier position in place: returning it would copy it in slow, odd pieces.
    #[inline]
    pub(super) fn pop(&mut self, position: &mut P) -> Option<Action> {
        *position = *self.recent.back()?;
        self.recent.truncate(self.recent.len() - 1);
        let last = self.actions.pop()?;
        if self.actions.len().is_multiple_of(STRIDE) {
            self.checkpoints.pop();
        }
        if self.recent.is_empty() {
            self.replay_from_checkpoint();
        }
        Some(last)
    }

    /// Keeps only the first `length` actions, and writes the position after them.
    pub(super) fn rewind(&mut self, length: usize, position: &mut P) {
        if self.actions.len() - length > self.recent.len() {
            self.actions.truncate(length + 1);
            self.checkpoints.truncate(length / STRIDE + 1);
            self.recent.clear();
            self.replay_from_checkpoint();
        }
        while self.actions.len() > length {
            self.pop(position);
        }
    }

    /// The first `length` actions, at least one, as a history of their own.
    pub(super) fn prefix(&self, length: usize) -> Result<Self> {
        let (mut prefix, checkpoints) = (Self::new(), length.div_ceil(STRIDE));
        prefix.reserve(length, checkpoints, 0)?;
        prefix.actions.extend_from_slice(&self.actions[..length]);
        prefix.checkpoints.extend_from_slice(&self.checkpoints[..checkpoints]);
        prefix.replay_from_checkpoint();
        Ok(prefix)
    }

    /// Each action from the last back, with the position that it was played in.
    pub(super) fn backward(&self) -> impl Iterator<Item = (P, Action)> {
        let older = &self.actions[..self.actions.len() - self.recent.len()];
        let strides = older.chunks(STRIDE).zip(&self.checkpoints).rev();
        let replayed = strides.flat_map(|(actions, &checkpoint)| {
            replay(checkpoint, actions).collect::<Vec<_>>().into_iter().rev()
        });
        self.recent.iter().rev().copied().chain(replayed).zip(self.actions.iter().rev().copied())
    }

    fn replay_from_checkpoint(&mut self) {
        let Some(&checkpoint) = self.checkpoints.last() else { return };
        self.recent
            .extend(replay(checkpoint, &self.actions[(self.checkpoints.len() - 1) * STRIDE..]));
    }

    /// After [`reserve_for`](Self::reserve_for), it allocates nothing.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.actions.clone_from(&source.actions);
        self.checkpoints.clone_from(&source.checkpoints);
        self.recent.clone_from(&source.recent);
    }

    pub(super) fn reserve_for(&mut self, source: &Self) -> Result<()> {
        self.reserve(source.actions.len(), source.checkpoints.len(), source.recent.len())
    }

    fn reserve(&mut self, moves: usize, checkpoints: usize, recent: usize) -> Result<()> {
        // An undo may replay a stride of positions, and cannot fail.
        let recent = recent.max(moves.min(STRIDE));
        self.actions
            .try_reserve(moves.saturating_sub(self.actions.len()))
            .and(self.checkpoints.try_reserve(checkpoints.saturating_sub(self.checkpoints.len())))
            .and(self.recent.try_reserve(recent.saturating_sub(self.recent.len())))
            .map_err(|_| out_of_memory(moves))
    }
}

/// The position before each action.
fn replay<P: Position>(mut position: P, actions: &[Action]) -> impl Iterator<Item = P> {
    actions.iter().map(move |&action| {
        let before = position;
        position.apply_unchecked(action);
        before
    })
}

#[cold]
fn out_of_memory(moves: usize) -> Error {
    ErrorKind::OutOfMemory.because(format_args!("no memory for a history of {moves} moves"))
}
