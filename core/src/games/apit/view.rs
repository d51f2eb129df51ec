//! A move of apit as events, and the board as a picture.

use super::Apit;
use super::position::GRID;
use crate::model::{Action, DrawOptions, Event, EventKind, Meaning, Place, Position, View};
use crate::support::svg::Canvas;

impl View for Apit {
    fn meaning_of(&self, action: Action) -> Option<Meaning> {
        let (from, to) = self.squares_of(action)?;
        Some(Meaning { source: Some(GRID.place(from)), target: Some(GRID.place(to)), throw: None })
    }

    fn push_events(&self, action: Action, events: &mut Vec<Event>) {
        let (from, to) = self.ends(action);
        let at = |kind, square| Event::new(kind, self.player()).out_of(Place::Square(square));

        events.push(at(EventKind::Move, from).onto(Place::Square(to)));

        for kind in [EventKind::Capture, EventKind::Remove] {
            events.extend(self.victims(action).map(|victim| at(kind, victim)));
        }
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        GRID.picture(&self.pieces, view)
    }

    fn text_picture(&self) -> String {
        GRID.diagram(&self.pieces)
    }
}
