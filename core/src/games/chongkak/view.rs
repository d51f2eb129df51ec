//! A move of chongkak as events, and the board as a picture.

use super::events::Recorder;
use super::{Chongkak, diagram, picture};
use crate::model::{Action, DrawOptions, Event, Meaning, Moves, Place, Position, View};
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

    fn text_picture(&self) -> String {
        diagram::diagram(self)
    }
}
