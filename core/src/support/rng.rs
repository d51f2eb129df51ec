//! The seeded random number generator.

use crate::support::mix;

/// A small seeded generator for throws and random moves: SplitMix64.
///
/// The numbers and the pacheh throws that a seed gives are the same in every release and on every
/// platform. The random moves that it gives are the same within a release. It is not for secrets.
///
/// ```
/// let mut rng = papan::Rng::new(7);
/// let mut resumed = papan::Rng::new(rng.state());
/// assert_eq!(rng.next_u64(), resumed.next_u64());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// A generator that starts from `seed`. Any value will do.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// One of many independent generators from one seed. Stream 0 is [`Rng::new`]`(seed)`, and
    /// stream `i` is the one that game `i` of a [`Simulation`](crate::Simulation) uses.
    ///
    /// ```
    /// use papan::Rng;
    ///
    /// assert_eq!(Rng::stream(7, 0), Rng::new(7));
    /// assert_ne!(Rng::stream(7, 1), Rng::new(8));
    /// ```
    pub const fn stream(seed: u64, stream: u64) -> Self {
        Self::new(seed.wrapping_add(mix(stream)))
    }

    /// The seed of a new generator that would go on exactly as this one will.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.next_if(true)
    }

    /// With no branch: the next 64 bits if they are wanted, and else the last again.
    #[inline(always)]
    pub(crate) fn next_if(&mut self, is_wanted: bool) -> u64 {
        self.state =
            self.state.wrapping_add(0x9e37_79b9_7f4a_7c15 & u64::from(is_wanted).wrapping_neg());
        mix(self.state)
    }

    /// A number above 0 and below 1.
    pub(crate) fn uniform(&mut self) -> f64 {
        (f64::from(self.below(1 << 16)) + 0.5) / 65536.0
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A number below `bound`, each within 2⁻⁶⁴ of its fair odds.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        Self::scale(self.next_u64(), bound)
    }

    /// The top of `number` × `bound`. It is taken by halves, as a vector has no wider product.
    #[inline(always)]
    pub(crate) fn scale(number: u64, bound: u32) -> u32 {
        let [low, high] = [number & 0xffff_ffff, number >> 32];
        ((high * u64::from(bound) + ((low * u64::from(bound)) >> 32)) >> 32) as u32
    }
}
