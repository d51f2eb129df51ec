//! PDN as other programs expect it.

use papan::{AnyPosition, ErrorKind, Game, Position, pdn};
use proptest::prelude::*;

use super::{ENGLISH, only, read, tags, turns};
use crate::support::{assert_refused, config, played, walks};

const BRAZILIAN: &str = "dam(preset=brazilian)";

/// The tag lines of a new game with some tags, but for `Rules` and `GameType`.
fn header(rules: &str, tags: &[(&str, &str)]) -> String {
    let mut game = played(rules, "", "");
    game.tags_mut().extend(tags.iter().map(|&(name, value)| (name.into(), value.into())));
    let text = pdn::to_string(&game).unwrap();
    assert_eq!(pdn::to_string(&only(&text, "").unwrap()).unwrap(), text);
    let header = text.strip_suffix("\n*\n").expect("every game ends in a star");
    header
        .lines()
        .filter(|line| !line.starts_with("[Rules") && !line.starts_with("[GameType"))
        .collect()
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

1... 29x15 *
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

#[test]
fn a_tag_that_contradicts_the_game_is_refused() {
    let written = |name: &str, value: &str| {
        let mut game = played(ENGLISH, "W:W29:B4", "29-25");
        game.set_tag(name, value).unwrap();
        pdn::to_string(&game)
    };
    for (name, value, truth) in [
        ("FEN", "B:W25:B4", "start is W:Wa1:Bh8"),
        ("fen", "nonsense", "start is W:Wa1:Bh8"),
        ("GameType", "26", "rules are dam(king=short,"),
        ("GameType", "21,W,8,8,A0,0", "rules are"),
        ("gametype", "checkers", "rules are"),
        ("Rules", "dam", "rules are"),
    ] {
        let cause = format!("the tag {name} says {value:?}, but the game's {truth}");
        assert_refused(written(name, value), ErrorKind::Record, &cause);
    }
    for (name, value) in
        [("FEN", "W:Wa1:B4."), ("FEN", "?"), ("GameType", "21,B,8,8,N1,0"), ("Rules", ENGLISH)]
    {
        assert_eq!(written(name, value), written("SetUp", "1"), "{name} {value}");
    }
}

#[test]
fn a_game_that_was_read_can_be_written_though_its_tags_were_overruled() {
    for (text, rules) in [
        ("[GameType '21'] [Rules 'dam(preset=english)'] c3-d4", "dam"),
        ("[GameType '21'] c3-d4", "dam(preset=english,first=white)"),
        ("[GameType 'English'] 11-15", ENGLISH),
        ("[GameType '21'] [Rules 'dam'] c3-d4", ""),
        ("[GameType '26,W,8,8,N0,0'] [FEN 'W:W9:B32'] 9-13", ""),
        ("[GameType '26,W,8,8,N0,0'] [FEN 'W:W9:B32'] 9-13", "dam"),
        ("[GameType '21'] [FEN 'B:W30:B1'] /FEN 'W:W29:B4'/ 29-25", ""),
        ("[GameType '21'] [FEN '?:W29:B4'] 29-25", ""),
    ] {
        let game = only(&text.replace('\'', "\""), rules).unwrap();
        assert_eq!(turns(&only(&pdn::to_string(&game).expect(text), "").unwrap()), turns(&game));
    }
}

#[test]
fn any_rules_with_the_brazilian_moves_have_its_type_and_its_squares() {
    let game = played("dam_haji(board_size=8,men_capture=any)", "W:W22,K29:B4:H3", "22-18");
    let text = pdn::to_string(&game).unwrap();
    for part in ["[GameType \"26\"]", "[FEN \"W:Wc3,Ka1:Bh8:H3\"]", "\n1. c3-d4 *"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(turns(&only(&text, "").unwrap()), turns(&game));
    assert!(only(&text.replace("[Rules", "[Other"), "").unwrap().history().eq(["c3-d4"]));
}

#[test]
fn writing_no_games_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("games.pdn"), played("dam", "", "c3-d4"));
    pdn::write(&path, [&game]).unwrap();
    let old = std::fs::read(&path).unwrap();
    assert_refused(pdn::write(&path, Vec::<Game>::new()), ErrorKind::Record, "no games to write");

    let mut writer = pdn::Writer::create(&path).unwrap();
    assert_eq!(writer.write(&played("apit", "", "")).unwrap_err().game(), Some(1));
    assert_refused(writer.finish(), ErrorKind::Record, "no games to write");
    assert_eq!(std::fs::read(&path).unwrap(), old);

    let mut bytes = Vec::new();
    assert_refused(pdn::Writer::new(&mut bytes).finish(), ErrorKind::Record, "no games to write");
    let mut writer = pdn::Writer::new(&mut bytes);
    writer.write(&game).and_then(|()| writer.finish()).unwrap();
    assert_eq!(bytes, old);
}

#[test]
fn a_result_is_one_that_its_game_type_allows() {
    for (rules, said, wanted) in [
        (ENGLISH, "½-½", "1/2-1/2"),
        (ENGLISH, "2-0", "1-0"),
        (BRAZILIAN, "0 – 2", "0-1"),
        (BRAZILIAN, "1-1", "1/2-1/2"),
        (ENGLISH, "0-0", "0-0"),
        (ENGLISH, "?", "*"),
        (ENGLISH, "adjourned", "adjourned"),
        ("dam", "2-0", "2-0"),
        ("dam", "0.5-0.5", "1/2-1/2"),
    ] {
        assert_eq!(header(rules, &[("Result", said)]), format!("[Result \"{wanted}\"]"));
    }
    let plus = [("Result", "2-0"), ("ResultFormat", "Plus draw")];
    assert_eq!(header(ENGLISH, &plus), r#"[Result "2-0"][ResultFormat "Plus draw"]"#);
}

#[test]
fn a_standard_tag_is_written_once_and_in_its_standard_case() {
    for (tags, wanted) in [
        (&[("result", "1-0")][..], r#"[Result "1-0"]"#),
        (&[("Result", "*"), ("result", "2-0")], r#"[Result "1-0"]"#),
        (&[("RESULT", "2-0"), ("Result", "1-0")], r#"[Result "1-0"]"#),
        (&[("white", "Ali"), ("note", "x")], r#"[White "Ali"][Result "*"][note "x"]"#),
        // Neither of two values may be lost.
        (&[("Event", "a"), ("event", "b")], r#"[Event "a"][Result "*"][event "b"]"#),
        (&[("Result", "0-1"), ("result", "1-0")], r#"[Result "0-1"][result "1-0"]"#),
    ] {
        assert_eq!(header(ENGLISH, tags), wanted);
    }
}

#[test]
fn the_game_type_says_when_the_other_side_starts() {
    for (rules, moves, wanted) in [
        ("dam(preset=english,first=white)", "c3-d4", "21,W,8,8,A0,0"),
        ("dam(preset=brazilian,first=black)", "f6-e5", "26,B,8,8,A3,0"),
        (BRAZILIAN, "c3-d4", "26"),
    ] {
        let game = played(&rules.replace(')', ",quiet_limit=0)"), "", moves);
        let text = pdn::to_string(&game).unwrap();
        assert!(text.ends_with(&format!("\n1. {moves} *\n")), "{text}");
        // Another program goes by the type alone.
        let again = only(&text.replace("[Rules", "[Other"), "").unwrap();
        assert_eq!(again.tags()["GameType"], wanted);
        assert_eq!((again.start(), again.actions()), (game.start(), game.actions()));
    }
}

#[test]
fn a_users_setup_tag_is_kept() {
    for name in ["Setup", "SetUp"] {
        let mut game = played(ENGLISH, "W:W29:B4", "");
        game.tags_mut().insert(name.into(), "ballot 12".into());
        let again = only(&pdn::to_string(&game).unwrap(), "").unwrap();
        assert_eq!((&*again.tags()[name], again.start()), ("ballot 12", game.start()));
    }
    assert_eq!(header(ENGLISH, &[("Setup", "1")]), r#"[Result "*"]"#);
}

#[test]
fn a_backslash_is_doubled_only_where_it_could_be_misread() {
    assert_eq!(header("dam", &[("Site", r#"C:\a\"b\"#)]), r#"[Site "C:\a\\\"b\\"][Result "*"]"#);
}

#[test]
fn files_that_we_have_written_still_open() {
    let text = r#"[Event "a"]
[Result "*"]
[GameType "21"]
[Rules "dam(king=short,men_capture=forward,choice=free,first=black,quiet_limit=80)"]
[SetUp "1"]
[FEN "W:W29:B25,18,4"]
[Path "C:\\a"]
[event "b"]
[result "1-0"]

1... 29x22x15 *

[Result "½-½"]
[Rules "dam(king=short,men_capture=forward,choice=free,first=white,quiet_limit=80)"]

1. c3-d4 ½-½

[Result "*"]
[Rules "dam(king=leaping,men_capture=forward,choice=free,first=white,quiet_limit=80)"]

*

"#;
    let [first, second, third] =
        read(text, "").try_into().map(|games: [_; 3]| games.map(Result::unwrap)).unwrap();
    assert!(first.history().eq(["a1xc3", "c3xe5"]));
    for tag in [("Event", "a"), ("event", "b"), ("Result", "1-0"), ("Path", r"C:\a")] {
        assert!(tags(&first).contains(&tag), "{tag:?}");
    }
    assert!(second.history().eq(["c3-d4"]) && second.tags()["Result"] == "½-½");
    assert_eq!(third.num_moves(), 0);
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
            prop_assert_eq!(turns(&again), turns(&game));
            prop_assert_eq!(&again.tags()["Note"], &note);
            prop_assert_eq!(&pdn::to_string(&again).unwrap(), &text);
        }
    }
}
