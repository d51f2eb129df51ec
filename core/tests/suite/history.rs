//! The history's size and its checkpoints, and the promise of no allocation.

use allocation_counter::measure;
use papan::{AnyPosition, Game, Position, Rng};

use crate::support::{GAMES, below, played};

/// No ending can be reached under these rules.
const ENDLESS: &str = "chongkak(holes=3,seeds=2)";

#[test]
fn ten_million_moves_fit_in_100_megabytes_and_undo_to_the_start() {
    let (mut game, mut rng) = (played(ENDLESS, "", ""), Rng::new(1));
    let mut milestones = Vec::new();
    let memory = measure(|| {
        for _ in 0..100 {
            milestones.push(*game.position());
            for _ in 0..100_000 {
                game.apply(game.position().random_action(&mut rng).unwrap()).unwrap();
            }
        }
    });
    assert_eq!(game.num_moves(), 10_000_000);
    assert!(memory.bytes_max < 100_000_000, "{memory:?}");

    for milestone in milestones.into_iter().rev() {
        for _ in 0..100_000 {
            game.undo().unwrap();
        }
        assert_eq!(*game.position(), milestone);
    }
    assert_eq!(game, played(ENDLESS, "", ""));
}

#[test]
fn any_mix_of_applies_and_undos_matches_a_plain_stack() {
    let (mut game, mut rng) = (played(ENDLESS, "", ""), Rng::new(2));
    let mut stack: Vec<(AnyPosition, String)> = Vec::new();
    for _ in 0..300 {
        for _ in 0..below(&mut rng, 300) {
            let action = game.position().random_action(&mut rng).unwrap();
            stack.push((*game.position(), game.position().to_move(action).unwrap()));
            game.apply(action).unwrap();
        }
        for _ in 0..below(&mut rng, 300).min(stack.len()) {
            let (before, text) = stack.pop().unwrap();
            assert_eq!(game.last_move(), Some(text));
            game.undo().unwrap();
            assert_eq!(*game.position(), before);
        }
    }
    assert!(game.history().eq(stack.into_iter().map(|(_, text)| text)));
}

#[test]
fn listing_and_applying_moves_allocates_nothing() {
    for rules in GAMES.into_iter().chain(["dam(choice=most)", "apit(custodial=line)"]) {
        let (mut position, mut rng) = (AnyPosition::from_rules(rules).unwrap(), Rng::new(3));
        let memory = measure(|| {
            for _ in 0..2000 {
                let Some(action) = position.random_action(&mut rng) else { break };
                std::hint::black_box((position.legal_actions(), position.chance_outcomes()));
                std::hint::black_box((position.key(), position.scores(), position.outcome()));
                position.apply(action).unwrap();
            }
        });
        assert_eq!(memory.count_total, 0, "{rules}");
    }
}

#[test]
fn a_warm_game_applies_undoes_and_copies_without_allocating() {
    let (mut game, mut copy) = (played(ENDLESS, "", ""), Game::from_rules("dam").unwrap());
    let mut search = || {
        for _ in 0..500 {
            game.apply(game.position().legal_actions()[0]).unwrap();
            copy.clone_from(&game);
        }
        assert_eq!(copy, game);
        for _ in 0..500 {
            game.undo().unwrap();
        }
    };
    search();
    assert_eq!(measure(search).count_total, 0);
}

#[test]
fn a_refused_action_leaves_a_history_of_any_length_whole() {
    let (mut game, mut rng) = (Game::from_rules("chongkak").unwrap(), Rng::new(1));
    let mut positions = Vec::new();
    for length in 0..300 {
        assert!(game.apply(999).is_err() && game.num_moves() == length);
        positions.push(*game.position());
        game.apply(game.position().random_action(&mut rng).unwrap()).unwrap();
    }
    while let Some(position) = positions.pop() {
        assert!(game.apply(999).is_err());
        assert_eq!(game.position_at(positions.len()), Ok(position));
        game.undo().unwrap();
        assert_eq!(*game.position(), position);
    }
}

#[test]
fn a_refused_move_list_changes_nothing() {
    let simulation = papan::Simulation::new(papan::Chongkak::default()).with_max_moves(10_000);
    let moves: Vec<_> = simulation.game(0).unwrap().history().collect();
    for played in [0, 1, 64, 100] {
        let mut game = Game::new(papan::Chongkak::default());
        game.play(&moves[..played].join(" ")).unwrap();
        let mut before = game.clone();
        let error = game.play(&(moves[played..].join(" ") + " z")).unwrap_err();
        assert_eq!(error.kind(), papan::ErrorKind::IllegalMove);
        for _ in 0..=played {
            assert_eq!((&game, game.position()), (&before, before.position()));
            assert_eq!(game.undo(), before.undo());
        }
    }
}

#[test]
fn repetitions_are_those_of_a_plain_count_through_undos_and_copies() {
    let kings = played("dam(king=short,quiet_limit=0)", "W:WKa1,Kc1:BKh8,Kf8", "");
    for mut game in [played(ENDLESS, "", ""), kings] {
        let (mut rng, mut keys) = (Rng::new(4), vec![game.position().repetition_key()]);
        let mut most = 0;
        for _ in 0..3000 {
            match (below(&mut rng, 100), game.position().random_action(&mut rng)) {
                (0, _) | (_, None) => game.undo_moves(below(&mut rng, 90).min(keys.len() - 1)),
                (1..10, _) if keys.len() > 1 => game.undo().map(drop),
                (10, _) => game.try_clone_from(&game.at(keys.len() * 9 / 10).unwrap()),
                (_, Some(action)) => game.apply(action),
            }
            .unwrap();
            let key = game.position().repetition_key();
            keys.truncate(game.num_moves());
            keys.push(key);
            if below(&mut rng, 3) == 0 {
                assert_eq!(game.repetitions(), keys.iter().filter(|&&seen| seen == key).count());
                most = most.max(game.repetitions());
            }
        }
        assert!(most > 1);
    }
}

#[test]
fn repetitions_after_every_move_do_not_replay_the_game() {
    let (mut game, mut rng) = (played(ENDLESS, "", ""), Rng::new(5));
    // A replay allocates for each stride of moves.
    let memory = measure(|| {
        for _ in 0..5000 {
            game.apply(game.position().random_action(&mut rng).unwrap()).unwrap();
            std::hint::black_box(game.repetitions());
        }
    });
    assert!(memory.count_total < 100, "{memory:?}");
}
