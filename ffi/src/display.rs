//! A game as text, as a picture, and as a replay.

use std::ffi::c_char;

use crate::convert::{Out, buffer, not_null};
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

/// The board as an SVG picture, with whose move it is, the last move and any result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_svg(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_text(&game.0.svg(), length)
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
