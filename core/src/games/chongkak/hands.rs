//! The rules of the simultaneous start: two hands that sow in lock-step.

use super::ring::NOWHERE;
use super::view::Recorder;
use super::{Chongkak, Lap, Relay};
use crate::model::{Action, BySide, Event, EventKind, Moves, Position, Side};
use crate::support::Portable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Choosing,
    Sowing,
    Stopped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Hand {
    state: State,
    /// Where it last lifted or dropped.
    cell: usize,
    counters: u8,
    /// Whether it has come by its own store since its last pick.
    has_lapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hands {
    /// It lacks the counters in hand, so it is a valid position only once both have stopped.
    pub(crate) board: Chongkak,
    hands: [Hand; 2],
}

impl Hands {
    pub(crate) fn new(board: Chongkak) -> Self {
        Self { board, hands: Default::default() }
    }

    pub(crate) fn counters(&self) -> [u32; 2] {
        self.hands.map(|hand| hand.counters.into())
    }

    fn sides_in(&self, state: State) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|side| self.hands[side.player()].state == state).collect()
    }

    pub(crate) fn choosers(&self) -> impl Iterator<Item = usize> {
        self.sides_in(State::Choosing).into_iter().map(Side::player)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.sides_in(State::Stopped).len() == 2
    }

    /// The board with a side to move, to ask what they may lift.
    pub(crate) fn seen_by(&self, side: Side) -> Chongkak {
        Chongkak { side, ..self.board }
    }

    pub(crate) fn has_empty_row(&self, side: Side) -> bool {
        self.board.ring.filled(side, Portable) == 0
    }

    /// Lifts a hole that a choosing player has counters in.
    pub(crate) fn pick(&mut self, side: Side, hole: Action, events: &mut Vec<Event>) {
        let cell = self.seen_by(side).decode(hole).expect("the hole is open");
        self.hands[side.player()] = Hand { state: State::Sowing, cell, ..Hand::default() };
        self.lift(side, EventKind::Lift, events);
    }

    fn lift(&mut self, side: Side, kind: EventKind, events: &mut Vec<Event>) {
        let (board, hand) = (self.seen_by(side), &mut self.hands[side.player()]);
        hand.counters = board.ring.get(hand.cell);
        self.board.ring.clear(hand.cell, Portable);
        Recorder::new(&board, events).lift(kind, hand.cell, hand.counters);
    }

    /// Plays one tick, while no one is choosing.
    pub(crate) fn tick(&mut self, events: &mut Vec<Event>) {
        let mut sowers = self.sides_in(State::Sowing);
        let first_stopped = self.sides_in(State::Stopped).pop();
        for &side in &sowers {
            let (board, hand) = (self.seen_by(side), &mut self.hands[side.player()]);
            hand.cell = board.cells_after(hand.cell).next().expect("the ring has no end");
            hand.counters -= 1;
            hand.has_lapped |= hand.cell == board.ring.store(side);
            self.board.ring.add(hand.cell, 1, Portable);
            Recorder::new(&board, events).drop_in(hand.cell);
        }
        sowers.retain(|side| self.hands[side.player()].counters == 0);
        self.judge(&sowers, events);
        if self.is_over() {
            self.finish(first_stopped, events);
        }
    }

    /// Settles the hands that have just `emptied`, each by the board as both drops have left it.
    fn judge(&mut self, emptied: &[Side], events: &mut Vec<Event>) {
        let (ring, options) = (self.board.ring, self.board.options);
        let cells = BySide(self.hands.map(|hand| hand.cell));
        let have_met = emptied.len() == 2 && cells[Side::White] == cells[Side::Black];
        let mut capturers = Vec::new();
        for &side in emptied {
            let (cell, has_lapped) = (cells[side], self.hands[side.player()].has_lapped);
            let is_own = ring.is_hole_of(side, cell);
            let may_lift = is_own || (!have_met && ring.is_hole_of(side.other(), cell));
            if may_lift && ring.get(cell) > 1 && options.relay() == Relay::On {
                self.lift(side, EventKind::Relay, events);
            } else if is_own && ring.get(cell) == 1 && (has_lapped || options.lap() == Lap::Free) {
                capturers.push(side);
            }
        }
        let is_mutual =
            capturers.len() == 2 && ring.facing(cells[Side::White]) == cells[Side::Black];
        for side in capturers {
            let facing = if is_mutual { NOWHERE } else { ring.facing(cells[side]) };
            let board = self.seen_by(side);
            let recorder = &mut Recorder::new(&board, events);
            self.board.capture(side, cells[side], facing, true, Portable, recorder);
        }
        for &side in emptied {
            if self.hands[side.player()].counters == 0 {
                let may_choose = cells[side] == ring.store(side) && !self.has_empty_row(side);
                self.rest(side, may_choose, events);
            }
        }
    }

    fn rest(&mut self, side: Side, may_choose: bool, events: &mut Vec<Event>) {
        let (state, kind) = match may_choose {
            true => (State::Choosing, EventKind::ExtraMove),
            false => (State::Stopped, EventKind::Stop),
        };
        self.hands[side.player()].state = state;
        events.push(Event::new(kind, side.player()));
    }

    /// Both hands have stopped: in this same tick, unless one is the `first_stopped`.
    fn finish(&mut self, first_stopped: Option<Side>, events: &mut Vec<Event>) {
        self.board.side = match (first_stopped, Side::BOTH.map(|side| self.has_empty_row(side))) {
            (Some(side), _) => side,
            (None, [false, false]) => {
                return Side::BOTH.into_iter().for_each(|side| self.rest(side, true, events));
            }
            (None, [true, false]) => Side::Black,
            (None, _) => Side::White,
        };
        let board = self.board;
        let mut recorder = Recorder::new(&board, events);
        self.board.pass_over_empty_row(Portable, &mut recorder);
        self.board.end_round_if_over(Portable, &mut recorder);
        recorder.new_round(&self.board);
        let kind = if self.board.is_over() { EventKind::GameOver } else { EventKind::Turn };
        events.push(Event::new(kind, self.board.player()));
    }
}
