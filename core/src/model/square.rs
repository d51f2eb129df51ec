//! Squares, and sets of them.

use std::str::FromStr;
use std::{fmt, ops};

use derive_more::{Debug, Display, Not};

use crate::support::text::quote;
use crate::support::{Error, ErrorKind, Result};

/// A square of the 8×8 board. Squares sort by rank, then file.
///
/// ```
/// let square: papan::Square = "c2".parse()?;
/// assert_eq!((square.file(), square.rank(), square.index()), (2, 1, 10));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[debug("{self}")]
#[display("{}{}", char::from(b'a' + self.file()), self.rank() + 1)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on a file and a rank, both from 0 to 7.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(rank * 8 + file)) } else { None }
    }

    /// 0 for file `a`, up to 7 for file `h`.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// 0 for the first rank, up to 7 for the eighth.
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// 8 × rank + file: 0 for `a1`, up to 63 for `h8`.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        self.0 as usize & 63
    }
}

impl From<Square> for usize {
    fn from(square: Square) -> Self {
        square.index()
    }
}

/// The square with an [`index`](Square::index).
impl TryFrom<usize> for Square {
    type Error = Error;

    fn try_from(index: usize) -> Result<Self> {
        ErrorKind::check_range("a square's index", index, 0..=63).map(|()| Self(index as u8))
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let square = match *name.trim().to_ascii_lowercase().as_bytes() {
            [file, rank] => Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')),
            _ => None,
        };
        let cause = || format!("{} is not a square from a1 to h8", quote(name));
        square.ok_or_else(|| ErrorKind::Argument.because(cause()))
    }
}

/// A set of squares, which iterates over them by rank, then file. It has the operators `|`, `&`,
/// `^` and `-`, with a set or one square on the right, and `!`.
///
/// ```
/// let men = papan::Dam::default().men(papan::Side::White);
/// let corner: papan::Square = "a1".parse()?;
/// assert!(men.len() == 12 && men.contains(corner) && (men - corner).len() == 11);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Not)]
pub struct Squares(pub(crate) u64);

impl Squares {
    /// The inverse of [`bits`](Self::bits).
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as a bitboard, with each square at the bit of its [`index`](Square::index).
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// Whether the set has no squares.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self(0), |set, square| set | square)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $bits:expr) => {
        impl<T: Into<Squares>> ops::$operator<T> for Squares {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self($bits(self.0, other.into().0))
            }
        }

        impl<T: Into<Squares>> ops::$assign<T> for Squares {
            fn $assign_method(&mut self, other: T) {
                self.0 = $bits(self.0, other.into().0);
            }
        }
    };
}
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a: u64, b: u64| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let first = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
