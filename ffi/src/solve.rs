//! The solver.

use std::ffi::c_void;

use papan::search::Solver;

use crate::convert::{Out, buffer, not_null, put};
use crate::game::Game;
use crate::progress::{ProgressFn, callback};
use crate::search::budget;
use crate::status::{Status, guard};

/// What papan_game_solve has proved.
///
/// Ownership: the caller frees it with papan_solution_free.
/// Threads: any number may read it at once.
pub struct Solution(papan::search::Solution);

/// Proves the difference of the scores at the end of the current round of chongkak, for the player
/// to move, or if they play the action given. `megabytes` bounds its memory, and 0 is 256. `nodes`
/// and `seconds` are budgets, and 0 is none. The callback is told the nodes so far, on the caller's
/// thread. If it or a budget stops the work, the status is still PAPAN_OK, and the solution has the
/// bounds so far.
///
/// With 0 `threads` it uses every core. The margin is the same with any number, but with more than
/// one the line and the bounds at a stop vary from run to run.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_solve(
    game: Option<&Game>,
    megabytes: usize,
    nodes: u64,
    seconds: f64,
    threads: u32,
    action_or_null: Option<&u16>,
    progress_or_null: ProgressFn,
    context_or_null: *mut c_void,
    out: Option<Out<Box<Solution>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        let solver = Solver::new().with_threads((threads != 0).then_some(threads as usize))?;
        let solver = budget(solver, megabytes, Solver::with_megabytes)?;
        let solver =
            budget(budget(solver, nodes, Solver::with_nodes)?, seconds, Solver::with_seconds)?;
        let solver = action_or_null.map_or(solver, |&action| solver.with_move(action));
        let progress = callback(progress_or_null, context_or_null);
        put(out, || {
            Ok(Box::new(Solution(
                solver.with_progress(progress).solve(*game.0.position_in_play()?)?,
            )))
        })
    })
}

/// Frees a solution.
#[unsafe(no_mangle)]
pub extern "C" fn papan_solution_free(solution_or_null: Option<Box<Solution>>) {
    drop(solution_or_null);
}

/// The bounds on the margin. When they are equal, that is the margin under best play.
#[unsafe(no_mangle)]
pub extern "C" fn papan_solution_bounds(
    solution: Option<&Solution>,
    lower: Option<Out<i32>>,
    upper: Option<Out<i32>>,
) -> Status {
    guard(|| {
        not_null!(solution, lower, upper);
        lower.write(solution.0.lower());
        upper.write(solution.0.upper());
        Ok(())
    })
}

/// The actions of best play to the end of the round, or none if the solver did not finish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_solution_line(
    solution: Option<&Solution>,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(solution);
        buffer!(out, capacity);
        out.fill(solution.0.line().unwrap_or_default(), count)
    })
}
