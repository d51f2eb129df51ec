//! The board as a plain value, to edit and to set up.

use std::collections::BTreeSet;

use super::DamHaji;
use crate::games::grid::setup_text;
use crate::model::{NumberedSquare, Position, Side, invalid_position};
use crate::support::Result;

/// The pieces of dam haji. The arrays are by player: White is 0.
///
/// ```
/// use papan::{DamHaji, Position};
///
/// let mut board = DamHaji::default().board();
/// board.men[1].retain(|square| square.number() > 6);
/// assert_eq!(DamHaji::default().with_board(&board, 0)?.scores(), [30, 24]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DamHajiBoard {
    /// The ranks and files of the board.
    pub size: u8,
    /// The uncrowned men.
    pub men: [BTreeSet<NumberedSquare>; 2],
    /// The kings.
    pub kings: [BTreeSet<NumberedSquare>; 2],
    /// Inside a chain, the piece that must go on.
    pub jumper: Option<NumberedSquare>,
    /// Inside a chain, the pieces captured so far, which are still among the men and kings.
    pub taken: BTreeSet<NumberedSquare>,
    /// The king moves in a row without a capture.
    pub quiet_count: u32,
}

impl DamHaji {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> DamHajiBoard {
        DamHajiBoard {
            size: self.size(),
            men: Side::BOTH.map(|side| self.men(side).collect()),
            kings: Side::BOTH.map(|side| self.kings(side).collect()),
            jumper: self.jumper(),
            taken: self.taken().collect(),
            quiet_count: self.quiet_count().into(),
        }
    }

    /// The position with a board and a player to move, under the options of this one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Position`](crate::ErrorKind::Position) if it is not valid, as for a text.
    pub fn with_board(&self, board: &DamHajiBoard, player: usize) -> Result<Self> {
        let squares = board.men.iter().chain(&board.kings).chain([&board.taken]).flatten();
        let mut sizes = squares.chain(&board.jumper).map(|square| square.size).chain([board.size]);
        if let Some(other) = sizes.find(|&size| size != self.size()) {
            let cause =
                format!("the board's size is {other}, and these rules have {}", self.size());
            return Err(invalid_position(cause));
        }
        let pieces = (board.men.each_ref(), board.kings.each_ref());
        let chain = (board.jumper.as_ref(), &board.taken);
        self.with_text(&setup_text(player, pieces, chain, board.quiet_count)?)
    }
}
