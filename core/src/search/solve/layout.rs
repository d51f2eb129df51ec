//! Where each position is in the endgame table.
//!
//! The row with fewer counters is called the first. There is a block for each pair of counts, in
//! order of their total. A block is in order of the first row's rank, then the second's, and then
//! whose move it is.

use std::hint::select_unpredictable;

use super::packed::{PackedRow, PackedRules};
use super::perfect_hash::PerfectHash;

const LIMIT: usize = PackedRules::MOST_COUNTERS + 1;
const HOLES: usize = PackedRules::MOST_HOLES;

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub(super) start: usize,
    pub(super) second_rows: usize,
}

pub(super) struct Layout {
    /// What each hole but the last adds to a row's rank, by the counters up to and in it.
    terms: [[u32; LIMIT]; HOLES - 1],
    blocks: Vec<[Block; LIMIT]>,
    /// How many positions have each count of counters or fewer.
    pub(super) sizes: Vec<usize>,
}

impl Layout {
    /// For as many counters as fit in `most_positions`, up to `most_counters`.
    pub(super) fn new(
        hash: &PerfectHash,
        holes: usize,
        most_counters: usize,
        most_positions: usize,
    ) -> Self {
        let mut terms = [[0; LIMIT]; HOLES - 1];
        for (hole, terms) in terms.iter_mut().enumerate().take(holes - 1) {
            *terms = std::array::from_fn(|sum| hash.ways(hole + 1, sum) as u32);
        }
        let mut blocks = vec![[Block::default(); LIMIT]; LIMIT];
        let (mut sizes, mut size) = (Vec::new(), 0);
        let rows = |counters| hash.ways(holes - 1, counters + 1);
        for total in 0..LIMIT.min(most_counters + 1) {
            for first in 0..=total / 2 {
                let second_rows = rows(total - first);
                blocks[first][total - first] =
                    Block { start: size as usize, second_rows: second_rows as usize };
                size += 2 * rows(first) * second_rows;
            }
            if size > most_positions as u128 {
                break;
            }
            sizes.push(size as usize);
        }
        Self { terms, blocks, sizes }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.sizes[..])
    }

    pub(super) fn block(&self, [first, second]: [usize; 2]) -> Block {
        self.blocks[first][second]
    }

    /// A row's counters, and its rank among rows with as many. Bringing counters nearer to the
    /// store lowers that.
    #[inline(always)]
    fn measure(&self, row: PackedRow) -> (usize, usize) {
        let sum = |hole| (row.wrapping_mul(0x0101_0101_0101_0101) >> (8 * hole)) as usize % LIMIT;
        let mut rank = 0;
        for hole in 0..HOLES - 1 {
            rank += self.terms[hole][sum(hole)];
        }
        (sum(HOLES - 1), rank as usize)
    }

    /// A position's place, and its counters in play. `mover` is the row that is due to move, 0 or 1.
    /// With equal counts it is in the block twice, and `first_on_tie` says which is meant.
    #[inline(always)]
    pub(super) fn place(
        &self,
        rows: [PackedRow; 2],
        mover: usize,
        first_on_tie: usize,
    ) -> (usize, u8) {
        let (one, other) = (self.measure(rows[0]), self.measure(rows[1]));
        let is_swapped = one.0 + first_on_tie > other.0;
        let first = select_unpredictable(is_swapped, other, one);
        let second = select_unpredictable(is_swapped, one, other);
        let block = self.blocks[first.0][second.0];
        let rank = first.1 * block.second_rows + second.1;
        (block.start + 2 * rank + (mover ^ usize::from(is_swapped)), (one.0 + other.0) as u8)
    }
}

/// The row of rank 0.
pub(super) fn first_row(holes: usize, counters: usize) -> PackedRow {
    (counters as PackedRow) << (8 * (holes - 1))
}

/// The row of the next rank, unless this is the last.
#[inline(always)]
pub(super) fn next_row(row: PackedRow) -> Option<PackedRow> {
    let (gathered, rest) = (row & 0xff, row & !0xff);
    let shift = rest.trailing_zeros() & !7;
    (rest != 0).then(|| rest - (1 << shift) + ((gathered + 1) << (shift - 8)))
}
