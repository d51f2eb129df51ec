//! The events of a move, recorded while it is made.

use super::moves::Listener;
use super::ring::{NOWHERE, Ring};
use super::{Chongkak, Refill};
use crate::model::{Event, EventKind, Place, Position, Side};

/// Its events are those of the player to move at the `start`.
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
        self.events
            .push(Event::new(kind, self.start.player()).out_of(self.place(cell)).counting(count));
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
        self.events
            .push(Event::new(EventKind::NewRound, self.start.player()).counting(after.round));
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

impl Chongkak {
    /// The cells that the mover's hand goes on to, without end.
    pub(super) fn cells_after(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let skipped = self.unsown().map(|side| self.ring.store(side));
        (0..self.ring.len()).cycle().skip(cell + 1).filter(move |&cell| Some(cell) != skipped)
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
