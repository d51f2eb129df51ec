//! Playing many games at once.

use std::ffi::{c_char, c_void};

use papan::Position;
use papan::search::AnyAgent;

use crate::convert::{Out, buffer, not_null, put};
use crate::game::{Game, handle};
use crate::progress::{ProgressFn, callback};
use crate::search::Agent;
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Status, guard};

/// A plan to play many games from one position. Game i depends only on the seed and i.
///
/// Ownership: the caller frees it with papan_simulation_free.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct Simulation(papan::Simulation, Vec<Option<AnyAgent>>);

/// What a simulation gave for each game.
///
/// Ownership: the caller frees it with papan_results_free. It does not need its simulation.
/// Threads: any number may read it at once.
pub struct Results(papan::Results);

/// Plans `games` random games from the position that `start` is at, each cut off after 100,000
/// moves, on every core.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_new(
    start: Option<&Game>,
    games: usize,
    seed: u64,
    out: Option<Out<Box<Simulation>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        let plan =
            papan::Simulation::new(*start.0.position_in_play()?).with_games(games).with_seed(seed);
        plan.check()?;
        put(out, || Ok(Box::new(Simulation(plan, vec![None; start.0.position().num_players()]))))
    })
}

/// Frees a simulation.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_free(simulation_or_null: Option<Box<Simulation>>) {
    drop(simulation_or_null);
}

fn change(
    simulation: Option<&mut Simulation>,
    with: impl FnOnce(papan::Simulation) -> papan::Simulation,
) -> Status {
    guard(|| {
        not_null!(simulation);
        let changed = with(simulation.0.clone());
        changed.check()?;
        simulation.0 = changed;
        Ok(())
    })
}

/// Sets the moves, throws included, after which a game is left unfinished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_set_max_moves(
    simulation: Option<&mut Simulation>,
    max_moves: u64,
) -> Status {
    change(simulation, |plan| plan.with_max_moves(max_moves))
}

/// Sets how many threads to use, from 1 up.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_set_threads(
    simulation: Option<&mut Simulation>,
    threads: u32,
) -> Status {
    change(simulation, |plan| plan.with_threads(threads as usize))
}

/// Sets the number of the first game, so that one simulation can be split into several runs.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_set_first_game(
    simulation: Option<&mut Simulation>,
    first_game: u64,
) -> Status {
    change(simulation, |plan| plan.with_first_game(first_game))
}

/// Has a copy of an agent play for one player, or with NULL has them play at random. The agent's
/// budget must not be in seconds. With a network, the games are played on the caller's thread.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_set_agent(
    simulation: Option<&mut Simulation>,
    player: u32,
    agent_or_null: Option<&Agent>,
) -> Status {
    guard(|| {
        not_null!(simulation);
        let mut agents = simulation.1.clone();
        let no_player = || Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no player {player}"));
        *agents.get_mut(player as usize).ok_or_else(no_player)? =
            agent_or_null.map(|agent| agent.0.clone());
        let changed = simulation.0.clone().with_agents(agents.clone());
        changed.check()?;
        *simulation = Simulation(changed, agents);
        Ok(())
    })
}

/// Plays the games. The callback is told how many have finished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_run(
    simulation: Option<&Simulation>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<Results>>>,
) -> Status {
    guard(|| {
        not_null!(simulation);
        let progress = callback(progress_or_null, context_or_null);
        put(out, || Ok(Box::new(Results(simulation.0.clone().with_progress(progress).run()?))))
    })
}

/// Plays one of the games again, with its history. The callback is told the moves played.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simulation_game(
    simulation: Option<&Simulation>,
    index: usize,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(simulation);
        let progress = callback(progress_or_null, context_or_null);
        put(out, || Ok(handle(simulation.0.clone().with_progress(progress).game(index)?)))
    })
}

/// Frees results.
#[unsafe(no_mangle)]
pub extern "C" fn papan_results_free(results_or_null: Option<Box<Results>>) {
    drop(results_or_null);
}

/// For each game, the player who won, or PAPAN_DRAW or PAPAN_UNFINISHED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_results_winners(
    results: Option<&Results>,
    out: *mut i8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill(results.0.winners(), count)
    })
}

/// For each game, its moves and throws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_results_moves(
    results: Option<&Results>,
    out: *mut u64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill(results.0.moves(), count)
    })
}

/// The last scores, game by game, with an entry for each player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_results_scores(
    results: Option<&Results>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill(results.0.scores(), count)
    })
}

/// Wilson's 95% confidence interval for the share of games with a winner, which may be PAPAN_DRAW
/// or PAPAN_UNFINISHED.
#[unsafe(no_mangle)]
pub extern "C" fn papan_results_interval(
    results: Option<&Results>,
    winner: i32,
    lower: Option<Out<f64>>,
    upper: Option<Out<f64>>,
) -> Status {
    guard(|| {
        not_null!(results, lower, upper);
        let unknown = || Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no player {winner}"));
        let summary = results.0.summary();
        let mut intervals = summary.intervals();
        let (_, interval) = intervals.find(|row| i32::from(row.0) == winner).ok_or_else(unknown)?;
        lower.write(*interval.start());
        upper.write(*interval.end());
        Ok(())
    })
}

/// Wins by seat with confidence intervals, draws, unfinished games and lengths, as lines of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_results_summary(
    results: Option<&Results>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(results);
        buffer!(out, capacity);
        out.fill_text(&results.0.summary().to_string(), length)
    })
}
