//! The solver's table. It keeps each position whole, so it can never mistake one for another.

use crate::support::{Result, mix, reserved};

/// The three bytes that a key leaves free hold what is known.
const FREE: u32 = 40;

#[derive(Clone, Copy, Default)]
struct Entry([u64; 3]);

/// Bounds on how many more counters the mover will gain.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: u8,
    pub(super) upper: u8,
}

impl Entry {
    #[inline(always)]
    fn key(self) -> [u64; 3] {
        [self.0[0], self.0[1], self.0[2] & ((1 << FREE) - 1)]
    }

    #[inline(always)]
    fn holds(self, key: [u64; 3]) -> bool {
        let own = self.key();
        (own[0] ^ key[0]) | (own[1] ^ key[1]) | (own[2] ^ key[2]) == 0
    }

    /// The logarithm of the work that it saves.
    #[inline(always)]
    fn log_work(self) -> u64 {
        self.0[2] >> 56
    }
}

/// The first entry is the one that took more work, and the second the more recent.
type Bucket = [Entry; 2];

pub(super) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    stored: usize,
}

impl Table {
    /// It starts small and doubles in place, so a small problem touches little of the memory.
    pub(super) fn new(bytes: usize) -> Result<Self> {
        let most_buckets = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = reserved(most_buckets, "the solver's table")?;
        buckets.resize(most_buckets >> most_buckets.ilog2().saturating_sub(8), Bucket::default());
        Ok(Self { buckets, most_buckets, stored: 0 })
    }

    #[inline(always)]
    fn place(&self, [a, b, c]: [u64; 3]) -> usize {
        let hash =
            mix(a ^ (b ^ c.rotate_left(21)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, key: [u64; 3]) -> Option<Bounds> {
        let entry = self.buckets[self.place(key)].iter().find(|entry| entry.holds(key))?;
        let [lower, upper, ..] = (entry.0[2] >> FREE).to_le_bytes();
        Some(Bounds { lower, upper })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: [u64; 3], known: Bounds, nodes: u64) {
        let data = u64::from_le_bytes([
            known.lower,
            known.upper,
            nodes.max(1).ilog2() as u8,
            0,
            0,
            0,
            0,
            0,
        ]);
        self.insert(Entry([key[0], key[1], key[2] | data << FREE]));
        self.stored += 1;
        if self.stored > self.buckets.len() && 2 * self.buckets.len() <= self.most_buckets {
            self.double();
        }
    }

    #[inline(always)]
    fn insert(&mut self, mut entry: Entry) {
        let place = self.place(entry.key());
        let [costliest, recent] = &mut self.buckets[place];
        if costliest.holds(entry.key()) {
            entry.0[2] = entry.0[2] << 8 >> 8 | entry.log_work().max(costliest.log_work()) << 56;
            *costliest = entry;
        } else if entry.log_work() >= costliest.log_work() {
            *recent = std::mem::replace(costliest, entry);
        } else {
            *recent = entry;
        }
    }

    /// Bucket n splits into 2n and 2n + 1, so from the top down nothing is overwritten.
    #[cold]
    fn double(&mut self) {
        let old = self.buckets.len();
        self.buckets.resize(2 * old, Bucket::default());
        for place in (0..old).rev() {
            let entries = std::mem::take(&mut self.buckets[place]);
            entries
                .into_iter()
                .filter(|entry| entry.0 != [0; 3])
                .for_each(|entry| self.insert(entry));
        }
    }
}
