//! The action mask, a man at a time from tables.

use std::hint::select_unpredictable;

use super::{Apit, Movement};
use crate::games::grid::Bitboard;
use crate::model::Side;

/// For a man's place in a line of eight and the line's occupied squares: which of the other seven
/// it can slide to. The second table is for a step.
static TARGETS: [[[u8; 256]; 8]; 2] = [targets(7), targets(1)];

const fn targets(range: usize) -> [[u8; 256]; 8] {
    let (mut table, mut index) = ([[0; 256]; 8], 0_usize);
    while index < 8 * 256 {
        let (place, occupied) = (index / 256, index % 256);
        let (mut low, mut high) = (place, place);
        while low > place.saturating_sub(range) && occupied >> (low - 1) & 1 == 0 {
            low -= 1;
        }
        while high < 7 && high < place + range && occupied >> (high + 1) & 1 == 0 {
            high += 1;
        }
        table[place][occupied] = (1 << high) - (1 << low);
        index += 1;
    }
    table
}

/// The bits of each byte.
static FLAGS: [[bool; 8]; 256] = {
    let (mut flags, mut index) = ([[false; 8]; 256], 0);
    while index < 256 * 8 {
        flags[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 != 0;
        index += 1;
    }
    flags
};

impl Apit {
    /// A man has 14 numbers: down its file, along its rank, and up its file.
    #[inline(always)]
    pub(super) fn write_mask(&self, mask: &mut [bool]) {
        /// Multiplying file a by this gathers its squares in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let is_white = self.pieces.side == Side::White;
        let seen = |men: Bitboard| select_unpredictable(is_white, men, men.flipped());
        let (movers, occupied) = (seen(self.movers()), seen(self.pieces.occupied()).0);
        let targets = &TARGETS[usize::from(self.options.movement() == Movement::Step)];
        let men = &mut mask.as_chunks_mut::<14>().0[..64];
        for from in movers {
            let (rank, file) = (from.index() / 8 % 8, from.index() % 8);
            let in_file = (occupied >> file & 0x0101_0101_0101_0101).wrapping_mul(GATHER) >> 56;
            let vertical = usize::from(targets[rank][in_file as usize]);
            let horizontal = usize::from(targets[file][(occupied >> (8 * rank)) as usize % 256]);
            let bits =
                vertical & ((1 << rank) - 1) | horizontal << rank | vertical >> rank << (rank + 7);
            let flags = &mut men[8 * rank + file];
            flags[..8].copy_from_slice(&FLAGS[bits % 256]);
            flags[6..].copy_from_slice(&FLAGS[(bits >> 6) % 256]);
        }
    }
}
