//! A position reads `side to move:W white men:B black men`.

use papan::Position;

use crate::support::{after, legal, played, result};

#[test]
fn each_side_has_sixteen_men_on_two_ranks() {
    let ranks = |rules| -> String {
        let diagram = played(rules, "", "").position().diagram();
        diagram.lines().take(8).map(|rank| rank.chars().last().unwrap()).collect()
    };
    assert_eq!(played("apit", "", "").position().scores(), [16, 16]);
    assert_eq!(ranks("apit"), "b.b..w.w");
    assert_eq!(ranks("apit(setup=packed)"), "bb....ww");
}

#[test]
fn a_man_moves_like_a_rook_and_passes_over_nothing() {
    assert_eq!(legal("apit", "W:Wa1:Bd1,a3"), "a1-a2 a1-b1 a1-c1");
    assert_eq!(legal("apit(movement=step)", "W:Wa1:Bh8"), "a1-a2 a1-b1");
}

#[test]
fn a_man_placed_on_each_side_of_a_hostile_one_takes_it() {
    assert_eq!(after("apit", "W:We1,c4:Bd4,h8", "e1-e4"), "B:Wc4,e4:Bh8");
}

#[test]
fn a_man_moved_between_two_of_the_enemys_takes_both() {
    assert_eq!(after("apit", "W:Wd1:Bc4,e4,h8", "d1-d4"), "B:Wd4:Bh8");
}

#[test]
fn only_the_two_neighbours_are_taken_by_moving_between() {
    assert_eq!(after("apit(custodial=line)", "W:Wd1:Bb4,c4,e4", "d1-d4"), "B:Wd4:Bb4");
}

#[test]
fn all_the_men_caught_by_one_move_go_together() {
    assert_eq!(after("apit", "W:Wd1,d6:Bc4,e4,d5,h8", "d1-d4"), "B:Wd4,d6:Bh8");
}

#[test]
fn a_line_of_men_is_taken_only_under_samusahs_rule() {
    assert_eq!(after("apit", "W:We1,b4:Bc4,d4,h8", "e1-e4"), "B:Wb4,e4:Bc4,d4,h8:H1");
    assert_eq!(after("apit(custodial=line)", "W:We1,b4:Bc4,d4,h8", "e1-e4"), "B:Wb4,e4:Bh8");
}

#[test]
fn only_the_man_just_moved_captures() {
    assert_eq!(after("apit", "W:Wa1,c4,e4:Bd4", "a1-a2"), "B:Wa2,c4,e4:Bd4:H1");
}

#[test]
fn diagonals_edges_and_corners_capture_nothing() {
    assert_eq!(after("apit", "W:We1,c3:Bd4", "e1-e5"), "B:Wc3,e5:Bd4:H1");
    assert_eq!(after("apit", "W:Wb1,h3:Ba4", "b1-b4"), "B:Wh3,b4:Ba4:H1");
    assert_eq!(after("apit", "W:Wb1,a7:Ba8", "b1-b8"), "B:Wa7,b8:Ba8:H1");
}

#[test]
fn taking_every_man_or_leaving_no_move_wins() {
    assert_eq!(result("apit", "W:Wd1:Bc4,e4", "d1-d4"), Some((Some(0), "no_pieces")));
    assert_eq!(result("apit", "W:Wb1,a7:Ba8", "b1-b8"), Some((Some(0), "no_moves")));
}

#[test]
fn at_the_quiet_limit_the_men_are_counted() {
    assert_eq!(result("apit", "W:Wa1:Bg8,h8:H99", "a1-a2"), Some((Some(1), "quiet_limit")));
    assert_eq!(result("apit", "W:Wa1:Bh8:H99", "a1-a2"), Some((None, "quiet_limit")));
    assert_eq!(
        result("apit(at_limit=draw)", "W:Wa1:Bg8,h8:H99", "a1-a2"),
        Some((None, "quiet_limit"))
    );
}
