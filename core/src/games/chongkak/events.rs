//! A move of chongkak, told as events by watching it being made.

use super::Chongkak;
use super::moves::Watcher;
use super::ring::{NOWHERE, Ring};
use crate::model::{Action, Event, EventKind, Meaning, Place, Position};
use crate::support::Portable;

pub(super) fn describe(position: &Chongkak, action: Action) -> Option<Meaning> {
    let (player, hole) = (position.player(), action.into());
    let source = Some(Place::Hole { player, hole });
    (hole < position.num_actions()).then_some(Meaning { source, ..Meaning::default() })
}

pub(super) fn narrate(before: &Chongkak, action: Action, events: &mut Vec<Event>) {
    let mut after = *before;
    let cell = before.cell(before.player(), action.into()).expect("a legal hole is open");
    let mut narrator = Narrator { before, events, has_round_ended: false };
    after.sow_from(cell, Portable, &mut narrator);
    if !narrator.has_round_ended || after.is_over() {
        return;
    }
    events.push(Event::new(EventKind::NewRound, before.player()).counting(after.round));
    for (player, row) in after.rows().iter().enumerate() {
        for (hole, &count) in row.holes().iter().enumerate().rev() {
            let event = match hole < row.closed() {
                true => Event::new(EventKind::Close, player),
                false => Event::new(EventKind::Refill, player).out_of(Place::Store { player }),
            };
            events.push(event.onto(Place::Hole { player, hole }).counting(count));
        }
    }
}

struct Narrator<'a> {
    before: &'a Chongkak,
    events: &'a mut Vec<Event>,
    has_round_ended: bool,
}

impl Narrator<'_> {
    fn place(&self, cell: usize) -> Place {
        let player = usize::from(cell > self.before.ring.store(0));
        let row = self.before.ring.row(player);
        match row.contains(&cell) {
            true => Place::Hole { player, hole: row.start + self.before.num_actions() - 1 - cell },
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

impl Watcher for Narrator<'_> {
    fn lifted(&mut self, cell: usize, hand: usize) {
        let (mover, ring) = (self.before.player(), &self.before.ring);
        let kind = if self.events.is_empty() { EventKind::Lift } else { EventKind::Relay };
        self.events.push(Event::new(kind, mover).out_of(self.place(cell)).counting(hand as u32));

        let skipped = self.before.unsown().map(|player| ring.store(player));
        let onward = (0..=ring.store(1)).cycle().skip(cell + 1);
        for cell in onward.filter(|&cell| Some(cell) != skipped).take(hand) {
            self.events
                .push(Event::new(EventKind::Drop, mover).onto(self.place(cell)).counting(1_u8));
        }
    }

    fn captured(&mut self, cell: usize, count: u8) {
        self.bank(EventKind::Capture, self.before.player(), cell, count);
    }

    fn round_ends(&mut self, ring: &Ring) {
        self.has_round_ended = true;
        for player in 0..2 {
            for cell in ring.row(player) {
                self.bank(EventKind::Sweep, player, cell, ring.get(cell));
            }
        }
    }
}
