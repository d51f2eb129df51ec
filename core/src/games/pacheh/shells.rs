//! The throws: what each is worth, and how likely it is.

use super::{Options, Shells};
use crate::support::Cause;
use crate::support::text::join;

/// One way that the shells can fall.
///
/// ```
/// let five_up = papan::pacheh::Shells::Seven.throws()[5];
/// assert!(five_up.value() == 25 && five_up.throws_again());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    value: u8,
    throws_again: bool,
}

impl Throw {
    /// The steps that it moves a piece.
    #[inline]
    pub const fn value(self) -> u8 {
        self.value
    }

    /// Whether it earns another throw.
    #[inline]
    pub const fn throws_again(self) -> bool {
        self.throws_again
    }
}

const fn plain(value: u8) -> Throw {
    Throw { value, throws_again: false }
}

const fn star(value: u8) -> Throw {
    Throw { value, throws_again: true }
}

const ALL: [Shells; 3] = [Shells::Seven, Shells::Eight, Shells::Four];
const SEVEN: [Throw; 8] =
    [star(7), plain(10), plain(2), plain(3), plain(4), star(25), star(30), star(14)];
const EIGHT: [Throw; 9] =
    [plain(40), plain(10), plain(2), plain(3), plain(4), star(25), star(30), star(14), star(50)];
const FOUR: [Throw; 5] = [star(8), plain(1), plain(2), plain(3), star(4)];

impl Shells {
    /// The throws, by the number of shells that fall mouth up, from none to all.
    #[inline]
    pub const fn throws(self) -> &'static [Throw] {
        match self {
            Self::Seven => &SEVEN,
            Self::Eight => &EIGHT,
            Self::Four => &FOUR,
        }
    }

    /// [`throws`](Self::throws)`[up]`, with no branch and no bounds check.
    #[inline(always)]
    pub(super) fn throw(self, up: u8) -> Throw {
        static PADDED: [[Throw; 16]; 3] = {
            let mut table = [[plain(0); 16]; 3];
            let mut index = 0;
            while index < 3 {
                let throws = ALL[index].throws();
                table[index].split_at_mut(throws.len()).0.copy_from_slice(throws);
                index += 1;
            }
            table
        };
        PADDED[self as usize][usize::from(up) % 16]
    }

    /// The inverse of [`throw`](Self::throw).
    #[inline(always)]
    pub(super) fn mouths_up(self, throw: Throw) -> usize {
        (0..9).map(|up| up * u8::from(self.throw(up).value == throw.value)).sum::<u8>().into()
    }

    /// The mouths up of the throw with a value.
    pub(super) fn find(self, value: u32) -> Result<usize, Cause> {
        let values = || self.throws().iter().map(|throw| u32::from(throw.value));
        let never =
            || format!("these shells throw {}, and never \"{value}\"", join(values(), ", "));
        values().position(|known| known == value).ok_or_else(never)
    }

    const fn count(self) -> u32 {
        self.throws().len() as u32 - 1
    }

    #[inline]
    pub(super) const fn smallest_throw(self) -> u8 {
        if matches!(self, Self::Four) { 1 } else { 2 }
    }

    /// The binomial probability of `up` mouths up, as an exact fraction.
    const fn odds(self, up_percent: u8, up: u32) -> (u64, u64) {
        let (shells, percent) = (self.count(), up_percent as u64);
        let (mut ways, mut chosen) = (1, 0);
        while chosen < up {
            ways = ways * (shells - chosen) as u64 / (chosen + 1) as u64;
            chosen += 1;
        }
        (ways * percent.pow(up) * (100 - percent).pow(shells - up), 100_u64.pow(shells))
    }
}

pub(super) fn probability(options: Options, up: usize) -> f64 {
    let (numerator, denominator) = options.shells().odds(options.up_percent(), up as u32);
    numerator as f64 / denominator as f64
}

/// For each kind of shells and each `up_percent`: 2⁶⁴ times the probability of at most 0, 1, 2…
/// mouths up, rounded down.
static THRESHOLDS: [[[u64; 8]; 100]; 3] = {
    let mut table = [[[u64::MAX; 8]; 100]; 3];
    let mut index = 0;
    while index < 3 * 99 {
        let shells = ALL[index / 99];
        let percent = index % 99 + 1;
        let (mut up, mut at_most) = (0, 0);
        while up < shells.count() {
            let (numerator, denominator) = shells.odds(percent as u8, up);
            at_most += numerator as u128;
            table[shells as usize][percent][up as usize] =
                ((at_most << 64) / denominator as u128) as u64;
            up += 1;
        }
        index += 1;
    }
    table
};

/// The chance of each throw, in 256ths.
#[inline(always)]
pub(super) fn rough_odds(options: Options) -> [i32; 9] {
    let thresholds = &THRESHOLDS[options.shells() as usize][usize::from(options.up_percent())];
    let at_most = |up: usize| thresholds.get(up).map_or(255, |threshold| (threshold >> 56) as i32);
    std::array::from_fn(|up| at_most(up) - up.checked_sub(1).map_or(0, at_most))
}

/// How many mouths a random number turns up. Seeded throws must stay the same in every release.
#[inline(always)]
pub(super) fn mouths_up(options: Options, number: u64) -> u8 {
    let thresholds =
        &THRESHOLDS[options.shells() as usize][usize::from(options.up_percent()) % 100];
    thresholds.iter().map(|&threshold| u64::from(number > threshold)).sum::<u64>() as u8
}
