//! PDN as people write it.

use papan::limits::MAX_VARIATION_DEPTH;
use papan::{ErrorKind, Game, Position, pdn};

use super::{ENGLISH, OPENING, only, read, tags, told};
use crate::support::assert_refused;

#[test]
fn the_main_line_is_found_among_everything_else() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 1-0",
        "1.11-15{a (1-0) [x \"y\"]}22-18{\n}2.15x22 25x18 2-0",
        "1. 11-15 (1. 9-14 {)} (1. 10-14 *) 22-18 1-0) 1... 22-18 2. 15x22 25x18 1/2-1/2",
        "1. 11-15!? $1 22-18?$14 2. 15x22* 25x18(!) *",
        "7. 11-15 22-18 7.\n15-22 9...\n25x18 3.0-1",
        "1) 11 - 15, 22–18; 2) 15×22 25:18 ½–½",
        "% a note\n11-15 ; rest of the line 9-14\n; 9-14\n22-18 15x22 25x18\n\x1a",
        "My games, 1900-1919\n\n[Event \"x\"][FEN \"\"] f6-e5 C3-D4 e5xc3 b2xd4 1-1. {the end}",
        "1. 11-15± 22-18 = 2. 15x22□ +- 25x18-+ ∞ +/- -/+ =+ ⩲ ‼ 1-0",
        "1 11-15 22-18\n2 15x22 25x18 1-0",
        "1. 1115 2218 2. 1522 2518.",
        "1 1115 2218 2 1522 2518 1-0",
        "1. 11-15 22-18 2. 15x22 25x18 3. - - 1-1",
        "1. 11-15 22-18 2. 15x22 25x18 - 1/2-1/2",
        "1. 11-15* 1... 22-18!* 2. 15x22* 25x18*",
    ] {
        assert_eq!(told(text), [OPENING], "{text}");
    }
}

#[test]
fn tags_are_read_as_they_were_meant() {
    for (tag, value) in [
        (r#"[A "say \"hi\"] \\ {x}"]"#, r#"say "hi"] \ {x}"#),
        (r#"[ A  "The "Big" Match" ]"#, r#"The "Big" Match"#),
        (r#"[A "C:\new\"]"#, r"C:\new\"),
        ("[A “curly”]", "curly"),
        ("[A 21]", "21"),
        ("[A \"Club \r\n  match\"]", "Club match"),
        ("[A\n\"b\"\n]", "b"),
    ] {
        let game = only(&format!("{tag}\n11-15 2-0"), ENGLISH).unwrap();
        assert_eq!((&*game.tags()["A"], &*game.tags()["Result"]), (value, "2-0"));
    }
}

#[test]
fn games_need_neither_moves_nor_results() {
    let text = "[Event \"a\"]\n[FEN \"W:W29:B4\"]\n\n[Site \"b\"]\n[FEN \"W:W30:B4\"]\n11-15";
    let [first, second] = read(text.replace("11-15", ""), ENGLISH).try_into().unwrap();
    assert!(first.unwrap().tags().keys().eq(["Event", "FEN"]));
    assert_eq!(second.unwrap().position().to_string(), "W:Wc1:Bh8");
    assert_eq!(
        told("[A \"\"]\n11-15\n[A \"\"]\n\n[B \"\"]\n\n[C \"\"]\n9-14 * 10-14"),
        ["f6-e5", "b6-c5", "d6-c5"]
    );
    assert!(told(" \n{nothing}\n").is_empty());
}

#[test]
fn a_set_up_keeps_a_man_that_was_left_uncrowned() {
    let game = only("[FEN \"W:W3,29:B8,12\"] *", ENGLISH).unwrap();
    assert_eq!(game.position().to_string(), "W:Wa1,f8:Bh6,g7");
    assert_eq!(game.position().legal_moves(), ["a1-b2"]);
    assert_eq!(Game::from_json(&game.to_json().unwrap()).unwrap(), game);
    assert_refused(game.position().with_text("W:W3,29:B8,12"), ErrorKind::Position, "far rank");
}

#[test]
fn a_bad_game_does_not_take_the_next_with_it() {
    let deep = "(".repeat(MAX_VARIATION_DEPTH + 1) + &")".repeat(MAX_VARIATION_DEPTH + 1);
    for (bad, cause) in [
        (
            "1. 11-15\n22-18 2. 8-11 *",
            "game 2, line 5: move 2: cannot play \"8-11\": a capture is compulsory; the legal moves are 15x22",
        ),
        (
            "1. 11-15 22-18 2. - -\n3. 15x22 *",
            "line 5: move 3: cannot play \"15x22\": it comes after",
        ),
        ("34. 11-15 22-18 35. 0811 *", "line 4: move 35: cannot play \"0811\": a capture is"),
        ("11-15 22-18 8-11 *", "line 4: move 3: cannot play \"8-11\""),
        ("1. 11 15 22 18 *", "cannot play \"11\""),
        ("1. 11-15 22-18 2. 15x22 25x18 3. 811 1-0", "cannot play \"811\""),
        ("1. 11-15 {open *", "line 4: a comment is opened"),
        ("1. 11-15 (open *", "line 4: a variation is opened"),
        ("1. 11-15 } *", "move 1: cannot play \"}\""),
        ("1. 11-15 [sic] 22-18 *", "neither a move nor a tag"),
        ("[FEN \"W:W33:B1\"]", "line 4: invalid position"),
        ("[Site \"open\n1. 11-15 *", "is not a tag"),
        (&deep, "nest deeper than the limit"),
    ] {
        let games = told(&format!("9-14 *\n\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n10-14 *"));
        assert!(games.len() == 3 && games[1].contains(cause) && games[2] == "d6-c5", "{games:?}");
    }
}

#[test]
fn the_rules_come_from_the_caller_or_our_tag_or_the_game_type() {
    let rules =
        |tags: &str, given| only(&format!("{tags} *"), given).map(|game| game.position().rules());
    let canonical = |rules| papan::canonical_rules(rules, &[]);
    let both = "[GameType \"21,B,8,8,N1,0\"] [Rules \"dam(king=flying)\"]";
    assert_eq!(rules(both, "dam"), canonical("dam"));
    assert_eq!(rules(both, ""), canonical("dam(king=flying)"));
    assert_eq!(
        rules("[gametype \"21\"] [Rules \"ACF\"]", ""),
        canonical("dam(preset=english,quiet_limit=0)")
    );
    assert_eq!(rules("[GameType \"26\"]", ""), canonical("dam(preset=brazilian,quiet_limit=0)"));
    assert_refused(rules("", ""), ErrorKind::Record, "game 1, line 1: no rules were given");
    assert_refused(rules("[GameType \"25\"]", ""), ErrorKind::Record, "is Russian draughts");
    assert_refused(
        rules("[GameType \"20\"]", "dam"),
        ErrorKind::Record,
        "a board of 10x10, and the rules on one of 8x8",
    );
    assert_refused(rules("[GameType \"21,W,10,10\"]", ""), ErrorKind::Record, "a board");
    assert_refused(
        rules("[Rules \"dam(kign=short)\"]", ""),
        ErrorKind::Record,
        "did you mean king",
    );
    assert_refused(pdn::Reader::new(&b""[..]).with_rules("apit"), ErrorKind::Rules, "apit");
}

/// Each game's tags, as `name=value`.
fn headers(text: &str) -> Vec<String> {
    let header = |game: papan::Result<Game>| {
        let game = game.unwrap();
        tags(&game)
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    read(text.replace('\'', "\""), ENGLISH).into_iter().map(header).collect()
}

#[test]
fn a_game_with_no_moves_is_not_merged_into_the_next() {
    for (text, wanted) in [
        ("[Event 'e']\n[White 'a']\n\n[White 'b']\n9-14 *", ["Event=e White=a", "White=b"]),
        (
            "[Event 'e']\n[White 'a']\n\n% two\n[Site 's']\n[white 'a']",
            ["Event=e White=a", "Site=s white=a"],
        ),
        (
            "[Event 'e']\n[White 'a']\n[Event 'e']\n[White 'b']\n9-14",
            ["Event=e White=a", "Event=e White=b"],
        ),
        (
            "[Event 'e'][White 'a'][Black 'b'][White 'b'][Black 'a']",
            ["Black=b Event=e White=a", "Black=a White=b"],
        ),
        (
            "[Event 'e']\n\n[White 'a']\n\n[Event 'f']\n\n[White 'a']",
            ["Event=e White=a", "Event=f White=a"],
        ),
        ("[Site 's']\n[White 'a']\n{forfeit}\n[White 'b']", ["Site=s White=a", "White=b"]),
        ("[Event 'e']\n\n[Event 'e']\n9-14 *", ["Event=e", "Event=e"]),
    ] {
        assert_eq!(headers(text), wanted, "{text}");
    }
}

#[test]
fn a_repeated_tag_does_not_split_its_game() {
    for (text, wanted) in [
        ("[Event 'e']\n[White 'a']\n[Event 'e']\n[Black 'b']", "Black=b Event=e White=a"),
        ("[Event 'e'][White 'a'][Event 'e'][White 'a']", "Event=e White=a"),
        ("[Event 'e'][Note 'a'][Note 'b'][Site 's'][Site '?']", "Event=e Note=b Site=s"),
        ("[FEN 'B:W30:B9'][Site 's'][FEN 'B:W30:B9']", "FEN=B:W30:B9 Site=s"),
    ] {
        assert_eq!(headers(&format!("{text}\n\n1. 9-14 *")), [wanted], "{text}");
    }
}

#[test]
fn a_real_result_outranks_a_star() {
    for (text, wanted) in [
        ("[Result '*'] 9-14 0-1", "Result=0-1"),
        ("[Result '?'] 9-14 0-1", "Result=0-1"),
        ("[result '*'] 9-14 0-1", "result=0-1"),
        ("[Result '1-0'] 9-14 0-1", "Result=1-0"),
        ("[Result '1-0'] 9-14 *", "Result=1-0"),
        ("[Result '*'] 9-14 *", "Result=*"),
        ("[Result '*'] [result '1-0'] 9-14 *", "Result=1-0"),
    ] {
        assert_eq!(headers(text), [wanted], "{text}");
    }
}

#[test]
fn line_comments_hide_moves_but_semicolons_may_part_them() {
    for text in [
        "11-15 22-18 ; 15x22 is forced\n15x22 25x18 *",
        "11-15 22-18; 15x22 is forced {\n15x22 25x18 *",
        "11-15 22-18 ;2. 9-14\n15x22 25x18 *",
        "11-15 22-18 % 9-14 ( 1-0\n15x22%forced\n25x18 *",
        "[Site \"50% ; off\"] % note\n11-15 {5% ;} 22-18 15x22 25x18 *",
        "11-15 (9-14; wins 50%) 22-18 (24-20 % :)\n) 15x22 25x18 *",
        "f6-e5; c3-d4!; 2. e5xc3 {takes} b2xd4; 1-0",
    ] {
        assert_eq!(told(text), [OPENING], "{text}");
    }
}

#[test]
fn a_comment_may_quote_tags() {
    let quoting =
        "[Event \"a\"]\n11-15 22-18 {as in\n\n[Event \"b\"]\n[Site \"c\"]\n9-14 *\n} 15x22 25x18 *";
    assert_eq!(told(quoting), [OPENING]);
    assert_eq!(headers(quoting), ["Event=a"]);
    // The next game's comment does not close one that was left open.
    let games = told("11-15 {open\n[White \"b\"]\n9-14 {fine} 22-18 *");
    assert!(games[0].contains("line 1: a comment is opened"), "{games:?}");
    assert_eq!(games[1..], ["b6-c5 c3-d4"]);
}

#[test]
fn prose_around_the_games_is_passed_over() {
    let game = "[Event \"a\"]\n1. 11-15 22-18 2. 15x22 25x18 1-0\n";
    for prose in [
        "That is all.",
        "Games 1-20 (of 45), typed at 10:30 [sic]; see http://example.org/a",
        "Ali won the match 2-0",
        "[end of file]",
        "Score: 3-2",
        "No more :(",
        "* * *",
        "-----\n1999",
        "12.03.1999",
        "Round 3 12-14 May",
    ] {
        assert_eq!(told(&format!("{game}\n{prose}\n")), [OPENING], "{prose}");
        assert_eq!(told(&format!("{prose}\n\n{game}{prose}\n{game}")), [OPENING; 2], "{prose}");
    }
    // A spoilt game is not prose, and nor is a file with no game in it.
    for bad in ["1. 11-51", "Next: 1. 9-14", "Next: 9-14 22-18", "1. e4 1-0", "1. 1151"] {
        assert!(told(&format!("{game}{bad}"))[1].contains("game 2, line 3"), "{bad}");
    }
    assert_refused(only("Dear Sir,", ENGLISH), ErrorKind::Record, "cannot play \"Dear\"");
}

#[test]
fn a_set_up_command_gives_the_start() {
    for text in [
        "/FEN \"W:W29:B4\"/ 1... 29-25 *",
        "[FEN \"B:W30:B1\"]\n1. / fen \"W:W29:B4\" /29-25 (/FEN \"W:W1:B2\"/ 1-5) *",
    ] {
        let game = only(text, ENGLISH).unwrap();
        assert_eq!((game.start().to_string(), game.num_moves()), ("W:Wa1:Bh8".into(), 1));
    }
    assert_eq!(told("[A \"\"]\n/FEN \"W:W29:B4\"/\n[B \"\"]\n9-14"), ["", "b6-c5"]);
    for (text, cause) in [
        ("9-14\n22-18/FEN \"W:W29:B4\"/ 29-25 *", "line 2: a /FEN/ set-up comes after a move"),
        ("/FEN \"W:W29:B4\" 29-25", "not closed"),
        ("/FEN \"W:W33:B4\"/ *", "invalid position"),
    ] {
        assert_refused(only(text, ENGLISH), ErrorKind::Record, cause);
    }
}

#[test]
fn an_unknown_side_to_move_is_found_from_the_first_move() {
    for (rules, moves, player) in [
        (ENGLISH, "", 1),
        ("dam", "", 0),
        (ENGLISH, "29-25", 0),
        (ENGLISH, "4-8", 1),
        ("dam", "4-8", 1),
    ] {
        let game = only(&format!("[FEN \"?:W29:B4\"] {moves} *"), rules).unwrap();
        assert_eq!(game.start().player(), player, "{rules} {moves}");
    }
}

#[test]
fn a_game_that_the_other_side_starts_gets_a_hint() {
    assert_refused(only("1. 22-18 *", ENGLISH), ErrorKind::Record, "rules with first=white");
    assert_refused(only("1. f6-e5 *", "dam"), ErrorKind::Record, "rules with first=black");
    for text in ["1. 22-13 *", "1. 9-14 10-15 *", "[FEN \"B:W22:B1\"] 22-18"] {
        assert!(!only(text, ENGLISH).unwrap_err().to_string().contains("first="), "{text}");
    }
}

#[test]
fn an_error_has_its_game_and_its_line() {
    let [_, bad] = read("9-14 *\n\n1. 11-15\n22-13 *", ENGLISH).try_into().unwrap();
    let error = bad.unwrap_err();
    assert_eq!((error.game(), error.line()), (Some(2), Some(4)));
    // A suggestion of other rules does not lose them.
    let error = only("\n1. 32-28 *", "").unwrap_err();
    assert!(error.to_string().contains("fits"), "{error}");
    assert_eq!((error.game(), error.line()), (Some(1), Some(2)));
}

#[test]
fn a_result_may_be_in_points() {
    for (text, wanted) in [
        ("[Result '6-4'] 1. 9-14 6-4", "6-4"),
        ("[Result '6-4'] 6 - 4", "6-4"),
        ("[Result '6-4'] 1. 9-14 6-4 {on time}\nThat is all.", "6-4"),
        ("1. 9-14 10-0", "10-0"),
        ("1. 9-14 1.5-0.5", "1.5-0.5"),
        ("1. 9-14 1½ – ½", "1½-½"),
    ] {
        assert_eq!(headers(text), [format!("Result={wanted}")], "{text}");
    }
    // The same text is a move while the game goes on.
    let text = "[Result \"6-1\"] [FEN \"B:WK32:BK6\"] 1. 6-1 32-28 2. 1-6 28-32 3. 6-1 6-1\n9-14 *";
    assert!(told(&text.replace("9-14", "1. 9-14"))[0].ends_with("h2-g1 c7-b8"));
    assert_eq!(told("[FEN \"B:W32:B5\"] 1.5-9 *"), ["a7-b6"]);
}

#[test]
fn a_tag_after_the_result_belongs_to_its_game() {
    let game = |name| format!("[Event '{name}']\n9-14 1-0\n[File '{name}']\n");
    let wanted = ["Event=a File=a Result=1-0", "Event=b File=b Result=1-0"];
    for gap in ["", "\n"] {
        assert_eq!(headers(&(game("a") + gap + &game("b"))), wanted);
    }
    assert_eq!(headers(&(game("a") + &game("b")).replace("\n[", "\n\n[")), wanted);
    for (text, wanted) in [
        ("[Event 'a'] 9-14 *\n[Note 'b'] 9-14 *", ["Event=a", "Note=b"]),
        ("[Event 'a'] 9-14 *\n\n[Note 'b']\n[Event 'b'] *", ["Event=a", "Event=b Note=b"]),
        ("[Event 'a'] 9-14 *\n[White 'b']", ["Event=a", "White=b"]),
        ("[Note 'a'] 9-14 *\n[Note 'b']", ["Note=a", "Note=b"]),
    ] {
        assert_eq!(headers(text), wanted, "{text}");
    }
}

#[test]
fn a_star_that_touches_a_move_ends_the_game_if_the_numbers_start_again() {
    let games = told("1. 9-14 22-18* 1. 10-14 22-17* {one}\n1 11-15*");
    assert_eq!(games, ["b6-c5 c3-d4", "d6-c5 c3-b4", "f6-e5"]);
    assert_eq!(told("1. 9-14* 1. ... 22-18 *"), ["b6-c5 c3-d4"]);
}

#[test]
fn a_fen_is_read_as_it_was_meant() {
    for (fen, moves, wanted) in [
        ("W:B:W29:B4", "", "B:Wa1:Bh8"),
        ("W:B:W29:B4", "29-25", "W:Wa1:Bh8"),
        ("W:W:W29:B4.", "", "W:Wa1:Bh8"),
        ("W:B:W29", "", "W:Wa1:B"),
        ("B:W29,K4", "", "B:Wa1,Kh8:B"),
        ("W:B4", "", "W:W:Bh8"),
        ("W:W29:B4", "1. - 29-25", "W:Wa1:Bh8"),
    ] {
        let game = only(&format!("[FEN \"{fen}\"] {moves} *"), ENGLISH).expect(fen);
        assert_eq!(game.start().to_string(), wanted, "{fen}");
        assert_eq!(only(&pdn::to_string(&game).unwrap(), "").unwrap().start(), game.start());
    }
    assert_eq!(told("[FEN \"?\"] 1. 11-15 *"), ["f6-e5"]);
}

#[test]
fn the_games_are_the_same_wherever_a_read_ends() {
    use std::io::Read;

    let text = "% title\r\n[Event \"é\nb\"]\n[Result \"6-4\"]\n1 11 -\n15 {a\n[Site \"quoted at \
        some length, and longer\"]\n\n} 22-18 (9-14) 6-4 {a comment of some length, and longer}\n\
        [Event \"b\"] 1. 9-14* {c} 1. 10-14 1-0\n[File \"x\"]\n\n[Event \"c\"]\n\n[Event \"d\"]\n\
        [Site \"a value of some length, and longer,\non two lines\"] 11-15 {open\n[Event \"e\"] 11-18";
    let wanted = read(text, ENGLISH);
    assert_eq!(wanted.iter().filter(|game| game.is_ok()).count(), 4, "{wanted:?}");
    for (front, back) in (0..text.len()).map(|at| text.as_bytes().split_at(at)) {
        let reader = pdn::Reader::new(front.chain(back)).with_rules(ENGLISH).unwrap();
        assert_eq!(reader.collect::<Vec<_>>(), wanted, "after {} bytes", front.len());
    }
}
