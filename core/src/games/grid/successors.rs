//! Making moves one by one in the order of their actions, which is faster than listing them first.

use super::{Bitboard, GridSquare};
use crate::model::Side;

impl<S: GridSquare> Bitboard<S> {
    /// Black's actions run from the top of the board down.
    #[inline(always)]
    pub(crate) fn take_first(&mut self, side: Side) -> S {
        let first = if side == Side::White { self.lowest() } else { self.highest() };
        *self ^= first.bitboard();
        first
    }
}

/// What `play` makes of each move of the `movers`. `flat_map` would not be inlined.
#[inline(always)]
pub(crate) fn successors<S: GridSquare, T>(
    side: Side,
    movers: Bitboard<S>,
    targets_of: impl Fn(S) -> Bitboard<S>,
    play: impl Fn(S, S) -> T,
) -> impl Iterator<Item = T> {
    Successors { side, movers, from: S::from_bit(0), targets: Bitboard::EMPTY, targets_of, play }
}

struct Successors<S: GridSquare, F, G> {
    side: Side,
    movers: Bitboard<S>,
    from: S,
    targets: Bitboard<S>,
    targets_of: F,
    play: G,
}

impl<S: GridSquare, T, F: Fn(S) -> Bitboard<S>, G: Fn(S, S) -> T> Iterator for Successors<S, F, G> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.targets.is_empty() {
            if self.movers.is_empty() {
                return None;
            }
            self.from = self.movers.take_first(self.side);
            self.targets = (self.targets_of)(self.from);
        }
        Some((self.play)(self.from, self.targets.take_first(self.side)))
    }
}
