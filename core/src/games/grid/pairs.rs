//! Action numbers for moves from one square to another.

use super::geometry::MAX_BITS;
use super::{Grid, GridSquare};
use crate::model::{Action, Side};

const MAX_PAIRS: usize = 1024;

/// The ordered pairs of squares that share a line, numbered by from and then to.
pub(super) struct Pairs {
    count: Action,
    ends: [(u8, u8); MAX_PAIRS],
    actions: [[Action; MAX_BITS]; MAX_BITS],
}

impl Pairs {
    pub(super) const fn new(lines: &[u128; MAX_BITS]) -> Self {
        let mut pairs =
            Self { count: 0, ends: [(0, 0); MAX_PAIRS], actions: [[0; MAX_BITS]; MAX_BITS] };
        let mut index = 0;
        while index < MAX_BITS * MAX_BITS {
            let (from, to) = (index / MAX_BITS, index % MAX_BITS);
            if lines[from] >> to & 1 != 0 {
                pairs.ends[pairs.count as usize] = (from as u8, to as u8);
                pairs.actions[from][to] = pairs.count;
                pairs.count += 1;
            }
            index += 1;
        }
        pairs
    }

    /// Black sees the board turned half round. That reverses the order of the squares, and so of
    /// the pairs: Black's number for a pair is White's counted from the end.
    #[inline(always)]
    fn seen_by(&self, side: Side, action: Action) -> Action {
        if side == Side::White { action } else { (self.count - 1).wrapping_sub(action) }
    }
}

impl<S: GridSquare> Grid<S> {
    #[inline(always)]
    pub(crate) fn num_actions(&self) -> usize {
        self.pairs.count.into()
    }

    #[inline(always)]
    pub(crate) fn ends(&self, side: Side, action: Action) -> Option<(S, S)> {
        let (from, to) = self.pairs.ends[usize::from(self.pairs.seen_by(side, action)) % MAX_PAIRS];
        (action < self.pairs.count).then(|| (S::from_bit(from.into()), S::from_bit(to.into())))
    }

    #[inline(always)]
    pub(crate) fn action(&self, side: Side, from: S, to: S) -> Option<Action> {
        self.lines(from).contains(to).then(|| self.action_unchecked(side, from, to))
    }

    /// For two squares that are known to share a line.
    #[inline(always)]
    pub(crate) fn action_unchecked(&self, side: Side, from: S, to: S) -> Action {
        self.pairs.seen_by(side, self.pairs.actions[from.bit()][to.bit()])
    }
}
