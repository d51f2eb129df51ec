//! Dam haji in PDN.

use papan::{ErrorKind, Position, pdn};
use proptest::prelude::*;

use super::{only, turns};
use crate::support::{LONGEST_CHAINS, assert_refused, config, played, walks};

const INTERNATIONAL: &str = "dam_haji(preset=international,quiet_limit=0)";
const PADDED: &str = "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37  5-\n10 5. 46-41 20-25 6. 31-27 17-21 7. 36-31 11-17 8. 41-36  6-11 9. 47-41  1- 6";

#[test]
fn padded_numbers_and_two_point_results_are_read() {
    for result in ["2-0", "1-1", "0-2"] {
        let game = only(&format!("[GameType \"20\"] {PADDED} {result}"), "").unwrap();
        assert_eq!((game.last_move().unwrap(), &*game.tags()["Result"]), ("1-6".into(), result));
        assert_eq!(game.start(), played(INTERNATIONAL, "", "").start());
    }
    let capture = only("[FEN \"W:WK47:B20\"] 1. 47x15 *", INTERNATIONAL).unwrap();
    assert!(capture.position().is_over());
    assert!(only("[FEN \"W:WK36:B13\"] 1. 36x 9 *", INTERNATIONAL).unwrap().position().is_over());
}

#[test]
fn a_wrong_notation_field_is_passed_over() {
    for game_type in ["20,W,10,10,N2,0", "20,W,10,10,N1,0", "20,W,10,10,A0,1", "20,W,10,10,N"] {
        let game = only(&format!("[GameType \"{game_type}\"] 1. 32-28 *"), "").unwrap();
        assert!(game.history().eq(["32-28"]), "{game_type}");
    }
}

#[test]
fn a_refusal_suggests_the_rules_that_fit() {
    let fits = format!("it fits the rules {INTERNATIONAL}");
    assert_refused(only(PADDED, ""), ErrorKind::Record, &fits);
    assert_refused(only(PADDED, "dam"), ErrorKind::Record, &fits);
    assert_refused(only("1. 11-15 22-18", ""), ErrorKind::Record, "rules dam(preset=english,");
    assert_refused(only("1. 44-38", ""), ErrorKind::Record, "rules dam_haji(preset=canadian,");
    assert!(!only("1. 1-72", "").unwrap_err().to_string().contains("fits"));
}

#[test]
fn the_federations_games_have_their_types_and_their_points() {
    let written = |rules| pdn::to_string(&played(rules, "W:W32:B1", "")).unwrap();
    assert!(written("dam_haji(preset=international)").contains("[GameType \"20\"]"));
    assert!(written("dam_haji(preset=canadian,first=black)").contains("\"27,B,12,12,N1,0\""));
    assert!(!written("dam_haji").contains("GameType"));
    let mut won = played(INTERNATIONAL, "W:W32:B28,19", "32x14");
    let text = pdn::to_string(&won).unwrap();
    assert!(text.contains("[Result \"2-0\"]") && text.ends_with("1. 32x14 *\n"), "{text}");
    won.set_tag("Result", "1/2-1/2").unwrap();
    assert!(pdn::to_string(&won).unwrap().contains("[Result \"1-1\"]"));
}

#[test]
fn the_longest_chains_are_written_and_read_back() {
    for text in LONGEST_CHAINS {
        let mut game = played("dam_haji", text, "");
        while game.position().player() == 0 {
            game.apply(*game.position().legal_actions().last().unwrap()).unwrap();
        }
        assert_eq!(turns(&only(&pdn::to_string(&game).unwrap(), "").unwrap()), turns(&game));
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn any_game_is_read_back(walk in walks("dam_haji")) {
        let mut game = papan::Game::new(walk.start::<papan::AnyPosition>());
        walk.moves::<papan::AnyPosition>(120).iter().for_each(|step| game.apply(step.1).unwrap());
        while game.position().is_mid_chain() {
            game.undo().unwrap();
        }
        let read = only(&pdn::to_string(&game).unwrap(), "").unwrap();
        prop_assert_eq!(turns(&read), turns(&game));
    }
}
