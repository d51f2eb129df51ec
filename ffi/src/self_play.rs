//! A network's games against itself.

use std::ffi::c_void;

use papan::search::AnyAgent;

use crate::convert::{Out, buffer, not_null, put};
use crate::game::{Game, handle};
use crate::progress::{ProgressFn, callback};
use crate::search::Agent;
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Status, guard};

/// A plan for an agent with a network to play every seat of many games. They are played side by side
/// on the caller's thread, so that each call of the network has a leaf from each.
///
/// Ownership: the caller frees it with papan_self_play_free.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct SelfPlay(papan::SelfPlay);

/// Arrays to train on. Each has a row for each choice among two moves or more in a finished game.
///
/// Ownership: the caller frees it with papan_self_play_data_free. It does not need its plan or agent.
/// Threads: any number may read it at once.
pub struct SelfPlayData(papan::SelfPlayData);

/// Plans `games` games from the position that `start` is at: up to 256 at once, with noise of 0.25 and
/// 20 moves by temperature, each cut off after 10,000. The settings are checked by papan_self_play_run.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_new(
    start: Option<&Game>,
    games: usize,
    seed: u64,
    out: Option<Out<Box<SelfPlay>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        let plan =
            papan::SelfPlay::new(*start.0.position_in_play()?).with_games(games).with_seed(seed);
        put(out, || Ok(Box::new(SelfPlay(plan))))
    })
}

/// Frees a plan for self-play.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_free(self_play_or_null: Option<Box<SelfPlay>>) {
    drop(self_play_or_null);
}

fn change(
    self_play: Option<&mut SelfPlay>,
    with: impl FnOnce(papan::SelfPlay) -> papan::SelfPlay,
) -> Status {
    guard(|| {
        not_null!(self_play);
        self_play.0 = with(self_play.0.clone());
        Ok(())
    })
}

/// Sets how many games are under way at once.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_set_parallel(
    self_play: Option<&mut SelfPlay>,
    parallel: usize,
) -> Status {
    change(self_play, |plan| plan.with_parallel(parallel))
}

/// Sets the share of each root's priors that is Dirichlet noise, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_set_noise(
    self_play: Option<&mut SelfPlay>,
    noise: f64,
) -> Status {
    change(self_play, |plan| plan.with_noise(noise))
}

/// Sets how many of a game's first choices are drawn from the policy. The later ones are its best.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_set_temperature_moves(
    self_play: Option<&mut SelfPlay>,
    temperature_moves: u64,
) -> Status {
    change(self_play, |plan| plan.with_temperature_moves(temperature_moves))
}

/// Sets the moves, throws included, after which a game is left unfinished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_set_max_moves(
    self_play: Option<&mut SelfPlay>,
    max_moves: u64,
) -> Status {
    change(self_play, |plan| plan.with_max_moves(max_moves))
}

/// Plays the games with an agent from papan_agent_new_puct. The callback is told how many have finished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_run(
    self_play: Option<&SelfPlay>,
    agent: Option<&Agent>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<SelfPlayData>>>,
) -> Status {
    guard(|| {
        not_null!(self_play, agent);
        let AnyAgent::Puct(agent) = &agent.0 else {
            return Err(Failure::new(
                PAPAN_BAD_ARGUMENT,
                "self-play needs an agent with a network".into(),
            ));
        };
        let plan = self_play.0.clone().with_progress(callback(progress_or_null, context_or_null));
        put(out, || Ok(Box::new(SelfPlayData(plan.run(agent)?))))
    })
}

/// Frees the data of self-play.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_data_free(data_or_null: Option<Box<SelfPlayData>>) {
    drop(data_or_null);
}

/// The position of each choice, as its mover sees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_self_play_data_observations(
    data: Option<&SelfPlayData>,
    out: *mut u8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(data);
        buffer!(out, capacity);
        out.fill(data.0.observations(), count)
    })
}

/// The legal actions of each choice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_self_play_data_action_masks(
    data: Option<&SelfPlayData>,
    out: *mut bool,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(data);
        buffer!(out, capacity);
        out.fill(data.0.action_masks(), count)
    })
}

/// Each action's share of the search's visits. A move that is proven worse than another has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_self_play_data_policies(
    data: Option<&SelfPlayData>,
    out: *mut f32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(data);
        buffer!(out, capacity);
        out.fill(data.0.policies(), count)
    })
}

/// Each player's return at the end of the game, from the mover's seat on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_self_play_data_returns(
    data: Option<&SelfPlayData>,
    out: *mut f32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(data);
        buffer!(out, capacity);
        out.fill(data.0.returns(), count)
    })
}

/// The game that each row is from. One that was cut off has no rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_self_play_data_game_indices(
    data: Option<&SelfPlayData>,
    out: *mut u64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(data);
        buffer!(out, capacity);
        out.fill(data.0.game_indices(), count)
    })
}

/// Makes one of the games, with its history.
#[unsafe(no_mangle)]
pub extern "C" fn papan_self_play_data_game(
    data: Option<&SelfPlayData>,
    index: usize,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(data);
        put(out, || Ok(handle(data.0.game(index)?)))
    })
}
