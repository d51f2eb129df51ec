//! What simulations and duels both need to judge their games.

use std::ops::RangeInclusive;

use crate::model::Action;
use crate::support::{Result, mix, reserved};

/// The square of the normal quantile of a two-sided 95% interval.
pub(super) const Z_SQUARED: f64 = 3.841_458_820_694_124;

/// Wilson's 95% interval for a share of some samples.
pub(super) fn wilson_interval(share: f64, samples: f64) -> RangeInclusive<f64> {
    let (variance, weight) = (samples * share * (1.0 - share), samples + Z_SQUARED);
    let centre = (samples * share + Z_SQUARED / 2.0) / weight;
    let reach = (Z_SQUARED * (variance + Z_SQUARED / 4.0)).sqrt() / weight;
    // Rounding must not leave the share itself outside.
    (centre - reach).min(share).max(0.0)..=(centre + reach).max(share).min(1.0)
}

pub(super) fn hash_actions<'a>(actions: impl IntoIterator<Item = &'a Action>) -> u64 {
    actions.into_iter().fold(0, |hash, &action| mix(hash.wrapping_add(1 + u64::from(action))))
}

pub(super) fn count_distinct(hashes: impl ExactSizeIterator<Item = u64>) -> Result<usize> {
    let mut sorted = reserved(hashes.len(), "the games' hashes")?;
    sorted.extend(hashes);
    sorted.sort_unstable();
    Ok(sorted.chunk_by(u64::eq).count())
}
