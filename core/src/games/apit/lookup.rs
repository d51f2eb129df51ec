//! A fast path for actions: one man's moves, from tables that `reach` fills. It serves all options.

use std::hint::select_unpredictable;

use super::moves::reach;
use super::position::GRID;
use super::{Apit, Movement};
use crate::games::grid::{Bitboard, GridSquare};
use crate::model::{Action, ActionList, Side, Square};

/// For each movement, a man's place in a line of eight and the line's occupied squares: which of
/// the other seven it can go to.
static TARGETS: [[[u8; 256]; 8]; 2] = [targets(Movement::Slide), targets(Movement::Step)];

const fn targets(movement: Movement) -> [[u8; 256]; 8] {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (man, empty) = (Bitboard(1 << (index / 256)), Bitboard(!index as u64 % 256));
        let bits = reach(man, 0, empty, movement).0 >> 1 | reach(man, 2, empty, movement).0;
        table[index / 256][index % 256] = bits as u8;
        index += 1;
    }
    table
}

/// For seven bits: each as a flag, and the places of those that are set, with their count last.
static BITS: ([[bool; 8]; 128], [[Action; 8]; 128]) = {
    let (mut flags, mut places, mut index) = ([[false; 8]; 128], [[0; 8]; 128], 0);
    while index < 128 * 7 {
        let (bits, place) = (index / 7, index % 7);
        if bits >> place & 1 != 0 {
            (flags[bits][place], places[bits][places[bits][7] as usize]) = (true, place as Action);
            places[bits][7] += 1;
        }
        index += 1;
    }
    (flags, places)
};

impl Apit {
    /// A bit for each of a man's 14 actions: down its file, along its rank, and up its file.
    #[inline(always)]
    fn actions_of(&self, man: Square, Bitboard(occupied): Bitboard) -> usize {
        /// Multiplying file a by this gathers its squares in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let targets = &TARGETS[self.options.movement() as usize];
        let (rank, file) = (man.index() / 8, man.index() % 8);
        let in_file = (occupied >> file & 0x0101_0101_0101_0101).wrapping_mul(GATHER) >> 56;
        let vertical = usize::from(targets[rank][in_file as usize]);
        let horizontal = usize::from(targets[file][(occupied >> (8 * rank)) as usize % 256]);
        vertical & ((1 << rank) - 1) | horizontal << rank | vertical >> rank << (rank + 7)
    }

    /// Visits each run of seven actions, by the first of them and the bits of those that are legal.
    #[inline(always)]
    fn for_each_run(&self, mut visit: impl FnMut(usize, usize)) {
        let is_white = self.pieces.side == Side::White;
        let seen = |men: Bitboard| select_unpredictable(is_white, men, men.flipped());
        let occupied = seen(self.pieces.occupied());
        for man in seen(self.movers()) {
            let bits = self.actions_of(man, occupied);
            visit(14 * man.index(), bits % 128);
            visit(14 * man.index() + 7, (bits >> 7) % 128);
        }
    }

    /// It restates the rule for one move, which is quicker than finding all of a man's.
    #[inline(always)]
    pub(super) fn can_move(&self, from: Square, to: Square) -> bool {
        let passed = GRID.between(from, to);
        self.movers().contains(from)
            && !(passed | to.bitboard()).intersects(self.pieces.occupied())
            && (passed.is_empty() || self.options.movement() == Movement::Slide)
    }

    #[inline(always)]
    pub(super) fn look_up_list(&self, actions: &mut ActionList) {
        self.for_each_run(|first, bits| {
            let places = BITS.1[bits];
            actions.push_first(places[7].into(), places.map(|place| first as Action + place));
        });
    }

    #[inline(always)]
    pub(super) fn look_up_mask(&self, mask: &mut [bool]) {
        let mask = &mut mask[..64 * 14];
        self.for_each_run(|first, bits| mask[first..][..7].copy_from_slice(&BITS.0[bits][..7]));
    }
}
