//! Hands the games out to threads, each with its own part of the results to fill.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::Results;
use crate::model::Position;

/// A run of games for one thread.
pub(super) struct Chunk<'a> {
    pub(super) first: usize,
    winners: &'a mut [i8],
    moves: &'a mut [u64],
    scores: &'a mut [u32],
    /// Empty in random play.
    pub(super) hashes: &'a mut [u64],
    finished: &'a AtomicU64,
    unreported: u64,
}

impl Chunk<'_> {
    pub(super) fn len(&self) -> usize {
        self.winners.len()
    }

    #[inline]
    pub(super) fn record<P: Position>(&mut self, index: usize, last: &P, moves: u64) {
        self.winners[index] = Results::winner(last.outcome());
        self.moves[index] = moves;
        let scores = last.scores();
        for (place, &score) in self.scores[index * scores.len()..].iter_mut().zip(&scores) {
            *place = score;
        }
        self.unreported += 1;
    }

    /// Adds to the shared count, which is too slow to do for every game.
    pub(super) fn report(&mut self) {
        self.finished.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
    }
}

struct Rest<'a> {
    first: usize,
    winners: &'a mut [i8],
    moves: &'a mut [u64],
    scores: &'a mut [u32],
    hashes: &'a mut [u64],
}

pub(super) struct Queue<'a> {
    rest: Mutex<Rest<'a>>,
    players: usize,
    threads: usize,
    finished: AtomicU64,
}

impl<'a> Queue<'a> {
    pub(super) fn new(results: &'a mut Results, threads: usize) -> Self {
        let Results { players, winners, moves, scores, hashes } = results;
        let rest = Mutex::new(Rest { first: 0, winners, moves, scores, hashes });
        Self { rest, players: *players, threads, finished: AtomicU64::new(0) }
    }

    pub(super) fn finished(&self) -> u64 {
        self.finished.load(Relaxed)
    }

    /// Chunks shrink toward the end, so that the threads finish together.
    pub(super) fn take(&self) -> Option<Chunk<'_>> {
        let mut rest = self.rest.lock().unwrap_or_else(PoisonError::into_inner);
        let games = rest.winners.len().div_ceil(2 * self.threads - 1).min(4096);
        let first = rest.first;
        rest.first += games;
        let chunk = Chunk {
            first,
            winners: rest.winners.split_off_mut(..games)?,
            moves: rest.moves.split_off_mut(..games)?,
            scores: rest.scores.split_off_mut(..games * self.players)?,
            hashes: rest.hashes.split_off_mut(..games).unwrap_or_default(),
            finished: &self.finished,
            unreported: 0,
        };
        (games > 0).then_some(chunk)
    }
}
