//! Duels.

use std::ops::ControlFlow;

use papan::search::{AlphaBeta, Computer, Mcts};
use papan::{Action, Duel, Error, ErrorKind, Game, Position};

use crate::support::{assert_refused, played};

fn duel(rules: &str, games: usize) -> Duel {
    Duel::new(*played(rules, "", "").position()).with_games(games)
}

fn level(level: u32) -> Computer {
    Computer::new(level).unwrap()
}

fn first_move(game: &Game) -> papan::Result<Action> {
    Ok(game.position().legal_actions()[0])
}

#[test]
fn a_player_scores_just_its_share_against_itself() {
    for (rules, games) in [("dam", 20), ("kalah", 20), ("pacheh(preset=penang,players=3)", 21)] {
        let results = duel(rules, 20).run(first_move, first_move).unwrap();
        let players = played(rules, "", "").position().num_players();
        assert_eq!((results.games(), results.score()), (games, 1.0 / players as f64));
        assert!(results.elo() == 0.0 && results.distinct() <= games / players);
        assert_eq!(results.wins() + results.draws() + results.losses(), games);
        assert_eq!(results.game(0), results.game(players - 1));
    }
}

#[test]
fn each_game_has_its_reason_and_scores_and_each_seat_its_score() {
    for (rules, max_moves) in [("dam", 50), ("pacheh(preset=penang,players=3)", 10_000)] {
        let results = duel(rules, 12).with_max_moves(max_moves).run(level(1), None).unwrap();
        let ends: Vec<_> = (0..12).map(|index| *results.game(index).unwrap().position()).collect();
        assert!(results.reasons().eq(ends.iter().map(|end| Some(end.outcome()?.reason()))));
        assert!(results.scores().eq(ends.iter().flat_map(|end| end.scores())));
    }
    // Here the first player always wins.
    let results =
        duel("chongkak(holes=2,rounds=1)", 4).with_opening_moves(0).run(level(6), level(6));
    let summary = results.unwrap().to_string();
    assert!(summary.contains("By seat: 100.0% as player 0, 0.0% as player 1"), "{summary}");
}

#[test]
fn a_pair_shares_its_opening_and_swaps_the_seats() {
    let mut seats = Vec::new();
    let noting = |game: &Game| {
        seats.push(game.position().player());
        first_move(game)
    };
    let results = duel("apit", 4).with_max_moves(6).run(noting, None).unwrap();
    let opening = |index| results.game(index).unwrap().actions()[..4].to_vec();
    assert!(opening(0) == opening(1) && opening(1) != opening(2));
    assert_eq!(
        (seats, results.unfinished(), results.draws(), results.score()),
        (vec![0, 1, 0, 1], 4, 0, 0.5)
    );
}

#[test]
fn the_results_are_the_same_on_any_threads() {
    let run = |threads| duel("dam", 12).with_threads(threads).run(level(2), None).unwrap();
    assert_eq!(run(1), run(3));
}

#[test]
fn the_interval_has_a_width_and_repeated_games_do_not_narrow_it() {
    let sweep = duel("dam", 40).run(level(3), None).unwrap();
    assert!(sweep.score() == 1.0 && sweep.elo() == f64::INFINITY);
    // Wilson's lower bound for 20 of 20.
    assert!(
        (sweep.interval().start() - 0.8389).abs() < 1e-3 && *sweep.interval().end() == 1.0,
        "{sweep}"
    );
    let same =
        |games| duel("kalah", games).with_opening_moves(0).run(first_move, first_move).unwrap();
    assert_eq!((same(100).distinct(), same(100).interval()), (1, same(2).interval()));
}

#[test]
fn the_interval_holds_however_the_unfinished_games_would_have_ended() {
    let run = |moves| duel("kalah", 60).with_max_moves(moves).run(level(1), None).unwrap();
    let (whole, cut) = (run(10_000), run(40));
    assert!(whole.unfinished() == 0 && (10..50).contains(&cut.unfinished()), "{cut}");
    let all_lost = (cut.wins() as f64 + cut.draws() as f64 / 2.0) / 60.0;
    let all_won = all_lost + cut.unfinished() as f64 / 60.0;
    for score in [all_lost, all_won, *whole.interval().start(), *whole.interval().end()] {
        assert!(cut.interval().contains(&score), "{score}: {cut}");
    }
    assert_eq!(run(5).interval(), 0.0..=1.0);
}

#[test]
fn with_four_players_the_interval_holds_the_true_score() {
    let agent = Mcts::new().with_simulations(30).unwrap();
    let run = |seed| duel("pacheh(preset=penang)", 20).with_seed(seed).run(agent, None).unwrap();
    let duels: Vec<_> = (0..40).map(run).collect();
    let score = duels.iter().map(|duel| duel.score()).sum::<f64>() / 40.0;
    let held = duels.iter().filter(|duel| duel.interval().contains(&score)).count();
    assert!(score > 0.4 && held >= 38, "{held} intervals of 40 hold {score}");
}

#[test]
fn with_four_players_a_clean_sweep_reaches_one() {
    let agent = Mcts::new().with_simulations(30).unwrap();
    let run = |seed| duel("pacheh(preset=penang)", 4).with_seed(seed).run(agent, None).unwrap();
    let sweep = (0..20).map(run).find(|duel| duel.wins() == 4).unwrap();
    assert_eq!(*sweep.interval().end(), 1.0);
}

#[test]
fn each_of_the_low_levels_beats_the_one_below() {
    for rules in ["dam", "kalah", "chongkak(preset=malaysian)"] {
        assert!(duel(rules, 300).run(level(1), None).unwrap().score() > 0.55, "{rules}");
        for number in 2..=3 {
            assert!(
                duel(rules, 60).run(level(number), level(number - 1)).unwrap().score() >= 0.65,
                "{rules}"
            );
        }
    }
}

#[test]
fn an_opening_never_ends_the_game() {
    let results = duel("kalah(holes=2)", 10)
        .with_opening_moves(1000)
        .run(first_move, |_: &Game| Err(Error::stopped("asked")));
    assert_refused(results, ErrorKind::Stopped, "asked");
}

#[test]
fn a_fault_names_its_game_and_position() {
    let error = duel("dam", 2).with_opening_moves(0).run(|_: &Game| Ok(0), None).unwrap_err();
    assert_eq!((error.kind(), error.code()), (ErrorKind::IllegalMove, Some("occupied")));
    assert!(error.to_string().starts_with("game 0, the agent to move at \"W:Wa1,c1,"), "{error}");
    assert_refused(duel("pacheh", 2).run(None, AlphaBeta::new()), ErrorKind::Argument, "use Mcts");
    assert_refused(duel("dam", 0).run(None, None), ErrorKind::Argument, "games must be from 1");
    let slow = AlphaBeta::new().with_seconds(1e6).unwrap();
    let stopped = duel("dam", 4).with_progress(|_| ControlFlow::Break(())).run(slow, None);
    assert_refused(stopped, ErrorKind::Stopped, "stopped");
}
