//! A move of chongkak as events, recorded while it is made.

use super::moves::Listener;
use super::ring::{NOWHERE, Ring};
use super::{Chongkak, Refill, diagram, picture};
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
        let mut recorder = Recorder { start: self, events, has_round_ended: false };
        after.sow_from(cell, Portable, &mut recorder);
        if !recorder.has_round_ended || after.is_over() {
            return;
        }
        events.push(Event::new(EventKind::NewRound, self.player()).counting(after.round));
        for (player, row) in after.rows().iter().enumerate() {
            let mut holes: Vec<_> = row.holes().iter().enumerate().collect();
            if self.options.refill() == Refill::Far {
                holes.reverse();
            }
            for (hole, &count) in holes {
                let event = match row.is_closed(hole) {
                    true => Event::new(EventKind::Close, player),
                    false => Event::new(EventKind::Refill, player).out_of(Place::Store { player }),
                };
                events.push(event.onto(Place::Hole { player, hole }).counting(count));
            }
        }
    }

    fn ends_round(&self, action: Action) -> bool {
        let (mut after, cell) = (*self, self.decode(action).expect("a legal hole is open"));
        after.sow_and_capture(cell, Portable, &mut ());
        after.is_round_over(Portable)
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        picture::paint(self, view)
    }

    fn text_picture(&self) -> String {
        diagram::diagram(self)
    }
}

struct Recorder<'a> {
    start: &'a Chongkak,
    events: &'a mut Vec<Event>,
    has_round_ended: bool,
}

impl Recorder<'_> {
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
        let (mover, ring) = (self.start.player(), &self.start.ring);
        let kind = if self.events.is_empty() { EventKind::Lift } else { EventKind::Relay };
        self.events.push(Event::new(kind, mover).out_of(self.place(cell)).counting(hand as u32));

        let skipped = self.start.unsown().map(|side| ring.store(side));
        let onward = (0..ring.len()).cycle().skip(cell + 1);
        for cell in onward.filter(|&cell| Some(cell) != skipped).take(hand) {
            let drop = Event::new(EventKind::Drop, mover).onto(self.place(cell));
            self.events.push(drop.counting(1_u8));
        }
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
