//! The open holes and the stores as one ring of bytes, sown whole laps at a time.
//!
//! Every change is made to all 32 bytes at once. Writing one byte would stall the next wide read.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Options, Refill};
use crate::model::{BySide, Side};
use crate::support::Change::{Add, ClearBits, KeepBits, Subtract};
use crate::support::Cpu;

const SIZE: usize = 32;
/// A cell that is never part of the ring, and so always empty.
pub(super) const NOWHERE: usize = SIZE - 1;
pub(crate) type Cells = [u8; SIZE];

#[repr(align(32))]
struct Masks {
    /// `first[n]` is 1 in its first `n` cells.
    first: [Cells; SIZE],
    /// `only[n]` is all ones in cell `n`.
    only: [Cells; SIZE],
}

static MASKS: Masks = {
    let mut masks = Masks { first: [[0; SIZE]; SIZE], only: [[0; SIZE]; SIZE] };
    let mut index = 0;
    while index < SIZE * SIZE {
        let (n, cell) = (index / SIZE, index % SIZE);
        masks.first[n][cell] = (cell < n) as u8;
        masks.only[n][cell] = if cell == n { u8::MAX } else { 0 };
        index += 1;
    }
    masks
};

/// In the order of sowing: player 0's open holes from the last letter down and their store, then
/// the same for player 1, then zeros. A byte is enough, as there are 240 counters at most.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ring {
    pub(crate) cells: Cells,
    /// A bit for each of a side's open holes. They are bytes so that the ring needs no padding.
    rows: BySide<[u8; 4]>,
    /// The cell that each side's hole `a` has, or would have if it were open.
    cell_of_a: BySide<u8>,
    /// The rows run opposite ways, so the cells of two facing holes always have this sum.
    facing_sum: u8,
}

impl Ring {
    /// Each side's open holes hold `each`, and their stores `stored`.
    #[inline(always)]
    pub(super) fn new(
        options: Options,
        open: BySide<u8>,
        each: u8,
        stored: BySide<u8>,
        cpu: impl Cpu,
    ) -> Self {
        let BySide([first, second]) = open;
        let rows = BySide([[0, first], [first + 1, first + second + 1]]);
        let cell_of_a = BySide::from_fn(|side| match options.refill() {
            Refill::Far => rows[side][0] + options.holes() - 1,
            Refill::Near => rows[side][1] - 1,
        });
        let facing_sum = cell_of_a[Side::White] + cell_of_a[Side::Black] + 1 - options.holes();
        let rows =
            BySide::from_fn(|side| ((1_u32 << rows[side][1]) - (1 << rows[side][0])).to_le_bytes());
        let mut ring = Self { cells: [0; SIZE], rows, cell_of_a, facing_sum };
        let holes_and_first_store = &MASKS.first[ring.store(Side::Black)];
        cpu.change(&mut ring.cells, Subtract, holes_and_first_store);
        cpu.change(&mut ring.cells, KeepBits, &[each; SIZE]);
        ring.add(ring.store(Side::White), stored[Side::White].wrapping_sub(each), cpu);
        ring.add(ring.store(Side::Black), stored[Side::Black], cpu);
        ring
    }

    /// How many cells there are.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.store(Side::Black) + 1
    }

    #[inline(always)]
    pub(super) fn store(&self, side: Side) -> usize {
        ((self.row_bits(side) | 1).ilog2() as usize + 1) % SIZE
    }

    /// The cells of a side's open holes.
    #[inline(always)]
    pub(crate) fn row(&self, side: Side) -> Range<usize> {
        self.row_bits(side).trailing_zeros() as usize % SIZE..self.store(side)
    }

    /// The cell of a side's hole, unless it is closed or there is no such hole.
    #[inline(always)]
    pub(super) fn cell(&self, side: Side, hole: usize) -> Option<usize> {
        Some(usize::from(self.cell_of_a[side]).wrapping_sub(hole))
            .filter(|cell| self.row(side).contains(cell))
    }

    /// A byte for each of a side's holes, from `a` on: its counters, and 1 if it is not open.
    #[inline(always)]
    pub(super) fn by_hole(&self, side: Side) -> [[u8; 16]; 2] {
        let (row, a) = (self.row(side), usize::from(self.cell_of_a[side]));
        let first = |holes: usize| u128::from_le_bytes(MASKS.first[holes % SIZE].as_chunks().0[0]);
        let open = first((a + 1).wrapping_sub(row.start)) ^ first((a + 1).wrapping_sub(row.end));
        // The letters run against the cells, so this reads the sixteen that end at `a` backward.
        let start = a.saturating_sub(15) % 16;
        let cells = u128::from_be_bytes(self.cells[start..].as_chunks().0[0]);
        let counts = cells >> (8 * (15 + start - a)) & (open * 0xff);
        [counts, open ^ first(16)].map(u128::to_le_bytes)
    }

    /// The inverse of [`cell`](Self::cell).
    #[inline(always)]
    pub(crate) fn hole(&self, side: Side, cell: usize) -> usize {
        usize::from(self.cell_of_a[side]) - cell
    }

    /// The cell opposite a hole's. It is one of the other side's holes only if that is open.
    #[inline(always)]
    pub(super) fn facing(&self, cell: usize) -> usize {
        usize::from(self.facing_sum).wrapping_sub(cell)
    }

    /// A bit for each cell of a side's open holes.
    #[inline(always)]
    pub(crate) fn row_bits(&self, side: Side) -> u32 {
        u32::from_le_bytes(self.rows[side])
    }

    #[inline(always)]
    pub(super) fn is_hole_of(&self, side: Side, cell: usize) -> bool {
        self.row_bits(side) >> (cell % SIZE) & 1 != 0
    }

    /// A bit for each cell that is one of a side's holes and holds counters.
    #[inline(always)]
    pub(super) fn filled(&self, side: Side, cpu: impl Cpu) -> u32 {
        cpu.nonzero_bytes(&self.cells) & self.row_bits(side)
    }

    /// The counters in player 0's row and store.
    #[inline(always)]
    pub(crate) fn first_share(&self) -> u8 {
        let cells = self.cells.iter().zip(&MASKS.first[(self.store(Side::White) + 1) % SIZE]);
        cells.fold(0, |sum, (count, is_in)| sum.wrapping_add(count & is_in.wrapping_neg()))
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: usize) -> u8 {
        self.cells[cell % SIZE]
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, cell: usize, cpu: impl Cpu) {
        cpu.change(&mut self.cells, ClearBits, &MASKS.only[cell % SIZE]);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, cell: usize, count: u8, cpu: impl Cpu) {
        let mut more = [count; SIZE];
        cpu.change(&mut more, KeepBits, &MASKS.only[cell % SIZE]);
        cpu.change(&mut self.cells, Add, &more);
    }

    /// Moves the counters of a cell into a side's store.
    #[inline(always)]
    pub(super) fn bank(&mut self, cell: usize, side: Side, cpu: impl Cpu) -> u8 {
        let won = self.get(cell);
        self.clear(cell, cpu);
        self.add(self.store(side), won, cpu);
        won
    }

    #[inline(always)]
    fn add_one_to_first(&mut self, cells: usize, cpu: impl Cpu) {
        cpu.change(&mut self.cells, Add, &MASKS.first[cells % SIZE]);
    }

    /// Sows from `cell`, and on from wherever the last counter joins others, until one falls in a
    /// store or an empty hole; without `relays`, only once. Returns the last cell. The store of
    /// `unsown` is passed over.
    #[inline(always)]
    pub(super) fn sow(
        &mut self,
        mut cell: usize,
        unsown: Option<Side>,
        relays: bool,
        cpu: impl Cpu,
        mut on_lift: impl FnMut(usize, usize),
    ) -> usize {
        let length = self.len();
        let lap = length - usize::from(unsown.is_some());
        // It is cheaper to sow that store with the rest, and then put it right.
        let skipped = unsown.map(|side| (self.store(side), self.get(self.store(side))));
        let is_past_skipped = |place| usize::from(skipped.is_some_and(|(store, _)| place >= store));
        let holes = self.row_bits(Side::White) | self.row_bits(Side::Black);
        let relay_cells = if relays { u64::from(holes) } else { 0 };

        // A place is a cell counted without the skipped store.
        let (mut place, mut hand) = (cell - is_past_skipped(cell), usize::from(self.get(cell)));
        loop {
            on_lift(cell, hand);
            let (from, mut lifted) = (cell, cell);
            if hand >= lap {
                self.clear(std::mem::replace(&mut lifted, NOWHERE), cpu);
                while hand > lap {
                    self.add_one_to_first(length, cpu);
                    hand -= lap;
                }
            }
            let wraps = place + hand >= lap;
            place = select_unpredictable(wraps, (place + hand).wrapping_sub(lap), place + hand);
            cell = place + is_past_skipped(place);
            // Read before the ring changes, so that the next lift need not wait for this one.
            let found = usize::from(self.get(cell));

            self.clear(lifted, cpu);
            cpu.change(&mut self.cells, Subtract, &MASKS.first[(from + 1) % SIZE]);
            self.add_one_to_first(select_unpredictable(wraps, length, 0), cpu);
            self.add_one_to_first(cell + 1, cpu);
            // One test in place of two, as each would be mispredicted.
            if found * (relay_cells >> (cell % SIZE) & 1) as usize == 0 {
                break;
            }
            hand = found + 1;
        }
        if let Some((store, count)) = skipped {
            self.clear(store, cpu);
            self.add(store, count, cpu);
        }
        cell
    }
}
