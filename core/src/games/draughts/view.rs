//! A hop or a step as events, and the board as a picture.

use super::{Draughts, Variant};
use crate::model::{Action, DrawOptions, Event, EventKind, Meaning, Moves, Position, View};
use crate::support::svg::Canvas;

impl<S: Variant> View for Draughts<S> {
    fn meaning_of(&self, action: Action) -> Option<Meaning> {
        let (from, to) = self.squares_of(action)?;
        let target = (to != from).then(|| self.grid().place(to));
        Some(Meaning { source: Some(self.grid().place(from)), target, throw: None })
    }

    fn push_events(&self, action: Action, events: &mut Vec<Event>) {
        let ((from, to), grid, mut after) = (self.ends(action), self.grid(), *self);
        after.play_action(action);
        let event = |kind| Event::new(kind, self.player());
        let at = |kind, square| event(kind).out_of(grid.place(square));

        events.extend((from != to).then(|| at(EventKind::Move, from).onto(grid.place(to))));
        let mut victims: Vec<_> = self.victims(action).collect();
        victims.sort_by_key(|victim| victim.bit().abs_diff(from.bit()));
        events.extend(victims.into_iter().map(|victim| at(EventKind::Capture, victim)));
        let lifted = self.pieces.theirs & !after.pieces.of(self.pieces.side.other());
        events.extend(lifted.map(|square| at(EventKind::Remove, square)));
        if !self.pieces.kings.contains(from) && after.pieces.kings.contains(to) {
            events.push(event(EventKind::Crown).onto(grid.place(to)));
        }
    }

    fn verb(&self) -> &'static str {
        if self.is_huff_due() { "huff" } else { "move" }
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        self.grid().picture(&self.pieces, view)
    }

    fn text_picture(&self) -> String {
        self.grid().diagram(&self.pieces)
    }
}
