//! Action numbers, and room for the longest lists of them.

use papan::{Action, Apit, Dam, Position, Square};

use crate::support::played;

#[test]
fn the_list_holds_the_most_moves_known() {
    let dam = "W:WKb2,Kc3,Ke3,Kg3,Ka5,Ke5,Kg5,Kb6,Kd6,Kh6,Ka7,Ke7:BKh2";
    let apit = "W:Wb1,d1,g1,a2,h2,c3,h3,e4,a5,f5,d6,b7,h7,a8,c8,g8:Ba1";
    assert_eq!(played("dam", dam, "").position().legal_actions().len(), 77);
    assert_eq!(played("apit", apit, "").position().legal_actions().len(), 146);
}

#[test]
fn thirty_kings_are_listed_counted_and_sampled() {
    let kings: Vec<_> = (1..=12)
        .chain([13, 24, 25, 36, 37, 48, 49])
        .chain(60..=70)
        .map(|at| format!("K{at}"))
        .collect();
    let position = *played("dam_haji", &format!("W:W{}:BK72", kings.join(",")), "").position();
    let moves = position.legal_actions().len();
    assert!(kings.len() == 30 && moves > 100, "{moves}");
    assert_eq!(papan::perft(&position, 1), Ok(moves as u64));
    assert!(position.is_legal(position.random_action(&mut papan::Rng::new(1)).unwrap()));
}

#[test]
fn dam_haji_numbers_the_pairs_of_its_own_board() {
    for (size, actions) in [(12, 1012), (10, 570), (8, 280)] {
        let start = papan::DamHaji::from_rules(&format!("dam_haji(board_size={size})")).unwrap();
        let pairs: Vec<_> = (0..).map_while(|action| start.squares_of(action)).collect();
        assert_eq!((pairs.len(), start.num_actions()), (actions, actions));
        assert!(pairs.is_sorted_by(|a, b| a < b));
        assert!(
            pairs.iter().all(|(a, b)| a.file().abs_diff(b.file()) == a.rank().abs_diff(b.rank()))
        );
    }
}

fn pairs(is_pair: impl Fn(Square, u8, u8) -> bool) -> Vec<(Square, Square)> {
    let squares = || (0..64).map(|index| Square::new(index % 8, index / 8).unwrap());
    let all = squares().flat_map(|from| squares().map(move |to| (from, to)));
    all.filter(|&(from, to)| {
        from != to
            && is_pair(from, from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()))
    })
    .collect()
}

fn turned(square: Square) -> Square {
    Square::new(7 - square.file(), 7 - square.rank()).unwrap()
}

#[test]
fn actions_are_the_pairs_of_squares_in_order_from_the_movers_seat() {
    let diagonal = pairs(|from, files, ranks| files == ranks && from.file() % 2 == from.rank() % 2);
    let (white, black) = (Dam::default(), Dam::from_rules("dam(first=black)").unwrap());
    assert_eq!((diagonal.len(), white.num_actions()), (280, 280));
    for (action, &(from, to)) in (0..).zip(&diagonal) {
        assert_eq!(white.squares_of(action), Some((from, to)));
        assert_eq!(black.action_between(turned(from), turned(to)), Some(action));
    }

    let straight = pairs(|_, files, ranks| files == 0 || ranks == 0);
    let (white, black) = (Apit::default(), Apit::from_text("apit", "B:Wa1:Bh8").unwrap());
    assert_eq!((straight.len(), white.num_actions()), (896, 896));
    for (action, &(from, to)) in (0..).zip(&straight) {
        assert_eq!(white.action_between(from, to), Some(action));
        assert_eq!(black.squares_of(action), Some((turned(from), turned(to))));
    }
    assert_eq!((white.squares_of(896), black.squares_of(896)), (None, None));
    assert_eq!(black.squares_of(Action::MAX), None);
}

#[test]
fn pacheh_numbers_steps_then_the_pass_then_the_throws() {
    for (rules, pass) in [("pacheh(players=2)", 84), ("pacheh(players=2,board=square)", 24)] {
        let start = *played(rules, "", "").position();
        assert_eq!(start.num_actions(), usize::from(pass) + 1);
        assert_eq!(start.to_action("t7"), Ok(pass + 1));
        assert_eq!(start.to_action("t14"), Ok(pass + 8));
        assert_eq!(
            played(rules, "0,0,9,10/0,0,0,0 0 3 0", "").position().legal_actions(),
            [0, 9, 10]
        );
    }
    let blocked = played("pacheh(players=2)", "5,76,84,84/0,0,0,0 0 3 0", "");
    assert_eq!(blocked.position().legal_actions(), [84]);
}
