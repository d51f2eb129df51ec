//! Results that are declared from outside the rules.

use papan::search::{Agent, Mcts};
use papan::{AnyPosition, ErrorKind, Game, Position, Reason, Rng};

use crate::support::{any_walks, assert_refused, config, played};

proptest::proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn it_ends_any_game_is_saved_with_it_and_can_be_lifted(walk in any_walks(), winner in 0..3_usize) {
        let mut open = Game::new(walk.start::<AnyPosition>());
        walk.moves::<AnyPosition>(9).iter().for_each(|step| open.apply(step.1).unwrap());
        let (mut game, winner) = (open.clone(), winner.checked_sub(1));
        let Some(action) = open.position().random_action(&mut Rng::new(1)) else {
            assert_refused(game.declare(winner, Reason::Time), ErrorKind::IllegalMove, "is over");
            return Ok(());
        };
        game.declare(winner, Reason::Time).unwrap();
        assert_eq!(game.outcome().map(|it| (it.winner(), it.reason())), Some((winner, Reason::Time)));
        assert_eq!(game.returns().iter().position(|&value| value == 1.0), winner);
        assert!(game != open && game == game.clone() && game.svg().contains("(time)"));
        assert!(game.replay(9).unwrap().contains("(time)") && game.to_string().ends_with("(time)"));
        assert_eq!(game.at(game.num_moves()).as_ref(), Ok(&open));
        assert_eq!(Game::from_json(&game.to_json().unwrap()).as_ref(), Ok(&game));
        if let Ok(pdn) = open.to_pdn().and(game.to_pdn()) {
            assert_eq!(Game::from_pdn(&pdn, None).unwrap().outcome(), game.outcome());
        }

        let text = open.position().to_move(action).unwrap();
        let tries = [
            game.apply(action), game.apply_move(&text), game.play(&text), game.play_move(&text),
            game.apply_whole(&text), game.play_actions(&[action]), game.throw(&mut Rng::new(1)).map(drop),
            Mcts::new().play_turn(&mut game, &mut Rng::new(1)).map(drop), game.declare(None, Reason::Agreement),
        ];
        assert!(tries.iter().all(|tried| tried.as_ref().unwrap_err().code() == Some("game_over")));
        let mut undone = game.clone();
        assert_eq!(undone.undo().is_ok(), !undone.is_over());
        game.resume();
        assert_eq!(game, open);
    }
}

#[test]
fn only_its_own_reasons_and_players_can_be_declared() {
    let mut game = played("dam", "", "");
    assert_refused(game.declare(Some(2), Reason::Time), ErrorKind::Argument, "from 0 to 1");
    assert_refused(game.declare(None, Reason::NoMoves), ErrorKind::Argument, "only the rules");
    assert_refused("resign".parse::<Reason>(), ErrorKind::Argument, "did you mean resignation");
}

#[test]
fn pdn_has_it_in_a_tag_and_a_result_alone_ends_nothing() {
    let mut game = Game::from_pdn("[GameType \"21\"] 1. 11-15 1-0", None).unwrap();
    assert!(!game.is_over());
    game.declare(Some(0), Reason::Resignation).unwrap();
    let pdn = game.to_pdn().unwrap();
    assert!(pdn.starts_with("[Result \"0-1\"]\n[Declared \"White wins by resignation\"]"), "{pdn}");

    let mut read = Game::from_pdn(&pdn, None).unwrap();
    assert_eq!(read, game);
    read.resume();
    assert!(read.to_pdn().unwrap().starts_with("[Result \"*\"]\n[GameType"));

    let belied = Game::from_pdn(&pdn.replace("0-1", "1-0"), None).unwrap();
    assert!(!belied.is_over() && belied.tags().contains_key("Declared"));
    game.set_tag("Result", "1-0").unwrap();
    assert_refused(game.to_pdn(), ErrorKind::Record, "remove the tag");
}
