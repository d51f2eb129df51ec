//! The squares are numbered from White's top left. The moves themselves are dam's.

use papan::{ErrorKind, Game, Position};

use crate::support::{LONGEST_CHAINS, after, assert_refused, legal, played};

const TEN: &str = "dam_haji(board_size=10)";

#[test]
fn the_men_fill_all_but_the_two_middle_ranks() {
    for (size, men) in [(12, "W:W43-72:B1-30"), (10, "W:W31-50:B1-20"), (8, "W:W21-32:B1-12")] {
        let rules = format!("dam_haji(board_size={size})");
        assert_eq!(after(&rules, "", ""), after(&rules, men, ""));
    }
}

#[test]
fn the_most_pieces_must_be_taken_unless_the_choice_is_free() {
    assert_eq!(legal(TEN, "W:W32:B27,28,19"), "32x23");
    assert_eq!(legal("dam_haji(board_size=10,choice=free)", "W:W32:B27,28,19"), "32x21 32x23");
}

#[test]
fn men_capture_backward_only_in_the_federations_rules() {
    assert_eq!(legal(TEN, "W:W28:B33"), "28-22 28-23");
    assert_eq!(legal("dam_haji(preset=international)", "W:W28:B33"), "28x39");
}

#[test]
fn a_king_flies_and_lands_anywhere_behind() {
    assert_eq!(legal(TEN, "W:WK46:B19"), "46x10 46x14 46x5");
}

#[test]
fn a_chain_shows_in_the_position_text() {
    assert_eq!(after(TEN, "B:W27,39:BK22", "22x31"), "W:W39:BK31");
    assert_eq!(after(TEN, "B:W28,39:BK22", "22x33"), "B:W28,39:BK33:J33:X28");
}

#[test]
fn squares_are_read_by_name_too() {
    assert_eq!(after("dam_haji", "W:Wa1:Bb12,l12", "a1-b2"), "B:W61:B1,6");
}

#[test]
fn k_and_a_number_is_a_king_unless_other_items_are_names() {
    assert_eq!(after("dam_haji", "W:Wk1:Bk3", ""), "W:WK1:BK3");
    assert_eq!(after("dam_haji", "W:Wk1:Ba11", ""), "W:W72:B7");
    assert_eq!(after("dam_haji", "W:WKk1:Bk3", ""), "W:WK72:B60");
}

#[test]
fn a_side_has_no_more_pieces_than_it_began_with() {
    assert_refused(Game::from_text(TEN, "W:W30-50:B1"), ErrorKind::Position, "20 is the most");
    assert_refused(Game::from_text(TEN, "W:W51:B1"), ErrorKind::Position, "from 1 to 50");
}

#[test]
fn a_king_can_take_twenty_three() {
    for text in LONGEST_CHAINS {
        let mut game = played("dam_haji", text, "");
        while game.position().player() == 0 {
            game.apply(game.position().legal_actions()[0]).unwrap();
        }
        assert_eq!(game.start().scores()[1] - game.position().scores()[1], 23);
    }
}
