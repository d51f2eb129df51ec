//! A move of chongkak as events, and the board as text or a picture.

use super::moves::Listener;
use super::notation::{letter, marks};
use super::ring::{NOWHERE, Ring};
use super::{Chongkak, Refill, picture};
use crate::model::{
    Action, DrawOptions, Event, EventKind, Meaning, Moves, Place, Position, Side, View,
};
use crate::support::Portable;
use crate::support::svg::Canvas;

impl View for Chongkak {
    fn meaning_of(&self, action: Action) -> Option<Meaning> {
        let (player, hole) = (self.player(), action.into());
        let source = Some(Place::Hole { player, hole });
        (hole < self.num_actions()).then_some(Meaning { source, ..Meaning::default() })
    }

    fn push_events(&self, action: Action, events: &mut Vec<Event>) {
        let mut after = *self;
        let cell = self.decode(action).expect("a legal hole is open");
        let mut recorder = Recorder::new(self, events);
        after.sow_from(cell, Portable, &mut recorder);
        recorder.new_round(&after);
    }

    fn ends_round(&self, action: Action) -> bool {
        let (mut after, cell) = (*self, self.decode(action).expect("a legal hole is open"));
        after.sow_and_capture(cell, Portable, &mut ());
        after.is_round_over(Portable)
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        picture::paint(self, view)
    }

    /// Player 0 is at the bottom, with their store on the left.
    fn text_picture(&self) -> String {
        let [near, far] = self.rows();
        let letters = || (0..near.holes().len()).map(letter);
        let near_store = format!("({})", near.store());
        [
            format!("     {}", columns(letters().rev())),
            format!("     {}  ({}) player 1", columns(marks(&far).rev()), far.store()),
            format!("{near_store:>5}{}  player 0", columns(marks(&near))),
            format!("     {}", columns(letters())),
            format!("Round {}", self.round()),
        ]
        .join("\n")
    }
}

fn columns(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!("{item:>4}")).collect()
}

/// Records the events of a move while it is made. They are those of the player to move at the `start`.
pub(super) struct Recorder<'a> {
    start: &'a Chongkak,
    events: &'a mut Vec<Event>,
    has_round_ended: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(start: &'a Chongkak, events: &'a mut Vec<Event>) -> Self {
        Self { start, events, has_round_ended: false }
    }

    pub(super) fn lift(&mut self, kind: EventKind, cell: usize, count: u8) {
        let lift = Event::new(kind, self.start.player());
        self.events.push(lift.out_of(self.place(cell)).counting(count));
    }

    pub(super) fn drop_in(&mut self, cell: usize) {
        let drop = Event::new(EventKind::Drop, self.start.player());
        self.events.push(drop.onto(self.place(cell)).counting(1_u8));
    }

    /// The laying out of the next round, if one has begun.
    pub(super) fn new_round(self, after: &Chongkak) {
        if !self.has_round_ended || after.is_over() {
            return;
        }
        let begins = Event::new(EventKind::NewRound, self.start.player());
        self.events.push(begins.counting(after.round));
        for (player, row) in after.rows().iter().enumerate() {
            let mut holes: Vec<_> = row.holes().iter().enumerate().collect();
            if after.options.refill() == Refill::Far {
                holes.reverse();
            }
            for (hole, &count) in holes {
                let event = match row.is_closed(hole) {
                    true => Event::new(EventKind::Close, player),
                    false => Event::new(EventKind::Refill, player).out_of(Place::Store { player }),
                };
                self.events.push(event.onto(Place::Hole { player, hole }).counting(count));
            }
        }
    }

    fn place(&self, cell: usize) -> Place {
        let player = usize::from(cell > self.start.ring.store(Side::White));
        match self.start.ring.is_hole_of(Side::of(player), cell) {
            true => Place::Hole { player, hole: self.start.ring.hole(Side::of(player), cell) },
            false => Place::Store { player },
        }
    }

    fn bank(&mut self, kind: EventKind, player: usize, cell: usize, count: u8) {
        if cell != NOWHERE && count != 0 {
            let event = Event::new(kind, player).out_of(self.place(cell));
            self.events.push(event.onto(Place::Store { player }).counting(count));
        }
    }
}

impl Listener for Recorder<'_> {
    fn lifted(&mut self, cell: usize, hand: usize) {
        let kind = if self.events.is_empty() { EventKind::Lift } else { EventKind::Relay };
        self.lift(kind, cell, hand as u8);
        self.start.cells_after(cell).take(hand).for_each(|cell| self.drop_in(cell));
    }

    fn captured(&mut self, cell: usize, count: u8) {
        self.bank(EventKind::Capture, self.start.player(), cell, count);
    }

    fn passed_over(&mut self, side: Side) {
        self.events.push(Event::new(EventKind::Pass, side.player()));
    }

    fn round_ends(&mut self, ring: &Ring) {
        self.has_round_ended = true;
        for side in Side::BOTH {
            for cell in ring.row(side) {
                self.bank(EventKind::Sweep, side.player(), cell, ring.get(cell));
            }
        }
    }
}
