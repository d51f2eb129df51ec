//! How the boards of dam haji lie in a bitboard.

use std::marker::PhantomData;

use super::{BoardSize, Options};
use crate::games::draughts::Variant;
use crate::games::grid::{Grid, GridKind, GridSquare, Word};
use crate::model::{NumberedSquare, Place};

/// Only dark squares have bits, and a thirteenth file catches steps off the side. The smaller
/// boards lie in the corner of the largest, so one set of shifts serves all three, and 10×10 just
/// fits in 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DarkSquare<W>(u8, PhantomData<W>);

impl<W: Word> DarkSquare<W> {
    pub(super) fn numbered(self, size: u8) -> NumberedSquare {
        let (file, rank) = self.coordinates();
        NumberedSquare { size, rank: rank as u8, file: file as u8 }
    }

    pub(super) fn of(square: NumberedSquare) -> Self {
        Self::from_bit(Grid::<Self>::bit_at(square.file.into(), square.rank.into()))
    }
}

impl<W: Word> GridSquare for DarkSquare<W> {
    type Word = W;
    const WIDTH: usize = 13;
    const SPACING: usize = 2;

    #[inline(always)]
    fn from_bit(bit: usize) -> Self {
        Self(bit as u8, PhantomData)
    }

    #[inline(always)]
    fn bit(self) -> usize {
        // It lets the compiler drop bounds checks.
        usize::from(self.0) % (8 * size_of::<W>())
    }

    fn place(self, size: u8) -> Place {
        Place::NumberedSquare(self.numbered(size))
    }
}

impl Variant for DarkSquare<u64> {
    type Options = Options;

    #[inline(always)]
    fn grid(options: Options) -> &'static Grid<Self> {
        static GRIDS: [Grid<DarkSquare<u64>>; 2] =
            [Grid::new(10, GridKind::Numbered), Grid::new(8, GridKind::Numbered)];
        &GRIDS[usize::from(options.board_size() == BoardSize::Eight)]
    }
}

impl Variant for DarkSquare<u128> {
    type Options = Options;

    #[inline(always)]
    fn grid(_: Options) -> &'static Grid<Self> {
        static GRID: Grid<DarkSquare<u128>> = Grid::new(12, GridKind::Numbered);
        &GRID
    }
}
