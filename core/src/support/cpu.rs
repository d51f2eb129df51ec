//! The few operations that a newer processor does faster, chosen at run time.
//!
//! Hot code is generic over [`Cpu`] and inlined into [`Cpu::enter`], so it is compiled once for
//! each kind. All the crate's `unsafe` is in this file.

#![allow(unsafe_code)]

pub(crate) trait Cpu: Copy + Send + Sync {
    /// Runs `work`, compiled for this processor as far as it is inlined.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The set bit that has `n` others below it, alone, or 0 if there is none.
    fn nth_bit(self, bits: u64, n: u32) -> u64;

    /// A bit for each byte that is not zero.
    fn nonzero_bytes(self, bytes: &[u8; 32]) -> u32;

    /// Changes each of `bytes` by the matching one of `by`. For a single ring of chongkak, the compiler
    /// would split a plain loop into slower pieces.
    fn change(self, bytes: &mut [u8; 32], how: Change, by: &[u8; 32]);

    /// Starts to bring `item` into the cache, if the processor can be asked to.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}
}

/// Sums wrap round.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Add,
    Subtract,
    ClearBits,
    KeepBits,
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, n: u32) -> u64 {
        let rest = (0..n).fold(bits, |rest, _| rest & rest.wrapping_sub(1));
        rest & rest.wrapping_neg()
    }

    #[inline(always)]
    fn nonzero_bytes(self, bytes: &[u8; 32]) -> u32 {
        const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        /// Multiplying by this gathers the top bit of each byte in the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        bytes.as_chunks().0.iter().rev().fold(0, |bits, &chunk| {
            let word = u64::from_le_bytes(chunk);
            let tops = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
            bits << 8 | (tops.wrapping_mul(GATHER) >> 56) as u32
        })
    }

    #[inline(always)]
    fn change(self, bytes: &mut [u8; 32], how: Change, by: &[u8; 32]) {
        for (byte, &by) in bytes.iter_mut().zip(by) {
            *byte = match how {
                Change::Add => byte.wrapping_add(by),
                Change::Subtract => byte.wrapping_sub(by),
                Change::ClearBits => *byte & !by,
                Change::KeepBits => *byte & by,
            };
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2 as Fast;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Fast = Portable;

#[cfg(not(target_arch = "x86_64"))]
impl Portable {
    pub(crate) fn detect() -> Option<Self> {
        None
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    use super::Change;

    /// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        #[inline]
        pub(crate) fn detect() -> Option<Self> {
            static PRESENT: LazyLock<bool> = LazyLock::new(|| {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("popcnt")
            });
            PRESENT.then_some(Self(()))
        }
    }

    impl super::Cpu for Avx2 {
        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_features<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` proves that the features are there.
            unsafe { with_features(work) }
        }

        #[inline(always)]
        fn nth_bit(self, bits: u64, n: u32) -> u64 {
            // SAFETY: `self` proves that BMI2 is there.
            unsafe { _pdep_u64(1 << (n % 64), bits) }
        }

        #[inline(always)]
        fn nonzero_bytes(self, bytes: &[u8; 32]) -> u32 {
            // SAFETY: `self` proves that AVX2 is there, and the load reads just these 32 bytes.
            unsafe {
                let bytes = _mm256_loadu_si256(bytes.as_ptr().cast());
                !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
            }
        }

        #[inline(always)]
        fn change(self, bytes: &mut [u8; 32], how: Change, by: &[u8; 32]) {
            // SAFETY: `self` proves that AVX2 is there, and each access is to just 32 bytes.
            unsafe {
                let old = _mm256_loadu_si256(bytes.as_ptr().cast());
                let by = _mm256_loadu_si256(by.as_ptr().cast());
                let new = match how {
                    Change::Add => _mm256_add_epi8(old, by),
                    Change::Subtract => _mm256_sub_epi8(old, by),
                    Change::ClearBits => _mm256_andnot_si256(by, old),
                    Change::KeepBits => _mm256_and_si256(by, old),
                };
                _mm256_storeu_si256(bytes.as_mut_ptr().cast(), new);
            }
        }

        #[inline(always)]
        fn prefetch<T>(self, item: &T) {
            // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
        }
    }
}

/// Evaluates `$work` with `$cpu` bound to the best [`Cpu`] that there is, and compiled for it.
macro_rules! with_best_cpu {
    (|$cpu:ident| $work:expr) => {
        match $crate::support::Fast::detect() {
            Some($cpu) => $crate::support::enter!($cpu, $work),
            None => {
                let $cpu = $crate::support::Portable;
                $crate::support::enter!($cpu, $work)
            }
        }
    };
}

/// [`Cpu::enter`], with `$work` inlined into it.
macro_rules! enter {
    ($cpu:expr, $work:expr) => {
        $crate::support::Cpu::enter(
            $cpu,
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use {enter, with_best_cpu};

#[cfg(test)]
mod tests {
    use super::Change::*;
    use super::*;
    use crate::Rng;

    #[test]
    fn the_kernels_agree_with_their_twins_and_with_a_plain_loop() {
        let mut rng = Rng::new(1);
        for _ in 0..10_000 {
            let bits = rng.next_u64() & rng.next_u64();
            for (n, bit) in (0..).zip((0..64).map(|at| 1 << at).filter(|bit| bits & bit != 0)) {
                assert_eq!(Portable.nth_bit(bits, n), bit);
                assert_eq!(with_best_cpu!(|cpu| cpu.nth_bit(bits, n)), bit);
            }
            let bytes = [(); 32].map(|()| (rng.below(2) * rng.below(256)) as u8);
            let wanted: u32 = (0..32).map(|at| u32::from(bytes[at] != 0) << at).sum();
            assert_eq!(Portable.nonzero_bytes(&bytes), wanted);
            assert_eq!(with_best_cpu!(|cpu| cpu.nonzero_bytes(&bytes)), wanted);
            for how in [Add, Subtract, ClearBits, KeepBits] {
                let (mut portable, mut best, by) =
                    (bytes, bytes, [(); 32].map(|()| rng.below(256) as u8));
                Portable.change(&mut portable, how, &by);
                with_best_cpu!(|cpu| cpu.change(&mut best, how, &by));
                assert_eq!(portable, best);
            }
        }
    }
}
