//! What a move means and does, in terms that a program can draw without knowing the rules.

use std::fmt;

use super::{NumberedSquare, Square};
use crate::support::text::named_enum;

/// Somewhere that counters or pieces can be.
///
/// ```
/// let place = papan::Place::Hole { player: 1, hole: 2 };
/// assert_eq!((place.kind(), place.index(), place.to_string()), ("hole", 2, "c".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A hole in chongkak.
    Hole {
        /// Whose row it is in.
        player: usize,
        /// 0 for `a`.
        hole: usize,
    },
    /// A store in chongkak.
    Store {
        /// Whose it is.
        player: usize,
    },
    /// A square in dam or apit.
    Square(Square),
    /// A step of a route in pacheh.
    Step {
        /// Whose route it is.
        player: usize,
        /// 0 for the start.
        step: usize,
    },
    /// A square in dam haji.
    NumberedSquare(NumberedSquare),
}

impl Place {
    /// The name of the variant, in snake case.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Hole { .. } => "hole",
            Self::Store { .. } => "store",
            Self::Square(_) => "square",
            Self::Step { .. } => "step",
            Self::NumberedSquare(_) => "numbered_square",
        }
    }

    /// Whose it is. A square is nobody's.
    pub fn player(self) -> Option<usize> {
        match self {
            Self::Hole { player, .. } | Self::Store { player } | Self::Step { player, .. } => {
                Some(player)
            }
            Self::Square(_) | Self::NumberedSquare(_) => None,
        }
    }

    /// The hole's number, the square's [`index`](Square::index) or the step. It is 0 for a store.
    pub fn index(self) -> usize {
        match self {
            Self::Hole { hole: index, .. } | Self::Step { step: index, .. } => index,
            Self::Store { .. } => 0,
            Self::Square(square) => square.index(),
            Self::NumberedSquare(square) => square.index(),
        }
    }
}

/// The hole's letter, `store`, the square's name or number, or the step's number.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hole { hole, .. } if hole < 26 => char::from(b'a' + hole as u8).fmt(f),
            Self::Store { .. } => f.pad("store"),
            Self::Square(square) => square.fmt(f),
            Self::NumberedSquare(square) => square.fmt(f),
            _ => self.index().fmt(f),
        }
    }
}

/// What an action stands for. A pass has none of the three.
///
/// ```
/// use papan::{Apit, Position};
///
/// let meaning = Apit::default().meaning(0)?;
/// assert_eq!(meaning.target().map(|place| place.to_string()), Some("b1".into()));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Meaning {
    /// The hole lifted, or where the piece moves from.
    #[field(copy)]
    pub(crate) source: Option<Place>,
    /// Where the piece moves to. Pacheh knows that only while a throw is waiting.
    #[field(copy)]
    pub(crate) target: Option<Place>,
    /// The steps that a throw is worth.
    pub(crate) throw: Option<u32>,
}

named_enum! {
    /// What an [`Event`] is. Skip any kind that you do not know.
    ///
    /// ```
    /// assert_eq!(papan::EventKind::NewRound.name(), "new_round");
    /// ```
    EventKind:
    /// Chongkak: the mover takes `count` counters from `source` into the hand.
    Lift = "lift",
    /// Chongkak: one counter goes from the hand to `target`.
    Drop = "drop",
    /// Chongkak: the last counter fell among others, and all `count` are lifted from `source`.
    Relay = "relay",
    /// In chongkak, `count` counters go from `source` to `target`. In draughts and apit, the piece on
    /// `source` is taken, but stays there until its [`Remove`](Self::Remove).
    Capture = "capture",
    /// Chongkak: the round has ended, and `count` counters go from `source` to their owner's store.
    Sweep = "sweep",
    /// Chongkak: round number `count` begins, and every hole is open again.
    NewRound = "new_round",
    /// Chongkak: `count` counters go from the store `source` to the hole `target`.
    Refill = "refill",
    /// Chongkak: the hole `target` is closed for this round.
    Close = "close",
    /// A piece goes from `source` to `target`. In pacheh there is one for each step of its path.
    Move = "move",
    /// Draughts and apit: the captured piece on `source` leaves the board.
    Remove = "remove",
    /// Draughts: the man on `target` becomes a king.
    Crown = "crown",
    /// Pacheh: the shells fall for `count` steps.
    Throw = "throw",
    /// The event's player cannot move: in pacheh the mover, and in chongkak one who is passed over.
    Pass = "pass",
    /// Pacheh: another player's piece is sent from `source` back to `target`, its start.
    Hit = "hit",
    /// Pacheh: the piece on `target` is home.
    Home = "home",
    /// The same player moves again.
    ExtraMove = "extra_move",
    /// The same player throws again.
    ExtraThrow = "extra_throw",
    /// The event's player begins a turn.
    Turn = "turn",
    /// The game has ended.
    GameOver = "game_over",
    /// A simultaneous start: the hand of the event's player stops.
    Stop = "stop",
}

/// One thing that a move does. See [`Position::events`](crate::Position::events).
///
/// ```
/// use papan::{Chongkak, EventKind, Position};
///
/// let first = Chongkak::default().events(0)?[0];
/// assert_eq!((first.kind(), first.count()), (EventKind::Lift, 8));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Event {
    /// What happens. Each kind says which of the other fields it uses.
    #[field(copy)]
    kind: EventKind,
    /// The mover, except in a sweep, a refill and a closing, where it is the hole's owner, and in
    /// a [`Turn`](EventKind::Turn) or a [`Pass`](EventKind::Pass).
    player: usize,
    /// Where something comes from.
    #[field(copy)]
    source: Option<Place>,
    /// Where something goes.
    #[field(copy)]
    target: Option<Place>,
    /// The counters, the throw or the round, or else 0.
    count: u32,
}

impl Event {
    pub(crate) fn new(kind: EventKind, player: usize) -> Self {
        Self { kind, player, source: None, target: None, count: 0 }
    }

    pub(crate) fn out_of(self, source: Place) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn onto(self, target: Place) -> Self {
        Self { target: Some(target), ..self }
    }

    pub(crate) fn counting(self, count: impl Into<u32>) -> Self {
        Self { count: count.into(), ..self }
    }
}
