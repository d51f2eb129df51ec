//! How the boards of dam haji lie in a bitboard.

use crate::games::grid::GridSquare;
use crate::model::{NumberedSquare, Place};

/// Only dark squares have bits, and a thirteenth file catches steps off the side. The smaller
/// boards lie in the corner of the largest, so that one set of shifts serves all three.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DarkSquare(u8);

impl DarkSquare {
    pub(super) fn numbered(self, size: u8) -> NumberedSquare {
        let (file, rank) = self.coordinates();
        NumberedSquare { size, rank: rank as u8, file: file as u8 }
    }
}

impl GridSquare for DarkSquare {
    type Word = u128;
    const WIDTH: usize = 13;
    const SPACING: usize = 2;
    const TOP_BIT: usize = 78;

    #[inline(always)]
    fn from_bit(bit: usize) -> Self {
        Self(bit as u8)
    }

    #[inline(always)]
    fn bit(self) -> usize {
        self.0.into()
    }

    fn place(self, size: u8) -> Place {
        Place::NumberedSquare(self.numbered(size))
    }
}
