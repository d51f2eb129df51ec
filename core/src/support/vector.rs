//! Thirty-two bytes that are computed on together, in loops that the compiler vectorises.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// Sums wrap round. A comparison gives a mask, with all bits set (−1) in each byte where it holds.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Vector(pub(crate) [u8; 32]);

/// Whether the target has instructions for them. Without, a game at a time is faster.
pub(crate) const HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

impl Vector {
    #[inline(always)]
    pub(crate) const fn splat(byte: u8) -> Self {
        Self([byte; 32])
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for (byte, &other) in self.0.iter_mut().zip(&other.0) {
            *byte = combine(*byte, other);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u8::from(a == b).wrapping_neg())
    }

    /// It compares the bytes as signed numbers.
    #[inline(always)]
    pub(crate) fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| u8::from(a as i8 > b as i8).wrapping_neg())
    }

    /// For a mask: `yes` where it holds, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        (yes & self) | (no & !self)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $combine:ident),+) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u8::$combine)
            }
        }
    )+};
}
operators!(Add add wrapping_add, Sub sub wrapping_sub, BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u8::MAX)
    }
}
