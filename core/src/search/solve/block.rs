//! Solves one block of the endgame table.
//!
//! A move that banks a counter leads to an earlier block, and any other lowers the rank of the
//! mover's row. So a block is solved in one pass, and blocks with the same total side by side.

use std::hint::select_unpredictable;
use std::iter::successors;
use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::{Layout, RowIndex, first_row, next_row};
use super::packed::{PackedRow, PackedRules, RowAfter};
use crate::search::budget::Meter;

/// A block is solved in strips of second rows, so that what they read stays in the cache.
pub(super) const WIDEST_STRIP: usize = 4096;

/// A [`RowAfter`], with its row's index.
type IndexAfter = (RowIndex, u8);

/// A [`PackedMove`](super::packed::PackedMove) of one of some rows, with indices.
#[derive(Clone, Copy)]
struct IndexedMove {
    own: [IndexAfter; 2],
    row: u16,
    effect: u8,
    moves_again: bool,
}

/// The halves of all the moves that some rows take part in.
#[derive(Default)]
struct Halves {
    moves: Vec<IndexedMove>,
    /// By the effect, and then the row.
    effects: Vec<IndexAfter>,
}

#[derive(Clone, Copy)]
pub(super) struct BlockSolver<'a> {
    pub(super) rules: &'a PackedRules,
    pub(super) layout: &'a Layout,
    pub(super) gains: &'a [AtomicU8],
    pub(super) strip: usize,
}

impl BlockSolver<'_> {
    /// What a thread needs for each row of a strip, as a `Vec` may have twice the room that it uses.
    pub(super) fn bytes_per_row(rules: &PackedRules) -> usize {
        let effects = rules.effects.len() * size_of::<IndexAfter>();
        2 * (effects + rules.holes() * size_of::<IndexedMove>() + size_of::<PackedRow>() + 1)
    }

    /// Rounds that are over get values too, so that a move needs no test for the end.
    #[inline(always)]
    pub(super) fn solve(self, counts: [usize; 2], meter: &mut Meter) -> ControlFlow<()> {
        let Self { rules, layout, .. } = self;
        let corner = counts.map(|count| first_row(rules.holes(), count));
        let rows = |row| successors(Some(row), |&row| next_row(row));
        let is_over = [rules.is_over(corner[0], corner[1]), rules.is_over(corner[1], corner[0])];
        // Then the second row moves on and on, and so each of them needs those before it.
        let is_passed_over = rules.is_passed_over(corner[0], corner[1]);
        let width = if is_passed_over { 1 } else { self.strip };
        let (mut firsts, mut seconds) = (Halves::default(), Halves::default());
        for second in rows(corner[1]).step_by(width) {
            let strip: Vec<_> = rows(second).take(width).collect();
            self.split(&strip, &mut seconds);
            let mut gains = vec![0; strip.len()];
            for first in rows(corner[0]) {
                (0..2 * strip.len()).try_for_each(|_| meter.spend())?;
                self.split(&[first], &mut firsts);
                let start = layout.place([layout.index(first), layout.index(second)], 0, 0);
                let places = &self.gains[start..][..2 * strip.len()];
                for mover in [0, 1] {
                    gains.fill(if is_over[mover] { counts[mover] as u8 } else { 0 });
                    match mover {
                        _ if is_over[mover] => {}
                        0 => self.move_first(&firsts, &seconds, &mut gains),
                        _ => self.move_second(&firsts, &seconds, &mut gains),
                    }
                    for (pair, &gain) in places.chunks_exact(2).zip(&gains) {
                        pair[mover].store(gain, Relaxed);
                    }
                }
                if is_passed_over {
                    places[0].store(counts[1] as u8 - places[1].load(Relaxed), Relaxed);
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn split(self, rows: &[PackedRow], halves: &mut Halves) {
        let index = |(row, banked): RowAfter| (self.layout.index(row), banked);
        halves.effects.clear();
        for effect in &self.rules.effects {
            halves.effects.extend(rows.iter().map(|&row| index(effect.on(row))));
        }
        halves.moves.clear();
        // By the hole, so that neighbours read near each other and write apart.
        for hole in 0..self.rules.holes() {
            for (number, &row) in rows.iter().enumerate() {
                halves.moves.extend(self.rules.sow(row, hole).map(|sown| IndexedMove {
                    own: sown.own.map(index),
                    row: number as u16,
                    effect: sown.effect,
                    moves_again: sown.moves_again,
                }));
            }
        }
    }

    /// For each of the second rows, finds the most that the one first row gains by moving.
    #[inline(always)]
    fn move_first(self, first: &Halves, seconds: &Halves, gains: &mut [u8]) {
        for &choice in &first.moves {
            let others = &seconds.effects[usize::from(choice.effect) * gains.len()..];
            for (best, &other) in gains.iter_mut().zip(others) {
                *best = self.gain(&choice, other, 0).max(*best);
            }
        }
    }

    /// Finds the most that each of them gains by moving.
    #[inline(always)]
    fn move_second(self, first: &Halves, seconds: &Halves, gains: &mut [u8]) {
        for choice in &seconds.moves {
            let best = &mut gains[usize::from(choice.row)];
            *best = self.gain(choice, first.effects[usize::from(choice.effect)], 1).max(*best);
        }
    }

    /// What a move gains, with best play after it. `mover` is 0 for the block's first row.
    #[inline(always)]
    fn gain(self, choice: &IndexedMove, (other, won): IndexAfter, mover: usize) -> u8 {
        let (own, banked) = choice.own[usize::from(won > 0)];
        let place = self.layout.place([own, other], usize::from(!choice.moves_again), mover);
        let gain = self.gains[place].load(Relaxed);
        banked
            + won
            + select_unpredictable(choice.moves_again, gain, own.counters + other.counters - gain)
    }
}
