//! Rules strings, position texts, moves and move lists, as people write them.

use papan::{AnyPosition, ErrorKind, Game, Position, canonical_rules, chongkak, dam};

use crate::support::{after, assert_refused, played};

fn canonical(rules: &str) -> String {
    canonical_rules(rules, &[]).unwrap()
}

#[test]
fn the_canonical_rules_list_every_option_in_order() {
    assert_eq!(
        papan::games().map(|game| canonical(game.name())).collect::<Vec<_>>(),
        [
            "chongkak(holes=8,seeds=8,stores=both,capture=opposite,opener=leader,rounds=0)",
            "dam(king=leaping,men_capture=forward,choice=free,first=white,quiet_limit=80)",
            "apit(setup=spaced,movement=slide,custodial=single,quiet_limit=100,at_limit=count)",
            "pacheh(players=4,board=cross,shells=7,finish=reach,max_throws=0,up_percent=50)",
            "dam_haji(board_size=12,men_capture=forward,choice=most,first=white,quiet_limit=80)",
        ]
    );
}

#[test]
fn presets_and_spellings_mean_what_they_should() {
    for (given, meant) in [
        ("chongkak(preset=skeat)", "chongkak"),
        ("chongkak(preset=hellier)", "chongkak(holes=7,seeds=7,stores=own)"),
        ("chongkak(preset=congkak)", "chongkak(holes=7,seeds=7,stores=own,capture=with_last)"),
        ("chongkak(holes=5,preset=hellier)", "chongkak(holes=5,seeds=5,stores=own)"),
        ("chongkak(seeds=8,holes=5)", "chongkak(holes=5,seeds=8)"),
        ("dam(preset=wilkinson)", "dam"),
        ("dam(preset=flying)", "dam(king=flying)"),
        ("dam(first=white,preset=english)", "dam(king=short)"),
        ("dam(preset=brazilian)", "dam(king=flying,men_capture=any,choice=most)"),
        ("apit(preset=wilkinson)", "apit"),
        ("apit(preset=samusah)", "apit(setup=packed,custodial=line)"),
        ("pacheh(preset=acheh)", "pacheh"),
        ("pacheh(preset=dussek)", "pacheh(shells=8)"),
        ("pacheh(preset=hurgronje)", "pacheh(max_throws=3)"),
        ("pacheh(preset=penang)", "pacheh(board=square,shells=4,finish=exact)"),
        (" Main  Chongkak ", "chongkak"),
        ("main dam", "dam"),
        ("Apit-Sodok", "apit"),
        ("pachih()", "pacheh"),
        ("Congkak (rounds = 1)", "chongkak(preset=congkak,rounds=1)"),
        ("DAM( King = 'Flying', quiet limit=0, )\r\n", "dam(king=flying,quiet_limit=0)"),
    ] {
        assert_eq!(canonical(given), canonical(meant), "{given}");
    }
}

#[test]
fn typed_options_agree_with_rules_strings() {
    let options = chongkak::Options::default();
    assert_eq!(options.with_holes(5), "chongkak(holes=5,seeds=5)".parse());
    assert_eq!(options.with_seeds(8).unwrap().with_holes(5).unwrap().seeds(), 8);
    assert_refused(options.with_holes(11), ErrorKind::Rules, "from 2 to 10");
    let english = dam::Options::default().with_king(dam::King::Short).with_first(dam::First::Black);
    assert_eq!(dam::Options::preset("English"), Ok(english));
}

#[test]
fn bad_rules_are_refused_with_their_cause() {
    for (rules, cause) in [
        ("", "the choices are chongkak, dam, apit, pacheh"),
        ("chonkak", "did you mean chongkak?"),
        ("dam(kings=short)", "did you mean king?"),
        ("dam(king=flyng)", "did you mean flying?"),
        ("dam(preset=englsh)", "did you mean english?"),
        ("dam(holes=7)", "not an option of dam"),
        ("dam(king=short", "must end with"),
        ("dam(english)", "option=value"),
        ("dam(king=short,king=flying)", "given twice"),
        ("dam(quiet_limit=-1)", "from 0 to 1000"),
        ("chongkak(holes=1)", "from 2 to 10"),
        ("chongkak(holes=263)", "from 2 to 10"),
        ("chongkak(seeds=0)", "from 1 to 12"),
        ("chongkak(rounds=99999999999999999999999)", "from 0 to 1000000"),
        ("pacheh(shells=5)", "the choices are 7, 8, 4"),
        ("pacheh(up_percent=50.0)", "whole number"),
    ] {
        assert_refused(Game::from_rules(rules), ErrorKind::Rules, cause);
    }
}

#[test]
fn dam_reads_what_draughts_software_writes() {
    let start = after("dam", "", "");
    for (given, meant) in [
        ("W:W21-32:B1-12", &*start),
        ("[FEN \"B:B1,K4,5:W32,K29.\"]", "B:WKa1,g1:Ba7,b8,Kh8"),
        ("w:bb8:wd2, k c1 ,a1:h0:f7", "W:Wa1,Kc1,d2:Bb8"),
        ("B:W:BK1-2", "B:W:BKb8,Kd8"),
        ("W:Wc3:Bb2,d4:Xb2:J22", "W:Wc3:Bb2,d4:Jc3:Xb2"),
    ] {
        assert_eq!(after("dam", given, ""), meant);
    }
    for text in ["c3xe5", "C3E5", "c3:e5", "c3-e5", "22x15", "22 – 15", "c3×e5"] {
        assert_eq!(
            played("dam", "W:Wc3:Bd4", "").position().to_action(text),
            Ok(papan::Dam::default()
                .action_between("c3".parse().unwrap(), "e5".parse().unwrap())
                .unwrap())
        );
    }
}

#[test]
fn invalid_positions_are_refused_with_their_cause() {
    let (chongkak, pacheh) = ("chongkak(holes=2,rounds=3)", "pacheh(players=2,finish=exact)");
    for (rules, text, cause) in [
        (chongkak, "", "the form is"),
        (chongkak, "0:2,2/0:2,2 0", "the form is"),
        (chongkak, "0:2,2,0/0:2,2 0 1", "has 3 holes"),
        (chongkak, "0:2,2/0:2,3 0 1", "9 counters"),
        (chongkak, "256:2,2/0:2,2 0 1", "a store's count"),
        (chongkak, "2:2,x/0:2,2 0 1", "run on from a"),
        (chongkak, "2:x,2/2:x,2 0 1", "only one row"),
        (chongkak, "4:x,x/0:2,2 0 1", "no open hole"),
        (chongkak, "0:2,2/0:2,2 2 1", "the player to move"),
        (chongkak, "0:2,2/0:2,2 0 0", "the round"),
        (chongkak, "0:2,2/0:2,2 0 4", "from 1 to 3"),
        (chongkak, "4:0,0/0:2,2 0 1", "only one row is empty"),
        (chongkak, "4:0,0/4:0,0 0 2", "not over"),
        ("dam", "X:Wa1:Bb8", "W or B"),
        ("dam", "W:Wa1", "missing"),
        ("dam", "W:Wa1:Bb8:Wc1", "two W fields"),
        ("dam", "W:Wa2:Bb8", "light square"),
        ("dam", "W:Wa1,29:Bb8", "a1 is listed twice"),
        ("dam", "W:Wc3:Bc3", "both sides"),
        ("dam", "W:W33:B1", "not a square"),
        ("dam", "W:W2 1:B1", "not a square"),
        ("dam", "W:W32-21:B1", "the end of the range"),
        ("dam", "W:W20-32:B1", "13 pieces"),
        ("dam", "W:W:B", "empty"),
        ("dam", "W:Wb8:Bh8", "far rank"),
        ("dam", "W:Wa1:Bb8:H81", "from 0 to 80"),
        ("dam", "W:Wc3:Bb2,d4:Jc3", "together"),
        ("dam", "W:Wc3:Bb2,d4:Jc3:X", "X must list"),
        ("dam", "W:Wc3:Bb2,d4:H1:Jc3:Xb2", "with H"),
        ("dam", "B:Wc3:Bb2,d4:Jc3:Xb2", "Black has no piece"),
        ("dam", "W:Wc3:Bd4:Jc3:Xb2", "X lists b2"),
        ("dam", "W:Wc3:Bb2,h8:Jc3:Xb2", "cannot capture"),
        ("apit", "W:WKa1:Bb8", "no kings"),
        ("apit", "W:W1:Bb8", "not a square"),
        ("apit", "W:Wa1:Bb8:Ja1:Xb8", "must start with one of W, B, H"),
        ("apit", "W:Wa1:Bb8:H101", "from 0 to 100"),
        (pacheh, "0,0,0,0 0 - 0", "for 1 players"),
        (pacheh, "0,0,0/0,0,0,0 0 - 0", "3 pieces"),
        (pacheh, "0,0,0,85/0,0,0,0 0 - 0", "from 0 to 84"),
        (pacheh, "0,0,0,83/0,0,0,0 0 - 0", "no throw could bring"),
        (pacheh, "0,0,5,79/0,0,0,0 0 - 0", "one square"),
        (pacheh, "0,0,0,43/0,0,0,9 0 - 0", "one square"),
        (pacheh, "84,84,84,84/84,84,84,84 0 - 0", "2 players have finished"),
        (pacheh, "84,84,84,84/0,0,0,0 1 3 0", "no throw can be waiting"),
        (pacheh, "0,0,0,0/0,0,0,0 2 - 0", "the player"),
        (pacheh, "0,0,0,0/0,0,0,0 0 5 0", "never \"5\""),
        (pacheh, "0,0,0,0/0,0,0,0 0 - 1", "must be 0"),
    ] {
        assert_refused(AnyPosition::from_text(rules, text), ErrorKind::Position, cause);
    }
}

#[test]
fn an_illegal_move_gets_the_reason_and_the_legal_moves() {
    let pacheh = "pacheh(players=2,finish=exact)";
    for (rules, position, text, cause) in [
        ("chongkak(holes=2)", "1:x,1/2:2,2 0 2", "a", "hole a is closed; the legal moves are b"),
        ("chongkak(holes=2)", "1:0,1/2:2,2 0 2", "a", "hole a is empty"),
        ("chongkak", "", "i", "a to h"),
        ("dam", "W:Wc3,g3:Bd4", "g3-h4", "a capture is compulsory; the legal moves are c3xe5"),
        ("dam", "W:Wc3,g3:Bb2,d4:Jc3:Xb2", "g3-h4", "c3 must go on capturing"),
        ("dam", "W:WKc3:Bb2,d4:Jc3:Xb2", "c3xa1", "b2 is already taken"),
        (
            "dam(choice=most)",
            "W:Wa1,g1:Bb2,f2,b4",
            "g1xe3",
            "most pieces must be taken, which is 2",
        ),
        ("dam", "", "f6-e5", "White is to move, and has no piece on f6"),
        ("dam", "", "b2-c3", "c3 is not empty"),
        ("dam", "", "c3-c5", "diagonal"),
        ("dam", "", "c3-e5", "a man goes only forward"),
        ("dam", "W:Wa1:Bb2,d4", "a1xc3xe5", "each hop is one move"),
        ("dam", "W:Wa1:B", "a1-b2", "the game is over"),
        ("apit", "", "a1-a4", "the one on a3"),
        ("apit(movement=step)", "", "a3-a5", "one square at a time"),
        ("apit", "", "é", "written like a3-a5"),
        (pacheh, "", "0-3", "thrown first; the throws are t7, t10"),
        (pacheh, "", "t5", "never \"5\""),
        (pacheh, "0,0,0,3/0,0,0,0 0 3 0", "t3", "has yet to be played"),
        (pacheh, "0,0,0,3/0,0,0,0 0 3 0", "3-7", "leads from step 3 to step 6"),
        (pacheh, "0,0,0,3/0,0,0,0 0 3 0", "0-3", "own pieces"),
        (pacheh, "0,0,0,3/0,0,0,0 0 3 0", "9-12", "no piece on step 9"),
        (pacheh, "0,0,0,3/0,0,0,0 0 3 0", "pass", "must move"),
        (pacheh, "0,0,0,82/0,0,0,0 0 3 0", "82-84", "may not pass home"),
    ] {
        assert_refused(played(rules, position, "").apply_move(text), ErrorKind::IllegalMove, cause);
    }
}

#[test]
fn a_move_list_may_have_numbers_commas_and_line_breaks() {
    let wanted = played("dam", "", "c3-d4 f6-e5 d4xf6");
    for list in [
        "1. c3-d4 f6-e5 2. d4xf6",
        "1.c3–d4, 1...f6—e5;\r\n2.\nd4 x f6.",
        "\u{feff}1) 22 - 18\u{a0}11-15 2 . 18x11",
        "1… C3D4 F6E5 D4:F6",
    ] {
        assert_eq!(played("dam", "", list), wanted, "{list}");
    }
    assert_eq!(played("dam", "", "7… C3D4").first_move_number(), 7);
    assert_eq!(played("apit", "", "a3a5 h6xh4"), played("apit", "", "a3-a5 h6-h4"));
    assert_eq!(played("pacheh", "", "1. T25, 0 - 25").num_moves(), 2);
    assert_eq!(played("chongkak", "", " \n").num_moves(), 0);
}

#[test]
fn a_game_may_be_pasted_from_a_book_or_a_site() {
    let english = "dam(preset=english)";
    let wanted = played(english, "", "11-15 22-18 15x22 25x18");
    for list in [
        "1. 11-15 22-18! 2. 15x22 25x18?! *",
        "[Event \"Club\"]\n[FEN \"B:W21-32:B1-12\"]\n\n1. 11-15 {[%clk 0:01]} 22-18 2. 15x22 25x18 1-0",
        "1 11-15 $1 22-18 (22-17 {safer} (24-20)) 2 15x22□ 25x18 ± ½-½ {agreed}",
        "1. 11-15 22-18 ; 15x22 has to follow\n2. 15x22* % forced\n25x18 3. - -",
        "11-15 ; 22-18 ; 15x22;25x18",
        "1. 1115 2218 2. 1522 2518",
    ] {
        assert_eq!(played(english, "", list).actions(), wanted.actions(), "{list}");
    }
    assert!(played("chongkak", "", "1. c! {best} ; a (b) *").history().eq(["c", "a"]));
    // In pacheh this is a move, and not a result.
    assert_eq!(played("pacheh", "", "t2 0-2").num_moves(), 2);
}

#[test]
fn no_move_of_a_list_is_passed_over() {
    for (rules, list, cause) in [
        ("dam", "1. c3-d4 1-0 1. f6-e5", "it comes after the result"),
        ("dam", "c3-d4 [Event \"b\"] f6-e5", "it comes after another game's tags"),
        ("dam", "1. - - 2. c3-d4", "it comes after a move that is not recorded"),
        ("dam", "[FEN \"W:Wc3:Bh8\"] c3-d4", "sets up \"W:Wc3:Bh8\""),
        ("dam", "[c3-d4, f6-e5]", "neither a move nor a tag"),
        ("dam", "c3-d4 (f6-e5", "never closed"),
        ("dam", "c3-d4 {f6-e5", "never closed"),
        ("dam", "c3-d4; oops", "cannot play \"oops\""),
        ("dam", "7. c3-d4 f6-e5 8. g3-h4", "move 8 of the list: cannot play \"g3-h4\""),
        ("chongkak", "1 3 5", "cannot play \"1\""),
        ("pacheh", "t3 0-2", "cannot play \"0-2\""),
    ] {
        assert_refused(played(rules, "", "").play(list), ErrorKind::IllegalMove, cause);
    }
}

#[test]
fn a_move_list_is_played_whole_or_not_at_all() {
    let mut game = played("dam", "", "c3-d4");
    let before = game.clone();
    assert_refused(game.play("f6-e5 g3-h4"), ErrorKind::IllegalMove, "move 2 of the list");
    for list in ["f6-e5 )", "f6-e5 3", "f6-e5 d4x", "f6-e5-d4"] {
        assert_refused(game.play(list), ErrorKind::IllegalMove, "of the list");
    }
    assert_eq!((&game, game.position()), (&before, before.position()));
}

#[test]
fn a_chain_may_be_written_by_hops_whole_or_by_its_ends() {
    let position = "W:Wa1:Bb2,d4,f6,b8";
    for list in ["a1xc3 c3xe5 e5xg7", "a1xc3xe5xg7", "a1c3e5g7", "a1xg7", "29x8", "a1xc3 c3xg7"] {
        assert_eq!(after("dam", position, list), "B:Wg7:Bb8", "{list}");
    }
    assert_refused(played("dam", position, "").play("a1xe5"), ErrorKind::IllegalMove, "a1xe5");
    assert_eq!(after("dam(king=short)", "W:WKc1:Bb2,d2,b4,d4,h8", "c1xc1"), "B:WKc1:Bh8");
}

#[test]
fn two_squares_are_a_hop_only_when_the_next_word_goes_on_from_it() {
    let (rules, position) = ("dam(preset=brazilian)", "W:WKc1:Bd2,e5,e7,g7");
    let history = |list| played(rules, position, list).history().collect::<Vec<_>>();
    assert_eq!(history("c1xh6 h6xf8")[..2], ["c1xh6", "h6xf8"]);
    assert_eq!(after(rules, position, "c1xh6"), "B:WKh6:B");
}

#[test]
fn chains_with_the_same_ends_and_different_results_are_listed() {
    let mut game = played("dam", "W:Wc1:Bb2,d2,b4,d4", "");
    assert_refused(game.play("c1xc5"), ErrorKind::IllegalMove, "c1xa3xc5 or c1xe3xc5");
}
