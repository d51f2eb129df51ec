//! A position reads `store:a,b,c/store:a,b,c player round`. Sowing runs toward `a`, then the store.

use papan::Position;

use crate::support::{after, legal, played, result};

const SMALL: &str = "chongkak(holes=3)";

#[test]
fn each_hole_starts_with_as_many_counters_as_a_row_has_holes() {
    assert_eq!(after("chongkak", "", ""), "0:8,8,8,8,8,8,8,8/0:8,8,8,8,8,8,8,8 0 1");
    assert_eq!(after("chongkak(holes=6)", "", ""), "0:6,6,6,6,6,6/0:6,6,6,6,6,6 0 1");
}

#[test]
fn play_begins_from_any_of_ones_own_holes_that_holds_counters() {
    assert_eq!(legal(SMALL, "5:1,0,2/5:0,5,0 0 1"), "a c");
}

#[test]
fn sowing_is_clockwise_through_ones_store_and_ends_in_the_others_empty_hole() {
    assert_eq!(after(SMALL, "5:0,3,1/5:4,0,0 0 1", "b"), "6:1,0,1/5:4,0,1 1 1");
}

#[test]
fn ending_in_ones_own_store_earns_another_move() {
    assert_eq!(after(SMALL, "", "c"), "1:4,4,0/0:3,3,3 0 1");
}

#[test]
fn ending_among_other_counters_lifts_them_and_sows_on() {
    // The one from c joins the one in b. Those two go to a and the store.
    assert_eq!(after(SMALL, "6:0,1,1/6:4,0,0 0 1", "c"), "7:1,0,0/6:4,0,0 0 1");
}

#[test]
fn ending_in_ones_own_empty_hole_takes_the_facing_counters() {
    assert_eq!(after(SMALL, "5:0,1,0/5:2,0,5 0 1", "b"), "10:1,0,0/5:2,0,0 1 1");
}

#[test]
fn in_modern_play_the_capturing_counter_is_banked_too() {
    let rules = "chongkak(holes=3,capture=with_last)";
    assert_eq!(after(rules, "4:0,1,1/5:2,0,5 0 1", "b"), "10:0,0,1/5:2,0,0 1 1");
    assert_eq!(after(rules, "9:0,1,1/5:2,0,0 0 1", "b"), "9:1,0,1/5:2,0,0 1 1");
}

#[test]
fn the_others_store_is_sown_and_ends_the_turn() {
    assert_eq!(after(SMALL, "6:5,1,0/5:1,0,0 0 1", "a"), "7:0,1,0/6:2,1,1 1 1");
}

#[test]
fn hellier_passes_over_the_others_store() {
    // The fifth counter reaches the mover's empty c, and takes the two facing it.
    assert_eq!(
        after("chongkak(holes=3,stores=own)", "6:5,1,0/5:1,0,0 0 1", "a"),
        "9:0,1,1/5:0,1,1 1 1"
    );
}

#[test]
fn a_full_lap_sows_the_emptied_hole_as_well() {
    // Eight counters go once round. The last lands in a, now empty, and takes the one facing it.
    assert_eq!(after(SMALL, "4:8,0,0/5:1,0,0 0 1", "a"), "6:1,1,1/6:2,1,0 1 1");
}

#[test]
fn when_a_row_is_empty_the_other_player_stores_what_is_left() {
    let game = ("chongkak(holes=3,rounds=1)", "6:1,0,0/7:1,2,1 0 1");
    assert_eq!(after(game.0, game.1, "a"), "7:0,0,0/11:0,0,0 0 1");
    assert_eq!(result(game.0, game.1, "a"), Some((Some(1), "round_limit")));
}

#[test]
fn the_next_round_is_filled_from_the_right_with_the_surplus_in_the_store() {
    assert_eq!(after(SMALL, "6:1,0,0/7:1,2,1 0 1", "a"), "1:x,3,3/2:3,3,3 1 2");
}

#[test]
fn unfilled_holes_are_left_out_of_play() {
    assert_eq!(legal(SMALL, "1:x,3,3/2:3,3,3 0 2"), "b c");
    assert_eq!(after(SMALL, "6:x,1,1/7:3,0,0 0 2", "b"), "7:x,0,1/7:3,0,0 0 2");
}

#[test]
fn a_closed_hole_opens_again_when_it_can_be_filled() {
    assert_eq!(after(SMALL, "8:x,1,0/8:1,0,0 0 2", "b"), "0:3,3,3/0:3,3,3 0 3");
}

#[test]
fn the_trailer_may_open_instead_of_the_leader() {
    assert_eq!(
        after("chongkak(holes=3,opener=trailer)", "6:1,0,0/7:1,2,1 0 1", "a"),
        "1:x,3,3/2:3,3,3 0 2"
    );
}

#[test]
fn a_player_who_cannot_fill_one_hole_loses() {
    assert_eq!(result(SMALL, "1:x,x,1/12:1,2,1 0 9", "c"), Some((Some(1), "cannot_fill")));
    assert_eq!(result(SMALL, "2:x,x,1/11:1,2,1 0 9", "c"), None);
}

#[test]
fn equal_stores_at_the_round_limit_are_a_draw() {
    assert_eq!(
        result("chongkak(holes=3,rounds=1)", "8:1,0,0/8:1,0,0 0 1", "a"),
        Some((None, "round_limit"))
    );
}

#[test]
fn the_round_stops_counting_at_its_largest() {
    assert_eq!(after(SMALL, "8:1,0,0/8:1,0,0 0 4294967295", "a"), "0:3,3,3/0:3,3,3 0 4294967295");
}

/// Donkers, de Voogt and Uiterwijk, Board Games Studies 3, 2000.
#[test]
fn the_published_congkak_opening_is_one_turn_and_banks_92() {
    let mut game = played("chongkak(preset=congkak)", "", "");
    for hole in "g a d g b a d e g g d g d a f g c f e b g c c a g".split(' ') {
        assert_eq!((game.position().player(), game.position().is_over()), (0, false));
        game.apply_move(hole).unwrap();
    }
    let papan::AnyPosition::Chongkak(position) = game.position() else { panic!() };
    assert_eq!((position.rows()[0].store(), position.round()), (92, 1));
    assert!(98 - 92 < position.options().seeds());
}

#[test]
fn without_relays_a_move_is_one_lift() {
    assert_eq!(
        after("chongkak(holes=3,relay=off)", "6:0,1,1/6:4,0,0 0 1", "c"),
        "6:0,2,0/6:4,0,0 1 1"
    );
}

#[test]
fn with_a_lap_required_only_a_move_that_has_passed_the_store_captures() {
    let rules = "chongkak(holes=3,stores=own,lap=required)";
    assert_eq!(after(rules, "5:0,1,0/5:2,0,5 0 1", "b"), "5:1,0,0/5:2,0,5 1 1");
    assert_eq!(after(rules, "5:5,0,0/5:2,0,1 0 1", "a"), "9:0,0,1/5:0,1,2 1 1");
}

#[test]
fn under_always_a_lone_counter_is_stored_too() {
    let position = "5:0,1,5/5:2,0,0 0 1";
    assert_eq!(after("chongkak(holes=3,capture=always)", position, "b"), "6:0,0,5/5:2,0,0 1 1");
    assert_eq!(after("chongkak(holes=3,capture=with_last)", position, "b"), "5:1,0,5/5:2,0,0 1 1");
}

#[test]
fn an_empty_row_ends_the_round_or_not_as_round_end_says() {
    let play = |round_end, position, hole| {
        after(&format!("chongkak(holes=2,rounds=1,round_end={round_end})"), position, hole)
    };
    // Player 0 empties their row, and player 1 is due.
    assert_eq!(play("either_empty", "3:2,0/2:1,0 0 1", "a"), "4:0,0/4:0,0 1 1");
    assert_eq!(play("mover_empty", "3:2,0/2:1,0 0 1", "a"), "4:0,0/2:1,1 1 1");
    // Player 0 empties their row, and is due again.
    assert_eq!(play("mover_empty", "3:1,0/2:1,1 0 1", "a"), "4:0,0/4:0,0 0 1");
    assert_eq!(play("both_empty", "3:1,0/2:1,1 0 1", "a"), "4:0,0/2:1,1 1 1");
}

#[test]
fn a_near_refill_closes_the_last_holes() {
    assert_eq!(after("chongkak(holes=2,refill=near)", "2:1,0/4:1,0 0 1", "a"), "1:2,x/1:2,2 1 2");
}

#[test]
fn todays_games_go_by_their_names_and_write_only_the_later_options_that_they_set() {
    let rules = |name| played(name, "", "").position().rules();
    let kalah =
        "chongkak(holes=6,seeds=6,stores=own,capture=with_last,opener=leader,rounds=1,relay=off)";
    assert_eq!(rules("Kalah(seeds=6)"), kalah);
    assert_eq!(rules("sungka(preset=skeat)"), rules("chongkak"));
    assert!(rules("congklak").ends_with("rounds=1,lap=required,round_end=both_empty)"));
}
