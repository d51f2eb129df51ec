//! Solves the first round of chongkak, or one first move of it.
//!
//!     cargo run --release --features rayon --example solve -- \
//!         RULES [MEGABYTES] [SECONDS] [THREADS] [MOVE]

use std::ops::ControlFlow;
use std::time::Instant;

use papan::search::Solver;
use papan::{Game, Position};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |number| std::env::args().nth(number);
    let mut game = Game::from_rules(&argument(1).unwrap_or("chongkak(holes=5)".into()))?;
    let mut solver = Solver::new();
    if let Some(megabytes) = argument(2) {
        solver = solver.with_megabytes(megabytes.parse()?)?;
    }
    if let Some(seconds) = argument(3) {
        solver = solver.with_seconds(seconds.parse()?)?;
    }
    if let Some(threads) = argument(4) {
        solver = solver.with_threads(Some(threads.parse()?))?;
    }
    if let Some(first) = argument(5) {
        solver = solver.with_move(game.position().to_action(&first)?);
    }

    let (started, mut shown) = (Instant::now(), None);
    let solver = solver.with_progress(|progress| {
        if let Some((lower, upper)) =
            progress.bounds().filter(|&bounds| shown.replace(bounds) != Some(bounds))
        {
            eprintln!("{:>8.1?}  {lower} to {upper}", started.elapsed());
        }
        ControlFlow::Continue(())
    });
    let solution = solver.solve(*game.position())?;

    let (lower, upper, nodes) = (solution.lower(), solution.upper(), solution.nodes());
    let margin =
        solution.margin().map_or(format!("{lower} to {upper}"), |margin| margin.to_string());
    println!("Margin {margin}, after {nodes} nodes in {:.1?}", started.elapsed());
    if let Some(line) = solution.line() {
        line.iter().try_for_each(|&action| game.apply(action))?;
        println!("Line: {}", game.history().collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
