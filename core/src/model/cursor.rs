//! A place among the legal moves, so that they can be made one by one with no list.

use super::{Action, Position};

/// On a grid, the sets are bitboards. Elsewhere `targets` has a bit for each action.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The pieces whose turn is yet to come.
    pub(crate) movers: u128,
    pub(crate) from: u8,
    /// Where the piece on `from` has yet to go.
    pub(crate) targets: u128,
    pub(crate) is_capture: bool,
}

impl Cursor {
    #[inline]
    pub(crate) fn over(actions: &[Action]) -> Self {
        Self { targets: actions.iter().map(|action| 1 << action).sum(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn next_action(&mut self) -> Option<Action> {
        let action = (self.targets != 0).then(|| self.targets.trailing_zeros() as Action)?;
        self.targets &= self.targets - 1;
        Some(action)
    }
}

/// `iter::from_fn` would not be inlined, and each position would then go through memory.
pub(super) struct Successors<P> {
    pub(super) position: P,
    pub(super) cursor: Cursor,
}

impl<P: Position> Iterator for Successors<P> {
    type Item = (Action, P);

    #[inline(always)]
    fn next(&mut self) -> Option<(Action, P)> {
        let mut next = self.position;
        Some((next.play_next(&mut self.cursor)?, next))
    }
}
