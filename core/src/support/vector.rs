//! Thirty-two bytes that are computed on together.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::{Change, Cpu};

/// Sums wrap round. A comparison gives a mask, with all bits set (−1) in each byte where it holds.
#[derive(Clone, Copy)]
pub(crate) struct Vector<C> {
    pub(crate) bytes: [u8; 32],
    cpu: C,
}

impl<C: Cpu> Vector<C> {
    #[inline(always)]
    pub(crate) fn new(bytes: [u8; 32], cpu: C) -> Self {
        Self { bytes, cpu }
    }

    #[inline(always)]
    pub(crate) fn splat(byte: u8, cpu: C) -> Self {
        Self::new([byte; 32], cpu)
    }

    #[inline(always)]
    fn changed(mut self, how: Change, by: Self) -> Self {
        self.cpu.change(&mut self.bytes, how, &by.bytes);
        self
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.changed(Change::Min, other)
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Self {
        self.changed(Change::Equal, other)
    }

    /// It compares the bytes as signed numbers.
    #[inline(always)]
    pub(crate) fn exceeds(self, other: Self) -> Self {
        self.changed(Change::Greater, other)
    }

    #[inline(always)]
    pub(crate) fn unless(self, mask: Self) -> Self {
        self.changed(Change::ClearBits, mask)
    }

    /// For a mask: `yes` where it holds, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        (yes & self) | no.unless(self)
    }

    /// A bit for each byte that is not zero.
    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.cpu.nonzero_bytes(&self.bytes)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $change:ident),+) => {$(
        impl<C: Cpu> $operator for Vector<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.changed(Change::$change, other)
            }
        }
    )+};
}
operators!(Add add Add, Sub sub Subtract, BitAnd bitand KeepBits, BitOr bitor SetBits, BitXor bitxor FlipBits);

impl<C: Cpu> Not for Vector<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u8::MAX, self.cpu)
    }
}
