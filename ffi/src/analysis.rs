//! What an agent saw in a position.

use std::ffi::{c_char, c_void};

use papan::search::{self, Agent as _};

use crate::convert::{Out, buffer, not_null, put};
use crate::game::Game;
use crate::progress::{ProgressFn, callback};
use crate::search::Agent;
use crate::status::{Failure, PAPAN_ILLEGAL_MOVE, Status, guard};

/// What papan_agent_analyse found.
///
/// Ownership: the caller frees it with papan_analysis_free. It does not need its agent or game.
/// Threads: any number may read it at once.
pub struct Analysis(search::Analysis);

/// Searches as papan_agent_choose does, and also at a chance node. If the callback stops the work,
/// the status is still PAPAN_OK, and the analysis is the best so far.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_analyse(
    agent: Option<&Agent>,
    game: Option<&Game>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<Analysis>>>,
) -> Status {
    guard(|| {
        not_null!(agent, game);
        let progress = callback(progress_or_null, context_or_null);
        put(out, || Ok(Box::new(Analysis(agent.0.with_progress(progress).analyse(&game.0)?))))
    })
}

/// Frees an analysis.
#[unsafe(no_mangle)]
pub extern "C" fn papan_analysis_free(analysis_or_null: Option<Box<Analysis>>) {
    drop(analysis_or_null);
}

/// The move that it would play. At a chance node the status is PAPAN_ILLEGAL_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn papan_analysis_best(
    analysis: Option<&Analysis>,
    out: Option<Out<u16>>,
) -> Status {
    guard(|| {
        not_null!(analysis);
        let none = || {
            Failure::new(PAPAN_ILLEGAL_MOVE, "there is no best move: a throw is due".into())
                .with_code("must_throw")
        };
        put(out, || analysis.0.best().ok_or_else(none))
    })
}

fn read<T>(
    analysis: Option<&Analysis>,
    out: Option<Out<T>>,
    value: fn(&search::Analysis) -> T,
) -> Status {
    guard(|| {
        not_null!(analysis);
        put(out, || Ok(value(&analysis.0)))
    })
}

/// The position's value for the player to move, on the scale of papan_agent_values.
#[unsafe(no_mangle)]
pub extern "C" fn papan_analysis_value(
    analysis: Option<&Analysis>,
    out: Option<Out<f64>>,
) -> Status {
    read(analysis, out, search::Analysis::value)
}

/// The positions searched or, from a Monte Carlo search, the simulations.
#[unsafe(no_mangle)]
pub extern "C" fn papan_analysis_nodes(
    analysis: Option<&Analysis>,
    out: Option<Out<u64>>,
) -> Status {
    read(analysis, out, search::Analysis::nodes)
}

/// The last depth that an alpha-beta search finished, or 0 from any other search.
#[unsafe(no_mangle)]
pub extern "C" fn papan_analysis_depth(
    analysis: Option<&Analysis>,
    out: Option<Out<u32>>,
) -> Status {
    read(analysis, out, |found| found.depth().unwrap_or(0))
}

/// The actions that it expects, from the best one on, up to any throw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_analysis_line(
    analysis: Option<&Analysis>,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(analysis);
        buffer!(out, capacity);
        out.fill(analysis.0.line(), count)
    })
}

/// The line as texts with a space between, and each chain of captures as one: a list for
/// papan_game_play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_analysis_moves(
    analysis: Option<&Analysis>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(analysis);
        buffer!(out, capacity);
        out.fill_text(&analysis.0.moves().join(" "), length)
    })
}

/// The simulations that began with each legal action, in their order. There are none at a chance
/// node, or from an alpha-beta search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_analysis_visits(
    analysis: Option<&Analysis>,
    out: *mut u64,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(analysis);
        buffer!(out, capacity);
        out.fill_from(analysis.0.visits().unwrap_or_default().iter().map(|visit| visit.1), count)
    })
}

/// The analysis as lines of text, with the moves written out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_analysis_text(
    analysis: Option<&Analysis>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(analysis);
        buffer!(out, capacity);
        out.fill_text(&analysis.0.to_string(), length)
    })
}
