//! A grid as an observation.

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
        let last = usize::from(self.size).pow(2) - 1;
        let cells = &mut out.as_chunks_mut::<N>().0[..=last];
        cells.fill(everywhere);
        for (plane, &squares) in planes.iter().enumerate() {
            for index in squares.map(|square| self.index(square)) {
                cells[if viewer == Side::White { index } else { last - index }][plane] = 1;
            }
        }
    }
}

/// The quiet count, in the last of the planes, is the only cell that is not a flag.
pub(crate) fn write_quiet_bounds(planes: usize, quiet_limit: u16, bounds: &mut [u8]) {
    for square in bounds.chunks_exact_mut(planes) {
        square[planes - 1] = quiet_limit.clamp(1, 255) as u8;
    }
}
