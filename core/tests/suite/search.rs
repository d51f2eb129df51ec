//! The agents.

use std::ops::ControlFlow;

use papan::search::{Agent, AlphaBeta, AnyAgent, Computer, Mcts};
use papan::{AnyPosition, Duel, ErrorKind, EventKind, Game, Position, Rng, Simulation};
use proptest::prelude::*;

use crate::network::puct;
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
        let mut agents = vec![mcts(work), level(1 + work as u32 % 3), puct(work).with_leaves(1 + work as usize % 5).unwrap().into()];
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
            prop_assert!(found.value().abs() <= most);
            let mut ahead = Game::new(*position);
            ahead.play_actions(found.line()).unwrap();
            prop_assert!(ahead.whole_history().eq(found.moves().iter().cloned()) && !ahead.position().is_mid_chain());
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
        let agent = agent.with_progress(|progress| {
            if progress.done() > 2000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_refused(agent.choose(&position), ErrorKind::Stopped, "stopped");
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
    assert_refused(run("pacheh", &vec![Some(alpha_beta(1)); 4]), ErrorKind::Argument, "use Mcts");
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
        let found = agent.with_progress(stop).analyse(&position).unwrap();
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
    let stopped = mcts(50).with_progress(|_| ControlFlow::Break(())).play_turn(&mut game, &mut rng);
    assert_refused(stopped, ErrorKind::Stopped, "stopped");
    assert_eq!((game, rng), start);
}

#[test]
fn the_low_levels_leave_a_game_of_congkak_to_play() {
    for (number, seed) in (1..=5)
        .flat_map(|number| (0..if number < 5 { 500 } else { 10 }).map(move |seed| (number, seed)))
    {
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
fn a_levels_budget_is_for_its_whole_turn() {
    let (mut searches, mut nodes, mut last) = (0, 0, 0);
    let agent = level(5).with_progress(|progress| {
        searches += usize::from(progress.done() == 0);
        nodes += progress.done().saturating_sub(last);
        last = progress.done();
        ControlFlow::Continue(())
    });
    agent.play_turn(&mut played("chongkak(preset=malaysian)", "", ""), &mut Rng::new(1)).unwrap();
    assert!(
        searches > 5 && (30_000..61_000).contains(&nodes),
        "{searches} searches, {nodes} nodes"
    );
}

#[test]
fn a_summary_says_when_the_games_are_mostly_the_same() {
    let summary = |agent| {
        let plan =
            Simulation::new(at("kalah(holes=2)", ""))
                .with_games(40)
                .with_agents(vec![Some(agent); 2]);
        plan.run().unwrap().summary().to_string()
    };
    assert!(summary(alpha_beta(4)).contains("40 games are mostly the same"));
    let varied =
        Simulation::new(at("kalah", "")).with_games(40).with_agents(vec![Some(level(1)); 2]);
    assert!(!varied.run().unwrap().summary().to_string().contains("distinct"));
}

#[test]
fn mcts_takes_a_win_in_one_with_any_budget() {
    let position = at("dam_haji(preset=international)", "W:W16,22,31,34,35,42,45,46:B25");
    for simulations in [1, 100, 10_000] {
        let found = mcts(simulations).analyse(&position).unwrap();
        assert_eq!((found.best(), found.value()), (position.to_action("35-30").ok(), 1.0));
    }
    for rules in ["dam", "kalah", "congkak(holes=4,rounds=1)", "pacheh(preset=penang)"] {
        let mut chances = 0;
        for seed in 0..20 {
            let (mut position, mut rng) = (at(rules, ""), Rng::new(seed));
            while let Some(action) = position.random_action(&mut rng) {
                let wins =
                    |action| position.after(action).unwrap().returns()[position.player()] == 1.0;
                if position.legal_actions().into_iter().any(wins) {
                    assert!(wins(mcts(50).choose(&position).unwrap()), "{position:?}");
                    chances += 1;
                }
                position.apply(action).unwrap();
            }
        }
        assert!(chances >= 5, "{rules}");
    }
}

/// The first player's return under best play.
fn exact_return(position: &AnyPosition) -> f64 {
    let returns = position.successors().map(|(_, next)| exact_return(&next));
    let best = returns.reduce(if position.player() == 0 { f64::max } else { f64::min });
    best.unwrap_or(position.returns()[0])
}

#[test]
fn mcts_proves_wins_draws_and_losses_through_extra_moves() {
    let mut seen = Vec::new();
    for seed in 0..6 {
        let (mut position, mut rng) = (at("kalah(holes=3,seeds=2)", ""), Rng::new(seed));
        while let Some(action) = position.random_action(&mut rng) {
            let sign = if position.player() == 0 { 1.0 } else { -1.0 };
            let exact = |(action, next)| (action, sign * exact_return(&next));
            let values: Vec<_> = position.successors().map(exact).collect();
            let best = values.iter().map(|value| value.1).fold(-1.0, f64::max);
            let found = mcts(10_000).analyse(&position).unwrap();
            assert!(values.contains(&(found.best().unwrap(), best)), "{position:?}");
            // A draw is proven only once every other move is, and poor ones are seldom tried.
            let is_proven = found.nodes() < 10_000;
            assert!(is_proven || best == 0.0, "{position:?}");
            if is_proven {
                assert_eq!(found.value(), best, "{position:?}");
            }
            if best != 0.0 {
                let all = mcts(10_000).values(&position).unwrap();
                assert!(all.contains(&(found.best().unwrap(), best)), "{position:?}");
            }
            seen.extend(is_proven.then_some(best));
            position.apply(action).unwrap();
        }
    }
    assert!([-1.0, 0.0, 1.0].iter().all(|value| seen.contains(value)));
}

#[test]
fn mcts_proves_nothing_that_a_throw_could_undo() {
    // Everyone is a step from home, and the first to throw it wins.
    let position = at("pacheh(preset=penang)", &format!("{} 0 - 0", ["23,24,24,24"; 4].join("/")));
    let found = mcts(2000).analyse(&position).unwrap();
    assert!(found.nodes() == 2000 && (0.0..0.9).contains(&found.value()), "{found}");
}

/// How many searches a turn takes, and its actions.
fn searches_in_turn(agent: AnyAgent, position: AnyPosition) -> (usize, usize) {
    let mut searches = 0;
    let agent = agent.with_progress(|progress| {
        searches += usize::from(progress.done() == 0);
        ControlFlow::Continue(())
    });
    let actions = agent.play_turn(&mut Game::new(position), &mut Rng::new(1)).unwrap();
    (searches, actions.len())
}

#[test]
fn a_chain_is_searched_once_against_the_clock_and_an_only_move_never() {
    let agent = AlphaBeta::new().with_depth(2).unwrap();
    let timed = agent.with_seconds(1e6).unwrap();
    let forks = at("dam(king=short)", "W:Wc1:Bb2,d2,b4,d4,f4,b6,d6,f6");
    assert_eq!(searches_in_turn(agent.into(), forks).1, 3);
    assert!(searches_in_turn(agent.into(), forks).0 > 1);
    assert_eq!(searches_in_turn(timed.into(), forks), (1, 3));

    let two_routes = at("dam_haji(preset=international)", "W:WK3,25,35,38,39,45,46,48:B8,21");
    assert_eq!((two_routes.legal_actions().len(), two_routes.whole_moves().len()), (2, 1));
    for agent in [timed.into(), mcts(100), level(6)] {
        assert_eq!(searches_in_turn(agent, two_routes), (0, 2));
    }
}

#[test]
fn extra_moves_share_the_time_of_their_turn() {
    // The first search overruns the turn's time, so the others have none.
    let (mut searches, mut later_nodes) = (0, 0);
    let agent = AlphaBeta::new().with_seconds(0.05).unwrap().with_progress(|progress| {
        searches += usize::from(progress.done() == 0);
        match searches {
            1 => std::thread::sleep(std::time::Duration::from_millis(50)),
            _ => later_nodes += progress.done(),
        }
        ControlFlow::Continue(())
    });
    agent.play_turn(&mut played("congkak", "", ""), &mut Rng::new(1)).unwrap();
    assert!(searches > 1 && later_nodes == 0, "{searches} searches, {later_nodes} nodes");
}

#[test]
fn long_chains_bring_the_callback_sooner() {
    type Callback<'a> = &'a mut dyn FnMut(papan::Progress) -> ControlFlow<()>;

    // With more pieces, finding the longest of the chains here can take milliseconds.
    let position =
        at("dam_haji(preset=international)", "W:WK46,K50:B7,8,9,17,18,19,27,28,29,37,38,39,41,K1");
    let mut done = Vec::new();
    let mut second_report = |work: &dyn Fn(Callback)| {
        done.clear();
        work(&mut |progress| {
            done.push(progress.done());
            if done.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        done[1]
    };
    let plan = Simulation::new(position).with_threads(1).with_max_moves(20);
    assert!(second_report(&|callback| _ = plan.clone().with_progress(callback).run()) < 20);
    let duel = Duel::new(position).with_threads(1);
    assert_eq!(
        second_report(&|callback| _ = duel.clone().with_progress(callback).run(None, None)),
        0
    );
    assert!(
        second_report(&|callback| _ = mcts(1000).with_progress(callback).analyse(&position)) < 4
    );
    assert!(
        second_report(&|callback| _ = alpha_beta(9).with_progress(callback).analyse(&position))
            < 40
    );
}
