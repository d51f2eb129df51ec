//! A throw or a move of pacheh, told as events.

use super::Pacheh;
use crate::model::{Action, Event, EventKind, Meaning, Place, Position, Rules};

pub(super) fn describe(position: &Pacheh, action: Action) -> Option<Meaning> {
    if action > position.pass_action() {
        let throw = position.throw_of(action)?.value().into();
        return Some(Meaning { throw: Some(throw), ..Meaning::default() });
    }
    let from = (action != position.pass_action()).then_some(action as u8);
    let to = from.zip(position.throw).map(|(from, throw)| position.landing(from, throw));
    let place = |step: u8| Place::Step { player: position.player(), step: step.into() };
    Some(Meaning { source: from.map(place), target: to.map(place), throw: None })
}

pub(super) fn narrate(before: &Pacheh, action: Action, events: &mut Vec<Event>) {
    let (mover, meaning) = (before.player(), describe(before, action).unwrap_or_default());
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
    events
        .extend((from.index()..to.index()).map(|step| go(EventKind::Move, mover, step, step + 1)));
    if to.index() == usize::from(before.home()) {
        events.push(event(EventKind::Home).onto(to));
    }

    let mut after = *before;
    after.apply_unchecked(action);
    for player in (0..before.num_players()).filter(|&player| player != mover) {
        let gone =
            before.steps[player].into_iter().find(|step| !after.steps[player].contains(step));
        events.extend(gone.map(|step| go(EventKind::Hit, player, step.into(), 0)));
    }
}
