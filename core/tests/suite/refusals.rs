//! The code of each refusal, which programs rely on.

use std::collections::BTreeSet;

use papan::{NumberedSquare, Place, Position};

use crate::support::played;

const EXACT: &str = "pacheh(players=2,finish=exact)";
const CASES: [(&str, &str, &str, &str); 31] = [
    ("game_over", "dam", "W:Wa1:B", "a1-b2"),
    ("game_over", "apit", "W:Wa1:B", "nonsense"),
    ("unreadable", "chongkak", "", "z"),
    ("unreadable", "dam", "", "a1-a2"),
    ("empty_hole", "chongkak(holes=2)", "2:0,2/0:2,2 0 1", "a"),
    ("closed_hole", "chongkak(holes=2)", "1:x,2/1:2,2 0 2", "a"),
    ("not_your_piece", "dam", "", "f6-e5"),
    ("not_your_piece", EXACT, "0,0,0,0/0,0,0,0 0 4 0", "5-9"),
    ("occupied", "apit", "", "a1-a3"),
    ("occupied", EXACT, "0,0,0,4/0,0,0,0 0 4 0", "0-4"),
    ("cannot_reach", "dam", "", "c3-e5"),
    ("cannot_reach", "apit", "", "a3-b4"),
    ("cannot_reach", EXACT, "0,0,0,0/0,0,0,0 0 4 0", "0-5"),
    ("blocked", "apit", "", "a1-a4"),
    ("blocked", "dam_haji", "W:WK67,61:B1", "67-56"),
    ("must_capture", "dam", "W:Wa1,h2:Bb2", "h2-g3"),
    ("must_continue", "dam", "W:Wc3,h2:Bb2,d4:Jc3:Xb2", "h2-g3"),
    ("must_continue", "dam", "W:Wc3:Bb2,d4:Jc3:Xb2", "c3-b4"),
    ("must_take_most", "dam_haji(board_size=10)", "W:W32:B27,28,19", "32x21"),
    ("must_take_most", "dam_haji(preset=international)", "W:W46,50:B41,32,44,34,24,1", "46x28"),
    ("already_taken", "dam", "W:WKc3:Bb2,d4:Jc3:Xb2", "c3xa1"),
    ("ambiguous", "dam", "W:Wc1:Bb2,d2,b4,d4", "c1xc5"),
    ("turn_over", "dam", "W:Wa1:Bb2,h8", "a1xc3xe5"),
    ("must_huff", "dam_haji(board_size=10,capture=huff)", "B:W28,32:B21,27:X32", "21-26"),
    ("cannot_huff", "dam_haji(board_size=10,capture=huff)", "B:W28,32:B21,27:X32", "huff28"),
    ("cannot_huff", "dam_haji", "", "huff28"),
    ("must_throw", EXACT, "", "0-4"),
    ("must_move", EXACT, "0,0,0,0/0,0,0,0 0 4 0", "t4"),
    ("cannot_pass", EXACT, "0,0,0,0/0,0,0,0 0 4 0", "pass"),
    ("past_home", EXACT, "0,0,0,82/0,0,0,0 0 4 0", "82-84"),
    ("too_near_home", EXACT, "0,0,0,79/0,0,0,0 0 4 0", "79-83"),
];

#[test]
fn each_broken_rule_has_its_code() {
    for (code, rules, position, text) in CASES {
        let mut game = played(rules, position, "");
        assert_eq!(game.play(text).unwrap_err().code(), Some(code), "{position} {text}");
        assert_eq!(game.apply_whole(text).unwrap_err().code(), Some(code), "{position} {text}");
    }
    let mut game = played("dam", "", "");
    assert_eq!(game.apply(280).unwrap_err().code(), Some("no_such_action"));
    assert_eq!(game.undo().unwrap_err().code(), Some("nothing_to_undo"));
    assert_eq!(game.throw(&mut papan::Rng::new(1)).unwrap_err().code(), Some("must_move"));
    assert_eq!(game.position().option("holes").unwrap_err().code(), None);
}

#[test]
fn the_manual_lists_just_those_codes() {
    let manual = include_str!("../../../docs/refusals.md").lines();
    let listed: BTreeSet<_> =
        manual.filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let of_a_start = ["must_pick", "not_choosing", "start_over"];
    let others = ["no_such_action", "nothing_to_undo"].into_iter().chain(of_a_start);
    let tested = CASES.map(|case| case.0).into_iter().chain(others);
    assert_eq!(listed, tested.collect());
}

#[test]
fn a_drag_is_an_action_or_a_refusal() {
    let step = |player, step| Place::Step { player, step };
    let pacheh = *played(EXACT, "0,0,0,22/0,0,0,0 0 25 0", "").position();
    let drag = |from, to| pacheh.action_between(from, to).map_err(|error| error.code().unwrap());
    assert_eq!(drag(step(0, 22), step(0, 47)), Ok(22));
    assert_eq!(drag(step(0, 22), step(0, 46)), Err("cannot_reach"));
    assert_eq!(drag(step(1, 0), step(1, 25)), Err("not_your_piece"));
    let hole = Place::Hole { player: 0, hole: 3 };
    assert_eq!(played("kalah", "", "").position().action_between(hole, hole), Ok(3));
}

#[test]
fn a_refusal_offers_what_could_have_been_given() {
    let error = played("dam_haji", "W:W44:B38,26,5", "").apply_whole("44x33").unwrap_err();
    assert!(error.to_string().ends_with("the whole moves are 44x33x20"), "{error}");
    let error = papan::Game::from_rules("International draughts").unwrap_err().to_string();
    assert!(
        error.contains("kalah") && error.ends_with("try dam_haji(preset=international)"),
        "{error}"
    );
}

#[test]
fn a_refused_action_is_named_as_its_move() {
    let refusal = |rules, position, action| {
        let error = played(rules, position, "").apply(action).unwrap_err().to_string();
        error.split(':').next().unwrap().to_owned()
    };
    let (rules, text) = ("dam_haji(preset=international)", "W:W46,50:B41,32,1");
    let [from, to] = [50, 45].map(|n| NumberedSquare::with_number(10, n).unwrap());
    let position = *played(rules, text, "").position();
    let drag = position.action_between(Place::NumberedSquare(from), Place::NumberedSquare(to));
    assert_eq!(refusal(rules, text, drag.unwrap()), "cannot play 50-45");
    assert_eq!(refusal("apit", "", 0), "cannot play a1-b1");
    assert_eq!(refusal("chongkak(holes=2)", "2:0,2/0:2,2 0 1", 0), "cannot play a");
    assert_eq!(refusal(EXACT, "0,0,0,0/0,0,0,0 0 4 0", 5), "cannot play 5-9");
    assert_eq!(refusal(EXACT, "0,0,0,0/0,0,0,0 0 4 0", 85), "cannot play t7");
    assert_eq!(refusal(EXACT, "", 5), "cannot play a move from step 5");
    assert_eq!(refusal("dam", "", 280), "cannot play action 280");
}
