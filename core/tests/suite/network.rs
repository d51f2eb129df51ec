//! Search with a network, and self-play.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use papan::search::{Agent, Leaves, Puct};
use papan::{AnyPosition, Duel, Error, ErrorKind, Game, Position, SelfPlay, Simulation};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config, played};

type Answer = papan::Result<(Vec<f32>, Vec<f32>)>;

/// Arbitrary numbers that depend only on each leaf's own observation.
fn arbitrary(leaves: &Leaves) -> Answer {
    assert!(leaves.action_masks().chunks(leaves.num_actions()).all(|mask| mask.contains(&true)));
    let rows = leaves.observations().chunks(leaves.observation_shape().size());
    let sums: Vec<usize> =
        rows.map(|row| (0..).zip(row).map(|(at, &cell)| at * usize::from(cell)).sum()).collect();
    let priors = sums
        .iter()
        .flat_map(|sum| (0..leaves.num_actions()).map(move |at| ((sum + at) % 5) as f32));
    Ok((priors.collect(), sums.iter().map(|sum| (sum % 11) as f32 / 10.0 - 0.5).collect()))
}

pub fn puct(simulations: u64) -> Puct {
    Puct::new(arbitrary).with_simulations(simulations).unwrap()
}

/// It gives every leaf the same rows.
fn constant(priors: &'static [f32], values: &'static [f32]) -> Puct {
    Puct::new(move |leaves: &Leaves| {
        let priors = priors.iter().copied().cycle().take(leaves.action_masks().len());
        Ok((priors.collect(), values.repeat(leaves.count())))
    })
}

/// An agent, and the leaves of each call of its network.
fn watched() -> (Puct, Arc<Mutex<Vec<Leaves>>>) {
    let calls = Arc::<Mutex<Vec<_>>>::default();
    let kept = calls.clone();
    let network = move |leaves: &Leaves| {
        kept.lock().unwrap().push(leaves.clone());
        arbitrary(leaves)
    };
    (Puct::new(network), calls)
}

fn at(rules: &str, position: &str) -> AnyPosition {
    *played(rules, position, "").position()
}

fn visits(agent: &Puct, position: &AnyPosition) -> Vec<u64> {
    agent.analyse(position).unwrap().visits().unwrap().iter().map(|visit| visit.1).collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn the_rows_are_the_choices_of_the_finished_games(walk in any_walks(), leaves in 1..4_usize) {
        let start = walk.start::<AnyPosition>();
        prop_assume!(!start.is_over());
        let (plan, agent) = (SelfPlay::new(start).with_games(3).with_max_moves(250), puct(6).with_leaves(leaves).unwrap());
        let data = plan.run(&agent).unwrap();
        prop_assert_eq!(&data, &plan.with_parallel(1).run(&agent).unwrap());

        let (mut seen, mut masks, mut returns, mut indices) = (vec![], vec![], vec![], vec![]);
        let mut policies = data.policies().chunks(start.num_actions());
        for (index, game) in (0..3).map(|index| (index as u64, data.game(index).unwrap())) {
            let (mut position, paid) = (start, game.position().returns());
            for &action in game.actions().iter().filter(|_| game.is_over()) {
                if position.legal_actions().len() > 1 {
                    seen.extend(position.observation(position.player()).unwrap());
                    masks.extend(position.action_mask());
                    returns.extend(paid.iter().cycle().skip(position.player()).take(paid.len()).map(|&it| it as f32));
                    indices.push(index);
                    let policy = policies.next().unwrap();
                    let legal: f32 = position.legal_actions().iter().map(|&it| policy[usize::from(it)]).sum();
                    prop_assert!((legal - 1.0).abs() < 1e-5 && (policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
                    prop_assert!(policy[usize::from(action)] > 0.0);
                }
                position.apply(action).unwrap();
            }
        }
        prop_assert_eq!((data.observations(), data.action_masks()), (&*seen, &*masks));
        prop_assert_eq!((data.returns(), data.game_indices(), policies.len()), (&*returns, &*indices, 0));
    }
}

#[test]
fn a_value_goes_to_its_player_whoever_moves_next() {
    let once = |values| constant(&[1.0], values).with_simulations(1).unwrap();
    let percents = |agent: Puct, position| -> Vec<i32> {
        agent
            .values(&position)
            .unwrap()
            .iter()
            .map(|value| (value.1 * 100.0).round() as i32)
            .collect()
    };
    // Hole d earns another move.
    assert_eq!(percents(once(&[0.5]), at("kalah", "")), [-50, -50, -50, 50, -50, -50]);
    assert_eq!(percents(once(&[0.5, 0.2]), at("kalah", "")), [20, 20, 20, 50, 20, 20]);
    // After one hop the same piece has a choice of two more.
    assert_eq!(percents(once(&[0.5]), at("dam", "W:Wc1,h2:Bd2,d4,f4,b8")), [50]);
    let four = at("pacheh(players=4)", "10,20,30,40/11,21,31,41/12,22,32,42/13,23,33,43 0 3 0");
    assert_eq!(percents(once(&[0.1, 0.2, 0.3, 0.4]), four), [40; 4]);
    assert_eq!(percents(once(&[0.6]), four), [-20; 4]);
}

#[test]
fn it_proves_what_the_solver_does_whatever_the_network_says() {
    for rules in ["kalah(holes=2,seeds=3)", "kalah(holes=3,seeds=1)", "chongkak(holes=3,rounds=1)"]
    {
        let start = at(rules, "");
        let margin = papan::search::solve(start).unwrap().margin().unwrap();
        for (values, leaves) in [(&[-0.9], 1), (&[0.9], 1), (&[0.5], 8)] {
            let agent = constant(&[1.0], values).with_simulations(100_000).unwrap();
            let found = agent.with_leaves(leaves).unwrap().analyse(&start).unwrap();
            assert!(
                found.value() == f64::from(margin.signum()) && found.nodes() < 100_000,
                "{rules}"
            );
        }
    }
}

#[test]
fn the_visits_follow_the_priors_when_the_values_are_equal() {
    let start = at("kalah", "");
    let agent = |priors| constant(priors, &[0.0]).with_simulations(60).unwrap();
    assert_eq!(visits(&agent(&[0.0, 2.0, 0.0, 4.0, 6.0, 0.0]), &start), [0, 10, 0, 20, 30, 0]);
    assert_eq!(visits(&agent(&[0.0]), &start), [10; 6]);
    assert_eq!(visits(&agent(&[f32::MAX]), &start), [10; 6]);
}

#[test]
fn virtual_loss_gathers_different_leaves_and_leaves_no_trace() {
    let (agent, calls) = watched();
    assert_eq!(visits(&agent.with_leaves(4).unwrap(), &at("apit", "")).iter().sum::<u64>(), 100);
    let calls = calls.lock().unwrap();
    assert_eq!(calls.iter().map(Leaves::count).collect::<Vec<_>>(), [&[1][..], &[4; 25]].concat());
    let rows: std::collections::HashSet<_> = calls[1].observations().chunks(256).collect();
    assert_eq!(rows.len(), 4);
    let crowded =
        constant(&[1.0], &[0.0]).with_leaves(64).unwrap().analyse(&at("kalah", "")).unwrap();
    assert_eq!((crowded.nodes(), crowded.value()), (100, 0.0));
}

#[test]
fn games_share_each_call_and_end_as_they_would_alone() {
    let largest =
        |calls: &Mutex<Vec<Leaves>>| calls.lock().unwrap().drain(..).map(|it| it.count()).max();
    let (start, (agent, calls)) = (at("kalah", ""), watched());
    let agent = agent.with_simulations(5).unwrap();
    SelfPlay::new(start).with_games(20).with_parallel(8).run(&agent).unwrap();
    assert_eq!(largest(&calls), Some(8));

    let duel = Duel::new(start).with_games(20);
    let first_move = |game: &Game| Ok(game.position().legal_actions()[0]);
    assert_eq!(duel.run(agent.clone(), first_move).unwrap().games(), 20);
    assert_eq!(largest(&calls), Some(1));
    let results = duel.run(agent.clone(), None).unwrap();
    assert_eq!((largest(&calls), &results), (Some(20), &duel.run(agent.clone(), None).unwrap()));
    let few = duel.with_games(2).run(agent.clone(), None).unwrap();
    assert_eq!(few.game(1), results.game(1));

    let simulation = Simulation::new(start).with_games(2).with_agents([Some(agent.into()), None]);
    assert_eq!(
        simulation.game(1).unwrap().num_moves() as u64,
        simulation.run().unwrap().moves()[1]
    );
}

#[test]
fn noise_and_temperature_vary_the_games_and_the_tree_is_kept() {
    let agent = constant(&[1.0, 2.0, 3.0, 4.0, 5.0, 60.0], &[0.0]).with_simulations(30).unwrap();
    let first_moves = |noise, temperature_moves| {
        let plan = SelfPlay::new(at("kalah", "")).with_games(40).with_max_moves(1);
        let data =
            plan.with_noise(noise).with_temperature_moves(temperature_moves).run(&agent).unwrap();
        assert_eq!((data.unfinished(), data.policies().len()), (40, 0));
        (0..40).filter(|&index| data.game(index).unwrap().actions() == [5]).count()
    };
    assert_eq!(first_moves(0.0, 0), 40);
    assert!((25..40).contains(&first_moves(0.0, 1)) && first_moves(1.0, 0) < 15);

    // Only the first root needs the network.
    let (agent, calls) = watched();
    SelfPlay::new(at("apit", "")).with_games(1).with_max_moves(3).run(&agent).unwrap();
    assert_eq!(calls.lock().unwrap().len(), 1 + 3 * 100);
}

#[test]
fn a_bad_answer_is_refused_by_the_name_of_its_array() {
    let start = at("kalah", "");
    let refuse = |agent: Puct, cause| {
        assert_refused(agent.choose(&start), ErrorKind::Argument, cause);
        assert_refused(SelfPlay::new(start).with_games(1).run(&agent), ErrorKind::Argument, cause);
    };
    refuse(constant(&[], &[0.0]), "priors must have length 6, not 0");
    refuse(
        constant(&[1.0, -1.0], &[0.0]),
        "priors must be probabilities or weights of 0 or more, but row 0 has -1",
    );
    refuse(constant(&[f32::INFINITY], &[0.0]), "priors must be probabilities");
    refuse(constant(&[f32::NAN], &[0.0]), "priors must be probabilities");
    refuse(constant(&[1.0], &[]), "values must have length 1, not 0");
    refuse(constant(&[1.0], &[0.0; 3]), "values must have length 2, not 3");
    refuse(constant(&[1.0], &[1.5]), "values must be from -1 to 1, but row 0 has 1.5");
    refuse(constant(&[1.0], &[0.0, f32::NAN]), "values must be from -1 to 1, but row 0 has NaN");

    let failing = Puct::new(|_: &Leaves| Err(Error::stopped("no model")));
    assert_refused(Duel::new(start).run(failing, None), ErrorKind::Stopped, "no model");
    assert_refused(puct(1).with_exploration(f64::NAN), ErrorKind::Argument, "exploration");
    assert_refused(
        SelfPlay::new(start).with_noise(f64::NAN).run(&puct(1)),
        ErrorKind::Argument,
        "noise",
    );
}

#[test]
fn a_callback_stops_it() {
    let (start, agent) = (at("dam", ""), puct(1_000_000_000));
    let stop = |_| ControlFlow::Break(());
    assert!(agent.with_progress(stop).analyse(&start).unwrap().best().is_some());
    assert_refused(agent.with_progress(stop).choose(&start), ErrorKind::Stopped, "stopped");
    assert_refused(
        SelfPlay::new(start).with_progress(stop).run(&agent),
        ErrorKind::Stopped,
        "stopped",
    );
}
