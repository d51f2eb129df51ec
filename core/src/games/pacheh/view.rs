//! A throw or a move of pacheh, told as events.

use super::{Pacheh, diagram, picture};
use crate::model::{Action, DrawOptions, Event, EventKind, Meaning, Moves, Place, Position, View};
use crate::support::svg::Canvas;

impl View for Pacheh {
    fn meaning_of(&self, action: Action) -> Option<Meaning> {
        if action > self.pass_action() {
            let throw = self.throw_of(action)?.value().into();
            return Some(Meaning { throw: Some(throw), ..Meaning::default() });
        }
        let from = (action != self.pass_action()).then_some(action as u8);
        let to = from.zip(self.throw).map(|(from, throw)| self.landing(from, throw));
        let place = |step: u8| Place::Step { player: self.player(), step: step.into() };
        Some(Meaning { source: from.map(place), target: to.map(place), throw: None })
    }

    fn push_events(&self, action: Action, events: &mut Vec<Event>) {
        let (mover, meaning) = (self.player(), self.meaning_of(action).unwrap_or_default());
        let event = |kind| Event::new(kind, mover);
        let go = |kind, player, from, to| {
            event(kind)
                .out_of(Place::Step { player, step: from })
                .onto(Place::Step { player, step: to })
        };
        let Some((from, to)) = meaning.source.zip(meaning.target) else {
            let thrown = meaning.throw.map(|value| event(EventKind::Throw).counting(value));
            return events.push(thrown.unwrap_or(event(EventKind::Pass)));
        };
        events.extend(
            (from.index()..to.index()).map(|step| go(EventKind::Move, mover, step, step + 1)),
        );
        if to.index() == usize::from(self.home()) {
            events.push(event(EventKind::Home).onto(to));
        }

        let mut after = *self;
        after.play_action(action);
        for player in (0..self.num_players()).filter(|&player| player != mover) {
            let gone =
                self.steps[player].into_iter().find(|step| !after.steps[player].contains(step));
            events.extend(gone.map(|step| go(EventKind::Hit, player, step.into(), 0)));
        }
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        picture::paint(self, view)
    }

    fn text_picture(&self) -> String {
        diagram::diagram(self)
    }
}
