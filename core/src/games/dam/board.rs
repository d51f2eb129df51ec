//! The board as a plain value, to edit and to set up.

use super::Dam;
use crate::games::grid::{Bitboard, Setup};
use crate::model::{Side, Square, Squares};
use crate::support::Cause;

/// The pieces of dam. The arrays are by player: White is 0.
///
/// ```
/// use papan::{Dam, Position, Square};
///
/// let mut board = Dam::default().board();
/// board.men[0] -= "a1".parse::<Square>()?;
/// assert_eq!(Dam::default().with_board(&board, 0)?.scores(), [11, 12]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DamBoard {
    /// The uncrowned men.
    pub men: [Squares; 2],
    /// The kings.
    pub kings: [Squares; 2],
    /// Inside a chain, the piece that must go on.
    pub jumper: Option<Square>,
    /// Inside a chain, the pieces captured so far, which are still among the men and kings.
    pub taken: Squares,
    /// The king moves in a row without a capture.
    pub quiet_count: u32,
}

impl Dam {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> DamBoard {
        DamBoard {
            men: Side::BOTH.map(|side| self.men(side)),
            kings: Side::BOTH.map(|side| self.kings(side)),
            jumper: self.jumper(),
            taken: self.taken(),
            quiet_count: self.quiet_count().into(),
        }
    }

    pub(super) fn check_board(&self, board: &DamBoard, player: usize) -> Result<Self, Cause> {
        let setup = Setup {
            side: Side::to_move(player)?,
            men: board.men.map(|squares| Bitboard(squares.0)),
            kings: board.kings.map(|squares| Bitboard(squares.0)),
            jumper: board.jumper,
            taken: Bitboard(board.taken.0),
            quiet: board.quiet_count.into(),
        };
        self.0.with_setup(setup, false).map(Self)
    }
}
