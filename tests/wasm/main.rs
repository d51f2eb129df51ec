//! The core on wasm32, under node, where it has no system clock, no files and no threads.

#[path = "../../core/tests/suite/golden.rs"]
mod golden;

use papan::search::{Agent, AlphaBeta, AnyAgent, Computer, Leaves, Mcts, Puct, Solver};
use papan::{Chongkak, Dam, Duel, ErrorKind, Game, Position, Rng, SelfPlay, Simulation};
use wasm_bindgen_test::wasm_bindgen_test as test;

mod data {
    use papan::Game;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "node:fs")]
    extern "C" {
        #[wasm_bindgen(js_name = readFileSync)]
        fn read_file(path: &str, encoding: &str) -> String;
    }

    pub fn path(name: &str) -> String {
        format!("{}/../data/{name}", env!("CARGO_MANIFEST_DIR"))
    }

    pub fn read(name: &str) -> String {
        read_file(&path(name), "utf8")
    }

    pub fn load(name: &str) -> Game {
        Game::from_json(&read(name)).unwrap()
    }
}

#[test]
fn a_game_is_saved_as_text_and_files_are_refused() {
    let mut game = Game::from_rules("dam").unwrap();
    game.play("c3-d4 f6-e5 d4xf6").unwrap();
    assert_eq!(Game::from_json(&game.to_json().unwrap()).unwrap(), game);
    assert_eq!(game.save("game.json").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Game::<Dam>::load("game.json").unwrap_err().kind(), ErrorKind::Io);
}

/// With no other budget, only the clock can end these.
#[test]
fn a_budget_in_seconds_ends_a_search() {
    let start = Dam::default();
    assert!(start.is_legal(AlphaBeta::new().with_seconds(0.05).unwrap().choose(&start).unwrap()));
    assert!(start.is_legal(Mcts::new().with_seconds(0.05).unwrap().choose(&start).unwrap()));
    let solver = Solver::new().with_seconds(0.05).unwrap();
    assert_eq!(solver.solve(Chongkak::default()).unwrap().margin(), None);
}

#[test]
fn bulk_play_asks_for_threads_in_vain_and_gives_the_same_games() {
    for rules in ["chongkak(rounds=2)", "dam", "apit", "pacheh", "dam_haji"] {
        let start = *Game::from_rules(rules).unwrap().position();
        let results = Simulation::new(start).with_games(40).with_threads(2).run().unwrap();
        for (stream, &moves) in (0..).zip(results.moves()) {
            let (mut game, mut rng) = (Game::new(start), Rng::stream(1, stream));
            while let Some(action) = game.position().random_action(&mut rng) {
                game.apply(action).unwrap();
            }
            assert_eq!(game.num_moves() as u64, moves);
        }
    }
}

/// Unoptimised, all that is inlined adds to a function's frame and its locals, and wasm32 limits both.
#[test]
fn a_debug_build_of_every_agent_fits() {
    let network =
        |at: &Leaves| Ok((vec![1.0; at.count() * at.num_actions()], vec![0.0; at.count()]));
    let puct = Puct::new(network).with_simulations(4).unwrap();
    let agents: [AnyAgent; 3] = [
        Computer::new(3).unwrap().into(),
        Mcts::new().with_simulations(20).unwrap().into(),
        puct.clone().into(),
    ];
    let large = ["dam_haji(capture=huff)", "dam_haji(preset=international)"];
    for rules in ["kalah", "dam", "apit", "pacheh"].iter().chain(&large) {
        let mut game = Game::from_rules(rules).unwrap();
        let start = *game.position();
        for agent in &agents {
            assert!(!agent.play_turn(&mut game, &mut Rng::new(1)).unwrap().is_empty());
        }
        let duel = Duel::new(start).with_games(4).with_max_moves(30);
        assert!(duel.run(puct.clone(), None).is_ok());
        assert_eq!(
            SelfPlay::new(start).with_games(1).with_max_moves(30).run(&puct).unwrap().games(),
            1
        );
        assert!(papan::perft_whole(&start, 3).unwrap() > 0);
    }
    let (depth, kings) = (AlphaBeta::new().with_depth(30).unwrap(), "W:WK1:BK68");
    let ending = papan::AnyPosition::from_rules("dam_haji").unwrap().with_text(kings).unwrap();
    assert!(ending.is_legal(depth.with_nodes(20_000).unwrap().choose(&ending).unwrap()));
}
