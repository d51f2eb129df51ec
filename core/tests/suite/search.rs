//! The agents.

use std::ops::ControlFlow;

use papan::search::{Agent, AlphaBeta, AnyAgent, Mcts};
use papan::{AnyPosition, ErrorKind, Position, Simulation};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config, played};

fn mcts(simulations: u64) -> AnyAgent {
    Mcts::new().with_simulations(simulations).unwrap().into()
}

fn alpha_beta(depth: u32) -> AnyAgent {
    AlphaBeta::new().with_depth(depth).unwrap().into()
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
        let mut agents = vec![mcts(work)];
        if !walk.rules.starts_with("pacheh") {
            agents.push(AlphaBeta::new().with_nodes(work * work).unwrap().into());
        }
        for agent in agents {
            let values = agent.values(position).unwrap();
            prop_assert!(values.iter().map(|value| value.0).eq(position.legal_actions()));
            let most = if agent == mcts(work) { 1.0 } else { 1000.0 };
            prop_assert!(values.iter().all(|value| value.1.abs() <= most));
            prop_assert!(position.is_legal(agent.choose(position).unwrap()));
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
