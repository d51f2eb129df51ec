//! PDN as people write it.

use papan::limits::MAX_VARIATION_DEPTH;
use papan::{AnyPosition, ErrorKind, Game, Position, pdn};
use proptest::prelude::*;

use crate::files::encodings;
use crate::support::{assert_refused, config, played, walks};

const ENGLISH: &str = "dam(preset=english)";
const OPENING: &str = "f6-e5 c3-d4 e5xc3 b2xd4";

fn read(text: impl AsRef<[u8]>, rules: &str) -> Vec<papan::Result<Game>> {
    let reader = pdn::Reader::new(text.as_ref());
    if rules.is_empty() { reader } else { reader.with_rules(rules).unwrap() }.collect()
}

fn only(text: &str, rules: &str) -> papan::Result<Game> {
    let [game] = read(text, rules).try_into().expect(text);
    game
}

/// Each game's moves, or its error.
fn told(text: &str) -> Vec<String> {
    let tell = |game: papan::Result<Game>| {
        game.map_or_else(|e| e.to_string(), |game| game.history().collect::<Vec<_>>().join(" "))
    };
    read(text, ENGLISH).into_iter().map(tell).collect()
}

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
    ] {
        assert_eq!(told(text), [OPENING], "{text}");
    }
}

#[test]
fn a_chain_may_be_whole_in_hops_or_by_its_ends() {
    for moves in ["1... 29x22x15", "1... 29x22 2. 22x15", "29x15"] {
        assert_eq!(told(&format!("[FEN \"W:W29:B25,18,4.\"] {moves} *")), ["a1xc3 c3xe5"]);
    }
    let text = "[GameType \"21\"]\n[FEN \"W:Wc1:Bb2,d2,b4,d4\"]\n1. c1xc5 *";
    assert_refused(
        only(text, ""),
        ErrorKind::Record,
        "line 3: move 1: cannot play \"c1xc5\": it is ambiguous",
    );
}

#[test]
fn any_encoding_and_line_ending_gives_the_same() {
    let text =
        "[White \"René\"]\n\n1. 11-15 {très\nbien}\u{a0}22-18 *\n\n[Event \"\"]\n1. 11-18 *\n";
    for bytes in
        ["\n", "\r\n", "\r"].iter().flat_map(|ending| encodings(&text.replace('\n', ending)))
    {
        let [good, bad] = read(bytes, ENGLISH).try_into().unwrap();
        assert_eq!(
            good.map(|game| (game.tags()["White"].clone(), game.num_moves())),
            Ok(("René".into(), 2))
        );
        assert_refused(bad, ErrorKind::Record, "game 2, line 7: move 1: cannot play \"11-18\"");
    }
}

#[test]
fn a_named_encoding_is_not_guessed_at() {
    let site = |label, bytes: &[u8]| {
        let text = [b"[GameType \"26\"] [Site \"", bytes, b"\"] *"].concat();
        let mut reader = pdn::Reader::new(&text[..]).with_encoding(label)?;
        reader.next().unwrap().map(|game| game.tags()["Site"].clone())
    };
    for (label, bytes, wanted) in [
        ("cp1251", &b"\xd3\xf4\xe0"[..], "Уфа"),
        ("Windows_1251", b"\xd0\xb8", "Рё"),
        ("koi8_r", b"\xf5\xc6\xc1", "Уфа"),
        ("latin-1", b"\xc3\xa9", "Ã©"),
        ("iso8859_2", b"\xa3", "Ł"),
        ("mac_roman", b"\x8e", "é"),
        ("utf_8", b"\xc3\xa9", "é"),
        ("utf-8-sig", b"\xe9", "\u{fffd}"),
    ] {
        assert_eq!(site(label, bytes).unwrap(), wanted, "{label}");
    }
    for label in ["cp9999", "", "replacement"] {
        assert_refused(site(label, b""), ErrorKind::Argument, "is not a known encoding");
    }

    let text = "[GameType \"26\"] [Site \"Уфа\"] *";
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (label, bytes) in [("utf_16_be", wide), ("cp1251", format!("\u{feff}{text}").into())] {
        let mut reader = pdn::Reader::new(&bytes[..]).with_encoding(label).unwrap();
        assert_eq!(reader.next().unwrap().unwrap().tags()["Site"], "Уфа");
        assert_refused(reader.with_encoding(label), ErrorKind::Argument, "before reading");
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
            "game 2, line 5: move 3: cannot play \"8-11\": a capture is compulsory",
        ),
        ("1. 11-15 {open *", "line 4: a comment is opened"),
        ("1. 11-15 (open *", "line 4: a variation is opened"),
        ("1. 11-15 } *", "move 2: cannot play \"}\""),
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
    assert_refused(rules("[GameType \"25\"]", ""), ErrorKind::Record, "neither 21");
    assert_refused(
        rules("[GameType \"20\"]", "dam"),
        ErrorKind::Record,
        "a board that dam does not have",
    );
    assert_refused(rules("[GameType \"21,W,10,10\"]", ""), ErrorKind::Record, "a board");
    assert_refused(
        rules("[Rules \"dam(kign=short)\"]", ""),
        ErrorKind::Record,
        "did you mean king",
    );
    assert_refused(pdn::Reader::new(&b""[..]).with_rules("apit"), ErrorKind::Rules, "apit");
}

#[test]
fn an_endless_line_is_refused_and_ends_the_file() {
    let [game] = pdn::Reader::new(std::io::repeat(b'1')).collect::<Vec<_>>().try_into().unwrap();
    assert_refused(game, ErrorKind::Record, "line 1 is over the limit");
}

#[test]
fn english_is_written_as_its_players_write_it() {
    let mut game = played(ENGLISH, "W:W29:B25,18", "29x15");
    game.tags_mut().extend([("Annotator".into(), "\"A\"".into()), ("Site".into(), "Ipoh".into())]);
    let wanted = r#"[Site "Ipoh"]
[Result "0-1"]
[GameType "21"]
[Rules "dam(king=short,men_capture=forward,choice=free,first=black,quiet_limit=80)"]
[SetUp "1"]
[FEN "W:W29:B25,18"]
[Annotator "\"A\""]

1... 29x22x15 0-1
"#;
    assert_eq!(pdn::to_string(&game).unwrap(), wanted);
}

#[test]
fn a_tag_that_pdn_cannot_hold_is_refused() {
    for (name, value, cause) in [
        ("Two words", "", "one word"),
        ("Note", "a\nb", "line break"),
        ("Rules", "ACF", "would be lost"),
    ] {
        let mut game = played("dam", "", "");
        game.tags_mut().insert(name.into(), value.into());
        assert_refused(pdn::to_string(&game), ErrorKind::Record, cause);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn what_is_written_is_read_again(walk in walks("dam"), moves in 0..120_usize, note in r#"[ -~é“]{0,12}|["\\\] ]{0,6}"#) {
        let mut game = Game::new(walk.start::<AnyPosition>());
        walk.moves::<AnyPosition>(moves).iter().for_each(|step| game.apply(step.1).unwrap());
        game.tags_mut().insert("Note".into(), note.clone());
        let text = match pdn::to_string(&game) {
            Err(_) if game.position().is_mid_chain() => return Ok(()),
            text => text.unwrap(),
        };
        for again in read(text.repeat(2), "").into_iter().map(Result::unwrap) {
            prop_assert_eq!((again.start(), again.actions()), (game.start(), game.actions()));
            prop_assert_eq!(&again.tags()["Note"], &note);
            prop_assert_eq!(&pdn::to_string(&again).unwrap(), &text);
        }
    }
}
