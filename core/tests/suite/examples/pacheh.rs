//! A position reads `steps/steps player throw count`. With two players they sit opposite each
//! other, so one's step 43 is the other's step 9.

use papan::Position;
use papan::pacheh::Board;

use crate::support::{after, legal, played, result};

const TWO: &str = "pacheh(players=2)";

/// The throws from no mouths up to all, with a star on those that earn another.
fn table(rules: &str) -> String {
    let start = *played(rules, "", "").position();
    let throws = start.chance_outcomes().into_iter().map(|(throw, _)| {
        let thrown = start.after(throw).unwrap();
        let moved = thrown.after(thrown.legal_actions()[0]).unwrap();
        start.to_move(throw).unwrap() + if moved.player() == 0 { "*" } else { "" }
    });
    throws.collect::<Vec<_>>().join(" ")
}

#[test]
fn two_three_or_four_play_with_four_pieces_each_in_the_centre() {
    assert_eq!(after(TWO, "", ""), "0,0,0,0/0,0,0,0 0 - 0");
    assert_eq!(after("pacheh(players=3)", "", ""), "0,0,0,0/0,0,0,0/0,0,0,0 0 - 0");
    assert_eq!(after("pacheh", "", ""), "0,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0 0 - 0");
}

#[test]
fn the_shells_score_as_in_the_tables() {
    assert_eq!(table("pacheh"), "t7* t10 t2 t3 t4 t25* t30* t14*");
    assert_eq!(table("pacheh(preset=dussek)"), "t40 t10 t2 t3 t4 t25* t30* t14* t50*");
    assert_eq!(table("pacheh(preset=penang)"), "t8* t1 t2 t3 t4*");
}

#[test]
fn seven_fair_shells_fall_as_the_binomial_says() {
    let throws = played("pacheh", "", "").position().chance_outcomes();
    let in_128: Vec<_> = throws.iter().map(|(_, odds)| odds * 128.0).collect();
    assert_eq!(in_128, [1.0, 7.0, 21.0, 35.0, 35.0, 21.0, 7.0, 1.0]);
}

#[test]
fn any_one_piece_moves_by_the_whole_throw() {
    assert_eq!(legal(TWO, "0,0,12,84/0,0,0,0 0 10 0"), "0-10 12-22");
}

#[test]
fn a_starred_throw_earns_another_and_the_others_pass_the_turn() {
    assert_eq!(after(TWO, "", "t25 0-25"), "0,0,0,25/0,0,0,0 0 - 0");
    assert_eq!(after(TWO, "", "t25 0-25 t3 0-3"), "0,0,3,25/0,0,0,0 1 - 0");
}

#[test]
fn snouck_hurgronje_allows_three_throws_at_most() {
    let rules = "pacheh(preset=hurgronje,players=2)";
    assert_eq!(after(rules, "", "t7 0-7 t7 7-14"), "0,0,0,14/0,0,0,0 0 - 2");
    assert_eq!(after(rules, "", "t7 0-7 t7 7-14 t7 14-21"), "0,0,0,21/0,0,0,0 1 - 0");
}

#[test]
fn pukul_sends_the_other_piece_back_to_the_start() {
    assert_eq!(after(TWO, "0,0,0,40/0,0,5,9 0 3 0", "40-43"), "0,0,0,43/0,0,0,5 1 - 0");
}

#[test]
fn no_piece_is_hit_on_an_x_square() {
    assert_eq!(after(TWO, "0,0,0,42/0,0,0,11 0 3 0", "42-45"), "0,0,0,45/0,0,0,11 1 - 0");
}

#[test]
fn ones_own_pieces_share_only_x_squares() {
    assert_eq!(legal(TWO, "8,11,84,84/0,0,0,0 0 3 0"), "11-14 8-11");
    assert_eq!(legal(TWO, "9,12,84,84/0,0,0,0 0 3 0"), "12-15");
}

#[test]
fn a_piece_on_its_way_out_blocks_one_on_its_way_home() {
    assert_eq!(legal(TWO, "5,76,84,84/0,0,0,0 0 3 0"), "pass");
}

#[test]
fn a_throw_may_overshoot_home_unless_the_finish_is_exact() {
    let exact = "pacheh(players=2,finish=exact)";
    assert_eq!(legal(TWO, "80,84,84,84/0,0,0,0 0 10 0"), "80-84");
    assert_eq!(legal(exact, "80,84,84,84/0,0,0,0 0 10 0"), "pass");
    assert_eq!(legal(exact, "80,84,84,84/0,0,0,0 0 4 0"), "80-84");
    // No throw is a 1, so step 83 would be a trap.
    assert_eq!(legal(exact, "80,84,84,84/0,0,0,0 0 3 0"), "pass");
}

#[test]
fn a_starred_throw_earns_another_even_after_a_pass() {
    let position = "80,84,84,84/0,0,0,0 0 25 0";
    assert_eq!(
        after("pacheh(players=2,finish=exact)", position, "pass"),
        "80,84,84,84/0,0,0,0 0 - 0"
    );
}

#[test]
fn the_first_with_all_pieces_home_wins() {
    assert_eq!(result(TWO, "0,0,0,0/82,84,84,84 1 2 0", "82-84"), Some((Some(1), "all_home")));
}

#[test]
fn the_routes_run_from_square_to_neighbouring_square() {
    let name = |cell: &papan::pacheh::Cell| {
        format!("{}{}", char::from(b'a' + cell.column()), cell.row() + 1)
    };
    let penang: Vec<_> = Board::Square.route(1).unwrap().iter().map(name).collect();
    assert_eq!(penang[..4], ["e3", "e4", "e5", "d5"]);
    assert_eq!(
        Board::Square.x_squares().map(|cell| name(&cell)).collect::<Vec<_>>(),
        ["c1", "e3", "c5", "a3", "c3"]
    );
    assert_eq!(Board::Cross.x_squares().count(), 9);
    for seat in 0..4 {
        // The centre is three squares wide, so the first and last steps are left out.
        for pair in Board::Cross.route(seat).unwrap()[1..84].windows(2) {
            let across = pair[0].column().abs_diff(pair[1].column());
            assert_eq!(across.max(pair[0].row().abs_diff(pair[1].row())), 1);
        }
    }
}
