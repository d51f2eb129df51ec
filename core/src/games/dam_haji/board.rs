//! The board as a plain value, to edit and to set up.

use std::collections::BTreeSet;

use super::DamHaji;
use super::position::{Layout, unwrap};
use super::square::DarkSquare;
use crate::games::grid::{Setup, Word};
use crate::model::{NumberedSquare, Side};
use crate::support::{Cause, require};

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
    /// Inside a chain the pieces captured so far, and where a huff is due the offenders. They are
    /// still among the men and kings.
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

    pub(super) fn check_board(&self, board: &DamHajiBoard, player: usize) -> Result<Self, Cause> {
        let squares = board.men.iter().chain(&board.kings).chain([&board.taken]).flatten();
        let own = self.size();
        for size in squares.chain(&board.jumper).map(|square| square.size).chain([board.size]) {
            require!(size == own, "the board's size is {size}, and these rules have {own}");
        }
        let (mut new, side) = (*self, Side::to_move(player)?);
        unwrap!(&mut new, inner => *inner = inner.with_setup(board.setup(side), false)?);
        Ok(new)
    }
}

impl DamHajiBoard {
    fn setup<W: Word>(&self, side: Side) -> Setup<DarkSquare<W>> {
        let bits = |squares: &BTreeSet<_>| squares.iter().copied().map(DarkSquare::of).collect();
        let (men, kings) = (self.men.each_ref().map(bits), self.kings.each_ref().map(bits));
        let (jumper, taken) = (self.jumper.map(DarkSquare::of), bits(&self.taken));
        Setup { side, men, kings, jumper, taken, quiet: self.quiet_count.into() }
    }
}
