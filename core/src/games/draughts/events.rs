//! A hop or a step of dam, told as events.

use super::Dam;
use crate::model::{Action, Event, EventKind, Place, Position, Rules, Squares};

pub(super) fn narrate(before: &Dam, action: Action, events: &mut Vec<Event>) {
    let ((from, to), mut after) = (before.ends(action), *before);
    after.apply_unchecked(action);
    let event = |kind| Event::new(kind, before.player());
    let at = |kind, square| event(kind).out_of(Place::Square(square));

    events.push(at(EventKind::Move, from).onto(Place::Square(to)));
    let mut victims: Vec<_> = Squares(before.victims(from, to)).collect();
    victims.sort_by_key(|victim| victim.rank().abs_diff(from.rank()));
    events.extend(victims.into_iter().map(|victim| at(EventKind::Capture, victim)));
    let lifted = before.pieces.theirs & !after.pieces.of(before.side().other());
    events.extend(Squares(lifted).map(|square| at(EventKind::Remove, square)));
    if before.kings & from.bit() == 0 && after.kings & to.bit() != 0 {
        events.push(event(EventKind::Crown).onto(Place::Square(to)));
    }
}
