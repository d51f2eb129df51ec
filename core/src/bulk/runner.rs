//! Plays many games: shares them among threads, reports how many have ended, and stops at an error.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::model::{Action, Position, Refusal};
use crate::record::Game;
use crate::search::{Agent, AnyAgent};
use crate::support::{Error, Poll, Progress, ProgressCallback, Result, Rng, Threads};

/// What the workers of a run share.
#[derive(Default)]
pub(super) struct Runner {
    games: usize,
    taken: AtomicUsize,
    finished: AtomicUsize,
    failure: OnceLock<Error>,
}

impl Runner {
    pub(super) fn new(games: usize) -> Self {
        Self { games, ..Self::default() }
    }

    /// Runs `work` on every thread. Only the caller's reports to `progress`.
    pub(super) fn run(
        &self,
        threads: &Threads,
        progress: &dyn ProgressCallback,
        work: impl Fn(&mut Worker<'_>) -> Result<()> + Sync,
    ) -> Result<()> {
        let flow = threads.broadcast(&mut || self.report(progress), |poll| {
            if let Err(error) = work(&mut Worker { runner: self, threads: threads.count(), poll }) {
                _ = self.failure.set(error);
            }
            ControlFlow::Continue(())
        });
        flow.continue_value().ok_or_else(stopped)?;
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Runs `work` on the caller's thread, for players that cannot be shared.
    pub(super) fn run_here(
        &self,
        progress: &dyn ProgressCallback,
        work: impl FnOnce(&mut Worker<'_>) -> Result<()>,
    ) -> Result<()> {
        work(&mut Worker { runner: self, threads: 1, poll: &mut || self.report(progress) })
    }

    fn report(&self, progress: &dyn ProgressCallback) -> ControlFlow<()> {
        progress.report(Progress::new(self.finished.load(Relaxed) as u64, Some(self.games as u64)))
    }
}

/// One thread's part in a run. It may play its games one by one, or side by side.
pub(super) struct Worker<'a> {
    runner: &'a Runner,
    threads: usize,
    pub(super) poll: Poll<'a>,
}

impl Worker<'_> {
    /// The indices of up to `most` more games. It takes fewer toward the end, so that the threads
    /// finish together, and none after an error.
    pub(super) fn take(&self, most: usize) -> Option<Range<usize>> {
        let Runner { games, taken, failure, .. } = self.runner;
        let left = games.saturating_sub(taken.load(Relaxed));
        let count = left.div_ceil(2 * self.threads - 1).min(most);
        let first = taken.fetch_add(count, Relaxed);
        Some(first..(first + count).min(*games))
            .filter(|it| !it.is_empty() && failure.get().is_none())
    }

    /// Counts games that have ended, and fails if the run must stop.
    pub(super) fn report(&mut self, finished: usize) -> Result<()> {
        self.runner.finished.fetch_add(finished, Relaxed);
        (self.poll)().continue_value().ok_or_else(stopped)
    }
}

fn stopped() -> Error {
    Error::stopped("the games were stopped")
}

/// Has `play_one` add an action to a new game, until that ends or is cut off.
pub(super) fn play_game<P: Position>(
    start: P,
    max_moves: u64,
    poll: Poll<'_>,
    mut play_one: impl FnMut(&mut Game<P>, Poll<'_>) -> Result<()>,
) -> Result<Game<P>> {
    let mut game = Game::new(start);
    while (game.num_moves() as u64) < max_moves && !game.position().is_over() {
        poll().continue_value().ok_or_else(stopped)?;
        play_one(&mut game, poll)?;
    }
    Ok(game)
}

/// An agent's choice, with `rng` mixed into its seed, or else a random move or a throw.
pub(super) fn next_action<P: Position>(
    agent: Option<AnyAgent>,
    position: &P,
    rng: &mut Rng,
    poll: Poll<'_>,
) -> Result<Action> {
    match agent.filter(|_| !position.is_chance()) {
        Some(agent) => {
            agent.mix_into_seed(rng.next_u64()).with_progress(|_| poll()).choose(position)
        }
        None => random_action(position, rng),
    }
}

pub(super) fn random_action<P: Position>(position: &P, rng: &mut Rng) -> Result<Action> {
    let over = || Refusal::game_over().into_error("there is no move to choose");
    position.random_action(rng).ok_or_else(over)
}
