//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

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
    winner: Option<usize>,
    reason: Reason,
}

impl Outcome {
    pub(crate) fn win(winner: usize, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// The higher of two scores wins, and equal ones draw.
    pub(crate) fn by_score([first, second]: [u32; 2], reason: Reason) -> Self {
        match first.cmp(&second) {
            Ordering::Greater => Self::win(0, reason),
            Ordering::Less => Self::win(1, reason),
            Ordering::Equal => Self::draw(reason),
        }
    }

    /// The player who won, or `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// The rule that ended the game.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// The rule that ended a game.
///
/// ```
/// assert_eq!(papan::Reason::NoMoves.to_string(), "no_moves");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Chongkak: the loser has too few counters to fill one hole.
    CannotFill,
    /// Chongkak: the last round has been played.
    RoundLimit,
    /// Draughts and apit: the loser has no pieces.
    NoPieces,
    /// Draughts and apit: the loser is to move, and cannot.
    NoMoves,
    /// Draughts and apit: the quiet count has reached its limit.
    QuietLimit,
    /// Pacheh: the winner has all four pieces home.
    AllHome,
}

impl Reason {
    /// The name that Python and C use, such as `"no_moves"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::CannotFill => "cannot_fill",
            Self::RoundLimit => "round_limit",
            Self::NoPieces => "no_pieces",
            Self::NoMoves => "no_moves",
            Self::QuietLimit => "quiet_limit",
            Self::AllHome => "all_home",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
