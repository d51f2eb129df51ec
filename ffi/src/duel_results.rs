//! The games of a duel, and what they show.

use std::ffi::c_char;

use crate::convert::{Out, buffer, not_null, put};
use crate::game::{Game, handle};
use crate::position::{PAPAN_REASON_NONE, reason_code};
use crate::status::{Status, guard};

/// What a duel gave, all for its agent. In game i the agent is player i % num_players.
///
/// Ownership: the caller frees it with papan_duel_results_free. It does not need its duel.
/// Threads: any number may read it at once.
pub struct DuelResults(pub(crate) papan::DuelResults);

/// Frees a duel's results.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_free(results_or_null: Option<Box<DuelResults>>) {
    drop(results_or_null);
}

fn read<T>(
    results: Option<&DuelResults>,
    out: Option<Out<T>>,
    value: fn(&papan::DuelResults) -> T,
) -> Status {
    guard(|| {
        not_null!(results);
        put(out, || Ok(value(&results.0)))
    })
}

/// How many games were played.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_games(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::games)
}

/// The games that the agent won.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_wins(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::wins)
}

/// The games that ended with no winner.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_draws(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::draws)
}

/// The games that another player won.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_losses(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::losses)
}

/// The games that were cut off.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_unfinished(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::unfinished)
}

/// How many different games there were.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_distinct(
    results: Option<&DuelResults>,
    out: Option<Out<usize>>,
) -> Status {
    read(results, out, papan::DuelResults::distinct)
}

/// The mean of the agent's points. Equal players score 1 / num_players.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_score(
    results: Option<&DuelResults>,
    out: Option<Out<f64>>,
) -> Status {
    read(results, out, papan::DuelResults::score)
}

/// The agent's lead in Elo points. It is infinite if it won or lost every game.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_elo(
    results: Option<&DuelResults>,
    out: Option<Out<f64>>,
) -> Status {
    read(results, out, papan::DuelResults::elo)
}

/// A 95% confidence interval for the score, however the unfinished games would have ended. Each
/// pair is one sample, and repeats add nothing.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_interval(
    results: Option<&DuelResults>,
    lower: Option<Out<f64>>,
    upper: Option<Out<f64>>,
) -> Status {
    guard(|| {
        not_null!(results, lower, upper);
        let interval = results.0.interval();
        lower.write(*interval.start());
        upper.write(*interval.end());
        Ok(())
    })
}

/// For each game, the player who won, or PAPAN_DRAW or PAPAN_UNFINISHED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_winners(
    results: Option<&DuelResults>,
    out: *mut i8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_from(results.0.winners(), count)
    })
}

/// For each game, the agent's points: 1 for a win and 0 for a loss. A draw or an unfinished game is
/// shared among the players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_points(
    results: Option<&DuelResults>,
    out: *mut f64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_from(results.0.points(), count)
    })
}

/// For each game, the PAPAN_REASON_ value of its end, which is PAPAN_REASON_NONE if it was cut off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_reasons(
    results: Option<&DuelResults>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_from(
            results.0.reasons().map(|why| why.map_or(PAPAN_REASON_NONE, reason_code)),
            count,
        )
    })
}

/// The last scores, game by game, with an entry for each player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_scores(
    results: Option<&DuelResults>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_from(results.0.scores(), count)
    })
}

/// For each game, its moves and throws, with the opening.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_moves(
    results: Option<&DuelResults>,
    out: *mut u64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_from(results.0.moves(), count)
    })
}

/// One of the games, with its history.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_results_game(
    results: Option<&DuelResults>,
    index: usize,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(results);
        put(out, || Ok(handle(results.0.game(index)?)))
    })
}

/// The counts, the score with its interval and by seat, and the Elo difference, as lines of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_duel_results_summary(
    results: Option<&DuelResults>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_text(&results.0.to_string(), length)
    })
}
