//! What is known of positions, and how the solver's memory is shared out.

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::endgame::EndgameTable;
use super::evaluation::Evaluation;
use super::perfect_hash::{Key, PerfectHash};
use super::round::Round;
use super::transpositions::{Bounds, Bucket, TranspositionTable};
use super::workers::Workers;
use crate::model::Side;
use crate::support::{Cpu, Result};

/// Set aside for each thread's path from the root. It is enough for a round of 2,048 moves.
pub(super) const PATH_BYTES: usize = 1 << 18;
/// Endgames are solved far faster than nodes are searched, so this spends about as long on each.
const ENDGAMES_PER_NODE: u64 = 8;

pub(super) struct Tables {
    hash: PerfectHash,
    endgame: Option<EndgameTable>,
    transpositions: TranspositionTable,
    pub(super) evaluation: Evaluation,
}

impl Tables {
    /// `bytes` is at least a million for each thread.
    pub(super) fn new(root: &Round, bytes: usize, threads: usize) -> Result<Self> {
        let (hash, evaluation) = (PerfectHash::new(root), Evaluation::new(root));
        let bytes = bytes - hash.bytes() - evaluation.bytes() - threads * PATH_BYTES;
        let endgame = EndgameTable::new(root, &hash, bytes / 2, threads)?;
        let transpositions =
            TranspositionTable::new(bytes - endgame.as_ref().map_or(0, EndgameTable::most_bytes))?;
        Ok(Self { hash, endgame, transpositions, evaluation })
    }

    /// Grows both tables in step with the nodes `searched`, so that a small problem pays little
    /// for them.
    pub(super) fn grow(&mut self, searched: u64, workers: &mut Workers) -> ControlFlow<()> {
        self.transpositions.grow();
        match &mut self.endgame {
            Some(endgame) => endgame.grow(searched * ENDGAMES_PER_NODE, workers),
            None => Continue(()),
        }
    }

    #[inline(always)]
    pub(super) fn endgame_counters(&self) -> i32 {
        self.endgame.as_ref().map_or(0, |endgame| endgame.counters as i32)
    }

    /// Where to find what is known of a round that is not over.
    #[inline(always)]
    pub(super) fn slot(&self, round: &Round) -> Slot<'_> {
        if let Some(endgame) = &self.endgame
            && let Some(gain) = endgame.gain(round)
        {
            return Slot::Endgame(gain);
        }
        let key = self.hash.key(round);
        Slot::Table(self.transpositions.bucket(key), key)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    Endgame(&'a AtomicU8),
    Table(&'a Bucket, Key),
}

impl Slot<'_> {
    #[inline(always)]
    pub(super) fn prefetch(self, cpu: impl Cpu) {
        match self {
            Self::Endgame(gain) => cpu.prefetch(gain),
            Self::Table(bucket, _) => cpu.prefetch(bucket),
        }
    }

    /// The least and the most that `side` can end with.
    #[inline(always)]
    pub(super) fn bounds(self, round: &Round, side: Side) -> Bounds {
        let (stored, in_play) = (round.store(side), round.in_play());
        let Bounds { lower, upper } = match self {
            Self::Endgame(gain) => {
                let gain = gain.load(Relaxed).into();
                Bounds { lower: gain, upper: gain }
            }
            Self::Table(bucket, key) => {
                bucket.get(key).unwrap_or(Bounds { lower: 0, upper: in_play })
            }
        };
        if round.side == side {
            Bounds { lower: stored + lower, upper: stored + upper }
        } else {
            Bounds { lower: stored + in_play - upper, upper: stored + in_play - lower }
        }
    }

    /// Records bounds on the mover's gain, which took `nodes` to prove.
    #[inline(always)]
    pub(super) fn put(self, bounds: Bounds, nodes: u64) {
        if let Self::Table(bucket, key) = self {
            bucket.put(key, bounds, nodes);
        }
    }

    #[inline(always)]
    pub(super) fn is_busy(self) -> bool {
        matches!(self, Self::Table(bucket, key) if bucket.is_busy(key))
    }

    #[inline(always)]
    pub(super) fn set_busy(self, is_busy: bool) {
        if let Self::Table(bucket, key) = self {
            bucket.set_busy(key, is_busy);
        }
    }
}
