//! A result belongs to the moves that it came with.

use papan::Game;

use crate::support::played;

fn resigned() -> Game {
    let mut game = played("dam", "", "c3-d4 f6-g5");
    for (name, value) in [("Result", "1-0"), ("plycount", "2"), ("Site", "Ipoh")] {
        game.set_tag(name, value).unwrap();
    }
    game
}

fn names(game: &Game) -> Vec<&str> {
    game.tags().keys().map(String::as_str).collect()
}

#[test]
fn other_moves_do_not_have_the_result() {
    let changes: [fn(&mut Game); 8] = [
        |game| _ = game.undo().unwrap(),
        |game| game.undo_moves(2).unwrap(),
        |game| _ = game.undo_turn(None).unwrap(),
        |game| game.play("a3-b4").unwrap(),
        |game| game.undo().and_then(|_| game.play("b6-a5")).unwrap(),
        |game| game.restart(*game.position()),
        |game| *game = game.at(0).unwrap(),
        |game| *game = game.without_history().unwrap(),
    ];
    let loaded = Game::from_json(&resigned().to_json().unwrap()).unwrap();
    for change in changes {
        for mut game in [resigned(), loaded.clone()] {
            change(&mut game);
            assert_eq!(names(&game), ["Site"]);
            assert_eq!(Game::from_json(&game.to_json().unwrap()).unwrap(), game);
        }
    }
}

#[test]
fn the_result_comes_back_with_its_moves() {
    let mut game = resigned();
    game.play("a3-b4").unwrap();
    game.undo().unwrap();
    assert!(game.play("a3-b4 z").is_err());
    assert_eq!(game, resigned());

    game.undo_moves(2).unwrap();
    game.play("a3-b4 f6-g5").unwrap();
    game.set_tag("Site", "Ipoh").unwrap();
    assert_eq!(names(&game), ["Site"]);
    for mut copy in [game.at(0).unwrap(), resigned().at(0).unwrap()] {
        copy.play("c3-d4 f6-g5").unwrap();
        assert_eq!(copy, resigned());
    }
}

#[test]
fn a_result_that_is_removed_or_set_again_is_not_the_old_one() {
    let mut game = resigned();
    game.undo().unwrap();
    game.set_tag("Result", "0-1").unwrap();
    game.play("f6-g5").unwrap();
    assert_eq!(names(&game), ["Site"]);
    game.undo().unwrap();
    assert_eq!(game.tags_mut().remove("Result").unwrap(), "0-1");
    game.play("f6-g5").unwrap();
    game.undo().unwrap();
    assert_eq!(names(&game), ["Site"]);
}

#[test]
fn a_result_that_is_set_first_stays_while_the_moves_are_entered() {
    let mut game = played("dam", "W:Wa1:Bd4", "");
    game.set_tag("Result", "1-0").unwrap();
    game.play("a1-b2 d4-e3").unwrap();
    game.set_tag("Site", "Ipoh").unwrap();
    game.undo().unwrap();
    game.play("d4-c3 b2xd4").unwrap();
    assert_eq!(names(&game), ["Result", "Site"]);
    assert_eq!(names(&game.at(1).unwrap()), ["Site"]);
    // The game was over, so all its moves had been entered.
    game.undo().unwrap();
    assert_eq!(names(&game), ["Site"]);
}
