//! The open holes and the stores as one ring of bytes, sown whole laps at a time.
//!
//! The loops over all 32 bytes are written so that the compiler makes vector instructions of them.

use std::ops::Range;

const SIZE: usize = 32;
type Cells = [u8; SIZE];

/// `FIRST[n]` has a 1 in each of its first `n` cells.
static FIRST: [Cells; SIZE] = {
    let mut table = [[0; SIZE]; SIZE];
    let mut index = 0;
    while index < SIZE * SIZE {
        table[index / SIZE][index % SIZE] = (index % SIZE < index / SIZE) as u8;
        index += 1;
    }
    table
};

/// In the order of sowing: player 0's open holes from the last letter down and their store, then
/// the same for player 1, then zeros. A byte is enough, as there are 240 counters at most.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ring {
    cells: Cells,
    /// Where each player's store is.
    stores: [u8; 2],
}

impl Ring {
    /// An empty ring with these numbers of open holes.
    #[inline]
    pub(super) fn new(open: [u8; 2]) -> Self {
        Self { cells: [0; SIZE], stores: [open[0], open[0] + open[1] + 1] }
    }

    #[inline(always)]
    pub(super) fn store(&self, player: usize) -> usize {
        self.stores[player & 1].into()
    }

    /// The cells of a player's open holes.
    #[inline(always)]
    pub(super) fn row(&self, player: usize) -> Range<usize> {
        (player & 1) * (self.store(0) + 1)..self.store(player)
    }

    /// A bit for each of a player's holes that holds counters, the last letter lowest.
    #[inline(always)]
    pub(super) fn filled(&self, player: usize) -> u32 {
        let cells = self.cells.iter().enumerate();
        let filled = cells.fold(0_u32, |bits, (cell, &count)| bits | u32::from(count != 0) << cell);
        let row = self.row(player);
        (filled & ((1 << row.end) - 1)) >> row.start
    }

    /// The counters in a player's row and store.
    #[inline]
    pub(super) fn owned(&self, player: usize) -> u8 {
        let row = self.row(player);
        self.cells[row.start..=row.end].iter().sum()
    }

    /// Sows from `cell`, and on from wherever the last counter joins others, until one falls in a
    /// store or an empty hole. Returns that cell. The store of `unsown` is passed over.
    #[inline(always)]
    pub(super) fn sow(&mut self, mut cell: usize, unsown: Option<usize>) -> usize {
        let length = self.store(1) + 1;
        let skipped = unsown.map_or(length, |player| self.store(player));
        let lap = length - usize::from(unsown.is_some());
        let kept = self[skipped];
        let first = |count: usize| &FIRST[count % SIZE];
        loop {
            // Places are cells counted without the skipped store.
            let mut place = cell - usize::from(cell > skipped) + usize::from(self[cell]);
            let mut cells = self.cells;
            for (index, count) in cells.iter_mut().enumerate() {
                let lifted = first(cell + 1)[index] != first(cell)[index];
                *count = if lifted { 0 } else { *count }.wrapping_sub(first(cell + 1)[index]);
            }
            while place >= 2 * lap {
                add(&mut cells, first(length));
                place -= lap;
            }
            let wraps = usize::from(place >= lap);
            place -= wraps * lap;
            cell = place + usize::from(place >= skipped);
            add(&mut cells, first(wraps * length));
            add(&mut cells, first(cell + 1));
            self.cells = cells;
            if cell == self.store(0) || cell == self.store(1) || self[cell] == 1 {
                // It is cheaper to sow the skipped store with the rest and then put it right.
                self[skipped] = kept;
                return cell;
            }
        }
    }
}

#[inline(always)]
fn add(cells: &mut Cells, more: &Cells) {
    for (count, more) in cells.iter_mut().zip(more) {
        *count = count.wrapping_add(*more);
    }
}

impl std::ops::Index<usize> for Ring {
    type Output = u8;

    #[inline(always)]
    fn index(&self, cell: usize) -> &u8 {
        &self.cells[cell % SIZE]
    }
}

impl std::ops::IndexMut<usize> for Ring {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut u8 {
        &mut self.cells[cell % SIZE]
    }
}
