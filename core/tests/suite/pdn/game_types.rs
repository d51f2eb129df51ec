//! `GameType`: its long form, and the games that we do not play.

use papan::{ErrorKind, Position, pdn};

use super::only;
use crate::support::assert_refused;

#[test]
fn it_says_who_starts_and_where_the_first_square_is() {
    for (game_type, written, wanted) in [
        ("21,B,8,8,N1,0", "11-15", "f6-e5"),
        ("21,W,8,8,A0,0", "c3-d4", "c3-d4"),
        ("21, w, 8, 8, n2", "22-18", "c3-d4"),
        ("21,W", "22-18", "c3-d4"),
        ("26,W,8,8,N0,0", "10-14", "c3-d4"),
        ("26,W,8,8,N1,0", "11-15", "c3-d4"),
        ("26,W,8,8,N3,0", "23-19", "c3-d4"),
        ("26,W,8,8,N2,1", "23-19", "c3-d4"),
        ("26,W,8,8,A0,1", "F3-E4", "c3-d4"),
        ("26,W,8,8,A1,1", "c3d4", "c3-d4"),
        ("26,B,8,8,A0,0", "c3-d4", "f6-e5"),
        ("26,B,8,8,A3,0", "f6-e5", "f6-e5"),
        ("26,B,8,8,N2,0", "22-18", "f6-e5"),
    ] {
        let game =
            only(&format!("[GameType \"{game_type}\"] 1. {written} *"), "").expect(game_type);
        assert!(game.history().eq([wanted]), "{game_type}");
    }
}

#[test]
fn its_squares_hold_for_set_ups_and_under_given_rules() {
    let text = "[GameType \"26,W,8,8,N0,0\"] [FEN \"W:W3-5,K9:B32:H2.\"] 9-13 *";
    let game = only(text, "dam(king=short)").unwrap();
    assert_eq!(game.start().to_string(), "W:We1,g1,b2,Ka3:Bh8:H2");
    assert!(game.history().eq(["a3-b4"]));
    // Spanish draughts, whose short form stands for N1 on a mirrored board.
    assert!(only("[GameType \"24\"] 10-14 *", "dam").unwrap().history().eq(["c3-d4"]));
    assert_eq!(only("[GameType \"21,W\"] *", "dam(first=black)").unwrap().start().player(), 1);
}

#[test]
fn errors_name_what_was_written() {
    let text = "[GameType \"26,W,8,8,N1,0\"]\n1. 11-15\n22-13 *";
    assert_refused(only(text, ""), ErrorKind::Record, "line 3: move 1: cannot play \"22-13\"");
    let text = "[GameType \"26,W,8,8,N1,0\"] 1. 11-15 22-18 2. 12-16 *";
    assert_refused(only(text, ""), ErrorKind::Record, "compulsory; the legal moves are 15x22");
    for game_type in ["21,X,8,8,N1,0", "21,B,8,8,N4,0", "21,B,8,8,Q1,0", "21,B,8,8,N1,2"] {
        let text = format!("[GameType \"{game_type}\"] *");
        assert_refused(only(&text, ""), ErrorKind::Record, "is not written like");
    }
}

#[test]
fn another_game_is_named_and_no_rules_are_suggested() {
    for (tags, moves, said) in [
        ("[GameType '25']", "c3-d4", "GameType '25' is Russian draughts"),
        ("[GameType '40,W,10,10,N2,0']", "32-28", "is Frisian draughts"),
        ("[GameType '30']", "a3-a4", "is Turkish draughts"),
        ("[GameType '98']", "32-28", "is antidraughts"),
        ("[GameType '99']", "32-28", "is a game outside the PDN standard"),
        ("[GameType 'Antidraughts']", "32-28", "is antidraughts"),
        ("[Variant 'Antidraughts']", "32-28", "Variant 'Antidraughts' is antidraughts"),
        ("[GameType '20'] [Variant 'Frysk!']", "32-28", "is Frysk"),
    ] {
        let error = only(&format!("{tags} 1. {moves} *").replace('\'', "\""), "").unwrap_err();
        let wanted = said.replace('\'', "\"") + ", which papan does not play";
        assert!(error.to_string().ends_with(&wanted), "{error}");
    }
    assert!(only("[GameType \"20\"] [Variant \"Standard\"] 1. 32-28 *", "").is_ok());
}

#[test]
fn another_game_that_is_read_under_given_rules_is_not_written_as_ours() {
    let brazilian = "dam(preset=brazilian)";
    let mut game = only("[GameType \"25\"] 1. c3-d4 *", brazilian).unwrap();
    assert_refused(pdn::to_string(&game), ErrorKind::Record, "the tag GameType says \"25\"");
    game.tags_mut().remove("GameType");
    assert!(pdn::to_string(&game).unwrap().contains("[GameType \"26\"]"));

    let error = only("[GameType \"25\"] 1. f6-e5 *", brazilian).unwrap_err();
    assert!(!error.to_string().contains("fits"), "{error}");
}
