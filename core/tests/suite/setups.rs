//! Positions from typed boards and from serde.

use papan::{
    AnyPosition, Chongkak, Dam, DamHaji, ErrorKind, Pacheh, Position, Rng, Square, Squares,
};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_board_and_serde_give_the_position_back(walk in any_walks()) {
        for position in walk.positions::<AnyPosition>(80) {
            let player = position.player();
            let rebuilt = match position {
                AnyPosition::Chongkak(p) => p.with_board(&p.board(), player).map(AnyPosition::from),
                AnyPosition::Dam(p) => p.with_board(&p.board(), player).map(AnyPosition::from),
                AnyPosition::DamHaji(p) => p.with_board(&p.board(), player).map(AnyPosition::from),
                AnyPosition::Apit(p) => p.with_board(&p.board(), player).map(AnyPosition::from),
                AnyPosition::Pacheh(p) => p.with_board(&p.board(), player).map(AnyPosition::from),
                _ => unreachable!(),
            };
            prop_assert_eq!(rebuilt, Ok(position));
            let json = serde_json::to_string(&position).unwrap();
            prop_assert_eq!(serde_json::from_str::<AnyPosition>(&json).unwrap(), position);
        }
    }
}

#[test]
fn a_bad_board_gets_the_message_of_its_text() {
    let (dam, square) = (Dam::default(), |name: &str| name.parse::<Square>().unwrap());
    for (name, text) in [("a2", "W:Wa2:Bb6"), ("b8", "W:Wb8:Bb6"), ("b6", "W:Wb6:Bb6")] {
        let mut board = dam.board();
        board.men = [square(name).into(), square("b6").into()];
        assert_eq!(dam.with_board(&board, 0).unwrap_err(), dam.with_text(text).unwrap_err());
    }
    let chongkak = Chongkak::from_rules("chongkak(holes=2)").unwrap();
    let mut board = chongkak.board();
    board.stores[1] = 1;
    assert_eq!(chongkak.with_board(&board, 0), chongkak.with_text("0:2,2/1:2,2 0 1"));
    let mut board = Pacheh::default().board();
    board.throw = Some(5);
    assert_refused(Pacheh::default().with_board(&board, 0), ErrorKind::Position, "never \"5\"");
}

#[test]
fn what_no_text_can_say_is_refused_too() {
    let mut board = Chongkak::default().board();
    board.closed[1][0] = true;
    assert_refused(Chongkak::default().with_board(&board, 0), ErrorKind::Position, "closed hole");
    let small = DamHaji::from_rules("dam_haji(board_size=10)").unwrap().board();
    assert_refused(DamHaji::default().with_board(&small, 0), ErrorKind::Position, "size is 10");
    assert_refused(
        Dam::default().with_board(&Dam::default().board(), 2),
        ErrorKind::Position,
        "0 to 1",
    );
}

#[test]
fn positions_and_generators_keep_their_saved_form() {
    let json = r#"{"rules":"dam(king=short)","position":"B:Wa1:BKh8"}"#;
    assert_eq!(
        serde_json::from_str(json).ok(),
        Dam::from_text("dam(king=short)", "B:Wa1:BKh8").ok()
    );
    assert!(
        serde_json::from_str::<Chongkak>(json).unwrap_err().to_string().contains("not chongkak")
    );
    assert_eq!(serde_json::to_string(&Rng::new(7)).unwrap(), r#"{"state":7}"#);
    assert_eq!(serde_json::from_str::<Rng>(r#"{"state":7}"#).unwrap(), Rng::new(7));
}

#[test]
fn squares_convert_and_combine() {
    let [a1, c2] = [0, 10].map(|index| Square::try_from(index).unwrap());
    assert_eq!((c2.to_string(), usize::from(c2)), ("c2".into(), 10));
    assert_refused(Square::try_from(64), ErrorKind::Argument, "from 0 to 63");
    let both: Squares = [a1, c2].into_iter().collect();
    assert_eq!([both - a1, both & c2, both ^ a1, !(!both | a1)], [Squares::from_bits(1 << 10); 4]);
}
