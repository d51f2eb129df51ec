//! Bulk play.

use std::ops::ControlFlow;

use papan::{
    AnyPosition, Chongkak, Dam, ErrorKind, Game, Position, Results, Rng, Simulation, Summary,
};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config};

proptest! {
    #![proptest_config(config(300))]

    /// Many games share vectors, and one alone is played by the plain rules.
    #[test]
    fn games_side_by_side_end_as_each_does_alone(walk in any_walks(), games in 20..100_usize, max_moves in 1..1200_u64) {
        let start: AnyPosition = walk.start();
        let plan = Simulation::new(start).with_seed(walk.seed).with_max_moves(max_moves).with_threads(1);
        let together = plan.clone().with_games(games).run().unwrap();
        for (index, scores) in together.scores().chunks(start.num_players()).enumerate() {
            let alone = plan.clone().with_games(1).with_first_game(index as u64).run().unwrap();
            let found = (together.winners()[index], together.moves()[index], scores);
            prop_assert_eq!(found, (alone.winners()[0], alone.moves()[0], alone.scores()));
        }
    }

    #[test]
    fn each_game_is_the_one_that_random_action_plays(walk in any_walks(), max_moves in 1..600_u64) {
        let start: AnyPosition = walk.start();
        let plan = Simulation::new(start).with_games(5).with_first_game(7).with_seed(walk.seed);
        let plan = plan.with_max_moves(max_moves).with_threads(1);
        let results = plan.run().unwrap();
        for (index, scores) in results.scores().chunks(start.num_players()).enumerate() {
            let (mut game, mut rng) = (Game::new(start), Rng::stream(walk.seed, 7 + index as u64));
            while (game.num_moves() as u64) < max_moves && !game.position().is_over() {
                game.apply(game.position().random_action(&mut rng).unwrap()).unwrap();
            }
            let winner = game.position().outcome().map(|o| o.winner().map_or(Results::DRAW, |w| w as i8));
            prop_assert_eq!(results.winners()[index], winner.unwrap_or(Results::UNFINISHED));
            prop_assert_eq!(results.moves()[index], game.num_moves() as u64);
            prop_assert_eq!(scores, &game.position().scores()[..]);
            prop_assert_eq!(plan.game(index).unwrap(), game);
        }
    }
}

#[test]
fn threads_and_splits_change_nothing() {
    let plan = Simulation::new(Dam::default()).with_games(3001);
    let whole = plan.clone().with_threads(1).run().unwrap();
    for threads in [2, 3, 16] {
        assert_eq!(plan.clone().with_threads(threads).run().unwrap(), whole);
    }
    let tail = plan.with_first_game(3000).with_games(1).run().unwrap();
    assert_eq!(tail.moves(), &whole.moves()[3000..]);
}

#[test]
fn a_callback_stops_even_one_endless_game() {
    let endless = Chongkak::from_rules("chongkak(holes=3,seeds=2)").unwrap();
    for threads in [1, 2] {
        let plan = Simulation::new(endless).with_max_moves(u64::MAX).with_threads(threads);
        let plan = plan.with_progress(|progress| {
            assert_eq!((progress.done(), progress.total()), (0, Some(10_000)));
            ControlFlow::Break(())
        });
        assert_refused(plan.run(), ErrorKind::Stopped, "stopped");
    }
}

#[test]
fn the_summary_counts_each_kind_of_result() {
    let summary = Summary::new(2, &[0, 0, 1, -1, -2], &[10, 20, 30, 40, 100]).unwrap();
    assert_eq!((summary.wins(), summary.draws(), summary.unfinished()), (&[2, 1][..], 1, 1));
    let text = summary.to_string();
    assert!(text.contains("Player 0 wins         2  40.00%  11.76% to 76.93%"), "{text}");
    assert!(text.ends_with("mean 40.0, fewest 10, most 100"), "{text}");
    for games in 1..50 {
        let sweep = Summary::new(2, &vec![0; games], &vec![1; games]).unwrap();
        assert_eq!((*sweep.interval(games as u64).end(), *sweep.interval(0).start()), (1.0, 0.0));
    }
    assert_refused(Summary::new(2, &[2], &[1]), ErrorKind::Argument, "a winner");
}

#[test]
fn settings_out_of_range_are_refused() {
    let plan = || Simulation::new(Dam::default());
    assert_eq!(plan().with_games(0).run().unwrap().summary().to_string(), "No games");
    assert_refused(plan().with_games(usize::MAX).run(), ErrorKind::Argument, "games must be");
    assert_refused(plan().with_threads(0).run(), ErrorKind::Argument, "threads must be");
    assert_refused(plan().with_max_moves(0).run(), ErrorKind::Argument, "max_moves must be");
    assert_refused(plan().with_first_game(u64::MAX).run(), ErrorKind::Argument, "first_game");
    assert_refused(plan().game(10_000), ErrorKind::Argument, "no game 10000");
}
