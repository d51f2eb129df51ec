//! The squares of dam haji.

use derive_more::{Debug, Display};

/// A dark square of a board of dam haji, which is 8, 10 or 12 squares wide.
///
/// The squares are numbered from 1 at the top left, as White sees the board, and `Display` writes
/// that number. Those of one board sort by rank, then file.
///
/// ```
/// use papan::NumberedSquare;
///
/// let a1 = NumberedSquare::new(12, 0, 0).unwrap();
/// assert_eq!((a1.number(), a1.index()), (67, 0));
/// assert_eq!(NumberedSquare::with_number(12, 67), Some(a1));
/// ```
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[debug("{self}")]
#[display("{}", self.number())]
pub struct NumberedSquare {
    pub(crate) size: u8,
    pub(crate) rank: u8,
    pub(crate) file: u8,
}

impl NumberedSquare {
    /// The square on a file and a rank, both from 0, if that is a dark square of such a board.
    pub const fn new(size: u8, file: u8, rank: u8) -> Option<Self> {
        let is_on_board = matches!(size, 8 | 10 | 12) && file < size && rank < size;
        if is_on_board && file % 2 == rank % 2 { Some(Self { size, rank, file }) } else { None }
    }

    /// The square with a [`number`](Self::number), if such a board has it.
    pub fn with_number(size: u8, number: u8) -> Option<Self> {
        let row = number.checked_sub(1)?.checked_div(size / 2)?;
        let rank = (size - 1).checked_sub(row)?;
        Self::new(size, (number - 1) % (size / 2) * 2 + rank % 2, rank)
    }

    /// The square with an [`index`](Self::index), if that is a dark square of such a board.
    pub fn with_index(size: u8, index: usize) -> Option<Self> {
        let index = u8::try_from(index).ok()?;
        Self::new(size, index.checked_rem(size)?, index / size)
    }

    /// Its number in the game's texts, from 1.
    pub const fn number(self) -> u8 {
        ((self.size - 1 - self.rank) * self.size + self.file) / 2 + 1
    }

    /// 0 for file `a`.
    pub const fn file(self) -> u8 {
        self.file
    }

    /// 0 for White's first rank.
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// Size × rank + file.
    pub const fn index(self) -> usize {
        (self.size * self.rank + self.file) as usize
    }
}
