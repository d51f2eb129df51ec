//! The deepest work fits a thread with musl's default stack.

use std::ops::ControlFlow::{self, Break, Continue};

use papan::search::{Agent, AlphaBeta, Mcts, Solver};
use papan::{ErrorKind, PerftSettings, Position, Progress, perft};

use crate::support::{GAMES, assert_refused, played};

/// An overflow ends the whole test program.
fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(128 << 10).spawn_scoped(scope, work);
        thread.unwrap().join().unwrap()
    })
}

fn stop(_: Progress) -> ControlFlow<()> {
    Break(())
}

#[test]
fn perft_runs_at_its_greatest_depth() {
    for rules in GAMES {
        let start = *played(rules, "", "").position();
        let stopped =
            on_small_stack(|| perft(&start, PerftSettings::from(255).with_progress(stop)));
        assert_refused(stopped, ErrorKind::Stopped, "stopped");
    }
}

#[test]
fn the_agents_reach_their_greatest_depth() {
    // Neither game can end, and both have few positions.
    let games =
        [("chongkak(holes=3,seeds=2)", ""), ("apit(movement=step,quiet_limit=0)", "W:Wa1:Bh8")];
    for (rules, text) in games {
        let position = *played(rules, text, "").position();
        let deepest = AlphaBeta::new().with_depth(255).unwrap().with_nodes(3_000_000).unwrap();
        assert!(position.is_legal(on_small_stack(|| deepest.choose(&position)).unwrap()));
        assert!(position.is_legal(on_small_stack(|| Mcts::new().choose(&position)).unwrap()));
    }
}

#[test]
fn the_solver_follows_long_rounds() {
    for rules in ["chongkak(holes=10,seeds=12,stores=own)", "kalah(holes=8,seeds=8)"] {
        let start = *played(rules, "", "").position();
        let progress =
            |progress: Progress| if progress.done() > 300_000 { Break(()) } else { Continue(()) };
        let solution =
            on_small_stack(|| Solver::new().with_progress(progress).solve(start)).unwrap();
        assert!(solution.lower() < solution.upper());
    }
}

#[test]
fn variations_nest_to_the_limit() {
    let depth = papan::limits::MAX_VARIATION_DEPTH;
    let text = format!("c3-d4 {}{}", "(c3-b4 {a} ".repeat(depth), ")".repeat(depth));
    on_small_stack(|| {
        let game = played("dam", "", &text);
        assert_eq!(game.movetext().unwrap().matches('(').count(), depth);
        assert_eq!(papan::Game::from_json(&game.to_json().unwrap()).unwrap(), game.clone());
        assert_eq!(
            papan::Game::from_pdn(&game.to_pdn().unwrap(), None).unwrap().movetext(),
            game.movetext()
        );
        assert_eq!(game.variation(0, 0).unwrap().num_variations(0), 1);
        assert!(game.replay(2).is_ok());
        let deeper = played("dam", "", "a3-b4").add_variation(0, &game);
        assert_refused(deeper, ErrorKind::Argument, "depth of a variation must be from 1 to 1000");
    });
}
