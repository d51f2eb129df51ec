//! A position reads `side to move:W white pieces:B black pieces`, and K marks a king.

use crate::support::{after, legal, result};

#[test]
fn each_side_has_twelve_men_and_white_starts() {
    assert_eq!(
        after("dam", "", ""),
        "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8"
    );
    assert!(after("dam(preset=english)", "", "").starts_with("B:"));
}

#[test]
fn a_man_steps_one_square_diagonally_forward() {
    assert_eq!(legal("dam", "W:Wd4:Bh8"), "d4-c5 d4-e5");
    assert_eq!(legal("dam", "B:Wa1:Bd4"), "d4-c3 d4-e3");
}

#[test]
fn a_man_captures_by_jumping_a_neighbour() {
    assert_eq!(after("dam", "W:Wc3:Bd4,h8", "c3xe5"), "B:We5:Bh8");
}

#[test]
fn a_capture_must_be_made_when_there_is_one() {
    assert_eq!(legal("dam", "W:Wc3,g3:Bd4"), "c3xe5");
}

#[test]
fn men_capture_backward_only_by_option() {
    assert_eq!(legal("dam", "W:We5:Bd4"), "e5-d6 e5-f6");
    assert_eq!(legal("dam(men_capture=any)", "W:We5:Bd4"), "e5xc3");
}

#[test]
fn a_chain_must_go_on_and_its_pieces_are_lifted_at_the_end() {
    assert_eq!(legal("dam", "W:Wc3,g3:Bb2,d4,h4:Jc3:Xb2"), "c3xe5");
    assert_eq!(after("dam", "W:Wa1:Bb2,d4,h8", "a1xc3"), "W:Wc3:Bb2,d4,h8:Jc3:Xb2");
    assert_eq!(after("dam", "W:Wa1:Bb2,d4,h8", "a1xc3 c3xe5"), "B:We5:Bh8");
}

#[test]
fn a_man_that_ends_its_turn_on_the_far_rank_is_crowned() {
    assert_eq!(after("dam", "W:Wa7:Bh8", "a7-b8"), "B:WKb8:Bh8");
    assert_eq!(after("dam", "W:Wb6:Bc7,e7", "b6xd8"), "B:WKd8:Be7");
}

#[test]
fn a_man_that_only_passes_through_the_far_rank_is_not() {
    assert_eq!(after("dam(men_capture=any)", "W:Wb6:Bc7,e7,a3", "b6xd8 d8xf6"), "B:Wf6:Ba3");
}

#[test]
fn a_king_moves_forward_or_backward_any_distance() {
    assert_eq!(legal("dam", "W:WKb2:Bb8"), "b2-a1 b2-a3 b2-c1 b2-c3 b2-d4 b2-e5 b2-f6 b2-g7 b2-h8");
}

#[test]
fn a_king_jumps_whether_the_squares_between_are_occupied_or_not() {
    assert_eq!(after("dam", "W:WKa1,b2,c3:Bb8", "a1-f6"), "B:Wb2,c3,Kf6:Bb8:H1");
}

#[test]
fn a_king_takes_any_number_of_pieces_in_one_leap_and_spares_its_own() {
    assert_eq!(after("dam", "W:WKa1,d4:Bb2,c3,f6,b8", "a1xg7"), "B:Wd4,Kg7:Bb8");
}

#[test]
fn a_flying_king_passes_over_just_one_piece() {
    assert_eq!(legal("dam(king=flying)", "W:WKa1:Bc3,f6"), "a1xd4 a1xe5");
    assert_eq!(legal("dam(king=flying)", "W:WKa1:Bc3,d4"), "a1-b2");
}

#[test]
fn a_short_king_goes_one_step_or_one_jump() {
    assert_eq!(legal("dam(king=short)", "W:WKd4:Bf6"), "d4-c3 d4-c5 d4-e3 d4-e5");
    assert_eq!(legal("dam(king=short)", "W:WKd4:Bc3"), "d4xb2");
}

#[test]
fn a_piece_already_taken_cannot_be_passed_over_again() {
    // From f6 the king would have to cross e5 again to reach c3.
    assert_eq!(after("dam", "W:WKd4:Bc3,e5", "d4xf6"), "B:WKf6:Bc3");
}

#[test]
fn the_longest_capture_is_required_only_by_option() {
    assert_eq!(legal("dam", "W:Wa1,g1:Bb2,f2,b4"), "a1xc3 g1xe3");
    assert_eq!(legal("dam(choice=most)", "W:Wa1,g1:Bb2,f2,b4"), "a1xc3");
}

#[test]
fn taking_every_piece_wins() {
    assert_eq!(result("dam", "W:Wc3:Bd4", "c3xe5"), Some((Some(0), "no_pieces")));
}

#[test]
fn a_side_that_cannot_move_loses_even_at_the_quiet_limit() {
    assert_eq!(result("dam", "B:Wg1:Bh2:H80", ""), Some((Some(0), "no_moves")));
}

#[test]
fn quiet_king_moves_end_in_a_draw_and_a_mans_move_resets_the_count() {
    assert_eq!(result("dam", "W:WKa1,h2:BKb8:H79", "a1-b2"), Some((None, "quiet_limit")));
    assert_eq!(after("dam", "W:WKa1,h2:BKb8:H79", "h2-g3"), "B:WKa1,g3:BKb8");
    assert_eq!(after("dam(quiet_limit=0)", "W:WKa1:BKb8:H79", "a1-b2"), "B:WKb2:BKb8");
}
