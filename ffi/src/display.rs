//! A game as text, as a picture, and as a replay.

use std::ffi::c_char;

use papan::limits::MAX_ARROWS;

use crate::convert::{Out, buffer, items, not_null, texts};
use crate::game::Game;
use crate::status::{Status, guard};

/// The rules, the board, and whose move it is or who has won, as lines of plain text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_diagram(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_text(&game.0.to_string(), length)
    })
}

/// The board as an SVG picture, with whose move it is, the last move and any result. The board is
/// turned half round if `flipped` is not 0. Each of `arrows` is a move text, legal or not, to draw as
/// an arrow. For the plain picture pass 0, NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_svg(
    game: Option<&Game>,
    flipped: u32,
    arrows: *const *const c_char,
    num_arrows: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        // SAFETY: the header's contract.
        let arrows = unsafe { items("arrows", arrows, num_arrows) }?;
        let mut texts = Vec::new();
        // One too many is enough to be refused.
        for &arrow in arrows.iter().take(MAX_ARROWS + 1) {
            texts!(arrow);
            texts.push(arrow);
        }
        let picture = game.0.picture().with_flipped(flipped != 0).with_arrows(&texts)?;
        out.fill_text(&picture.svg(), length)
    })
}

/// The history with a slider, as self-contained HTML. A game with more than `max_frames` positions
/// shows evenly spaced ones. That cap is from 2 to 10,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_replay(
    game: Option<&Game>,
    max_frames: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_text(&game.0.replay(max_frames)?, length)
    })
}
