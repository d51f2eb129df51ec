//! Playing many games at once.

mod lanes;
mod players;
mod queue;
mod random;
mod results;
mod summary;

use std::ops::ControlFlow;

use crate::games::AnyPosition;
use crate::model::{Position, Visitor};
use crate::record::Game;
use crate::search::AnyAgent;
use crate::support::limits::MAX_GAMES;
use crate::support::{Error, ErrorKind, Progress, Result, Rng, Threads, with_best_cpu};
use players::Players;
use queue::Queue;
pub use results::Results;
pub use summary::Summary;

/// A plan to play many games from one position, at random or with [agents](Self::with_agents).
///
/// Game `i` samples its moves from [`Rng::stream`]`(seed, i)` and depends on nothing else, so the
/// results are the same for any number of threads, and however the games are split into runs.
///
/// ```
/// use papan::{Dam, Simulation};
///
/// let simulation = Simulation::new(Dam::default()).with_games(1000).with_seed(7);
/// let results = simulation.run()?;
/// println!("{}", results.summary());
/// assert_eq!(simulation.game(3)?.num_moves() as u64, results.moves()[3]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation<P: Position = AnyPosition> {
    start: P,
    plan: Plan,
}

#[derive(Clone, Debug)]
struct Plan {
    games: usize,
    first_game: u64,
    seed: u64,
    max_moves: u64,
    threads: Option<usize>,
    players: Players,
}

impl<P: Position> Simulation<P> {
    /// 10,000 games from `start`, with seed 1, each cut off after 100,000 moves, on every core.
    pub fn new(start: P) -> Self {
        let plan = Plan {
            games: 10_000,
            first_game: 0,
            seed: 1,
            max_moves: 100_000,
            threads: None,
            players: Players::default(),
        };
        Self { start, plan }
    }

    /// How many games to play, up to [`MAX_GAMES`].
    pub fn with_games(mut self, games: usize) -> Self {
        self.plan.games = games;
        self
    }

    /// The number of the first game, so that one simulation can be split into several runs.
    pub fn with_first_game(mut self, first_game: u64) -> Self {
        self.plan.first_game = first_game;
        self
    }

    /// The seed that all the games come from.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// The moves, throws included, after which a game is left unfinished. It must be at least 1.
    pub fn with_max_moves(mut self, max_moves: u64) -> Self {
        self.plan.max_moves = max_moves;
        self
    }

    /// How many threads to use in place of one for each core. It needs the `rayon` feature.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.plan.threads = Some(threads);
        self
    }

    /// An agent for each player, where `None` plays at random. Their budgets must be in work and
    /// not in seconds. Each choice is made afresh, with the game's own stream mixed into the seed.
    ///
    /// ```
    /// use papan::search::AlphaBeta;
    /// use papan::{Dam, Simulation};
    ///
    /// let agents = [None, Some(AlphaBeta::new().with_depth(4)?.into())];
    /// let results = Simulation::new(Dam::default()).with_games(5).with_agents(agents).run()?;
    /// assert_eq!(results.winners(), [1; 5]);
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn with_agents(mut self, agents: impl IntoIterator<Item = Option<AnyAgent>>) -> Self {
        self.plan.players = Players(Some(agents.into_iter().collect()));
        self
    }

    /// Refuses settings that are out of range, as a run would, without playing anything.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`], which names the setting.
    pub fn check(&self) -> Result<()> {
        let Plan { games, first_game, max_moves, threads, .. } = self.plan;
        ErrorKind::check_range("games", games, 0..=MAX_GAMES)?;
        ErrorKind::check_range("first_game", first_game, 0..=u64::MAX - games as u64)?;
        ErrorKind::check_range("max_moves", max_moves, 1..=u64::MAX)?;
        self.plan.players.check(&self.start)?;
        Threads::new(threads, 1).map(drop)
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check), or [`ErrorKind::OutOfMemory`].
    pub fn run(&self) -> Result<Results> {
        self.run_with_progress(|_| ControlFlow::Continue(()))
    }

    /// [`run`](Self::run) with a callback, which is told the games finished, on the caller's
    /// thread, and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), or [`ErrorKind::Stopped`].
    pub fn run_with_progress(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Results> {
        self.check()?;
        self.start.dispatch(Run { plan: &self.plan, progress: &mut progress })
    }

    /// Plays one game again, with its history. The index counts from the first game, as the
    /// results do.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), or [`ErrorKind::Argument`] if there is no such game.
    pub fn game(&self, index: usize) -> Result<Game<P>> {
        self.game_with_progress(index, |_| ControlFlow::Continue(()))
    }

    /// [`game`](Self::game) with a callback, which is told the moves played and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of [`game`](Self::game), or [`ErrorKind::Stopped`].
    pub fn game_with_progress(
        &self,
        index: usize,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Game<P>> {
        self.check()?;
        if index >= self.plan.games {
            let cause = format!("there is no game {index} among {}", self.plan.games);
            return Err(ErrorKind::Argument.because(cause));
        }
        let (mut game, mut rng) = (Game::new(self.start), self.plan.rng(index));
        for moves in 0..self.plan.max_moves {
            let mut poll = || progress(Progress::new(moves, None));
            let next = self.plan.players.next(game.position(), &mut rng, moves, &mut poll);
            let Some(action) = next.continue_value().ok_or_else(stopped)? else { break };
            game.apply(action)?;
        }
        Ok(game)
    }
}

impl Plan {
    #[inline]
    fn rng(&self, index: usize) -> Rng {
        Rng::stream(self.seed, self.first_game + index as u64)
    }
}

fn stopped() -> Error {
    ErrorKind::Stopped.because("the simulation was stopped")
}

struct Run<'a> {
    plan: &'a Plan,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl Visitor for Run<'_> {
    type Output = Result<Results>;

    fn visit<P: Position>(self, start: P) -> Self::Output {
        let Self { plan, progress } = self;
        let threads = Threads::new(plan.threads, plan.games)?;
        let mut results =
            Results::blank(plan.games, start.num_players(), !plan.players.are_all_random())?;
        let queue = Queue::new(&mut results, threads.count());
        let mut report = || progress(Progress::new(queue.finished(), Some(plan.games as u64)));
        let flow = threads.broadcast(&mut report, |poll| {
            while let Some(mut chunk) = queue.take() {
                match plan.players.are_all_random() {
                    true => {
                        with_best_cpu!(cpu => random::play(start, plan, &mut chunk, poll, cpu))?
                    }
                    false => players::play(start, plan, &mut chunk, poll)?,
                }
            }
            ControlFlow::Continue(())
        });
        if flow.is_break() { Err(stopped()) } else { Ok(results) }
    }
}
