//! Where each position is in the endgame table.
//!
//! The row with fewer counters is called the first. There is a block for each pair of counts, in
//! order of their total. A block is in order of the first row's rank, then the second's, and then
//! whose move it is.

use super::packed::{PackedRow, PackedRules};
use super::perfect_hash::PerfectHash;

const LIMIT: usize = PackedRules::MOST_COUNTERS + 1;
const HOLES: usize = PackedRules::MOST_HOLES;

/// A block, as seen by two rows in either order.
#[derive(Clone, Copy, Default)]
struct Block {
    /// Where the one row moves at ranks 0. It is odd if that row is the block's second.
    start: usize,
    /// What a rank of each row adds.
    strides: [u32; 2],
}

/// A row's counters, and its rank among rows with as many. Bringing counters nearer to the store
/// lowers that.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct RowIndex {
    rank: u32,
    pub(super) counters: u8,
}

pub(super) struct Layout {
    /// What each hole but the last adds to a row's rank, by the counters up to and in it.
    terms: [[u32; LIMIT]; HOLES - 1],
    /// By the row that is first on a tie, and then by the counts.
    blocks: Vec<[[Block; LIMIT]; LIMIT]>,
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
        let mut blocks = vec![[[Block::default(); LIMIT]; LIMIT]; 2];
        let (mut sizes, mut size) = (Vec::new(), 0);
        let rows = |counters| hash.ways(holes - 1, counters + 1);
        for total in 0..LIMIT.min(most_counters + 1) {
            for first in 0..=total / 2 {
                let (second, start) = (total - first, size as usize);
                let stride = 2 * rows(second) as u32;
                for (first_on_tie, blocks) in blocks.iter_mut().enumerate() {
                    blocks[second][first] = Block { start: start + 1, strides: [2, stride] };
                    if first < second || first_on_tie == 0 {
                        blocks[first][second] = Block { start, strides: [stride, 2] };
                    }
                }
                size += 2 * rows(first) * rows(second);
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

    #[inline(always)]
    pub(super) fn index(&self, row: PackedRow) -> RowIndex {
        let sum = |hole| (row.wrapping_mul(0x0101_0101_0101_0101) >> (8 * hole)) as usize % LIMIT;
        let mut rank = 0;
        for hole in 0..HOLES - 1 {
            rank += self.terms[hole][sum(hole)];
        }
        RowIndex { rank, counters: sum(HOLES - 1) as u8 }
    }

    /// A position's place. `mover` is the row that is due to move, 0 or 1. With equal counts it is in
    /// the block twice, and `first_on_tie` says which is meant.
    #[inline(always)]
    pub(super) fn place(
        &self,
        [one, other]: [RowIndex; 2],
        mover: usize,
        first_on_tie: usize,
    ) -> usize {
        let [a, b] = [one.counters, other.counters].map(|count| usize::from(count) % LIMIT);
        let Block { start, strides } = self.blocks[first_on_tie][a][b];
        (start ^ mover)
            + one.rank as usize * strides[0] as usize
            + other.rank as usize * strides[1] as usize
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
