//! The board as a plain value, to edit and to set up.

use super::Apit;
use crate::games::grid::setup_text;
use crate::model::{Position, Side, Squares};
use crate::support::Result;

/// The men of apit.
///
/// ```
/// use papan::{Apit, Position};
///
/// let mut board = Apit::default().board();
/// board.men[0] = board.men[0].take(8).collect();
/// assert_eq!(Apit::default().with_board(&board, 1)?.scores(), [8, 16]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ApitBoard {
    /// By player: White is 0.
    pub men: [Squares; 2],
    /// The moves since the last capture.
    pub quiet_count: u32,
}

impl Apit {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> ApitBoard {
        ApitBoard {
            men: Side::BOTH.map(|side| self.men(side)),
            quiet_count: self.quiet_count().into(),
        }
    }

    /// The position with a board and a player to move, under the options of this one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Position`](crate::ErrorKind::Position) if it is not valid, as for a text.
    pub fn with_board(&self, board: &ApitBoard, player: usize) -> Result<Self> {
        let none = Squares::default();
        self.with_text(&setup_text(
            player,
            (board.men, [none; 2]),
            (None, none),
            board.quiet_count,
        )?)
    }
}
