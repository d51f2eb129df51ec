//! Sets of squares, with one bit for each.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign, Not, Shl, Shr};

use derive_more::with_trait::{BitAnd, BitOr, BitXor};

use crate::model::{Place, Square};
use crate::support::Cpu;

/// A kind of square, which lays a board out in a word: a square's bit is
/// (`WIDTH` × rank + file) / `SPACING`. So a step in one direction is always the same shift.
pub(crate) trait GridSquare: Copy + Eq + Hash + Send + Sync + 'static {
    type Word: Word;
    const WIDTH: usize;
    /// 1 if every square has a bit, and 2 if only the dark ones do.
    const SPACING: usize;

    fn from_bit(bit: usize) -> Self;
    fn bit(self) -> usize;
    fn place(self, size: u8) -> Place;

    /// The file and the rank.
    #[inline(always)]
    fn coordinates(self) -> (usize, usize) {
        (self.bit() * Self::SPACING % Self::WIDTH, self.bit() * Self::SPACING / Self::WIDTH)
    }

    #[inline(always)]
    fn bitboard(self) -> Bitboard<Self> {
        Bitboard(Self::Word::from(1) << self.bit())
    }
}

impl GridSquare for Square {
    type Word = u64;
    const WIDTH: usize = 8;
    const SPACING: usize = 1;

    #[inline(always)]
    fn from_bit(bit: usize) -> Self {
        Self(bit as u8)
    }

    #[inline(always)]
    fn bit(self) -> usize {
        self.index()
    }

    fn place(self, _: u8) -> Place {
        Place::Square(self)
    }
}

/// The unsigned integer inside a bitboard.
pub(crate) trait Word:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<u8>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ZERO: Self;
    const ONES: Self;

    fn truncate(wide: u128) -> Self;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn rotate_left(self, bits: u32) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! impl_word {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const ONES: Self = !0;

            #[inline(always)]
            fn truncate(wide: u128) -> Self { wide as Self }
            #[inline(always)]
            fn count_ones(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn trailing_zeros(self) -> u32 { self.trailing_zeros() }
            #[inline(always)]
            fn leading_zeros(self) -> u32 { self.leading_zeros() }
            #[inline(always)]
            fn rotate_left(self, bits: u32) -> Self { self.rotate_left(bits) }
            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        }
    )+};
}
impl_word!(u64, u128);

/// It iterates over its squares by rank, then file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, BitAnd, BitOr, BitXor)]
// A 128-bit word's own alignment would pad a position past 64 bytes.
#[repr(Rust, packed(8))]
pub(crate) struct Bitboard<S: GridSquare = Square>(pub(crate) S::Word);

impl<S: GridSquare> Bitboard<S> {
    pub(crate) const EMPTY: Self = Self(S::Word::ZERO);
    pub(crate) const BITS: u32 = 8 * size_of::<S::Word>() as u32;

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(crate) fn contains(self, square: S) -> bool {
        self.intersects(square.bitboard())
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The first square of a set that is not empty.
    #[inline(always)]
    pub(crate) fn lowest(self) -> S {
        S::from_bit(self.0.trailing_zeros() as usize)
    }

    /// Flips the bits up to the lowest square's.
    #[inline(always)]
    pub(super) fn minus_one(self) -> Self {
        Self(self.0.wrapping_sub(1.into()))
    }

    /// The last square of a set that is not empty.
    #[inline(always)]
    pub(crate) fn highest(self) -> S {
        S::from_bit(((Self::BITS - 1) ^ self.0.leading_zeros()) as usize)
    }

    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        select_unpredictable(condition, self, Self::EMPTY)
    }

    /// The square that has `n` others before it, alone.
    #[inline(always)]
    pub(crate) fn select(self, n: u32, cpu: impl Cpu) -> Self {
        let [low, high] = self.halves();
        Self(S::Word::truncate(match n.checked_sub(low.count_ones()) {
            Some(rest) if Self::BITS > 64 => u128::from(cpu.nth_bit(high, rest)) << 64,
            _ => cpu.nth_bit(low, n).into(),
        }))
    }

    /// The low and the high 64 bits.
    #[inline(always)]
    pub(crate) fn halves(self) -> [u64; 2] {
        let wide: u128 = self.0.into();
        [wide as u64, (wide >> 64) as u64]
    }

    /// Toward the higher bits, or the lower if it is negative.
    #[inline(always)]
    pub(crate) fn shifted(self, bits: i32) -> Self {
        Self(if bits > 0 { self.0 << bits as usize } else { self.0 >> -bits as usize })
    }

    /// [`shifted`](Self::shifted) with no branch on the sign, for squares that stay on the board.
    #[inline(always)]
    pub(crate) fn rotated(self, bits: i32) -> Self {
        Self(self.0.rotate_left(bits as u32))
    }

    /// Every bit below a square's.
    #[inline(always)]
    pub(crate) fn below(square: S) -> Self {
        square.bitboard().minus_one()
    }
}

// Derived ones would borrow the packed field.
macro_rules! assignments {
    ($($assign:ident $method:ident $operator:tt),+) => {$(
        impl<S: GridSquare> $assign for Bitboard<S> {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )+};
}
assignments!(BitAndAssign bitand_assign &, BitOrAssign bitor_assign |, BitXorAssign bitxor_assign ^);

impl<S: GridSquare> Default for Bitboard<S> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<S: GridSquare> Not for Bitboard<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: GridSquare> Iterator for Bitboard<S> {
    type Item = S;

    #[inline(always)]
    fn next(&mut self) -> Option<S> {
        let lowest = (!self.is_empty()).then(|| self.lowest())?;
        *self &= self.minus_one();
        Some(lowest)
    }
}

impl<S: GridSquare> FromIterator<S> for Bitboard<S> {
    fn from_iter<I: IntoIterator<Item = S>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}
