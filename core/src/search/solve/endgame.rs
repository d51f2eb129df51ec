//! The endgame database: the exact value of every position with few counters in play.
//!
//! A move that banks a counter leads to an earlier block, and any other lowers the rank of the
//! mover's row. So a block is solved in one pass, and blocks with the same total side by side.

use std::hint::select_unpredictable;
use std::iter::successors;
use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use super::layout::{Layout, first_row, next_row};
use super::packed::{PackedRow, PackedRules};
use super::perfect_hash::PerfectHash;
use super::round::Round;
use super::workers::Workers;
use crate::search::budget::Meter;
use crate::support::{Result, reserved, with_best_cpu};

/// A block is solved in strips this many second rows wide, so that what they read stays in the cache.
const STRIP: usize = 256;

pub(super) struct EndgameTable {
    rules: PackedRules,
    layout: Layout,
    /// How many more counters the mover will gain.
    gains: Vec<AtomicU8>,
    /// Every position with this many counters in play, or fewer, is solved.
    counters: usize,
}

impl EndgameTable {
    /// With room for as many positions as fit in `bytes`, and none solved. There is none for a
    /// board without [`PackedRules`]: with relays it would cost more than it saves.
    pub(super) fn new(root: &Round, hash: &PerfectHash, bytes: usize) -> Result<Option<Self>> {
        let Some(rules) = root.packed_rules() else { return Ok(None) };
        let layout = Layout::new(hash, rules.holes(), root.in_play() as usize * 2 / 3, bytes);
        let gains = reserved(layout.sizes[layout.sizes.len() - 1], "the solver's endgame table")?;
        Ok(Some(Self { rules, layout, gains, counters: 0 }))
    }

    pub(super) fn most_bytes(&self) -> usize {
        self.rules.bytes() + self.layout.bytes() + self.gains.capacity()
    }

    #[inline(always)]
    pub(super) fn counters(&self) -> usize {
        self.counters
    }

    /// Where the mover's gain is kept, if the position is solved.
    #[inline(always)]
    pub(super) fn gain(&self, round: &Round) -> Option<&AtomicU8> {
        if round.in_play() as usize > self.counters {
            return None;
        }
        let rows = [round.packed_row(round.side()), round.packed_row(round.side().other())];
        Some(&self.gains[self.layout.place(rows, 0, 0).0])
    }

    /// Adds a counter at a time, while that leaves it with at most `positions`.
    pub(super) fn grow(&mut self, positions: u64, workers: &mut Workers) -> ControlFlow<()> {
        while let Some(&size) = self.layout.sizes.get(self.counters + 1)
            && size as u64 <= positions
        {
            self.gains.resize_with(size, AtomicU8::default);
            let (total, taken) = (self.counters + 1, AtomicUsize::new(0));
            let was_cut_short = workers.run(u64::MAX, |meter| {
                // The largest blocks go first, so that the threads end together.
                while let Some(first) = (total / 2).checked_sub(taken.fetch_add(1, Relaxed)) {
                    let counts = [first, total - first];
                    with_best_cpu!(|_cpu| self.solve_block(counts, meter))?;
                }
                Continue(())
            })?;
            if was_cut_short {
                // A thread has spent its share of the budget. The rest goes to the search.
                self.layout.sizes.truncate(total);
            } else {
                self.counters = total;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn solve_block(&self, counts: [usize; 2], meter: &mut Meter) -> ControlFlow<()> {
        let (block, holes) = (self.layout.block(counts), self.rules.holes());
        let rows = |row| successors(Some(row), |&row| next_row(row));
        for (number, corner) in rows(first_row(holes, counts[1])).step_by(STRIP).enumerate() {
            for (rank, first) in rows(first_row(holes, counts[0])).enumerate() {
                let mut place = block.start + 2 * (rank * block.second_rows + number * STRIP);
                for second in rows(corner).take(STRIP) {
                    meter.spend()?;
                    let gain = self.best_gain([second, first], counts[1], 1);
                    self.gains[place + 1].store(gain, Relaxed);
                    meter.spend()?;
                    let gain = if self.rules.is_passed_over(first, second) {
                        counts[1] as u8 - gain
                    } else {
                        self.best_gain([first, second], counts[0], 0)
                    };
                    self.gains[place].store(gain, Relaxed);
                    place += 2;
                }
            }
        }
        Continue(())
    }

    /// `first` says which of the two is the block's first row. Rounds that are over have values too,
    /// so that a move needs no test for the end.
    #[inline(always)]
    fn best_gain(&self, [own, other]: [PackedRow; 2], own_count: usize, first: usize) -> u8 {
        if self.rules.is_over(own, other) {
            return own_count as u8;
        }
        let mut best = 0;
        for next in self.rules.moves(own, other) {
            let mover = usize::from(!next.moves_again);
            let (place, in_play) = self.layout.place([next.own, next.other], mover, first);
            let gain = self.gains[place].load(Relaxed);
            let gain = select_unpredictable(next.moves_again, gain, in_play - gain);
            best = best.max(next.banked + gain);
        }
        best
    }
}
