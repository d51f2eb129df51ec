//! Alpha-beta's table of positions already searched.

use crate::model::Action;
use crate::support::filled;

const FEWEST_ENTRIES: usize = 1 << 10;
/// 32 MiB.
const MOST_ENTRIES: usize = 1 << 21;

/// How a stored value stands to the true one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Unknown,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) value: i32,
    /// `Action::MAX` if there is none. An `Option` would make an entry half as large again.
    pub(super) best: Action,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

pub(super) struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    pub(super) fn new() -> Self {
        Self(vec![Entry::default(); FEWEST_ENTRIES])
    }

    /// It starts small, as clearing a large table would cost more than a shallow search.
    pub(super) fn make_room(&mut self, wanted: u64) {
        let size = (wanted.min(MOST_ENTRIES as u64) as usize).next_power_of_two();
        if size > self.0.len()
            && let Ok(larger) = filled(Entry::default(), size, "positions")
        {
            let known = std::mem::replace(&mut self.0, larger).into_iter();
            known.filter(|entry| entry.bound != Bound::Unknown).for_each(|entry| self.put(entry));
        }
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.place(key)])
            .filter(|entry| entry.key == key && entry.bound != Bound::Unknown)
    }

    #[inline]
    pub(super) fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        self.0[place] = entry;
    }
}
