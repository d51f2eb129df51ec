//! Comments, glyphs and variations.

use std::ffi::c_char;

use crate::convert::{Out, buffer, items, not_null, null, put, texts};
use crate::game::{Game, handle, read_text};
use crate::status::{Status, guard};

/// The comment after the first `n` moves and throws, or "". 0 is before the first move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_comment(
    game: Option<&Game>,
    n: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.comment(n))) }
}

/// Sets the comment after the first `n` moves and throws. An empty one removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_set_comment(
    game: Option<&mut Game>,
    n: usize,
    comment: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(comment);
        Ok(game.0.set_comment(n, comment)?)
    })
}

/// The numeric annotation glyphs on move `n`, counted from 1. ! is 1, and ? is 2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_nags(
    game: Option<&Game>,
    n: usize,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(game.0.nags(n), count)
    })
}

/// Sets the glyphs on move `n`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_set_nags(
    game: Option<&mut Game>,
    n: usize,
    nags: *const u16,
    num_nags: usize,
) -> Status {
    guard(|| {
        not_null!(game);
        // SAFETY: the header's contract.
        Ok(game.0.set_nags(n, unsafe { items("nags", nags, num_nags) }?)?)
    })
}

/// How many variations leave the game after its first `n` moves and throws.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_num_variations(
    game: Option<&Game>,
    n: usize,
    out: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.num_variations(n)))
    })
}

/// Makes a game of one of those variations, counted from 0. It has the first `n` moves and then its
/// own, with their annotations.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_variation(
    game: Option<&Game>,
    n: usize,
    index: usize,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(handle(game.0.variation(n, index)?)))
    })
}

/// Adds a variation, with its annotations. `other` has the game's first `n` moves and then its own.
/// It may be the game itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_add_variation(
    game: *mut Game,
    n: usize,
    other: *const Game,
) -> Status {
    guard(|| {
        if game.is_null() || other.is_null() {
            return Err(null(if game.is_null() { "game" } else { "other" }));
        }
        // SAFETY: the header's contract, and the two references are never to the same game.
        unsafe {
            let copy = std::ptr::eq(game, other).then(|| (*other).0.try_clone()).transpose()?;
            Ok((*game).0.add_variation(n, copy.as_ref().unwrap_or_else(|| &(*other).0))?)
        }
    })
}

/// Adds a variation after the first `n` moves, from a list as for papan_game_play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_add_variation_moves(
    game: Option<&mut Game>,
    n: usize,
    variation: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(variation);
        Ok(game.0.add_variation(n, variation)?)
    })
}

/// Removes a variation, with its own variations.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_remove_variation(
    game: Option<&mut Game>,
    n: usize,
    index: usize,
) -> Status {
    guard(|| {
        not_null!(game);
        Ok(game.0.remove_variation(n, index)?)
    })
}

/// The number that the movetext begins with: 34 for a record that begins "34...".
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_first_move_number(
    game: Option<&Game>,
    out: Option<Out<u32>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.first_move_number()))
    })
}

/// Sets that number, from 1 to 1,000,000,000.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_set_first_move_number(game: Option<&mut Game>, number: u32) -> Status {
    guard(|| {
        not_null!(game);
        Ok(game.0.set_first_move_number(number)?)
    })
}

/// The numbered whole moves and the annotations, as PDN writes them, which papan_game_play reads
/// back. Games other than draughts have their own move texts, with a number for each turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_movetext(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.movetext()?)) }
}
