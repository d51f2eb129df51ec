//! Plays each game at random, and prints its last board and its result.
//!
//!     cargo run --example play

use papan::{Game, Position, Rng};

fn main() -> papan::Result<()> {
    let mut rng = Rng::new(1900);
    // Without a round limit, chongkak would go on for millions of moves.
    for rules in ["chongkak(rounds=3)", "dam", "apit", "pacheh", "dam_haji"] {
        let mut game = Game::from_rules(rules)?;
        while let Some(action) = game.position().random_action(&mut rng) {
            game.apply(action)?;
        }
        let scores = game.position().scores();
        println!("{game} after {} moves, with scores {scores:?}\n", game.num_moves());
    }
    Ok(())
}
