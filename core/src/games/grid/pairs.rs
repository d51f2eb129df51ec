//! Action numbers for moves from one square to another.

use super::{Direction, Side, Square, Squares};
use crate::model::{Action, ActionList};

/// The `N` ordered pairs of squares that share a line, numbered by from and then to.
///
/// Black sees the board turned half round. That reverses the order of the squares, and so of the
/// pairs: Black's number for a pair is White's counted from the end.
pub(crate) struct Pairs<const N: usize> {
    ends: [(Square, Square); N],
    numbers: [[Action; 64]; 64],
    lines: [u64; 64],
}

impl<const N: usize> Pairs<N> {
    pub(crate) const fn new(squares: u64, [a, b, c, d]: [Direction; 4]) -> Self {
        let mut pairs =
            Self { ends: [(Square(0), Square(0)); N], numbers: [[0; 64]; 64], lines: [0; 64] };
        let (mut index, mut count) = (0, 0);
        while index < 64 * 64 {
            let (from, to) = (Square((index / 64) as u8), Square((index % 64) as u8));
            let lines = a.ray(from) | b.ray(from) | c.ray(from) | d.ray(from);
            if squares & from.bit() != 0 && lines & to.bit() != 0 {
                pairs.ends[count] = (from, to);
                pairs.numbers[from.index()][to.index()] = count as Action;
                pairs.lines[from.index()] = lines;
                count += 1;
            }
            index += 1;
        }
        assert!(count == N);
        pairs
    }

    /// The squares that share a line with `from`.
    #[inline]
    pub(crate) fn lines(&self, from: Square) -> u64 {
        self.lines[from.index()]
    }

    /// The squares strictly between the ends of a pair.
    #[inline]
    pub(crate) fn between(&self, from: Square, to: Square) -> u64 {
        self.lines(from) & self.lines(to) & ((from.bit() - 1) ^ (to.bit() - 1))
    }

    #[inline]
    fn seen_by(side: Side, action: Action) -> Action {
        if side == Side::White { action } else { (N as Action - 1).wrapping_sub(action) }
    }

    #[inline]
    pub(crate) fn ends(&self, side: Side, action: Action) -> Option<(Square, Square)> {
        self.ends.get(usize::from(Self::seen_by(side, action))).copied()
    }

    #[inline]
    pub(crate) fn action(&self, side: Side, from: Square, to: Square) -> Option<Action> {
        let is_pair = self.lines(from) & to.bit() != 0;
        is_pair.then(|| Self::seen_by(side, self.numbers[from.index()][to.index()]))
    }

    /// The moves from each of `movers` to its `targets`, ascending.
    #[inline(always)]
    pub(crate) fn list(
        &self,
        side: Side,
        movers: u64,
        targets: impl Fn(Square) -> u64,
        actions: &mut ActionList,
    ) {
        for from in Squares(movers) {
            for to in Squares(targets(from)) {
                actions.push(Self::seen_by(side, self.numbers[from.index()][to.index()]));
            }
        }
        if side == Side::Black {
            actions.0.reverse();
        }
    }
}
