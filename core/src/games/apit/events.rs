//! A move of apit, told as events.

use super::Apit;
use crate::model::{Action, Event, EventKind, Place, Position, Rules, Squares};

pub(super) fn narrate(before: &Apit, action: Action, events: &mut Vec<Event>) {
    let ((from, to), mut after) = (before.ends(action), *before);
    after.apply_unchecked(action);
    let at = |kind, square| Event::new(kind, before.player()).out_of(Place::Square(square));

    events.push(at(EventKind::Move, from).onto(Place::Square(to)));
    let victims = Squares(before.pieces.theirs & !after.pieces.ours);
    for kind in [EventKind::Capture, EventKind::Remove] {
        events.extend(victims.map(|victim| at(kind, victim)));
    }
}
