//! The squares are numbered from White's top left. The moves themselves are dam's.

use papan::{ErrorKind, Game, Position};

use crate::support::{LONGEST_CHAINS, after, assert_refused, legal, played, result};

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

const HUFF: &str = "dam_haji(board_size=10,capture=huff)";

#[test]
fn a_declined_capture_leaves_offenders_of_which_one_is_huffed() {
    let start = "W:W32,34:B27,29,5";
    assert_eq!(legal(HUFF, start), "32-28 32x21 34-30 34x23");
    assert_eq!(after(HUFF, start, "32-28"), "B:W28,34:B5,27,29:X28,34");
    assert_eq!(legal(HUFF, "B:W28,34:B5,27,29:X28,34"), "huff28 huff34");
    assert_eq!(after(HUFF, start, "32-28 huff34"), "B:W28:B5,27,29");
    assert_eq!(result(HUFF, "W:W32:B27", "32-28 huff28"), Some((Some(1), "no_pieces")));
    let optional = "dam_haji(board_size=10,capture=optional)";
    assert_eq!(after(optional, start, "32-28"), "B:W28,34:B5,27,29");
}

#[test]
fn huffs_follow_the_other_actions_by_the_movers_own_numbers() {
    let black = *played(HUFF, "B:W28,34:B5:X28,34", "").position();
    assert_eq!((black.num_actions(), &black.legal_actions()[..]), (620, &[586, 592][..]));
    assert_eq!(played(HUFF, "W:W50:B1,5:X5", "").position().legal_actions(), [574]);
    let kinds = black.events(586).unwrap().into_iter().map(|event| event.kind().name());
    assert!(kinds.eq(["capture", "remove", "extra_move"]) && !black.must_capture());
    for (text, code) in [("5-10", "must_huff"), ("huff5", "cannot_huff")] {
        assert_eq!(black.to_action(text).unwrap_err().code(), Some(code));
    }
}

#[test]
fn the_mark_tells_a_kings_step_from_its_chain_to_the_same_square() {
    let (rules, start) = ("dam_haji(board_size=10,capture=optional)", "W:WK28:B5,12,13,22");
    for (text, pieces) in [("28-19", 4), ("28x19", 1)] {
        let mut game = played(rules, start, "");
        game.play_move(text).unwrap();
        assert_eq!(game.position().scores()[1], pieces);
        assert_eq!(papan::Game::from_pdn(&game.to_pdn().unwrap(), None), Ok(game));
    }
}

#[test]
fn a_lone_king_draws_by_the_endgame_limit() {
    let rules = "dam_haji(preset=international)";
    let draw = Some((None, "endgame_limit"));
    assert_eq!(result(rules, "W:WK47:BK4:H9", "47-42"), draw);
    assert_eq!(result(rules, "W:WK47,49,50:BK4:H9", "50-45"), None);
    assert_eq!(result(rules, "W:WK47,49,50:BK4:H31", "50-45"), draw);
    assert_eq!(after(rules, "W:W6:BK4:H30", "6-1"), "B:WK1:BK4");
    assert!(papan::Game::from_text(rules, "W:WK47:BK4:H11").is_err());
    assert_eq!(
        after("dam_haji(preset=international,quiet_limit=0)", "W:WK47:BK4:H9", "47-42"),
        "B:WK42:BK4"
    );
}

#[test]
fn men_and_kings_are_given_as_bits() {
    let position = papan::DamHaji::from_text("dam_haji(board_size=10)", "W:W46,K47:B5").unwrap();
    let [white, black] = [papan::Side::White, papan::Side::Black];
    assert_eq!((position.men_bits(white), position.kings_bits(white)), (1, 2));
    assert_eq!(position.men_bits(black), 1 << 63);
}

#[test]
fn a_picture_says_that_a_huff_is_due_and_shows_the_kings() {
    let game = played("dam_haji(board_size=10,capture=huff)", "W:WK32,34:B5,27,29", "32-28");
    let text = game.to_string();
    assert!(
        text.ends_with("Black to huff") && text.contains(" X ") && text.contains(" x "),
        "{text}"
    );
}
