//! Listing, naming and playing moves.

use std::ffi::{c_char, c_void};

use papan::Position;

use crate::convert::{Out, buffer, items, not_null, put, texts};
use crate::game::{Game, read_in_play, read_text};
use crate::progress::{ProgressFn, callback};
use crate::status::{Status, guard};

/// The moves that the player may choose, ascending. There are none at a chance node or after the
/// end, and never more than papan_game_num_actions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_legal_actions(
    game: Option<&Game>,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        match game.0.position_in_play() {
            Ok(position) => out.fill(&position.legal_actions(), count),
            Err(_) => out.fill(&[], count),
        }
    })
}

/// At a chance node, the throws and their probabilities; elsewhere none. Both buffers have the
/// same capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_chance_outcomes(
    game: Option<&Game>,
    actions: *mut u16,
    odds: *mut f64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game, count);
        buffer!(actions, capacity);
        buffer!(odds, capacity);
        let outcomes = game.0.position_in_play().map(Position::chance_outcomes);
        let outcomes = outcomes.as_deref().unwrap_or_default();
        actions.fill_from(outcomes.iter().map(|outcome| outcome.0), Some(count))?;
        odds.fill_from(outcomes.iter().map(|outcome| outcome.1), Some(count))
    })
}

/// Whether papan_game_apply would take this action, as a move or as a throw.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_is_legal(
    game: Option<&Game>,
    action: u16,
    out: Option<Out<bool>>,
) -> Status {
    read_in_play(game, out, |position| position.is_legal(action))
}

/// The action for the text of a legal move or throw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_to_action(
    game: Option<&Game>,
    text: *const c_char,
    out: Option<Out<u16>>,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(text);
        not_null!(out);
        out.write(game.0.position_in_play()?.to_action(text)?);
        Ok(())
    })
}

/// The text for the action of a legal move or throw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_to_move(
    game: Option<&Game>,
    action: u16,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe {
        read_text(game, (out, capacity, length), |game| {
            Ok(game.position_in_play()?.to_move(action)?)
        })
    }
}

/// Plays a move or a throw by its number. In draughts, each hop is one move.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_apply(game: Option<&mut Game>, action: u16) -> Status {
    guard(|| {
        not_null!(game);
        Ok(game.0.apply(action)?)
    })
}

/// Plays one move or throw by its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_apply_move(
    game: Option<&mut Game>,
    text: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(text);
        Ok(game.0.apply_move(text)?)
    })
}

/// Plays a move list, such as "1. c3-d4 f6-e5 2. d4xf6": all of it, or on an error none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_play(game: Option<&mut Game>, moves: *const c_char) -> Status {
    guard(|| {
        not_null!(game);
        texts!(moves);
        Ok(game.0.play(moves)?)
    })
}

/// Plays moves and throws by their numbers: all of them, or on an error none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_play_actions(
    game: Option<&mut Game>,
    actions: *const u16,
    count: usize,
) -> Status {
    guard(|| {
        not_null!(game);
        // SAFETY: the header's contract.
        Ok(game.0.play_actions(unsafe { items("actions", actions, count) }?)?)
    })
}

/// Counts the sequences of `depth` moves from here; in draughts a whole chain is one. The callback is
/// told the count so far.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_perft(
    game: Option<&Game>,
    depth: u32,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<u64>>,
) -> Status {
    guard(|| {
        not_null!(game);
        let progress = callback(progress_or_null, context_or_null);
        let settings = papan::PerftSettings::from(depth).with_progress(progress);
        put(out, || Ok(papan::perft(game.0.position_in_play()?, settings)?))
    })
}

/// As papan_game_perft, but over whole moves, as most draughts programs count.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_perft_whole(
    game: Option<&Game>,
    depth: u32,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<u64>>,
) -> Status {
    guard(|| {
        not_null!(game);
        let progress = callback(progress_or_null, context_or_null);
        let settings = papan::PerftSettings::from(depth).with_progress(progress);
        put(out, || Ok(papan::perft_whole(game.0.position_in_play()?, settings)?))
    })
}
