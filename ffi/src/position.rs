//! Questions about the position.

use std::ffi::c_char;

use papan::{Position, Reason};

use crate::convert::{Out, buffer, not_null, put, texts};
use crate::game::{Game, read, read_in_play, read_text};
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Result, Status, guard};

/// In place of a winner: the game was drawn.
pub const PAPAN_DRAW: i32 = -1;
/// In place of a winner: the game has not ended.
pub const PAPAN_UNFINISHED: i32 = -2;

/// The game has not ended.
pub const PAPAN_REASON_NONE: u32 = 0;
/// Chongkak: the loser has too few counters to fill one hole.
pub const PAPAN_REASON_CANNOT_FILL: u32 = 1;
/// Chongkak: the last round has been played.
pub const PAPAN_REASON_ROUND_LIMIT: u32 = 2;
/// Draughts and apit: the loser has no pieces.
pub const PAPAN_REASON_NO_PIECES: u32 = 3;
/// Draughts and apit: the loser is to move, and cannot.
pub const PAPAN_REASON_NO_MOVES: u32 = 4;
/// Draughts and apit: the quiet count has reached its limit.
pub const PAPAN_REASON_QUIET_LIMIT: u32 = 5;
/// Pacheh: the winner has all four pieces home.
pub const PAPAN_REASON_ALL_HOME: u32 = 6;
/// Dam haji: a lone king has lasted as long as endgame_limit asks.
pub const PAPAN_REASON_ENDGAME_LIMIT: u32 = 7;
/// Declared: a player has resigned.
pub const PAPAN_REASON_RESIGNATION: u32 = 8;
/// Declared: the players have agreed on the result.
pub const PAPAN_REASON_AGREEMENT: u32 = 9;
/// Declared: a position has stood too often.
pub const PAPAN_REASON_REPETITION: u32 = 10;
/// Declared: a player's time has run out.
pub const PAPAN_REASON_TIME: u32 = 11;
/// Declared: a player was absent, or broke a rule of the event.
pub const PAPAN_REASON_FORFEIT: u32 = 12;

#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn reason_code(reason: Reason) -> u32 {
    match reason {
        Reason::CannotFill => PAPAN_REASON_CANNOT_FILL,
        Reason::RoundLimit => PAPAN_REASON_ROUND_LIMIT,
        Reason::NoPieces => PAPAN_REASON_NO_PIECES,
        Reason::NoMoves => PAPAN_REASON_NO_MOVES,
        Reason::QuietLimit => PAPAN_REASON_QUIET_LIMIT,
        Reason::AllHome => PAPAN_REASON_ALL_HOME,
        Reason::EndgameLimit => PAPAN_REASON_ENDGAME_LIMIT,
        Reason::Resignation => PAPAN_REASON_RESIGNATION,
        Reason::Agreement => PAPAN_REASON_AGREEMENT,
        Reason::Repetition => PAPAN_REASON_REPETITION,
        Reason::Time => PAPAN_REASON_TIME,
        Reason::Forfeit => PAPAN_REASON_FORFEIT,
        _ => PAPAN_REASON_NONE,
    }
}

fn read_reason(code: u32) -> Result<Reason> {
    let unknown =
        || Failure::new(PAPAN_BAD_ARGUMENT, format!("{code} is not a reason for an ending"));
    Reason::ALL.iter().copied().find(|&known| reason_code(known) == code).ok_or_else(unknown)
}

/// The canonical rules string: the game's name and its options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_rules(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.position().rules())) }
}

/// The game's name: "chongkak", "dam", "apit", "pacheh" or "dam_haji".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_name(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.position().info().name())) }
}

/// The value of one option, as a rules string writes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_option(
    game: Option<&Game>,
    name: *const c_char,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        texts!(name);
        out.fill_text(&game.0.position().option(name)?, length)
    })
}

/// The canonical text of the position now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_position(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.position().to_string())) }
}

/// How many players there are: 2 to 4.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_num_players(game: Option<&Game>, out: Option<Out<u32>>) -> Status {
    read(game, out, |position| position.num_players() as u32)
}

/// How many action numbers there are for moves. Throws are numbered from here up.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_num_actions(game: Option<&Game>, out: Option<Out<u32>>) -> Status {
    read(game, out, |position| position.num_actions() as u32)
}

/// The player to move, or at a chance node the player who throws.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_player(game: Option<&Game>, out: Option<Out<u32>>) -> Status {
    read(game, out, |position| position.player() as u32)
}

/// Whether a throw comes next, and not a choice.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_is_chance(game: Option<&Game>, out: Option<Out<bool>>) -> Status {
    read_in_play(game, out, Position::is_chance)
}

/// Whether a chain of captures in draughts has begun and must go on.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_is_mid_chain(game: Option<&Game>, out: Option<Out<bool>>) -> Status {
    read(game, out, Position::is_mid_chain)
}

/// Whether the rules of draughts compel a capture now.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_must_capture(game: Option<&Game>, out: Option<Out<bool>>) -> Status {
    read_in_play(game, out, Position::must_capture)
}

/// Whether the game has ended, by its rules or by papan_game_declare.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_is_over(game: Option<&Game>, out: Option<Out<bool>>) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.is_over()))
    })
}

/// A hash of all that decides the future under these options, the same in every release.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_key(game: Option<&Game>, out: Option<Out<u64>>) -> Status {
    read(game, out, Position::key)
}

/// The key without the quiet count and the round, to spot repetitions.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_repetition_key(game: Option<&Game>, out: Option<Out<u64>>) -> Status {
    read(game, out, Position::repetition_key)
}

/// Each player's counters (chongkak), pieces (draughts and apit) or pieces home (pacheh).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_scores(
    game: Option<&Game>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(&game.0.position().scores(), count)
    })
}

/// For each player: 1 for the winner and -1 shared among the others, or 0 with no winner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_returns(
    game: Option<&Game>,
    out: *mut f64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(&game.0.returns(), count)
    })
}

/// The player who won, or PAPAN_DRAW or PAPAN_UNFINISHED, and a PAPAN_REASON_ value.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_outcome(
    game: Option<&Game>,
    winner: Option<Out<i32>>,
    reason: Option<Out<u32>>,
) -> Status {
    guard(|| {
        not_null!(game, winner, reason);
        let outcome = game.0.outcome();
        winner.write(
            outcome.map_or(PAPAN_UNFINISHED, |o| o.winner().map_or(PAPAN_DRAW, |w| w as i32)),
        );
        reason.write(outcome.map_or(PAPAN_REASON_NONE, |o| reason_code(o.reason())));
        Ok(())
    })
}

/// The name of a reason other than PAPAN_REASON_NONE, such as "no_moves".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_reason_name(
    reason: u32,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        buffer!(out, capacity);
        out.fill_text(read_reason(reason)?.name(), length)
    })
}

/// Ends the game from outside its rules. The winner may be PAPAN_DRAW, and the reason is from
/// PAPAN_REASON_RESIGNATION on. The game is then over, with no legal moves, and pictures, saved games
/// and PDN show it. After the end the status is PAPAN_ILLEGAL_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_declare(game: Option<&mut Game>, winner: i32, reason: u32) -> Status {
    guard(|| {
        not_null!(game);
        if winner < PAPAN_DRAW {
            return Err(Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no player {winner}")));
        }
        Ok(game.0.declare(winner.try_into().ok(), read_reason(reason)?)?)
    })
}

/// Lifts a declared result, if there is one, and the tags of a result with it. Any undo lifts it too.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_resume(game: Option<&mut Game>) -> Status {
    guard(|| {
        not_null!(game);
        game.0.resume();
        Ok(())
    })
}
