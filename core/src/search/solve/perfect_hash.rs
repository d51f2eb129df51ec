//! A perfect hash of the positions of a round, by the combinatorial number system.

use super::round::Round;
use crate::model::Side;

/// A position's number, which is below 2⁹⁹. The stores are left out, as they do not affect the
/// rest of the round.
pub(super) type Key = u128;

pub(super) struct PerfectHash {
    /// `ways[h][n]` is the number of ways to put fewer than `n` counters in `h + 1` holes.
    ways: Vec<[Key; 256]>,
    /// Unless holes are closed, a position is worth the same with the players swapped.
    is_symmetric: bool,
}

impl PerfectHash {
    pub(super) fn new(root: &Round) -> Self {
        let [first, second] = Side::BOTH.map(|side| root.row(side).len());
        let mut ways = vec![[0; 256]; first + second];
        for hole in 0..ways.len() {
            for n in 1..=root.in_play() as usize + 1 {
                ways[hole][n] = ways[hole][n - 1] + if hole == 0 { 1 } else { ways[hole - 1][n] };
            }
        }
        Self { ways, is_symmetric: first == second }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.ways[..])
    }

    /// The number of ways to put fewer than `counters` in `holes`, up to all that are in play.
    pub(super) fn ways(&self, holes: usize, counters: usize) -> u128 {
        self.ways[holes - 1][counters]
    }

    #[inline(always)]
    pub(super) fn key(&self, round: &Round) -> Key {
        let (own, other) = (round.row(round.side), round.row(round.side.other()));
        let (mut sum, mut rank) = (0, 0);
        for (holes, ways) in [(own, &self.ways[..]), (other, &self.ways[own.len()..])] {
            for hole in 0..holes.len() {
                sum += holes[hole];
                rank += ways[hole][usize::from(sum)];
            }
        }
        if self.is_symmetric { rank } else { rank << 1 | round.side as Key }
    }
}
