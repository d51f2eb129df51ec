//! The agents.

use std::ops::ControlFlow;

use papan::search::{Agent, AlphaBeta, AnyAgent, Computer, Mcts};
use papan::{AnyPosition, ErrorKind, EventKind, Game, Position, Rng, Simulation};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config, played};

fn mcts(simulations: u64) -> AnyAgent {
    Mcts::new().with_simulations(simulations).unwrap().into()
}

fn alpha_beta(depth: u32) -> AnyAgent {
    AlphaBeta::new().with_depth(depth).unwrap().into()
}

fn level(level: u32) -> AnyAgent {
    Computer::new(level).unwrap().into()
}

fn at(rules: &str, position: &str) -> AnyPosition {
    *played(rules, position, "").position()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_budget_gives_a_legal_move_and_repeats(walk in any_walks(), work in 1..200_u64) {
        let positions = walk.positions::<AnyPosition>(work as usize);
        let Some(position) = positions.iter().rfind(|p| !p.legal_actions().is_empty()) else { return Ok(()) };
        let mut agents = vec![mcts(work), level(1 + work as u32 % 3)];
        if !walk.rules.starts_with("pacheh") {
            agents.push(AlphaBeta::new().with_nodes(work * work).unwrap().into());
        }
        for agent in agents {
            let values = agent.values(position).unwrap();
            prop_assert!(values.iter().map(|value| value.0).eq(position.legal_actions()));
            let most = if matches!(agent, AnyAgent::AlphaBeta(_)) { 1000.0 } else { 1.0 };
            prop_assert!(values.iter().all(|value| value.1.abs() <= most));
            let found = agent.analyse(position).unwrap();
            prop_assert_eq!(found.best(), agent.choose(position).ok());
            prop_assert!(Game::new(*position).play_actions(found.line()).is_ok() && found.value().abs() <= most);
            prop_assert_eq!(agent.values(position).unwrap(), values);
        }
    }
}

#[test]
fn both_see_through_chains_and_extra_moves() {
    let cases = [
        ("dam(king=short)", "W:Wc3:Bb4,d4,f6,b8", "c3xe5"),
        ("chongkak(holes=3,rounds=1)", "6:1,2,0/7:0,1,1 0 1", "a"),
        ("apit", "W:Wd1,h2:Bc4,e4", "d1-d4"),
    ];
    for (rules, text, best) in cases {
        for agent in [mcts(1000), alpha_beta(4)] {
            let position = at(rules, text);
            assert_eq!(
                position.to_move(agent.choose(&position).unwrap()).unwrap(),
                best,
                "{agent:?}"
            );
        }
    }
}

#[test]
fn mcts_plays_for_its_own_seat_among_three() {
    // Player 2 is one step from winning, unless player 1 hits that piece.
    let position = at("pacheh(preset=penang,players=3)", "0,0,0,0/20,22,24,24/23,24,24,24 1 1 0");
    let values = mcts(3000).values(&position).unwrap();
    assert_eq!(mcts(3000).choose(&position), position.to_action("20-21"));
    assert!(values[0].1 > values[1].1 + 0.1, "{values:?}");
}

#[test]
fn a_budget_in_time_or_a_callback_ends_a_search() {
    let position = at("apit", "");
    let timed = |seconds| {
        [
            Mcts::new().with_seconds(seconds).unwrap().into(),
            AnyAgent::from(AlphaBeta::new().with_seconds(seconds).unwrap()),
        ]
    };
    for agent in timed(1e-9).into_iter().chain(timed(0.02)) {
        assert!(position.is_legal(agent.choose(&position).unwrap()));
    }
    for agent in timed(1e6) {
        let stopped = agent.choose_with_progress(&position, |progress| {
            if progress.done() > 2000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_refused(stopped, ErrorKind::Stopped, "stopped");
    }
}

#[test]
fn what_cannot_be_chosen_is_refused() {
    assert_refused(mcts(1).choose(&at("pacheh", "")), ErrorKind::IllegalMove, "a throw is due");
    assert_refused(mcts(1).values(&at("dam", "W:Wa1:B")), ErrorKind::IllegalMove, "game is over");
    assert_refused(alpha_beta(1).choose(&at("pacheh", "")), ErrorKind::Argument, "use Mcts");
    assert_refused(AlphaBeta::new().with_depth(256), ErrorKind::Argument, "from 1 to 255");
    assert_refused(Mcts::new().with_simulations(0), ErrorKind::Argument, "simulations must be");
    for seconds in [0.0, f64::NAN, 1e300] {
        assert_refused(Mcts::new().with_seconds(seconds), ErrorKind::Argument, "seconds must be");
    }
}

#[test]
fn games_with_agents_repeat_on_any_threads_and_differ_from_each_other() {
    for (rules, agents) in [
        ("pacheh(preset=penang,players=3)", vec![None, Some(mcts(10)), None]),
        ("dam", vec![Some(alpha_beta(2)); 2]),
    ] {
        let plan = Simulation::new(at(rules, "")).with_games(6).with_agents(agents);
        let results = plan.clone().with_threads(3).run().unwrap();
        assert_eq!(plan.clone().with_threads(1).run().unwrap(), results);
        assert_eq!(plan.game(5).unwrap().num_moves() as u64, results.moves()[5]);
        assert_ne!(plan.game(0), plan.game(1));
    }
}

#[test]
fn a_simulation_refuses_agents_that_it_cannot_use() {
    let run =
        |rules, agents: &[_]| Simulation::new(at(rules, "")).with_agents(agents.to_vec()).run();
    let timed = Mcts::new().with_seconds(1.0).unwrap().into();
    assert_refused(run("dam", &[None]), ErrorKind::Argument, "length 2, not 1");
    assert_refused(run("dam", &[None, Some(timed)]), ErrorKind::Argument, "not in seconds");
    assert_refused(run("pacheh", &[Some(alpha_beta(1)); 4]), ErrorKind::Argument, "use Mcts");
}

#[test]
fn an_analysis_has_what_its_method_knows() {
    let position = at("dam(king=short)", "W:Wc3:Bb4,d4,f6,b8");
    let deep = alpha_beta(5).analyse(&position).unwrap();
    let best =
        alpha_beta(5).values(&position).unwrap().into_iter().map(|value| value.1).reduce(f64::max);
    assert_eq!((Some(deep.value()), deep.depth(), deep.visits()), (best, Some(5), None));
    assert!(deep.line().len() >= 6 && deep.to_string().contains("Line: c3xe5xg7 b"), "{deep}");

    let sampled = mcts(300).analyse(&position).unwrap();
    let visits = sampled.visits().unwrap();
    assert!(visits.iter().map(|visit| visit.0).eq(position.legal_actions()));
    assert_eq!(
        (visits.iter().map(|visit| visit.1).sum(), sampled.nodes(), sampled.depth()),
        (300, 300, None)
    );
}

#[test]
fn a_chance_node_has_a_value_and_no_move() {
    for agent in [mcts(200), level(3)] {
        let found = agent.analyse(&at("pacheh(players=2)", "80,84,84,84/0,0,0,0 0 - 0")).unwrap();
        assert!(
            found.best().is_none() && found.line().is_empty() && found.value() > 0.9,
            "{found}"
        );
    }
}

#[test]
fn a_stopped_analysis_is_the_best_so_far() {
    let position = at("apit", "W:Wd1,h2:Bc4,e4,a8");
    for (agent, after) in
        [(mcts(1 << 20), 500), (alpha_beta(50), 500), (level(6), 500), (alpha_beta(50), 0)]
    {
        let stop = |so_far: papan::Progress| {
            if so_far.done() >= after { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let found = agent.analyse_with_progress(&position, stop).unwrap();
        assert!(
            found.best() == position.to_action("d1-d4").ok() && found.nodes() < 1000,
            "{found}"
        );
    }
}

#[test]
fn a_turn_is_played_to_its_end_or_not_at_all() {
    for rules in ["congkak(holes=3,rounds=6)", "dam", "pacheh(preset=penang)"] {
        let (mut game, mut rng) = (played(rules, "", ""), Rng::new(1));
        while !game.position().is_over() {
            let before = game.clone();
            let actions = level(2).play_turn(&mut game, &mut rng).unwrap();
            let last = game
                .at(game.num_moves() - 1)
                .unwrap()
                .position()
                .events(actions[actions.len() - 1]);
            assert!(matches!(
                last.unwrap().pop().unwrap().kind(),
                EventKind::Turn | EventKind::GameOver
            ));
            let mut undone = game.clone();
            assert_eq!((undone.undo_turn(None), undone), (Ok(actions.len()), before));
        }
        assert_refused(
            level(2).play_turn(&mut game, &mut rng),
            ErrorKind::IllegalMove,
            "game is over",
        );
    }
    let start = (played("pacheh(players=2)", "0,0,0,9/0,0,0,0 0 - 0", ""), Rng::new(1));
    let (mut game, mut rng) = start.clone();
    let stopped = mcts(50).play_turn_with_progress(&mut game, &mut rng, |_| ControlFlow::Break(()));
    assert_refused(stopped, ErrorKind::Stopped, "stopped");
    assert_eq!((game, rng), start);
}

#[test]
fn the_low_levels_leave_a_game_of_congkak_to_play() {
    for (number, seed) in (1..=3).flat_map(|number| (0..20).map(move |seed| (number, seed))) {
        let mut game = played("chongkak(preset=malaysian)", "", "");
        Computer::new(number)
            .unwrap()
            .with_seed(seed)
            .play_turn(&mut game, &mut Rng::new(0))
            .unwrap();
        let AnyPosition::Chongkak(board) = game.position() else { panic!() };
        assert!(board.rows()[0].store() <= 49, "level {number}: {board}");
    }
    assert_refused(Computer::new(7), ErrorKind::Argument, "from 1 to 6, not 7");
}

#[test]
fn a_summary_says_when_the_games_are_mostly_the_same() {
    let summary = |agent| {
        let plan =
            Simulation::new(at("kalah(holes=2)", "")).with_games(40).with_agents([Some(agent); 2]);
        plan.run().unwrap().summary().to_string()
    };
    assert!(summary(alpha_beta(4)).contains("of the games are distinct"));
    let varied = Simulation::new(at("kalah", "")).with_games(40).with_agents([Some(level(1)); 2]);
    assert!(!varied.run().unwrap().summary().to_string().contains("distinct"));
}
