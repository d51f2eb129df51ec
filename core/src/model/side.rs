//! The two sides of a two-player game.

use std::ops::{Index, IndexMut};

use crate::support::Cause;
use crate::support::text::in_range;

/// A side in draughts or apit.
///
/// ```
/// assert_eq!(papan::Side::White.other().player(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", ["White", "Black"][self.player()])]
pub enum Side {
    /// Player 0, who starts from rank 1.
    White,
    /// Player 1, who starts from rank 8.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The side of player 0 or 1.
    #[inline(always)]
    pub(crate) const fn of(player: usize) -> Self {
        if player == 0 { Self::White } else { Self::Black }
    }

    /// The side of the player to move in a set-up.
    pub(crate) fn to_move(player: usize) -> Result<Self, Cause> {
        in_range("the player to move", player as u64, 0, 1).map(|_| Self::of(player))
    }

    /// The side's number as a player.
    #[inline]
    pub const fn player(self) -> usize {
        self as usize
    }

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        Self::of(1 - self.player())
    }
}

/// One value for each side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BySide<T>(pub(crate) [T; 2]);

impl<T> BySide<T> {
    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self([value(Side::White), value(Side::Black)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self.0[side.player()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.player()]
    }
}
