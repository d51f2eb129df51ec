//! PDN as other programs expect it.

use papan::{AnyPosition, ErrorKind, Game, Position, pdn};
use proptest::prelude::*;

use super::{ENGLISH, only, read, tags};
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
fn a_chain_is_written_by_its_ends_only_if_they_give_the_same_hops() {
    for (rules, position, moves, wanted) in [
        ("dam", "W:Wa1:Bb2,d4,h8", "a1xc3xe5", "a1xe5"),
        // Two chains take different pieces.
        (ENGLISH, "W:Wc1:Bb2,d2,b4,d4", "c1xa3xc5", "30x21x14"),
        // The king could have turned nowhere, but stopped on c3 or on d4.
        (BRAZILIAN, "W:WKa1:Bb2,e5,a7", "a1xc3xf6", "a1xf6"),
        (BRAZILIAN, "W:WKa1:Bb2,e5,a7", "a1xd4xf6", "a1xd4xf6"),
        // The ends are a hop of their own.
        ("dam", "W:WKa1:Bb2,d4,a7", "a1xc3xe5", "a1xc3xe5"),
        // The chain is not over.
        ("dam", "W:Wa1:Bb2,d4,f6", "a1xc3xe5", "a1xc3xe5"),
    ] {
        let game = played(rules, position, moves);
        let text = pdn::to_string(&game).unwrap();
        assert!(text.ends_with(&format!(" {wanted} *\n")), "{text}");
        assert_eq!(only(&text, "").unwrap().actions(), game.actions());
    }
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
fn files_of_the_first_release_still_open() {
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
            prop_assert_eq!((again.start(), again.actions()), (game.start(), game.actions()));
            prop_assert_eq!(&again.tags()["Note"], &note);
            prop_assert_eq!(&pdn::to_string(&again).unwrap(), &text);
        }
    }
}
