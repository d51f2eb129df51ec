//! A grid as an observation.

use std::hint::select_unpredictable;

use super::{Bitboard, Grid, GridSquare, Pieces};
use crate::model::Side;

impl<S: GridSquare> Grid<S> {
    /// `N` bytes for each square: one for each of `planes`, then "my move" and the quiet count.
    #[inline(always)]
    pub(crate) fn write_planes<const N: usize>(
        &self,
        pieces: &Pieces<S>,
        viewer: Side,
        quiet_limit: u16,
        planes: &[Bitboard<S>],
        out: &mut [u8],
    ) {
        let mut everywhere = [0; N];
        everywhere[N - 2] = u8::from(pieces.side == viewer);
        everywhere[N - 1] = match quiet_limit {
            ..=255 => pieces.quiet as u8,
            _ => (u32::from(pieces.quiet) * 255 / u32::from(quiet_limit)) as u8,
        };
        let size = if S::SPACING == 1 { S::WIDTH } else { self.size.into() };
        let cells = &mut out.as_chunks_mut::<N>().0[..size * size];
        if S::SPACING == 1 {
            return write_ranks(planes, viewer, everywhere, cells);
        }
        cells.fill(everywhere);
        for (plane, &squares) in planes.iter().enumerate() {
            for index in squares.map(|square| self.index(square)) {
                let seen = if viewer == Side::White { index } else { size * size - 1 - index };
                cells[seen][plane] = 1;
            }
        }
    }
}

/// On 8×8 a rank is one byte of each plane, so its cells are a few vector shifts of one word.
#[inline(always)]
fn write_ranks<S: GridSquare, const N: usize>(
    planes: &[Bitboard<S>],
    viewer: Side,
    everywhere: [u8; N],
    cells: &mut [[u8; N]],
) {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const FILES: [[u64; 8]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1, 0]];
    let (mut ranks, mut fixed) = ([[0; 8]; 8], [0; 8]);
    fixed[..N].copy_from_slice(&everywhere);
    for (plane, squares) in planes.iter().enumerate() {
        let bits = squares.halves()[0];
        let seen = select_unpredictable(viewer == Side::White, bits, bits.swap_bytes());
        for (rank, byte) in ranks.iter_mut().zip(seen.to_le_bytes()) {
            rank[plane] = byte;
        }
    }
    for (cells, rank) in cells.as_chunks_mut::<8>().0.iter_mut().zip(ranks) {
        for (cell, file) in cells.iter_mut().zip(FILES[viewer.player()]) {
            let bytes = u64::from_le_bytes(rank) >> file & LOW_BITS | u64::from_le_bytes(fixed);
            cell.copy_from_slice(&bytes.to_le_bytes()[..N]);
        }
    }
}

/// The quiet count, in the last of the planes, is the only cell that is not a flag.
pub(crate) fn write_quiet_bounds(planes: usize, quiet_limit: u16, bounds: &mut [u8]) {
    for square in bounds.chunks_exact_mut(planes) {
        square[planes - 1] = quiet_limit.clamp(1, 255) as u8;
    }
}
