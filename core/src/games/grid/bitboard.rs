//! Sets of squares, with one bit for each.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::Direction;
use crate::model::{Cursor, Place, Side, Square};
use crate::support::Cpu;

/// A kind of square, which lays a board out in a word: a square's bit is
/// (`WIDTH` × rank + file) / `SPACING`. So a step in one direction is always the same shift.
pub(crate) trait GridSquare: Copy + Eq + Hash + Send + Sync + 'static {
    type Word: Word;
    const WIDTH: usize;
    /// 1 if every square has a bit, and 2 if only the dark ones do.
    const SPACING: usize;
    /// A bit from which no ray leads upward.
    const TOP_BIT: usize;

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
    const TOP_BIT: usize = 63;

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

    fn truncate(wide: u128) -> Self;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncate(wide: u128) -> Self { wide as Self }
            #[inline(always)]
            fn count_ones(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn trailing_zeros(self) -> u32 { self.trailing_zeros() }
            #[inline(always)]
            fn leading_zeros(self) -> u32 { self.leading_zeros() }
            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        }
    )+};
}
words!(u64, u128);

/// It iterates over its squares by rank, then file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

    #[inline(always)]
    pub(crate) fn without_lowest(self) -> Self {
        self & Self(self.0.wrapping_sub(1.into()))
    }

    /// The last square of a set that is not empty.
    #[inline(always)]
    pub(crate) fn highest(self) -> S {
        S::from_bit(((Self::BITS - 1) ^ self.0.leading_zeros()) as usize)
    }

    /// Takes out the square whose actions come first for a side. Black's run from the top down.
    #[inline(always)]
    pub(crate) fn pop_for(&mut self, side: Side) -> Option<S> {
        let first = (!self.is_empty())
            .then(|| if side == Side::White { self.lowest() } else { self.highest() })?;
        *self ^= first.bitboard();
        Some(first)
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

    /// Every bit below a square's.
    #[inline(always)]
    pub(crate) fn below(square: S) -> Self {
        Self(square.bitboard().0.wrapping_sub(1.into()))
    }
}

impl Bitboard {
    /// Every square moved one step. Those at the edge fall off.
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction) -> Self {
        const FILE_A: u64 = 0x0101_0101_0101_0101;
        let edge = match direction.offset().0 {
            -1 => FILE_A,
            0 => 0,
            _ => FILE_A << 7,
        };
        Self(self.0 & !edge).shift(direction, 1)
    }

    #[inline(always)]
    fn shift(self, direction: Direction, steps: i32) -> Self {
        let (right, up) = direction.offset();
        self.shifted((8 * up + right) * steps)
    }

    /// Every square that one of these reaches by sliding over `empty` ones: a Kogge-Stone fill.
    #[inline(always)]
    pub(crate) fn slide(self, direction: Direction, empty: Self) -> Self {
        let (mut reached, mut open) = (self, empty & (!Self::EMPTY).step(direction));
        for steps in [1, 2, 4] {
            reached |= open & reached.shift(direction, steps);
            open &= open.shift(direction, steps);
        }
        reached & !self
    }

    /// The board turned half round.
    #[inline(always)]
    pub(crate) fn flipped(self) -> Self {
        Self(self.0.reverse_bits())
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident, $assign:ident $assign_method:ident;)+) => {$(
        impl<S: GridSquare> $operator for Bitboard<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($operator::$method(self.0, other.0))
            }
        }

        impl<S: GridSquare> $assign for Bitboard<S> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )+};
}
operators! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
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
        *self = self.without_lowest();
        Some(lowest)
    }
}

impl<S: GridSquare> FromIterator<S> for Bitboard<S> {
    fn from_iter<I: IntoIterator<Item = S>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}

impl Cursor {
    /// The two squares of the next move. `targets` gives where a piece can go.
    #[inline(always)]
    pub(crate) fn next_ends<S: GridSquare>(
        &mut self,
        side: Side,
        targets: impl Fn(S) -> Bitboard<S>,
    ) -> Option<(S, S)> {
        let [mut movers, mut left] =
            [self.movers, self.targets].map(|bits| Bitboard::<S>(Word::truncate(bits)));
        loop {
            if let Some(to) = left.pop_for(side) {
                (self.movers, self.targets) = (movers.0.into(), left.0.into());
                return Some((S::from_bit(self.from.into()), to));
            }
            let from = movers.pop_for(side)?;
            (self.from, left) = (from.bit() as u8, targets(from));
        }
    }
}
