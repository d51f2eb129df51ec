//! The opponents.

use std::ffi::c_void;

use papan::Position;
use papan::search::{Agent as _, AlphaBeta, AnyAgent, Computer, Mcts};

use crate::convert::{Out, buffer, not_null, put};
use crate::game::Game;
use crate::progress::{ProgressFn, callback};
use crate::rng::Rng;
use crate::status::{Result, Status, guard};

/// An opponent. It holds only its settings, so unless its budget is in seconds, it always gives the
/// same answer in the same game. It takes a return to an earlier position of that game as a draw.
///
/// Ownership: the caller frees it with papan_agent_free.
/// Threads: any number may use it at once, if its network can be called so.
pub struct Agent(pub(crate) AnyAgent);

/// Applies a budget to `base` unless it is 0.
pub(crate) fn budget<B, T: Default + PartialEq>(
    base: B,
    value: T,
    set: fn(B, T) -> papan::Result<B>,
) -> Result<B> {
    Ok(if value == T::default() { base } else { set(base, value)? })
}

/// Makes a Monte Carlo tree searcher, for any game. The first budget to run out ends a search. A
/// budget of 0 is none, and with none at all it makes 1,000 simulations.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_new_mcts(
    simulations: u64,
    seconds: f64,
    seed: u64,
    out: Option<Out<Box<Agent>>>,
) -> Status {
    guard(|| {
        let agent = budget(Mcts::new().with_seed(seed), simulations, Mcts::with_simulations)?;
        put(out, || Ok(Box::new(Agent(budget(agent, seconds, Mcts::with_seconds)?.into()))))
    })
}

/// Makes an alpha-beta searcher, for every game but pacheh. The first budget to run out ends a
/// search. A budget of 0 is none, and with none at all it searches to depth 6.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_new_alpha_beta(
    depth: u32,
    nodes: u64,
    seconds: f64,
    seed: u64,
    out: Option<Out<Box<Agent>>>,
) -> Status {
    guard(|| {
        let agent = budget(AlphaBeta::new().with_seed(seed), depth, AlphaBeta::with_depth)?;
        let agent = budget(agent, nodes, AlphaBeta::with_nodes)?;
        put(out, || Ok(Box::new(Agent(budget(agent, seconds, AlphaBeta::with_seconds)?.into()))))
    })
}

/// Makes an opponent for any game, from level 1, a beginner, to level 6, which takes about a second
/// a turn. It picks its own method and budget, and its values run from -1 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_new_computer(
    level: u32,
    seed: u64,
    out: Option<Out<Box<Agent>>>,
) -> Status {
    guard(|| put(out, || Ok(Box::new(Agent(Computer::new(level)?.with_seed(seed).into())))))
}

/// Frees an agent.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_free(agent_or_null: Option<Box<Agent>>) {
    drop(agent_or_null);
}

/// The move that it would play. At a chance node or after the end the status is PAPAN_ILLEGAL_MOVE.
/// The callback is told the simulations or nodes so far.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_choose(
    agent: Option<&Agent>,
    game: Option<&Game>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<u16>>,
) -> Status {
    guard(|| {
        not_null!(agent, game);
        let progress = callback(progress_or_null, context_or_null);
        put(out, || Ok(agent.0.with_progress(progress).choose(&game.0)?))
    })
}

/// The value for the mover of each legal action, in their order. From Monte Carlo it is the mean
/// return. From alpha-beta it is the lead in counters or men, or nearly 1000 for a win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_agent_values(
    agent: Option<&Agent>,
    game: Option<&Game>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: *mut f64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(agent, game, count);
        buffer!(out, capacity);
        // Asking for the size must not cost a search.
        let needed = game.0.position_in_play()?.legal_actions().len();
        count.write(needed);
        out.check_room(needed)?;
        let progress = callback(progress_or_null, context_or_null);
        let values = agent.0.with_progress(progress).values(&game.0)?;
        out.fill_from(values.into_iter().map(|value| value.1), Some(count))
    })
}

/// Plays the rest of the mover's turn, with any throws drawn from `rng`, and gives how many moves
/// and throws that was. They are the last of papan_game_actions. A budget in seconds is for the
/// whole turn, as is a level's. The callback must not use `game` or `rng`; if it stops the work,
/// they are as they were.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_play_turn(
    agent: Option<&Agent>,
    game: Option<&mut Game>,
    rng: Option<&mut Rng>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(agent, game, rng);
        let progress = callback(progress_or_null, context_or_null);
        put(out, || Ok(agent.0.with_progress(progress).play_turn(&mut game.0, &mut rng.0)?.len()))
    })
}
