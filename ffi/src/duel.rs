//! A fair match between two players.

use std::ffi::c_void;

use papan::search::AnyAgent;

use crate::convert::{Out, not_null, put};
use crate::duel_results::DuelResults;
use crate::game::Game;
use crate::progress::{ProgressFn, callback};
use crate::search::Agent;
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Result, Status, guard};

/// A plan for a match. The games come in pairs, with one random opening and the seats swapped. With
/// more than two players, the agent takes each seat in turn, and the opponent all the others.
///
/// Ownership: the caller frees it with papan_duel_free.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct Duel(papan::Duel);

/// A player of your own. It is called for each of its moves, and in a chain for each hop, on the
/// thread that runs the duel. `game` has its history, and is lent only for the call. Write an action
/// to `out` and return 0, or return anything else to stop the duel with PAPAN_STOPPED.
/// It must not change or free the handles in use, throw, or longjmp.
pub type NextActionFn =
    Option<extern "C" fn(context: *mut c_void, game: &Game, out: &mut u16) -> i32>;

/// One side of a duel: an agent, or a function of your own with its context. With neither, it plays
/// at random. An agent's budget may be in seconds.
#[repr(C)]
pub struct Strategy<'a> {
    agent: Option<&'a Agent>,
    next_action: NextActionFn,
    context: *mut c_void,
}

struct Function {
    next_action: extern "C" fn(*mut c_void, &Game, &mut u16) -> i32,
    context: *mut c_void,
    /// The core's game is not a handle, so C is lent a copy, which follows it move by move.
    copy: Option<Game>,
}

impl papan::Strategy for Function {
    fn start_game(&mut self) {
        self.copy = None;
    }

    fn next_action(&mut self, game: &papan::Game) -> papan::Result<u16> {
        let copy = self.copy.get_or_insert_with(|| Game(papan::Game::new(*game.start())));
        copy.0.play_actions(&game.actions()[copy.0.num_moves()..])?;
        // It is legal in no game, in case the function writes nothing.
        let mut action = u16::MAX;
        match (self.next_action)(self.context, copy, &mut action) {
            0 => Ok(action),
            _ => Err(papan::Error::stopped("the player stopped the duel")),
        }
    }
}

fn player(name: &str, given: Option<&Strategy<'_>>) -> Result<Box<dyn papan::Strategy>> {
    let Some(&Strategy { agent, next_action, context }) = given else {
        return Ok(Box::new(None::<AnyAgent>));
    };
    let Some(next_action) = next_action else {
        return Ok(Box::new(agent.map(|agent| agent.0.clone())));
    };
    if agent.is_some() {
        let cause = format!("the {name}'s strategy has both an agent and a function");
        return Err(Failure::new(PAPAN_BAD_ARGUMENT, cause));
    }
    Ok(Box::new(Function { next_action, context, copy: None }))
}

/// Plans `games` games, rounded up so that the agent has each seat equally often, from the position
/// that `start` is at. Each has an opening of 4 moves and is cut off after 10,000, and they use every
/// core. The settings are checked by papan_duel_run.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_new(
    start: Option<&Game>,
    games: usize,
    seed: u64,
    out: Option<Out<Box<Duel>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        let plan = papan::Duel::new(*start.0.position_in_play()?).with_games(games).with_seed(seed);
        put(out, || Ok(Box::new(Duel(plan))))
    })
}

/// Frees a duel.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_free(duel_or_null: Option<Box<Duel>>) {
    drop(duel_or_null);
}

fn change(duel: Option<&mut Duel>, with: impl FnOnce(papan::Duel) -> papan::Duel) -> Status {
    guard(|| {
        not_null!(duel);
        duel.0 = with(duel.0.clone());
        Ok(())
    })
}

/// Sets how many random moves begin each pair. A chain is one, and throws are not counted.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_set_opening_moves(
    duel: Option<&mut Duel>,
    opening_moves: u32,
) -> Status {
    change(duel, |plan| plan.with_opening_moves(opening_moves))
}

/// Sets the moves, with throws and the opening, after which a game is left unfinished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_set_max_moves(duel: Option<&mut Duel>, max_moves: u64) -> Status {
    change(duel, |plan| plan.with_max_moves(max_moves))
}

/// Sets how many threads to use, from 1 up. With a function of your own, all games are played in
/// order on the caller's thread. Otherwise, with a network, 256 are played side by side there.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_set_threads(duel: Option<&mut Duel>, threads: u32) -> Status {
    change(duel, |plan| plan.with_threads(threads as usize))
}

/// Plays the games. NULL for a side is random play. A player's illegal move gives
/// PAPAN_ILLEGAL_MOVE, with the game and the position in the message. The callback is told how many
/// games have finished.
#[unsafe(no_mangle)]
pub extern "C" fn papan_duel_run(
    duel: Option<&Duel>,
    agent_or_null: Option<&Strategy<'_>>,
    opponent_or_null: Option<&Strategy<'_>>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<DuelResults>>>,
) -> Status {
    guard(|| {
        not_null!(duel);
        let agent = player("agent", agent_or_null)?;
        let opponent = player("opponent", opponent_or_null)?;
        let progress = callback(progress_or_null, context_or_null);
        put(out, || {
            Ok(Box::new(DuelResults(duel.0.clone().with_progress(progress).run(agent, opponent)?)))
        })
    })
}
