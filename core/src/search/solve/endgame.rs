//! The endgame database: the exact value of every position with few counters in play.

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use super::block::{BlockSolver, WIDEST_STRIP};
use super::layout::Layout;
use super::packed::PackedRules;
use super::perfect_hash::PerfectHash;
use super::round::Round;
use super::workers::Workers;
use crate::support::{Result, reserved, with_best_cpu};

pub(super) struct EndgameTable {
    rules: PackedRules,
    layout: Layout,
    /// How many more counters the mover will gain.
    gains: Vec<AtomicU8>,
    /// Every position with this many counters in play, or fewer, is solved.
    pub(super) counters: usize,
    strip: usize,
    /// What the threads need to solve their strips.
    working_bytes: usize,
}

impl EndgameTable {
    /// With room for as many positions as fit in `bytes`, and none solved. There is none for a
    /// board without [`PackedRules`]: with relays it would cost more than it saves.
    pub(super) fn new(
        root: &Round,
        hash: &PerfectHash,
        bytes: usize,
        threads: usize,
    ) -> Result<Option<Self>> {
        let Some(rules) = root.packed_rules() else { return Ok(None) };
        let row_bytes = threads * BlockSolver::bytes_per_row(&rules);
        let strip = (bytes / 16 / row_bytes).clamp(1, WIDEST_STRIP);
        let layout = Layout::new(hash, rules.holes(), root.in_play() as usize * 2 / 3, bytes);
        let gains = reserved(layout.sizes[layout.sizes.len() - 1], "the solver's endgame table")?;
        let working_bytes = strip * row_bytes;
        Ok(Some(Self { rules, layout, gains, counters: 0, strip, working_bytes }))
    }

    pub(super) fn most_bytes(&self) -> usize {
        self.rules.bytes() + self.layout.bytes() + self.gains.capacity() + self.working_bytes
    }

    /// Where the mover's gain is kept, if the position is solved.
    #[inline(always)]
    pub(super) fn gain(&self, round: &Round) -> Option<&AtomicU8> {
        if round.in_play() as usize > self.counters {
            return None;
        }
        let index = |side| self.layout.index(round.packed_row(side));
        Some(&self.gains[self.layout.place([index(round.side), index(round.side.other())], 0, 0)])
    }

    /// Adds a counter at a time, while that leaves it with at most `positions`.
    pub(super) fn grow(&mut self, positions: u64, workers: &mut Workers) -> ControlFlow<()> {
        while let Some(&size) = self.layout.sizes.get(self.counters + 1)
            && size as u64 <= positions
        {
            self.gains.resize_with(size, AtomicU8::default);
            let (total, taken) = (self.counters + 1, AtomicUsize::new(0));
            let Self { ref rules, ref layout, ref gains, strip, .. } = *self;
            let solver = BlockSolver { rules, layout, gains, strip };
            let was_cut_short = workers.run(u64::MAX, |meter| {
                // The largest blocks go first, so that the threads end together.
                while let Some(first) = (total / 2).checked_sub(taken.fetch_add(1, Relaxed)) {
                    let counts = [first, total - first];
                    with_best_cpu!(|_cpu| solver.solve(counts, meter))?;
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
}
