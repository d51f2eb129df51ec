//! A draughts engine on the public API alone. It plays English draughts against random moves.
//!
//!     cargo run --release --example engine -- [DEPTH]

use std::collections::HashMap;

use papan::{Action, Dam, Game, Position, Rng, Side, Squares};

const WIN: i32 = 10_000;
const CENTRE: Squares = Squares::from_bits(0x0000_3c3c_3c3c_0000);

/// The lead of the side to move, where a man is 100.
fn evaluate(position: &Dam) -> i32 {
    let points = |side: Side| {
        let (men, kings) = (position.men(side), position.kings(side));
        let central = (men | kings) & CENTRE;
        (100 * men.len() + 150 * kings.len() + 4 * central.len()) as i32
    };
    points(position.side()) - points(position.side().other())
}

/// Alpha-beta search, deepened one move at a time.
#[derive(Default)]
struct Engine {
    /// The best move found in each position, by its key, to be tried first at the next depth.
    best_moves: HashMap<u64, Action>,
    nodes: u64,
}

impl Engine {
    fn choose(&mut self, position: &Dam, depth: i32) -> Action {
        self.best_moves.clear();
        for depth in 1..=depth {
            self.search(position, depth, -2 * WIN, 2 * WIN);
        }
        self.best_moves[&position.key()]
    }

    /// The value of a position for the side to move.
    fn search(&mut self, position: &Dam, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if let Some(outcome) = position.outcome() {
            // The depth left makes a nearer win the better one.
            return match outcome.winner() {
                Some(winner) if winner == position.player() => WIN + depth,
                Some(_) => -WIN - depth,
                None => 0,
            };
        }
        // Quiescence: the men cannot be counted in the middle of an exchange.
        if depth <= 0 && !position.must_capture() {
            return evaluate(position);
        }

        let known = self.best_moves.get(&position.key()).copied();
        let mut moves: Vec<_> = position.successors().collect();
        moves.sort_by_key(|&(action, _)| Some(action) != known);
        let mut best = (i32::MIN, moves[0].0);
        for (action, next) in moves {
            // Each hop of a chain is a move, so the same side may be to move again.
            let value = match next.is_mid_chain() {
                true => self.search(&next, depth, alpha, beta),
                false => -self.search(&next, depth - 1, -beta, -alpha),
            };
            if value > best.0 {
                best = (value, action);
            }
            alpha = alpha.max(value);
            if alpha >= beta {
                break;
            }
        }
        self.best_moves.insert(position.key(), best.1);
        best.0
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let depth = std::env::args().nth(1).map_or(Ok(6), |depth| depth.parse::<i32>())?.max(1);
    let mut game = Game::new(Dam::from_rules("dam(preset=english)")?);
    let (mut engine, mut rng) = (Engine::default(), Rng::new(1));
    while let Some(random) = game.position().random_action(&mut rng) {
        let position = *game.position();
        let is_ours = position.side() == Side::White;
        let action = if is_ours { engine.choose(&position, depth) } else { random };
        let (text, taken) = (position.to_move(action)?, position.captured_by(action)?);
        match taken.is_empty() {
            true => println!("{}: {text}", position.side()),
            false => println!("{}: {text}, taking {taken:?}", position.side()),
        }
        game.apply(action)?;
    }
    println!("{game}, after the engine searched {} positions", engine.nodes);
    Ok(())
}
