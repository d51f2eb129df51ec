//! What simulations and duels both need to judge their games.

use crate::model::Action;
use crate::support::mix;

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

pub(super) fn add_to_hash(hash: u64, action: Action) -> u64 {
    mix(hash.wrapping_add(1 + u64::from(action)))
}

pub(super) fn hash_actions<'a>(actions: impl Iterator<Item = &'a Action>) -> u64 {
    actions.copied().fold(0, add_to_hash)
}

pub(super) fn count_distinct(hashes: &mut [u64]) -> usize {
    hashes.sort_unstable();
    hashes.chunk_by(u64::eq).count()
}
