//! The saved game.

use papan::{Apit, Dam, ErrorKind, Game};

use crate::support::{assert_refused, played};

const SAVED: &str = concat!(
    r#"{"format":"papan-game","version":1,"#,
    r#""rules":"dam(king=leaping,men_capture=forward,choice=free,first=white,quiet_limit=80)","#,
    r#""start":"W:Wa1:Bb2,d4,h8","moves":["a1xc3","c3xe5"],"tags":{"Site":"Melaka"}}"#
);

fn game() -> Game {
    let mut game = played("dam", "W:Wa1:Bb2,d4,h8", "a1xe5");
    game.tags_mut().insert("Site".into(), "Melaka".into());
    game
}

fn load(text: &str) -> papan::Result<Game> {
    Game::from_json(text)
}

#[test]
fn the_format_is_fixed() {
    assert_eq!(game().to_json().unwrap(), SAVED);
    assert_eq!(load(SAVED), Ok(game()));
}

#[test]
fn a_game_nests_in_other_serde_data() {
    let list = serde_json::to_string(&[game(), game()]).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Game>>(&list).unwrap(), [game(), game()]);
    assert!(serde_json::from_str::<Game>(&SAVED.replace(":1,", ":3,")).is_err());
}

#[test]
fn it_may_be_reformatted_reordered_and_added_to() {
    let mut value: serde_json::Value = serde_json::from_str(SAVED).unwrap();
    value["added"] = serde_json::json!({"by": ["another", "program"]});
    let text = serde_json::to_string_pretty(&value).unwrap().replace('\n', "\r\n");
    assert_eq!(load(&format!("\u{feff}{text}\r\n")), Ok(game()));
}

#[test]
fn a_typed_game_loads_only_its_own_kind() {
    assert_eq!(Game::<Dam>::from_json(SAVED).unwrap().num_moves(), 2);
    assert_refused(Game::<Apit>::from_json(SAVED), ErrorKind::Record, "for \"dam\", not apit");
}

#[test]
fn a_bad_record_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("papan-game", "other", "its format is \"other\""),
        ("\"format\"", "\"form\"", "no \"format\""),
        ("\"version\":1", "\"version\":0", "no version 0"),
        ("\"version\":1", "\"version\":\"1\"", "expected a JSON number"),
        ("\"version\":1,\"rules\":", "\"version\":3,\"rules\":7,\"old\":", "has version 3"),
        ("\"moves\"", "\"move\"", "missing field `moves`"),
        ("leaping", "limping", "the rules of the saved game"),
        ("W:Wa1", "W:Wa2", "the start of the saved game"),
        ("c3xe5", "c3-b4", "move 2 of the saved game: cannot play \"c3-b4\""),
        ("\"c3xe5\"", "\"\"", "move 2 of the saved game"),
        ("a1xc3\",\"c3xe5", "a1xc3\\nc3xe5", "move 1 of the saved game"),
        ("\"Melaka\"", "7", "expected a string"),
        ("\"Melaka\"", "null", "the tag \"Site\": invalid type: null"),
        ("}}", "}", "EOF"),
    ] {
        assert_refused(load(&SAVED.replace(from, to)), ErrorKind::Record, cause);
    }
    assert_refused(load(&format!("[{SAVED}]")), ErrorKind::Record, "one JSON object");
    let long = format!("\"{}\"", "x".repeat(100_000));
    assert!(load(&long).unwrap_err().to_string().len() < 300);
}
