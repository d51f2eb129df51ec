//! Playing many games at once.

mod random;
mod results;
mod summary;

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::bulk::{Runner, hash_actions, next_action, play_on};
use crate::games::AnyPosition;
use crate::model::{GameState, Position, with_game};
use crate::record::Game;
use crate::search::AnyAgent;
use crate::support::limits::MAX_GAMES;
use crate::support::{
    Callback, ErrorKind, Poll, Progress, ProgressCallback, Result, Rng, Threads, with_best_cpu,
};
pub use results::Results;
pub use summary::Summary;

/// The most random games that a thread takes at once.
const CHUNK_GAMES: usize = 4096;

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
#[derive(Clone, Debug, fieldwork::Fieldwork)]
pub struct Simulation<P: Position = AnyPosition, C = ()> {
    start: P,
    #[field(delegate)]
    plan: Plan,
    progress: C,
}

#[derive(Clone, Debug, fieldwork::Fieldwork)]
#[fieldwork(delegatable, option_set_some, with(doc_template = "{}"))]
struct Plan {
    /// How many games to play, up to [`MAX_GAMES`].
    games: usize,
    /// The number of the first game, so that one simulation can be split into several runs.
    first_game: u64,
    /// The seed that all the games come from.
    seed: u64,
    /// The moves, throws included, after which a game is left unfinished. It must be at least 1.
    max_moves: u64,
    /// How many threads to use in place of one for each core. It needs the `rayon` feature.
    threads: Option<usize>,
    /// Who plays each seat.
    #[field(skip)]
    agents: Vec<Option<AnyAgent>>,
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
            agents: vec![None; start.num_players()],
        };
        Self { start, plan, progress: () }
    }
}

impl<P: Position, C: ProgressCallback> Simulation<P, C> {
    /// An agent for each player, where `None` plays at random. Their budgets must be in work and
    /// not in seconds. Each choice is made afresh, with the game's own stream mixed into the seed. With
    /// a [`Puct`](crate::search::Puct), the games are played one by one on the caller's thread.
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
    #[must_use]
    pub fn with_agents(mut self, agents: impl IntoIterator<Item = Option<AnyAgent>>) -> Self {
        self.plan.agents = agents.into_iter().collect();
        self
    }

    /// A callback, which can stop the work. It is told the games that [`run`](Self::run) has
    /// finished, or the moves that [`game`](Self::game) has played, on the caller's thread.
    #[must_use]
    pub fn with_progress<F: FnMut(Progress) -> ControlFlow<()>>(
        self,
        progress: F,
    ) -> Simulation<P, RefCell<F>> {
        Simulation { start: self.start, plan: self.plan, progress: RefCell::new(progress) }
    }

    /// Refuses settings that are out of range, as a run would, without playing anything.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`], which names the setting.
    pub fn check(&self) -> Result<()> {
        let Plan { games, first_game, max_moves, threads, ref agents, .. } = self.plan;
        ErrorKind::check_range("games", games, 0..=MAX_GAMES)?;
        ErrorKind::check_range("first_game", first_game, 0..=u64::MAX - games as u64)?;
        ErrorKind::check_range("max_moves", max_moves, 1..=u64::MAX)?;
        let players = self.start.num_players();
        ErrorKind::check_length("agents, with one for each player,", agents.len(), players)?;
        if agents.iter().flatten().any(|agent| agent.budget().time.is_some()) {
            let cause =
                "an agent's budget must be in work and not in seconds, so that the results repeat";
            return Err(ErrorKind::Argument.because(cause));
        }
        agents.iter().flatten().try_for_each(|agent| agent.check_game(&self.start))?;
        Threads::check(threads).map(drop)
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check), [`ErrorKind::OutOfMemory`] or [`ErrorKind::Stopped`].
    pub fn run(&self) -> Result<Results> {
        self.check()?;
        let (plan, progress) = (&self.plan, &self.progress);
        with_game!(self.start, |start, plan: &'a Plan, progress: Callback<'a>| -> Result<Results> {
            plan.run(*start, progress)
        })
    }

    /// Plays one game again, with its history. The index counts from the first game, as the
    /// results do.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), or [`ErrorKind::Argument`] if there is no such game.
    pub fn game(&self, index: usize) -> Result<Game<P>> {
        self.check()?;
        if index >= self.plan.games {
            let cause = format!("there is no game {index} among {}", self.plan.games);
            return Err(ErrorKind::Argument.because(cause));
        }
        let moves = Cell::new(0);
        let mut poll = || self.progress.report(Progress::new(moves.get(), None));
        self.plan.play(self.start, index, &mut poll, &moves)
    }
}

impl Plan {
    #[inline]
    fn rng(&self, index: usize) -> Rng {
        Rng::stream(self.seed, self.first_game + index as u64)
    }

    /// Plays one game, and counts its `moves` as it goes.
    fn play<P: Position>(
        &self,
        start: P,
        index: usize,
        poll: Poll<'_>,
        moves: &Cell<u64>,
    ) -> Result<Game<P>> {
        let (mut game, mut rng) = (Game::new(start), self.rng(index));
        play_on(&mut game, self.max_moves, poll, |game, poll| {
            let agent = self.agents[game.position().player()].as_ref();
            game.apply(next_action(agent, game, &mut rng, poll)?)?;
            moves.set(game.num_moves() as u64);
            Ok(true)
        })?;
        Ok(game)
    }

    fn run<G: GameState>(&self, start: G, progress: Callback<'_>) -> Result<Results> {
        let plan = self;
        let has_network = plan.agents.iter().flatten().any(|agent| agent.as_puct().is_some());
        let threads = Threads::new(plan.threads, if has_network { 1 } else { plan.games })?;
        let has_agents = plan.agents.iter().any(Option::is_some);
        let blank = |games| Results::blank(games, start.num_players(), has_agents);
        let all = Mutex::new(blank(plan.games)?);
        Runner::new(plan.games).run(&threads, progress, |worker| {
            while let Some(games) = worker.take(if has_agents { 1 } else { CHUNK_GAMES }) {
                let (first, mut results) = (games.start, blank(games.len())?);
                if has_agents {
                    let game = plan.play(start, first, worker.poll, &Cell::new(0))?;
                    results.record(0, game.position(), game.num_moves() as u64);
                    results.hashes[0] = hash_actions(game.actions());
                    worker.report(1)?;
                } else {
                    let results = &mut results;
                    with_best_cpu!(|cpu| random::play(plan, start, first, results, worker, cpu))?;
                }
                all.lock().unwrap_or_else(PoisonError::into_inner).copy_in(first, &results);
            }
            Ok(())
        })?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
