//! What an action means, and what it would do.

use std::ffi::c_char;

use papan::{AnyPosition, EventKind, NumberedSquare, Position};

use crate::convert::{Out, buffer, not_null, put};
use crate::game::Game;
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, PAPAN_ILLEGAL_MOVE, Result, Status, guard};

/// No place.
pub const PAPAN_PLACE_NONE: u32 = 0;
/// A hole in chongkak. Its index is 0 for a.
pub const PAPAN_PLACE_HOLE: u32 = 1;
/// A store in chongkak.
pub const PAPAN_PLACE_STORE: u32 = 2;
/// A square in dam or apit. Its index is 8 * rank + file: 0 for a1, up to 63 for h8.
pub const PAPAN_PLACE_SQUARE: u32 = 3;
/// A step of a route in pacheh. Its index is 0 for the start.
pub const PAPAN_PLACE_STEP: u32 = 4;
/// A square in dam haji. Its index is size * rank + file, which is not its number in a move.
pub const PAPAN_PLACE_NUMBERED_SQUARE: u32 = 5;

/// Chongkak: the mover takes `count` counters from `source` into the hand.
pub const PAPAN_EVENT_LIFT: u32 = 1;
/// Chongkak: one counter goes from the hand to `target`.
pub const PAPAN_EVENT_DROP: u32 = 2;
/// Chongkak: the last counter fell among others, and all `count` are lifted from `source`.
pub const PAPAN_EVENT_RELAY: u32 = 3;
/// Chongkak: `count` counters go from `source` to `target`. Draughts and apit: the piece on `source` is
/// taken, but stays there until its PAPAN_EVENT_REMOVE.
pub const PAPAN_EVENT_CAPTURE: u32 = 4;
/// Chongkak: the round has ended, and `count` counters go from `source` to their owner's store.
pub const PAPAN_EVENT_SWEEP: u32 = 5;
/// Chongkak: round number `count` begins, and every hole is open again.
pub const PAPAN_EVENT_NEW_ROUND: u32 = 6;
/// Chongkak: `count` counters go from the store `source` to the hole `target`.
pub const PAPAN_EVENT_REFILL: u32 = 7;
/// Chongkak: the hole `target` is closed for this round.
pub const PAPAN_EVENT_CLOSE: u32 = 8;
/// A piece goes from `source` to `target`. In pacheh there is one for each step of its path.
pub const PAPAN_EVENT_MOVE: u32 = 9;
/// Draughts and apit: the captured piece on `source` leaves the board.
pub const PAPAN_EVENT_REMOVE: u32 = 10;
/// Draughts: the man on `target` becomes a king.
pub const PAPAN_EVENT_CROWN: u32 = 11;
/// Pacheh: the shells fall for `count` steps.
pub const PAPAN_EVENT_THROW: u32 = 12;
/// The event's player cannot move: in pacheh the mover, and in chongkak one who is passed over.
pub const PAPAN_EVENT_PASS: u32 = 13;
/// Pacheh: another player's piece is sent from `source` back to `target`, its start.
pub const PAPAN_EVENT_HIT: u32 = 14;
/// Pacheh: the piece on `target` is home.
pub const PAPAN_EVENT_HOME: u32 = 15;
/// The same player moves again.
pub const PAPAN_EVENT_EXTRA_MOVE: u32 = 16;
/// The same player throws again.
pub const PAPAN_EVENT_EXTRA_THROW: u32 = 17;
/// The event's player begins a turn.
pub const PAPAN_EVENT_TURN: u32 = 18;
/// The game has ended.
pub const PAPAN_EVENT_GAME_OVER: u32 = 19;
/// A simultaneous start: the hand of the event's player stops.
pub const PAPAN_EVENT_STOP: u32 = 20;

#[deny(clippy::wildcard_enum_match_arm)]
fn event_code(kind: EventKind) -> u32 {
    match kind {
        EventKind::Lift => PAPAN_EVENT_LIFT,
        EventKind::Drop => PAPAN_EVENT_DROP,
        EventKind::Relay => PAPAN_EVENT_RELAY,
        EventKind::Capture => PAPAN_EVENT_CAPTURE,
        EventKind::Sweep => PAPAN_EVENT_SWEEP,
        EventKind::NewRound => PAPAN_EVENT_NEW_ROUND,
        EventKind::Refill => PAPAN_EVENT_REFILL,
        EventKind::Close => PAPAN_EVENT_CLOSE,
        EventKind::Move => PAPAN_EVENT_MOVE,
        EventKind::Remove => PAPAN_EVENT_REMOVE,
        EventKind::Crown => PAPAN_EVENT_CROWN,
        EventKind::Throw => PAPAN_EVENT_THROW,
        EventKind::Pass => PAPAN_EVENT_PASS,
        EventKind::Hit => PAPAN_EVENT_HIT,
        EventKind::Home => PAPAN_EVENT_HOME,
        EventKind::ExtraMove => PAPAN_EVENT_EXTRA_MOVE,
        EventKind::ExtraThrow => PAPAN_EVENT_EXTRA_THROW,
        EventKind::Turn => PAPAN_EVENT_TURN,
        EventKind::GameOver => PAPAN_EVENT_GAME_OVER,
        EventKind::Stop => PAPAN_EVENT_STOP,
        _ => 0,
    }
}

/// Somewhere that counters or pieces can be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Place {
    /// A PAPAN_PLACE_ value.
    kind: u32,
    /// Whose hole, store or route it is, or else -1.
    player: i32,
    index: u32,
}

#[deny(clippy::wildcard_enum_match_arm)]
fn place_code(place: papan::Place) -> u32 {
    match place {
        papan::Place::Hole { .. } => PAPAN_PLACE_HOLE,
        papan::Place::Store { .. } => PAPAN_PLACE_STORE,
        papan::Place::Square(_) => PAPAN_PLACE_SQUARE,
        papan::Place::Step { .. } => PAPAN_PLACE_STEP,
        papan::Place::NumberedSquare(_) => PAPAN_PLACE_NUMBERED_SQUARE,
        _ => PAPAN_PLACE_NONE,
    }
}

impl From<Option<papan::Place>> for Place {
    fn from(place: Option<papan::Place>) -> Self {
        let kind = place.map_or(PAPAN_PLACE_NONE, place_code);
        let player = place.and_then(papan::Place::player).map_or(-1, |player| player as i32);
        Self { kind, player, index: place.map_or(0, papan::Place::index) as u32 }
    }
}

impl Place {
    fn read(self, position: &AnyPosition) -> Result<papan::Place> {
        let Self { kind, player, index } = self;
        let bad = |cause| Failure::new(PAPAN_BAD_ARGUMENT, cause);
        let owner =
            || usize::try_from(player).map_err(|_| bad(format!("there is no player {player}")));
        Ok(match (kind, position) {
            (PAPAN_PLACE_HOLE, _) => papan::Place::Hole { player: owner()?, hole: index as usize },
            (PAPAN_PLACE_STORE, _) => papan::Place::Store { player: owner()? },
            (PAPAN_PLACE_STEP, _) => papan::Place::Step { player: owner()?, step: index as usize },
            (PAPAN_PLACE_SQUARE, AnyPosition::Dam(_) | AnyPosition::Apit(_)) => {
                papan::Place::Square((index as usize).try_into()?)
            }
            (PAPAN_PLACE_NUMBERED_SQUARE, AnyPosition::DamHaji(board)) => {
                let cause = || format!("{index} is not the index of a dark square");
                let refusal =
                    || Failure::new(PAPAN_ILLEGAL_MOVE, cause()).with_code("cannot_reach");
                let square = NumberedSquare::with_index(board.size(), index as usize);
                papan::Place::NumberedSquare(square.ok_or_else(refusal)?)
            }
            _ => return Err(bad(format!("{kind} is not a kind of place in this game"))),
        })
    }
}

/// What an action stands for. A pass has no places and no throw.
#[repr(C)]
pub struct Meaning {
    /// The hole lifted, or where the piece moves from.
    source: Place,
    /// Where the piece moves to. Pacheh knows that only while a throw is waiting.
    target: Place,
    /// The steps that a throw is worth, or 0 for a move.
    throw_value: u32,
    reserved: [u32; 5],
}

/// One thing that a move does.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    /// A PAPAN_EVENT_ value. Skip any that you do not know.
    kind: u32,
    /// The mover, except in a turn, and in a sweep, a refill and a closing: the hole's owner.
    player: u32,
    source: Place,
    target: Place,
    /// The counters, the throw or the round, or else 0.
    count: u32,
    reserved: [u32; 7],
}

impl From<papan::Event> for Event {
    fn from(event: papan::Event) -> Self {
        Self {
            kind: event_code(event.kind()),
            player: event.player() as u32,
            source: event.source().into(),
            target: event.target().into(),
            count: event.count(),
            reserved: [0; 7],
        }
    }
}

/// What an action of the player to move stands for, legal or not.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_meaning(
    game: Option<&Game>,
    action: u16,
    out: Option<Out<Meaning>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || {
            let meaning = game.0.position().meaning(action)?;
            let (source, target) = (meaning.source().into(), meaning.target().into());
            Ok(Meaning {
                source,
                target,
                throw_value: meaning.throw().unwrap_or(0),
                reserved: [0; 5],
            })
        })
    })
}

/// The action that drags something from one place to another, legal or not, so that
/// papan_game_apply can say which rule it breaks. In chongkak only the source counts. If no action
/// joins them, the status is PAPAN_ILLEGAL_MOVE, and for a malformed place PAPAN_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_action_between(
    game: Option<&Game>,
    source: Place,
    target: Place,
    out: Option<Out<u16>>,
) -> Status {
    guard(|| {
        not_null!(game);
        let position = game.0.position();
        let target = if target.kind == PAPAN_PLACE_NONE { source } else { target };
        put(out, || Ok(position.action_between(source.read(position)?, target.read(position)?)?))
    })
}

/// What a legal move or throw would do, in order, without playing it. A long relay has thousands
/// of events, so ask for the size first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_events(
    game: Option<&Game>,
    action: u16,
    out: *mut Event,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_from(
            game.0.position_in_play()?.events(action)?.into_iter().map(Event::from),
            count,
        )
    })
}

/// The name of a kind of event, such as "extra_move".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_event_name(
    kind: u32,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        buffer!(out, capacity);
        match EventKind::ALL.iter().find(|&&known| event_code(known) == kind) {
            Some(kind) => out.fill_text(kind.name(), length),
            None => Err(Failure::new(PAPAN_BAD_ARGUMENT, format!("{kind} is not a kind of event"))),
        }
    })
}
