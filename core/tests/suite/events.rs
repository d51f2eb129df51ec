//! Events and meanings, held against the boards before and after a move.

use std::collections::{HashMap, HashSet};

use papan::{AnyPosition, ErrorKind, Event, EventKind, Place, Position, Side};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config, played};

/// What a program that knows no rules would keep, to draw any of the games.
#[derive(Debug, Default, PartialEq)]
struct Picture {
    /// The counters in a hole or a store, or the pieces on a step.
    heaps: HashMap<Place, u32>,
    /// The owner, and whether it is a king.
    pieces: HashMap<Place, (usize, bool)>,
    /// Closed holes, and pieces that are taken but not lifted.
    marked: HashSet<Place>,
    hand: u32,
    round: u32,
    throw: u32,
    player: Option<usize>,
}

impl Picture {
    fn of(position: AnyPosition) -> Self {
        let player = (!position.is_over()).then(|| position.player());
        let mut picture = Self { player, ..Self::default() };
        let sides = [Side::White, Side::Black];
        match position {
            AnyPosition::Chongkak(board) => {
                picture.round = board.round();
                for (player, row) in board.rows().iter().enumerate() {
                    picture.add(Place::Store { player }, row.store().into());
                    for (hole, &count) in row.holes().iter().enumerate() {
                        picture.add(Place::Hole { player, hole }, count.into());
                    }
                    let closed = (0..row.holes().len()).filter(|&hole| row.is_closed(hole));
                    picture.marked.extend(closed.map(|hole| Place::Hole { player, hole }));
                }
            }
            AnyPosition::Dam(board) => {
                picture.marked.extend(board.taken().map(Place::Square));
                for (side, is_king) in
                    sides.into_iter().flat_map(|side| [(side, false), (side, true)])
                {
                    let squares = if is_king { board.kings(side) } else { board.men(side) };
                    picture
                        .pieces
                        .extend(squares.map(|at| (Place::Square(at), (side.player(), is_king))));
                }
            }
            AnyPosition::DamHaji(board) => {
                let taken = board.taken().filter(|_| board.is_mid_chain());
                picture.marked.extend(taken.map(Place::NumberedSquare));
                for at in
                    sides.into_iter().flat_map(|side| board.men(side).chain(board.kings(side)))
                {
                    let piece = board.piece_at(at).unwrap();
                    picture.pieces.insert(
                        Place::NumberedSquare(at),
                        (piece.side().player(), piece.is_king()),
                    );
                }
            }
            AnyPosition::Apit(board) => {
                for side in sides {
                    picture.pieces.extend(
                        board.men(side).map(|at| (Place::Square(at), (side.player(), false))),
                    );
                }
            }
            AnyPosition::Pacheh(board) => {
                picture.throw = board.throw().map_or(0, |throw| throw.value().into());
                for (player, steps) in board.steps().iter().enumerate() {
                    steps.iter().for_each(|&step| {
                        picture.add(Place::Step { player, step: step.into() }, 1)
                    });
                }
            }
            _ => unreachable!(),
        }
        picture
    }

    fn add(&mut self, place: Place, count: u32) {
        assert!(count == 0 || !self.marked.contains(&place));
        *self.heaps.entry(place).or_default() += count;
        self.heaps.retain(|_, count| *count != 0);
    }

    /// Moves counters, where no place means the hand.
    fn shift(&mut self, event: Event, count: u32) {
        *event.source().map_or(&mut self.hand, |from| self.heaps.get_mut(&from).unwrap()) -= count;
        match event.target() {
            Some(to) => self.add(to, count),
            None => self.hand += count,
        }
    }

    fn apply(&mut self, event: Event) {
        use EventKind::*;
        let (from, to) = (|| event.source().unwrap(), || event.target().unwrap());
        let is_on_squares =
            matches!(event.source(), Some(Place::Square(_) | Place::NumberedSquare(_)));
        self.throw = 0;
        match event.kind() {
            Move if is_on_squares => {
                let piece = self.pieces.remove(&from()).unwrap();
                assert!(piece.0 == event.player() && self.pieces.insert(to(), piece).is_none());
            }
            Capture if is_on_squares => assert!(self.marked.insert(from())),
            Remove => assert!(self.marked.remove(&from()) && self.pieces.remove(&from()).is_some()),
            Crown => assert!(!std::mem::replace(&mut self.pieces.get_mut(&to()).unwrap().1, true)),
            Lift | Relay | Capture | Sweep => {
                assert_eq!((self.hand, self.heaps[&from()]), (0, event.count()));
                self.shift(event, event.count());
            }
            Drop | Refill => self.shift(event, event.count()),
            Move | Hit => self.shift(event, 1),
            NewRound => (self.round, self.marked) = (event.count(), HashSet::new()),
            Close => assert!(self.marked.insert(to())),
            Throw => self.throw = event.count(),
            Turn => self.player = Some(event.player()),
            GameOver => self.player = None,
            Pass => {
                let is_theirs =
                    |at: &Place| at.kind() == "hole" && at.player() == Some(event.player());
                assert!(!self.heaps.iter().any(|(at, &count)| is_theirs(at) && count > 0));
            }
            Home | ExtraMove | ExtraThrow => assert_eq!(self.player, Some(event.player())),
            kind => panic!("{kind:?} is not handled"),
        }
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_events_turn_the_old_board_into_the_new(walk in any_walks()) {
        for (before, action, after) in walk.moves::<AnyPosition>(150) {
            let (mut picture, events) = (Picture::of(before), before.events(action).unwrap());
            events.iter().for_each(|&event| picture.apply(event));
            prop_assert_eq!(picture, Picture::of(after));

            let meaning = before.meaning(action).unwrap();
            let last_move = events.iter().rfind(|event| event.kind() == EventKind::Move);
            prop_assert_eq!(meaning.source(), events[0].source());
            prop_assert_eq!(meaning.target(), last_move.and_then(Event::target));
            prop_assert_eq!(meaning.throw(), before.is_chance().then(|| events[0].count()));
        }
    }
}

fn told(rules: &str, position: &str, text: &str) -> String {
    let position = *played(rules, position, "").position();
    let events = position.events(position.to_action(text).unwrap()).unwrap();
    let tell = |event: &Event| {
        let places = [event.source(), event.target()].into_iter().flatten();
        places.fold(event.kind().name().to_owned(), |text, place| format!("{text} {place}"))
    };
    events.iter().map(tell).collect::<Vec<_>>().join(", ")
}

#[test]
fn events_come_in_the_order_that_they_happen() {
    assert_eq!(
        told("chongkak(holes=2)", "2:0,1/2:0,3 0 1", "b"),
        "lift b, drop a, capture b store, sweep a store, new_round, refill store b, \
         refill store a, refill store b, close a, turn"
    );
    assert_eq!(
        told("chongkak(holes=3,seeds=1)", "0:1,1,1/0:1,1,1 0 1", "b"),
        "lift b, drop a, relay a, drop store, drop c, relay c, drop b, drop a, relay a, \
         drop store, drop c, relay c, drop b, drop a, turn"
    );
    assert_eq!(told("chongkak(holes=3,seeds=1)", "", "a"), "lift a, drop store, extra_move");
    assert_eq!(
        told("dam", "W:WKh8:Bg7,e5,b8", "h8xa1"),
        "move h8 a1, capture g7, capture e5, remove e5, remove g7, turn"
    );
    assert_eq!(told("dam", "W:Wa1:Bb2,d4", "a1xc3"), "move a1 c3, capture b2, extra_move");
    assert_eq!(
        told("apit", "W:Wb1:Ba2,c2", "b1-b2"),
        "move b1 b2, capture a2, capture c2, remove a2, remove c2, game_over"
    );
    assert_eq!(told("sungka(holes=2)", "3:1,0/2:1,1 0 1", "a"), "lift a, drop store, pass, turn");
    let penang = "pacheh(preset=penang,players=2)";
    assert_eq!(told(penang, "0,0,0,0/0,0,0,10 0 2 0", "0-2"), "move 0 1, move 1 2, hit 10 0, turn");
    assert_eq!(told(penang, "0,0,0,23/0,0,0,0 0 1 0", "23-24"), "move 23 24, home 24, turn");
    assert_eq!(told(penang, "23,24,24,24/0,0,0,0 0 8 0", "pass"), "pass, extra_throw");
}

#[test]
fn only_a_legal_action_has_events_but_any_in_range_has_a_meaning() {
    let position = AnyPosition::from_rules("dam").unwrap();
    assert_refused(position.events(0), ErrorKind::IllegalMove, "b2 is not empty");
    assert_eq!(position.meaning(0).unwrap().target(), Some(Place::Square("b2".parse().unwrap())));
    assert_refused(position.meaning(280), ErrorKind::IllegalMove, "0 to 279");
}

#[test]
fn a_position_tells_its_options() {
    let position = AnyPosition::from_rules("congkak").unwrap();
    assert_eq!((position.info().name(), position.option("Seeds")), ("chongkak", Ok("7".into())));
    assert_refused(position.option("king"), ErrorKind::Rules, "not an option of chongkak");
}

#[test]
fn sides_squares_and_moves_print_as_their_texts_at_any_width() {
    let square = papan::NumberedSquare::with_number(10, 7).unwrap();
    let step = &papan::Dam::default().whole_moves()[0];
    assert_eq!(format!("{:<6}|{square:>3}|{step:>6}", Side::Black), "Black |  7| a3-b4");
    let corner: papan::Square = "h8".parse().unwrap();
    assert_eq!(format!("{corner:?} {square:?} {step:?}"), "h8 7 WholeMove(a3-b4)");
}
