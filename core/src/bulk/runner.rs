//! Plays many games: shares them among threads, reports how many have ended, and stops at an error.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::model::{Action, MAX_PLAYERS, Outcome, Position, Refusal};
use crate::record::Game;
use crate::search::{Agent, AnyAgent, LeafQueue};
use crate::support::{
    Callback, Error, ErrorKind, Poll, Progress, Result, Rng, Threads, copied, reserved,
};

/// How many games share each call of a network, unless the user says.
pub(super) const PARALLEL_GAMES: usize = 256;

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
        progress: Callback<'_>,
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
        progress: Callback<'_>,
        work: impl FnOnce(&mut Worker<'_>) -> Result<()>,
    ) -> Result<()> {
        work(&mut Worker { runner: self, threads: 1, poll: &mut || self.report(progress) })
    }

    fn report(&self, progress: Callback<'_>) -> ControlFlow<()> {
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

    /// Plays up to `parallel` games side by side, so that they share each call of a network. `advance`
    /// plays one on until it waits for a queue, and tells whether it has ended.
    pub(super) fn play_side_by_side<'q, T>(
        &mut self,
        parallel: usize,
        queues: &mut [Option<LeafQueue<'q>>],
        mut start: impl FnMut(usize) -> T,
        mut advance: impl FnMut(&mut T, &mut [Option<LeafQueue<'q>>], Poll<'_>) -> Result<bool>,
    ) -> Result<()> {
        let mut games = reserved(parallel.min(self.runner.games), "games")?;
        loop {
            let mut next = 0;
            while next < parallel {
                if next == games.len() {
                    let Some(taken) = self.take(1) else { break };
                    games.push(start(taken.start));
                }
                if advance(&mut games[next], queues, self.poll)? {
                    games.swap_remove(next);
                    self.report(1)?;
                } else {
                    next += 1;
                }
            }
            if games.is_empty() {
                return Ok(());
            }
            queues.iter_mut().flatten().try_for_each(LeafQueue::evaluate)?;
            self.report(0)?;
        }
    }
}

pub(super) fn check_start(start: &impl Position, what: &str) -> Result<()> {
    let cause = || format!("{what} cannot start where the game is over");
    if start.is_over() { Err(ErrorKind::Position.because(cause())) } else { Ok(()) }
}

fn stopped() -> Error {
    Error::stopped("the games were stopped")
}

/// Has `play_one` add actions to a game until that ends or is cut off, or else false when `play_one`
/// must wait for a network.
pub(super) fn play_on<P: Position>(
    game: &mut Game<P>,
    max_moves: u64,
    poll: Poll<'_>,
    mut play_one: impl FnMut(&mut Game<P>, Poll<'_>) -> Result<bool>,
) -> Result<bool> {
    while (game.num_moves() as u64) < max_moves && !game.position().is_over() {
        if !play_one(game, poll)? {
            return Ok(false);
        }
        poll().continue_value().ok_or_else(stopped)?;
    }
    Ok(true)
}

/// A game that has been played, in little memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GameRecord {
    pub(super) actions: Vec<Action>,
    pub(super) outcome: Option<Outcome>,
    pub(super) scores: [u32; MAX_PLAYERS],
}

impl GameRecord {
    pub(super) fn of<P: Position>(game: &Game<P>) -> Result<Self> {
        let actions = copied(game.actions(), "moves")?;
        let (outcome, scores) = (game.position().outcome(), game.position().scores());
        let scores = std::array::from_fn(|player| scores.get(player).copied().unwrap_or(0));
        Ok(Self { actions, outcome, scores })
    }

    /// One of some games, with its history.
    pub(super) fn replay<P: Position>(records: &[Self], index: usize, start: P) -> Result<Game<P>> {
        ErrorKind::check_range("the game's index", index, 0..=records.len() - 1)?;
        let mut game = Game::new(start);
        game.play_actions(&records[index].actions).map(|()| game)
    }
}

/// An agent's choice, with `rng` mixed into its seed, or else a random move or a throw.
pub(super) fn next_action<P: Position>(
    agent: Option<&AnyAgent>,
    game: &Game<P>,
    rng: &mut Rng,
    poll: Poll<'_>,
) -> Result<Action> {
    match agent.filter(|_| !game.position().is_chance()) {
        Some(agent) => {
            agent.clone().mix_into_seed(rng.next_u64()).with_progress(|_| poll()).choose(game)
        }
        None => random_action(game.position(), rng),
    }
}

pub(super) fn random_action<P: Position>(position: &P, rng: &mut Rng) -> Result<Action> {
    let over = || Refusal::game_over().into_error("there is no move to choose");
    position.random_action(rng).ok_or_else(over)
}
