//! Annotations, as files have them.

use papan::{ErrorKind, Game};

use super::{ENGLISH, only, read};
use crate::support::{assert_refused, played};

/// The movetext of a game that is read, which must come back the same from its own PDN.
fn kept(text: &str) -> String {
    let game = only(text, ENGLISH).expect(text);
    let again = Game::from_pdn(&game.to_pdn().unwrap(), None).unwrap();
    assert_eq!(again, game, "{text}");
    game.movetext().unwrap()
}

#[test]
fn marks_and_signs_are_glyphs() {
    let game =
        only("11-15! ? !! ?? !? ?! (!) (?) □ = ∞ += ⩱ ± -/+ +− -+ $902 22-18*", ENGLISH).unwrap();
    assert_eq!(game.nags(1), [1, 2, 3, 4, 5, 6, 1, 2, 7, 10, 13, 14, 15, 16, 17, 18, 19, 902]);
    assert_eq!(game.nags(2), [7]);
    assert_eq!(kept("11-15!!! 22-18+ $99999"), "1. 11-15 {!!!} 1... 22-18 {+ $99999}");
}

#[test]
fn every_kind_of_comment_is_kept() {
    for (text, wanted) in [
        ("{ a\r\nb } 11-15 {[%clk 0:05:00]} {}{c}", "{a\nb} 1. 11-15 {[%clk 0:05:00] c}"),
        ("11-15 % a }\n22-18 ; b\n*", "1. 11-15 {a &#125;} 1... 22-18 {b}"),
        ("% title\n[Event \"a\"] % b\n[Site \"c\"]\n11-15", "{b} 1. 11-15"),
        ("11-15 {a} 1-0 {b} (time)\n\n% c\n", "1. 11-15 {a b (time) c}"),
        ("11-15 {R&D &#38;#1; &#233;}", "1. 11-15 {R&D &#38;#1; é}"),
    ] {
        assert_eq!(kept(text), wanted);
    }
}

#[test]
fn a_comment_between_games_is_the_first_ones_unless_it_leads_the_moves_of_the_next() {
    let texts = |text: &str| {
        Vec::from_iter(
            read(text, ENGLISH).into_iter().map(|game| game.unwrap().movetext().unwrap()),
        )
    };
    assert_eq!(texts("9-14 *\n\n{a}\n[Event \"b\"] 11-15"), ["1. 9-14 {a}", "1. 11-15"]);
    assert_eq!(texts("9-14 * {a}\n\n{b} 1. 11-15"), ["1. 9-14 {a}", "{b} 1. 11-15"]);
}

#[test]
fn a_variation_replaces_the_move_before_it_or_else_follows_it() {
    for (text, wanted) in [
        (
            "11-15 (9-14 (10-14) 22-18 1-0) 22-18",
            "1. 11-15 (1. 9-14 (1. 10-14) 1... 22-18 {1-0}) 1... 22-18",
        ),
        ("11-15 (23-19 8-11) 22-18", "1. 11-15 22-18 (1... 23-19 2. 8-11)"),
        ("11-15 (23-19)", "1. 11-15 (1... 23-19)"),
        ("11-15 (⌓ {safer} 9-14)", "1. 11-15 ({safer} 1. 9-14 $142)"),
    ] {
        assert_eq!(kept(text), wanted);
    }
    assert_eq!(only("11-15 (23-19)", ENGLISH).unwrap().num_variations(1), 1);
}

#[test]
fn what_cannot_be_played_is_kept_as_a_comment() {
    for bad in
        ["(a slip)", "(9-14 22-99)", "(9-14 {a} (10-14) wins)", "()", "((9-14))", "(1. 22-17)"]
    {
        let game = only(&format!("2. 11-15 {bad} 22-18 *"), ENGLISH).unwrap();
        assert_eq!((game.comment(1), game.num_variations(0), game.num_moves()), (bad, 0, 2));
    }
    assert_eq!(kept("11-15 (9-14 (sic) 22-18)"), "1. 11-15 (1. 9-14 {(sic)} 1... 22-18)");
}

#[test]
fn a_record_keeps_its_first_number() {
    assert_eq!(kept("[FEN \"W:W29:B4\"] 34... 29-25 35. 4-8 *"), "34... 29-25 35. 4-8");
    let mut game = played(ENGLISH, "", "");
    game.set_first_move_number(1823).unwrap();
    assert_eq!(Game::from_pdn(&game.to_pdn().unwrap(), None).unwrap().first_move_number(), 1823);
}

#[test]
fn a_comment_never_turns_into_moves() {
    for comment in ["} 22-18 {", "a\n\n[Event \"b\"]\n{ 1-0", " a\r\n", "&#125; 22-18", "% )"] {
        let mut game = played(ENGLISH, "", "11-15");
        game.set_comment(1, comment).unwrap();
        let again = Game::from_pdn(&game.to_pdn().unwrap(), None).unwrap();
        assert_eq!((again.comment(1), again.num_moves()), (comment, 1));
    }
}

#[test]
fn tags_are_equal_if_they_are_written_alike() {
    let tagged = |name, value| {
        let mut game = played(ENGLISH, "", "11-15");
        game.set_tag(name, value).map(|()| game).unwrap()
    };
    assert_eq!(tagged("GameType", "21"), tagged("Result", "*"));
    assert_eq!(tagged("Result", "1-1"), tagged("Result", "½-½"));
    for (name, value) in [("GameType", "25"), ("Result", "1-0"), ("Site", "?"), ("A", "\n")] {
        assert_ne!(tagged(name, value), played(ENGLISH, "", "11-15"));
    }
}

#[test]
fn from_pdn_takes_exactly_one_game() {
    assert_refused(Game::from_pdn(" ", None), ErrorKind::Record, "no game");
    assert_refused(
        Game::from_pdn("9-14 * 10-14 *", Some(ENGLISH)),
        ErrorKind::Record,
        "more than one",
    );
    assert_refused(Game::from_pdn("9-14 *", Some("apit")), ErrorKind::Rules, "apit");
}
