//! The board as a plain value, to edit and to set up.

use super::Pacheh;
use crate::model::Position;
use crate::support::Result;
use crate::support::text::join;

/// The pieces and the throw of pacheh.
///
/// ```
/// use papan::{Pacheh, Position};
///
/// let mut board = Pacheh::default().board();
/// (board.steps[2][0], board.throw) = (22, Some(25));
/// assert_eq!(Pacheh::default().with_board(&board, 2)?.legal_moves(), ["0-25", "22-47"]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PachehBoard {
    /// For each player, the steps of their pieces, in any order.
    pub steps: Vec<[u32; 4]>,
    /// The steps that the throw waiting to be played is worth.
    pub throw: Option<u32>,
    /// The throws of this turn already played out. It stays 0 when `max_throws` is 0.
    pub throws_played: u32,
}

impl Pacheh {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> PachehBoard {
        PachehBoard {
            steps: self.steps().iter().map(|steps| steps.map(u32::from)).collect(),
            throw: self.throw.map(|throw| throw.value().into()),
            throws_played: self.throws_played.into(),
        }
    }

    /// The position with a board and a player to move, under the options of this one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Position`](crate::ErrorKind::Position) if it is not valid, as for a text.
    pub fn with_board(&self, board: &PachehBoard, player: usize) -> Result<Self> {
        let steps = join(board.steps.iter().map(|steps| join(steps, ",")), "/");
        let throw = board.throw.map_or("-".into(), |throw| throw.to_string());
        self.with_text(&format!("{steps} {player} {throw} {}", board.throws_played))
    }
}
