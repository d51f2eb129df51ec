//! A guess at the margin, which is learned from the proofs as they are made. So it needs no weights
//! for each set of options. It only orders moves, and never changes a result.
//!
//! It is an n-tuple network, with a weight for the counts in each pair of neighbouring holes, in
//! each pair of facing holes, and in play.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use super::round::Round;

/// A counter in the store, which is the unit of the other values.
pub(super) const COUNTER: i32 = 64;
/// Before anything is learned: a counter in one's row, and each in play to the player to move.
const IN_ROW: i32 = 16;
const TEMPO: i32 = 4;

/// The bits of a weight that are a fraction of a unit.
const FRACTION: u32 = 10;
/// The learning rate, in those fractions.
const STEP: i32 = 768;
/// It keeps the sum of the weights from overflowing.
const MOST_WEIGHT: i32 = (256 * COUNTER) << FRACTION;

pub(super) struct Evaluation {
    /// Three tables for each hole of a row, and one more. Threads may lose each other's updates.
    weights: Vec<[[AtomicI32; 256]; 3]>,
}

impl Evaluation {
    pub(super) fn new(root: &Round) -> Self {
        let holes = root.row(root.side).len().min(root.row(root.side.other()).len());
        let tables = |_| [(); 3].map(|()| [const { AtomicI32::new(0) }; 256]);
        Self { weights: (0..=holes).map(tables).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.weights[..])
    }

    #[inline(always)]
    fn each_weight(&self, round: &Round, mut visit: impl FnMut(&AtomicI32)) {
        let Some((by_count, by_hole)) = self.weights.split_last() else { return };
        let holes = by_hole.len();
        let own = &round.row(round.side)[..holes];
        let other = &round.row(round.side.other())[..holes];
        let (mut own_pair, mut other_pair) = (0_u8, 0_u8);
        for hole in 0..holes {
            let (count, facing) = (own[hole].min(15), other[holes - 1 - hole].min(15));
            (own_pair, other_pair) = (own_pair << 4 | count, other_pair << 4 | facing);
            visit(&by_hole[hole][0][usize::from(own_pair)]);
            visit(&by_hole[hole][1][usize::from(other_pair)]);
            visit(&by_hole[hole][2][usize::from(count << 4 | facing)]);
        }
        visit(&by_count[0][round.in_play() as usize]);
    }

    /// The margin that the mover can expect at the end of the round.
    #[inline(always)]
    pub(super) fn margin(&self, round: &Round) -> i32 {
        let mut learned = 0;
        self.each_weight(round, |weight| learned += weight.load(Relaxed));
        let lead = 2 * round.score(round.side) - round.counters();
        let stored = round.store(round.side) - round.store(round.side.other());
        let unlearned = COUNTER * stored + IN_ROW * (lead - stored) + TEMPO * round.in_play();
        unlearned + (learned >> FRACTION)
    }

    /// One step of logistic regression on whether the mover could reach `target`, with a ramp for
    /// the sigmoid. The more counters are in play, the wider the ramp.
    #[inline(always)]
    pub(super) fn learn(&self, round: &Round, target: i32, was_reached: bool) {
        let ahead = self.margin(round) - COUNTER * (2 * target - 1 - round.counters());
        let expected =
            (STEP * ahead / (COUNTER + COUNTER / 4 * round.in_play())).clamp(-STEP, STEP);
        let error = if was_reached { STEP } else { -STEP } - expected;
        if error != 0 {
            let nudged = |weight: i32| (weight + error).clamp(-MOST_WEIGHT, MOST_WEIGHT);
            self.each_weight(round, |weight| weight.store(nudged(weight.load(Relaxed)), Relaxed));
        }
    }
}
