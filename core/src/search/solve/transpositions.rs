//! The transposition table, which threads share. It keeps each key whole, so it can never mistake
//! one position for another.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::perfect_hash::Key;
use crate::support::{Result, mix, reserved};

/// The least and the most counters that a player will have, or gain.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
}

/// The key's 13 bytes, then a byte each for the bounds on the mover's gain and for the logarithm
/// of the work that they took. An empty one has key 0, the empty board.
#[derive(Clone, Copy)]
struct Entry(u128);

impl Entry {
    #[inline(always)]
    fn new(key: Key, Bounds { lower, upper }: Bounds, log_work: u8) -> Self {
        Self(key | (lower as u128) << 104 | (upper as u128) << 112 | u128::from(log_work) << 120)
    }

    #[inline(always)]
    fn key(self) -> Key {
        self.0 & ((1 << 104) - 1)
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds { lower: ((self.0 >> 104) as u8).into(), upper: ((self.0 >> 112) as u8).into() }
    }

    #[inline(always)]
    fn log_work(self) -> u8 {
        (self.0 >> 120) as u8
    }
}

const WAYS: usize = 3;

/// One cache line, under a sequence lock: a reader never takes half of one entry and half of another.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Bucket {
    /// Odd during a write.
    version: AtomicU64,
    entries: [[AtomicU64; 2]; WAYS],
    /// Part of the key of a position that some thread is searching. It only guides the order.
    busy: AtomicU64,
}

impl Bucket {
    #[inline(always)]
    fn read(&self, way: usize) -> Entry {
        let [low, high] = &self.entries[way];
        Entry(u128::from(low.load(Relaxed)) | u128::from(high.load(Relaxed)) << 64)
    }

    #[inline(always)]
    fn write(&self, way: usize, entry: Entry) {
        self.entries[way][0].store(entry.0 as u64, Relaxed);
        self.entries[way][1].store((entry.0 >> 64) as u64, Relaxed);
    }

    /// A read that meets a write finds nothing, which only costs time.
    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Bounds> {
        let version = self.version.load(Acquire);
        let mut found = None;
        for way in 0..WAYS {
            let entry = self.read(way);
            found = select_unpredictable(entry.key() == key, Some(entry.bounds()), found);
        }
        fence(Acquire);
        found.filter(|_| version.is_multiple_of(2) && self.version.load(Relaxed) == version)
    }

    /// Adds to what is known of `key`, or else replaces the entry that took the least work. A write
    /// that meets another is dropped.
    #[inline(always)]
    pub(super) fn put(&self, key: Key, mut bounds: Bounds, nodes: u64) {
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let mut log_work = nodes.max(1).ilog2() as u8 + 1;
        let (mut way, mut old) = (0, self.read(0));
        for other in 1..WAYS {
            let entry = self.read(other);
            if old.key() != key && (entry.key() == key || entry.log_work() < old.log_work()) {
                (way, old) = (other, entry);
            }
        }
        if old.key() == key {
            bounds.lower = bounds.lower.max(old.bounds().lower);
            bounds.upper = bounds.upper.min(old.bounds().upper);
            log_work = log_work.max(old.log_work());
        }
        self.write(way, Entry::new(key, bounds, log_work));
        self.version.store(version + 2, Release);
    }

    #[inline(always)]
    pub(super) fn is_busy(&self, key: Key) -> bool {
        self.busy.load(Relaxed) == key as u64
    }

    #[inline(always)]
    pub(super) fn set_busy(&self, key: Key, is_busy: bool) {
        if is_busy || self.is_busy(key) {
            self.busy.store(if is_busy { key as u64 } else { 0 }, Relaxed);
        }
    }
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    most_buckets: usize,
}

impl TranspositionTable {
    /// It starts small and doubles in place, so a small problem touches little of the memory.
    pub(super) fn new(bytes: usize) -> Result<Self> {
        let most_buckets = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = reserved(most_buckets, "the solver's table")?;
        buckets
            .resize_with(most_buckets >> most_buckets.ilog2().saturating_sub(10), Bucket::default);
        Ok(Self { buckets, most_buckets })
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        let hash = mix(key as u64 ^ ((key >> 64) as u64).rotate_left(29));
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[self.place(key)]
    }

    /// Doubles while it is over a third full, as judged by its first buckets.
    pub(super) fn grow(&mut self) {
        const SAMPLE: usize = 1 << 10;
        while 2 * self.buckets.len() <= self.most_buckets {
            let entries =
                self.buckets.iter().take(SAMPLE).flat_map(|b| (0..WAYS).map(|w| b.read(w)));
            if entries.filter(|entry| entry.key() != 0).count() <= SAMPLE * WAYS / 3 {
                return;
            }
            self.double();
        }
    }

    /// Bucket n splits into 2n and 2n + 1, so from the top down nothing is overwritten.
    fn double(&mut self) {
        let old = self.buckets.len();
        self.buckets.resize_with(2 * old, Bucket::default);
        for place in (0..old).rev() {
            let bucket = std::mem::take(&mut self.buckets[place]);
            for way in 0..WAYS {
                let entry = bucket.read(way);
                if entry.key() != 0 {
                    self.buckets[self.place(entry.key())].write(way, entry);
                }
            }
        }
    }
}
