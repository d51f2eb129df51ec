//! The simultaneous start.

use papan::{
    Chongkak, ChongkakBoard, ErrorKind, Event, EventKind, Place, Position, Rng, SimultaneousStart,
};

use crate::support::{assert_refused, below, config, walks};

fn begin(rules: &str, position: &str) -> SimultaneousStart {
    SimultaneousStart::new(Chongkak::from_text(rules, position).unwrap()).unwrap()
}

fn swapped(mut board: ChongkakBoard) -> ChongkakBoard {
    board.holes.reverse();
    board.closed.reverse();
    board.stores.reverse();
    board
}

/// Moves an event's counters, where no place means its player's hand. No count may go below 0.
fn apply(event: Event, board: &mut ChongkakBoard, hands: &mut [u32; 2]) {
    if event.source().or(event.target()).is_none() {
        return;
    }
    for (place, change) in [(event.source(), -1), (event.target(), 1)] {
        let heap = match place {
            Some(Place::Hole { player, hole }) => &mut board.holes[player][hole],
            Some(Place::Store { player }) => &mut board.stores[player],
            _ => &mut hands[event.player()],
        };
        *heap = heap.checked_add_signed(change * event.count() as i32).unwrap();
    }
}

proptest::proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn counters_are_conserved_on_every_tick_and_the_seats_are_alike(walk in walks("chongkak")) {
        let (position, rng) = (walk.start::<Chongkak>(), &mut Rng::new(walk.seed));
        let Ok(mut start) = SimultaneousStart::new(position) else { return Ok(()) };
        let mut mirror = SimultaneousStart::new(position.with_board(&swapped(position.board()), 0).unwrap()).unwrap();
        let (mut board, mut hands) = (start.board(), [0; 2]);
        let total = |board: &ChongkakBoard, hands: [u32; 2]| board.holes.iter().flatten().chain(&board.stores).chain(&hands).sum::<u32>();
        let counters = total(&board, hands);
        for _ in 0..200 {
            let legal = [0, 1].map(|player| start.legal_actions(player));
            let [first, second] = legal.map(|holes| holes.get(below(rng, holes.len().max(1))).copied());
            let Ok(ticks) = start.pick([first, second]) else { break };
            for tick in &ticks {
                tick.iter().for_each(|&event| apply(event, &mut board, &mut hands));
                assert_eq!(total(&board, hands), counters);
                assert!((1..=2).contains(&tick.iter().filter(|it| it.kind() == EventKind::Drop).count()));
            }
            assert_eq!((&board.holes, board.stores, hands), (&start.board().holes, start.board().stores, start.hands()));
            assert_eq!(mirror.pick([second, first]).unwrap().len(), ticks.len());
            assert_eq!(swapped(mirror.board()), start.board());
        }
        if let (Ok(game), Ok(other)) = (start.game(), mirror.game()) {
            let position = game.position();
            assert_eq!(position.with_text(&position.to_string()).as_ref(), Ok(position));
            // With both rows empty player 0 is due, and the round has ended.
            let has_ended = position.is_over() || start.board().round > 1;
            assert!(has_ended || position.player() != other.position().player());
        }
    }
}

#[test]
fn the_first_to_stop_is_due_and_a_tie_picks_again() {
    let mut start = begin("kalah", "0:4,4,4,4,4,4/0:4,4,4,4,4,4 1 1");
    start.pick([Some(5), Some(5)]).unwrap();
    assert_eq!(start.choosers(), [0, 1]);
    start.pick([Some(0), Some(1)]).unwrap();
    let game = start.game().unwrap();
    assert_eq!((game.position().player(), &*game.tags()["Picks"]), (0, "f/f a/b"));
}

#[test]
fn hands_that_face_each_other_take_nothing_from_each_other() {
    let mut start = begin("kalah(holes=3,seeds=2,capture=always)", "3:2,0,1/3:2,0,1 0 1");
    start.pick([Some(2), Some(2)]).unwrap();
    assert_eq!((start.board().stores, &start.board().holes[0][..]), ([4, 4], &[2, 0, 0][..]));
}

#[test]
fn a_bad_pick_has_a_code_and_changes_nothing() {
    let mut start = begin("kalah", "4:4,4,4,4,4,0/0:4,4,4,4,4,4 0 1");
    let mut refuse = |holes, code| {
        let before = start.clone();
        assert_eq!((start.pick(holes).unwrap_err().code(), &start), (Some(code), &before));
    };
    refuse([Some(0), None], "must_pick");
    refuse([Some(5), Some(0)], "empty_hole");
    refuse([Some(0), Some(6)], "no_such_action");
    assert_refused(start.game(), ErrorKind::IllegalMove, "not over");
    start.pick([Some(3), Some(0)]).unwrap();
    assert_eq!(start.pick([Some(0); 2]).unwrap_err().code(), Some("not_choosing"));
    start.pick([Some(0), None]).unwrap();
    assert_eq!(start.pick([None; 2]).unwrap_err().code(), Some("start_over"));
    assert_refused(SimultaneousStart::new(papan::Dam::default()), ErrorKind::Rules, "not dam");
}
