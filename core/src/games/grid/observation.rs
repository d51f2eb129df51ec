//! The 8×8 board as an observation.

use super::{Pieces, Side, Squares};

/// `N` bytes for each square: one for each of `planes`, then "my move" and the quiet count.
#[inline(always)]
pub(crate) fn write_planes<const N: usize>(
    pieces: &Pieces,
    viewer: Side,
    quiet_limit: u16,
    planes: &[u64],
    out: &mut [u8],
) {
    let mut everywhere = [0; N];
    everywhere[N - 2] = u8::from(pieces.side == viewer);
    everywhere[N - 1] = match quiet_limit {
        ..=255 => pieces.quiet as u8,
        _ => (u32::from(pieces.quiet) * 255 / u32::from(quiet_limit)) as u8,
    };
    let squares = &mut out.as_chunks_mut::<N>().0[..64];
    squares.fill(everywhere);
    let turn = [0, 63][viewer.player()];
    for (plane, &bits) in planes.iter().enumerate() {
        for square in Squares(bits) {
            squares[square.index() ^ turn][plane] = 1;
        }
    }
}

/// The quiet count, in the last of the planes, is the only cell that is not a flag.
pub(crate) fn write_quiet_bounds(planes: usize, quiet_limit: u16, bounds: &mut [u8]) {
    for square in bounds.chunks_exact_mut(planes) {
        square[planes - 1] = quiet_limit.clamp(1, 255) as u8;
    }
}
