//! One round as a game of its own, which stops where the match would refill the holes.

use super::Chongkak;
use super::moves::counters;
use crate::model::{Action, Side};
use crate::support::Cpu;

#[derive(Clone, Copy)]
pub(crate) struct Round(pub(crate) Chongkak);

impl Round {
    #[inline(always)]
    pub(crate) fn side(&self) -> Side {
        self.0.side
    }

    #[inline(always)]
    pub(crate) fn counters(&self) -> i32 {
        counters(self.0.options).into()
    }

    #[inline(always)]
    pub(crate) fn store(&self, side: Side) -> i32 {
        self.0.stored(side).into()
    }

    /// The counters that are in neither store.
    #[inline(always)]
    pub(crate) fn in_play(&self) -> i32 {
        self.counters() - self.store(Side::White) - self.store(Side::Black)
    }

    #[inline(always)]
    pub(crate) fn score(&self, side: Side) -> i32 {
        self.0.owned()[side].into()
    }

    #[inline(always)]
    pub(crate) fn is_over(&self, cpu: impl Cpu) -> bool {
        self.0.is_round_over(cpu)
    }

    /// Every hole and the player, in full. The stores do not affect the rest of the round. It is
    /// never all zero, and its last three bytes always are.
    #[inline(always)]
    pub(crate) fn exact_key(&self, cpu: impl Cpu) -> [u64; 3] {
        let cells = self.0.ring.holes_marked(self.side() as u8 + 1, cpu);
        let words = cells.as_chunks().0;
        [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1]), u64::from_le_bytes(words[2])]
    }

    /// Each legal action, with what it leads to.
    #[inline(always)]
    pub(crate) fn successors(&self, cpu: impl Cpu) -> Successors<'_, impl Cpu> {
        Successors { round: self, cells: self.0.ring.filled(self.side(), cpu), cpu }
    }
}

pub(crate) struct Successors<'a, C> {
    round: &'a Round,
    cells: u32,
    cpu: C,
}

impl<C: Cpu> Iterator for Successors<'_, C> {
    type Item = (Action, Round);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (cell, mut next) = (self.cells.checked_ilog2()? as usize, *self.round);
        self.cells ^= 1 << cell;
        next.0.sow_and_capture(cell, self.cpu, &mut ());
        Some((self.round.0.ring.hole(self.round.side(), cell) as Action, next))
    }
}
