//! Moves with each chain of captures as one.

use std::ffi::c_char;

use papan::{Position, WholeMove};

use crate::convert::{Out, buffer, items, not_null, nth, put, texts};
use crate::events::Place;
use crate::game::Game;
use crate::status::{Status, guard};

/// The whole moves of one position: each is a chain of captures to its end, or any other move.
///
/// Ownership: the caller frees it with papan_whole_moves_free. It does not need its game.
/// Threads: any number may read it at once.
pub struct WholeMoves(Vec<WholeMove>);

/// Lists the whole moves, in the order of their actions. Chains with the same start, end and pieces
/// taken are one. There are none at a chance node or after the end.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_whole_moves(
    game: Option<&Game>,
    out: Option<Out<Box<WholeMoves>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || {
            Ok(Box::new(WholeMoves(
                game.0.position_in_play().map(Position::whole_moves).unwrap_or_default(),
            )))
        })
    })
}

/// Frees a list of whole moves.
#[unsafe(no_mangle)]
pub extern "C" fn papan_whole_moves_free(whole_moves_or_null: Option<Box<WholeMoves>>) {
    drop(whole_moves_or_null);
}

/// How many whole moves there are.
#[unsafe(no_mangle)]
pub extern "C" fn papan_whole_moves_count(
    whole_moves: Option<&WholeMoves>,
    out: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(whole_moves);
        put(out, || Ok(whole_moves.0.len()))
    })
}

/// A whole move's hops, or its one action.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_whole_moves_actions(
    whole_moves: Option<&WholeMoves>,
    index: usize,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(whole_moves);
        buffer!(out, capacity);
        out.fill(nth("whole move", &whole_moves.0, index)?.actions(), count)
    })
}

/// A whole move's text, such as "c3xe5xg7", for papan_game_apply_whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_whole_moves_text(
    whole_moves: Option<&WholeMoves>,
    index: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(whole_moves);
        buffer!(out, capacity);
        out.fill_text(nth("whole move", &whole_moves.0, index)?.text(), length)
    })
}

/// Where a whole move takes pieces, in the order that they are taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_whole_moves_captured(
    whole_moves: Option<&WholeMoves>,
    index: usize,
    out: *mut Place,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(whole_moves);
        buffer!(out, capacity);
        let captured = nth("whole move", &whole_moves.0, index)?.captured();
        out.fill_from(captured.iter().map(|&place| Some(place).into()), count)
    })
}

/// Plays exactly one whole move by its text. A chain is played by the route written, or found from
/// its two ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_apply_whole(
    game: Option<&mut Game>,
    text: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(text);
        Ok(game.0.apply_whole(text)?)
    })
}

/// Plays the first whole move of a line of actions, such as papan_analysis_line gives. If the line
/// stops inside a chain that has only one end, that is played too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_apply_first_whole(
    game: Option<&mut Game>,
    line: *const u16,
    num_actions: usize,
) -> Status {
    guard(|| {
        not_null!(game);
        // SAFETY: the header's contract.
        Ok(game.0.apply_first_whole(unsafe { items("line", line, num_actions) }?)?)
    })
}

/// Whether a text is a legal move, a legal throw, or a whole chain of captures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_is_legal_move(
    game: Option<&Game>,
    text: *const c_char,
    out: Option<Out<bool>>,
) -> Status {
    guard(|| {
        not_null!(game, out);
        texts!(text);
        out.write(game.0.is_legal_move(text));
        Ok(())
    })
}
