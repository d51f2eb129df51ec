//! What holds in every game, written once against the trait.

use std::collections::HashMap;

use papan::{Action, ErrorKind, Game, Position};

use crate::support::{Walk, setting};

fn undo_restores_everything<P: Position>(walk: &Walk) {
    let moves = walk.moves::<P>(300);
    let mut game = Game::new(walk.start::<P>());
    let mut earlier = Vec::new();
    for &(_, action, after) in &moves {
        earlier.push((game.clone(), game.position().key(), game.last_move()));
        game.apply(action).unwrap();
        assert_eq!(*game.position(), after);
    }
    for (&(before, action, _), (copy, key, last_move)) in moves.iter().zip(earlier).rev() {
        assert_eq!(game.undo(), Ok(action));
        assert_eq!((*game.position(), game.position().key()), (before, key));
        assert_eq!((&game, game.last_move()), (&copy, last_move));
    }
    assert_eq!(game.undo().unwrap_err().kind(), ErrorKind::NothingToUndo);
}

fn exactly_the_listed_actions_are_accepted<P: Position>(walk: &Walk) {
    for (index, position) in walk.positions::<P>(150).into_iter().enumerate() {
        let throws = position.chance_outcomes().into_iter().map(|(action, _)| action);
        let listed: Vec<_> = position.legal_actions().into_iter().chain(throws).collect();
        assert!(listed.is_sorted_by(|a, b| a < b));
        for action in (0..position.num_actions() as Action + 12).chain([Action::MAX]) {
            assert_eq!(
                position.is_legal(action),
                listed.contains(&action),
                "{position:?} {action}"
            );
            // A refusal takes time to word, so each position tries a different share of them.
            if listed.contains(&action) || usize::from(action) % 16 == index % 16 {
                let mut game = Game::new(position);
                match game.apply(action) {
                    Ok(()) => assert!(listed.contains(&action)),
                    Err(error) => {
                        assert!(!listed.contains(&action));
                        assert_eq!(error.kind(), ErrorKind::IllegalMove);
                        assert_eq!((*game.position(), game.num_moves()), (position, 0));
                        assert_eq!(position.to_move(action), Err(error));
                    }
                }
            }
        }
    }
}

fn an_unfinished_game_has_a_move_or_a_throw<P: Position>(walk: &Walk) {
    for position in walk.positions::<P>(1000) {
        let (moves, throws) = (position.legal_actions(), position.chance_outcomes());
        let states = [!moves.is_empty(), !throws.is_empty(), position.is_over()];
        assert_eq!(states.iter().filter(|&&state| state).count(), 1, "{position:?}");
        assert_eq!(position.is_chance(), !throws.is_empty());
        assert_eq!(position.is_over(), position.outcome().is_some());
        assert!(moves.iter().all(|&action| usize::from(action) < position.num_actions()));
        assert!(position.player() < position.num_players());
        assert_eq!(position.scores().len(), position.num_players());

        let (returns, winner) = (position.returns(), position.outcome().and_then(|o| o.winner()));
        assert!(returns.iter().sum::<f64>().abs() < 1e-12);
        assert_eq!(returns.iter().position(|&value| value > 0.0), winner);
        assert!(winner.is_none_or(|winner| returns[winner] == 1.0));
    }
}

fn texts_round_trip<P: Position>(walk: &Walk) {
    for position in walk.positions::<P>(200) {
        assert_eq!(P::from_rules(&position.rules()), P::from_rules(&walk.rules));
        for name in position.info().options().iter().map(|option| option.name()) {
            assert_eq!(position.option(name).unwrap(), setting(&walk.rules, name));
        }
        let text = position.to_string();
        let loose = text.replace(':', " : ").replace(',', " ,\t").replace('/', "/ ");
        for text in [&text, &loose.to_uppercase(), &format!(" {}\r\n", loose.to_lowercase())] {
            let read = P::from_text(&walk.rules, text).unwrap();
            assert_eq!((read, read.key()), (position, position.key()));
        }
        for (action, text) in position.legal_actions().into_iter().zip(position.legal_moves()) {
            assert_eq!(position.to_move(action).as_ref(), Ok(&text));
            assert_eq!(position.to_action(&text), Ok(action));
            assert_eq!(position.to_action(&text.replace('-', " – ").to_uppercase()), Ok(action));
        }
        for (throw, _) in position.chance_outcomes() {
            assert_eq!(position.to_action(&position.to_move(throw).unwrap()), Ok(throw));
        }
    }
}

fn records_round_trip<P: Position>(walk: &Walk) {
    let mut game = Game::new(walk.start::<P>());
    game.tags_mut().insert("Note".into(), "\"quoted\"\n<é>".into());
    for (_, action, after) in walk.moves::<P>(60) {
        game.apply(action).unwrap();
        for game in [&game, &game.without_history().unwrap()] {
            let loaded = Game::<P>::from_json(&game.to_json().unwrap()).unwrap();
            assert_eq!((&loaded, *loaded.position()), (game, after));
        }
    }
    let mut replayed = Game::new(*game.start());
    replayed.play(&game.history().collect::<Vec<_>>().join(" ")).unwrap();
    assert_eq!(replayed.actions(), game.actions());
}

fn different_keys_go_with_different_positions<P: Position>(walk: &Walk) {
    let (mut by_key, mut by_text) = (HashMap::new(), HashMap::new());
    for position in walk.positions::<P>(500) {
        let mut text = position.to_string();
        if walk.rules.contains("rounds=0") {
            text.truncate(text.rfind(' ').unwrap());
        }
        assert_eq!(*by_key.entry(position.key()).or_insert(text.clone()), text);
        assert_eq!(*by_text.entry(text).or_insert(position.key()), position.key());
    }
}

macro_rules! laws {
    ($module:ident, $position:ty, $walks:expr) => {
        laws!(
            $module, $position, $walks,
            undo_restores_everything,
            exactly_the_listed_actions_are_accepted,
            an_unfinished_game_has_a_move_or_a_throw,
            texts_round_trip,
            records_round_trip,
            different_keys_go_with_different_positions
        );
    };
    ($module:ident, $position:ty, $walks:expr, $($law:ident),+) => {
        mod $module {
            use crate::support::*;

            proptest::proptest! {
                #![proptest_config(config(48))]
                $(
                    #[test]
                    fn $law(walk in $walks) {
                        super::$law::<$position>(&walk);
                    }
                )+
            }
        }
    };
}

laws!(chongkak, papan::Chongkak, walks("chongkak"));
laws!(dam, papan::Dam, walks("dam"));
laws!(apit, papan::Apit, walks("apit"));
laws!(pacheh, papan::Pacheh, walks("pacheh"));
laws!(any, papan::AnyPosition, any_walks());
laws!(dam_haji, papan::DamHaji, walks("dam_haji"));
