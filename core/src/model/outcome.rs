//! How a game ended.

use std::fmt;
use std::str::FromStr;

use super::PerPlayer;
use crate::support::text::{named_enum, unknown};
use crate::support::{Error, ErrorKind, Result};

/// The result of a finished game.
///
/// ```
/// use papan::{Dam, Position, Reason};
///
/// let outcome = Dam::from_text("dam", "B:Wa1:B")?.outcome().unwrap();
/// assert_eq!((outcome.winner(), outcome.reason()), (Some(0), Reason::NoPieces));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<u8>,
    reason: Reason,
}

impl Outcome {
    pub(crate) fn new(winner: Option<usize>, reason: Reason) -> Self {
        Self { winner: winner.map(|winner| winner as u8), reason }
    }

    pub(crate) fn win(winner: usize, reason: Reason) -> Self {
        Self::new(Some(winner), reason)
    }

    pub(crate) fn draw(reason: Reason) -> Self {
        Self::new(None, reason)
    }

    /// The higher of two scores wins, and equal ones draw.
    pub(crate) fn by_score([first, second]: [u32; 2], reason: Reason) -> Self {
        Self::new((first != second).then_some((second > first).into()), reason)
    }

    /// The player who won, or `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        self.winner.map(usize::from)
    }

    /// What ended the game.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// [`Position::returns`](super::Position::returns), for an outcome or none.
pub(crate) fn returns(outcome: Option<Outcome>, players: usize) -> PerPlayer<f64> {
    PerPlayer::of((0..players).map(|player| match outcome.and_then(|outcome| outcome.winner()) {
        None => 0.0,
        Some(winner) if winner == player => 1.0,
        Some(_) => -1.0 / (players - 1) as f64,
    }))
}

named_enum! {
    /// What ended a game: one of its rules, or a [declaration](crate::Game::declare).
    ///
    /// ```
    /// assert_eq!(papan::Reason::NoMoves.to_string(), "no_moves");
    /// assert_eq!("no_moves".parse(), Ok(papan::Reason::NoMoves));
    /// ```
    Reason:
    /// Chongkak: the loser has too few counters to fill one hole.
    CannotFill = "cannot_fill",
    /// Chongkak: the last round has been played.
    RoundLimit = "round_limit",
    /// Draughts and apit: the loser has no pieces.
    NoPieces = "no_pieces",
    /// Draughts and apit: the loser is to move, and cannot.
    NoMoves = "no_moves",
    /// Draughts and apit: the quiet count has reached its limit.
    QuietLimit = "quiet_limit",
    /// Pacheh: the winner has all four pieces home.
    AllHome = "all_home",
    /// Dam haji: a lone king has lasted as long as `endgame_limit` asks.
    EndgameLimit = "endgame_limit",
    /// Declared: a player has resigned.
    Resignation = "resignation",
    /// Declared: the players have agreed on the result.
    Agreement = "agreement",
    /// Declared: a position has stood too often.
    Repetition = "repetition",
    /// Declared: a player's time has run out.
    Time = "time",
    /// Declared: a player was absent, or broke a rule of the event.
    Forfeit = "forfeit",
}

impl Reason {
    /// Those that are declared.
    pub(crate) const DECLARED: [Self; 5] =
        [Self::Resignation, Self::Agreement, Self::Repetition, Self::Time, Self::Forfeit];
}

impl FromStr for Reason {
    type Err = Error;

    /// It suggests only the reasons that are declared, as those are the ones that people type.
    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|reason| reason.name().eq_ignore_ascii_case(name.trim()));
        let cause = || unknown("a reason to declare", name, &Self::DECLARED.map(Self::name));
        found.copied().ok_or_else(|| ErrorKind::Argument.because(cause()))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
