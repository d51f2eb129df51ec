//! One round as a game of its own, which stops where the match would refill the holes.

use super::packed::{PackedRow, PackedRules};
use crate::games::chongkak::{Cells, Chongkak, Holes, Relay, counters};
use crate::model::{Action, BySide, Side};
use crate::support::Cpu;

/// Only what changes within a round is held here. The cells come first so that they are copied
/// whole: reading across two recent writes stalls the processor.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Round<'a> {
    cells: Cells,
    /// The position with the options and the closed holes.
    start: &'a Chongkak,
    pub(super) side: Side,
    stored: BySide<u8>,
    first_score: u8,
    pub(super) is_over: bool,
}

/// The cell that a move lifts.
#[derive(Clone, Copy)]
pub(super) struct Move(u8);

impl<'a> Round<'a> {
    pub(super) fn new(start: &'a Chongkak, cpu: impl Cpu) -> Self {
        Self::at(start, start, cpu)
    }

    #[inline(always)]
    fn at(start: &'a Chongkak, now: &Chongkak, cpu: impl Cpu) -> Self {
        Self {
            cells: now.ring.cells,
            start,
            side: now.side,
            stored: BySide([now.stored(Side::White), now.stored(Side::Black)]),
            first_score: now.ring.first_share(),
            is_over: now.is_round_over(cpu),
        }
    }

    #[inline(always)]
    pub(super) fn counters(&self) -> i32 {
        counters(self.start.options).into()
    }

    #[inline(always)]
    pub(super) fn store(&self, side: Side) -> i32 {
        let BySide([first, second]) = self.stored;
        if side == Side::White { first.into() } else { second.into() }
    }

    /// The counters that are in neither store.
    #[inline(always)]
    pub(super) fn in_play(&self) -> i32 {
        self.counters() - self.store(Side::White) - self.store(Side::Black)
    }

    #[inline(always)]
    pub(super) fn score(&self, side: Side) -> i32 {
        let first = self.first_score.into();
        if side == Side::White { first } else { self.counters() - first }
    }

    /// The least and the most that a side can end with, whatever is played.
    #[inline(always)]
    pub(super) fn limits(&self, side: Side) -> (i32, i32) {
        if self.is_over {
            (self.score(side), self.score(side))
        } else {
            (self.store(side), self.store(side) + self.in_play())
        }
    }

    #[inline(always)]
    pub(super) fn has_relays(&self) -> bool {
        self.start.options.relay() == Relay::On
    }

    /// A faster form of the rules, if this board has one.
    pub(super) fn packed_rules(&self) -> Option<PackedRules> {
        let is_open = self.row(Side::White).len() == self.row(Side::Black).len();
        is_open.then(|| PackedRules::new(self.start.options)).flatten()
    }

    /// The counters in a side's open holes, in the order of sowing.
    #[inline(always)]
    pub(super) fn row(&self, side: Side) -> &[u8] {
        &self.cells[self.start.ring.row(side)]
    }

    /// That row in a word, on a board that has [`packed_rules`](Self::packed_rules).
    #[inline(always)]
    pub(super) fn packed_row(&self, side: Side) -> PackedRow {
        let row = self.start.ring.row(side);
        let word = self.cells[row.start..].first_chunk().expect("zeros follow the ring");
        PackedRow::from_le_bytes(*word) & PackedRow::MAX >> (64 - 8 * row.len())
    }

    /// The legal moves, nearest to the store first.
    #[inline(always)]
    pub(super) fn moves(&self, cpu: impl Cpu) -> impl ExactSizeIterator<Item = Move> {
        Holes(cpu.nonzero_bytes(&self.cells) & self.start.ring.row_bits(self.side))
            .cells()
            .map(Move)
    }

    /// It is a valid one unless the round is over.
    #[inline(always)]
    pub(super) fn position(&self) -> Chongkak {
        let mut position = *self.start;
        (position.ring.cells, position.side) = (self.cells, self.side);
        position
    }

    #[inline(always)]
    pub(super) fn after(&self, Move(cell): Move, cpu: impl Cpu) -> Self {
        let mut position = self.position();
        position.sow_and_capture(cell.into(), cpu, &mut ());
        Self::at(self.start, &position, cpu)
    }

    pub(super) fn action(&self, Move(cell): Move) -> Action {
        self.start.ring.hole(self.side, cell.into()) as Action
    }
}
