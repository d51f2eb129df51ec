//! The board as a plain value, to edit and to set up.

use super::Apit;
use super::position::GRID;
use crate::games::grid::{Bitboard, Setup};
use crate::model::{Side, Square, Squares};
use crate::support::Cause;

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
        let men = Side::BOTH.map(|side| self.men(side));
        ApitBoard { men, quiet_count: self.quiet_count().into() }
    }

    pub(super) fn check_board(&self, board: &ApitBoard, player: usize) -> Result<Self, Cause> {
        let (side, none) = (Side::to_move(player)?, Bitboard::EMPTY);
        let (men, quiet) = (board.men.map(|men| Bitboard(men.0)), board.quiet_count.into());
        let setup = Setup { side, men, kings: [none; 2], jumper: None, taken: none, quiet };
        self.with_setup(setup)
    }

    pub(super) fn with_setup(self, setup: Setup<Square>) -> Result<Self, Cause> {
        Ok(Self { pieces: setup.check(&GRID, 16, |_| self.options.quiet_limit())?, ..self })
    }
}
