//! Hashing for position keys. Users store keys, so these values must never change.

/// The SplitMix64 finalizer (Steele, Lea and Flood 2014): a bijection that maps 0 to 0.
#[inline]
pub(crate) const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[inline]
pub(crate) fn hash<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(u64::from_be_bytes(*b"papankey"), |key, word| mix(key ^ word))
}
