//! A fair match between two players.

mod results;
mod strategy;

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::games::AnyPosition;
use crate::model::{Action, Position};
use crate::record::Game;
use crate::search::{Agent, Searcher};
use crate::support::limits::MAX_GAMES;
use crate::support::{Error, ErrorKind, Poll, Progress, Result, Rng, Threads, filled, reserved};
pub use results::DuelResults;
use results::Played;
use strategy::BuiltIn;
pub use strategy::Strategy;

/// A plan for a match between an agent and an opponent, each of which is a [`Strategy`].
///
/// The games come in pairs, with one random opening and the seats swapped. With more than two
/// players, the agent takes each seat in turn, and the opponent all the others. The games of such a
/// set have the same throws too.
///
/// ```
/// use papan::search::Computer;
/// use papan::{Dam, Duel};
///
/// let duel = Duel::new(Dam::default()).with_games(20);
/// let results = duel.run(Computer::new(3)?, Computer::new(1)?)?;
/// assert!(*results.interval().start() > 0.5);
/// println!("{results}");
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Duel<P: Position = AnyPosition> {
    start: P,
    games: usize,
    seed: u64,
    opening_moves: u32,
    max_moves: u64,
    threads: Option<usize>,
}

/// Chooses for the agent, if told `true`, and else for the opponent.
type Chooser<'a, P> = &'a mut dyn FnMut(bool, &Game<P>, &mut Rng, Poll<'_>) -> Result<Action>;

impl<P: Position> Duel<P> {
    /// 200 games from `start`, with seed 1 and openings of 4 moves, each cut off after 10,000 moves.
    pub fn new(start: P) -> Self {
        Self { start, games: 200, seed: 1, opening_moves: 4, max_moves: 10_000, threads: None }
    }

    /// How many games to play, from 1 to [`MAX_GAMES`]. It is rounded up to whole sets.
    pub fn with_games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// The seed of the openings, the throws and random play. It is mixed into the agents' seeds.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The random moves that begin each set. A chain is one, and throws are not counted. An opening
    /// stops short of a move that would end the game.
    pub fn with_opening_moves(self, opening_moves: u32) -> Self {
        Self { opening_moves, ..self }
    }

    /// The moves, with throws and the opening, after which a game is left unfinished. At least 1.
    pub fn with_max_moves(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    /// How many threads to use in place of one for each core. It needs the `rayon` feature. With a
    /// player of your own, all games are played in order on the caller's thread.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the game is over at the start, an agent cannot play it, or
    /// memory runs out. A player's error or illegal move comes with its game and position.
    pub fn run(
        &self,
        agent: impl Strategy<P>,
        opponent: impl Strategy<P>,
    ) -> Result<DuelResults<P>> {
        self.run_with_progress(agent, opponent, |_| Continue(()))
    }

    /// [`run`](Self::run) with a callback, which is told the games finished, on the caller's thread,
    /// and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), or [`ErrorKind::Stopped`].
    pub fn run_with_progress(
        &self,
        mut agent: impl Strategy<P>,
        mut opponent: impl Strategy<P>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<DuelResults<P>> {
        self.run_players([&mut opponent, &mut agent], &mut progress)
    }

    fn run_players(
        &self,
        players: [&mut dyn Strategy<P>; 2],
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<DuelResults<P>> {
        ErrorKind::check_range("games", self.games, 1..=MAX_GAMES)?;
        ErrorKind::check_range("max_moves", self.max_moves, 1..=u64::MAX)?;
        if self.start.is_over() {
            return Err(ErrorKind::Position.because("a duel cannot start where the game is over"));
        }
        let built_in = players.each_ref().map(|player| player.built_in());
        let mut agents = built_in.iter().flatten().filter_map(|player| player.0);
        agents.try_for_each(|agent| agent.check_game(&self.start))?;

        let games = self.games.next_multiple_of(self.start.num_players());
        let played = Mutex::new(filled(Played::default(), games, "the duel's games")?);
        let (taken, finished, failure) =
            (AtomicUsize::new(0), AtomicUsize::new(0), OnceLock::new());
        let work = |choose: Chooser<'_, P>, poll: Poll<'_>| {
            while let index = taken.fetch_add(1, Relaxed)
                && index < games
                && failure.get().is_none()
            {
                match self.play(index, choose, poll) {
                    Ok(game) => played.lock().unwrap_or_else(PoisonError::into_inner)[index] = game,
                    Err(error) => _ = failure.set(error),
                }
                finished.fetch_add(1, Relaxed);
            }
            Continue(())
        };
        let mut report =
            || progress(Progress::new(finished.load(Relaxed) as u64, Some(games as u64)));
        let flow = if let [Some(opponent), Some(agent)] = built_in {
            Threads::new(self.threads, games)?.broadcast(&mut report, |poll| {
                let player = |is_agent| if is_agent { agent } else { opponent };
                work(
                    &mut |is_agent, game, rng, poll| player(is_agent).choose(game, rng, poll),
                    poll,
                )
            })
        } else {
            Threads::new(self.threads, 1)?;
            let choose: Chooser<'_, P> =
                &mut |is_agent, game, rng, poll| match built_in[usize::from(is_agent)] {
                    Some(player) => player.choose(game, rng, poll),
                    None => players[usize::from(is_agent)].next_action(game),
                };
            work(choose, &mut report)
        };
        flow.continue_value().ok_or_else(stopped)?;
        failure.into_inner().map_or(Ok(()), Err)?;
        DuelResults::new(self.start, played.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play(&self, index: usize, choose: Chooser<'_, P>, poll: Poll<'_>) -> Result<Played> {
        let (set, seat) = (index / self.start.num_players(), index % self.start.num_players());
        let mut shared = Rng::stream(self.seed, set as u64);
        let mut own = Rng::stream(!self.seed, index as u64);
        let (mut game, mut opening_moves) = (Game::new(self.start), self.opening_moves);
        while (game.num_moves() as u64) < self.max_moves && !game.position().is_over() {
            poll().continue_value().ok_or_else(stopped)?;
            let position = *game.position();
            if (position.is_chance() || opening_moves > 0)
                && let Some(action) = position.random_action(&mut shared)
            {
                let next = position.after(action)?;
                if next.is_over() {
                    opening_moves = 0;
                } else {
                    opening_moves -= u32::from(!position.is_chance() && !next.is_mid_chain());
                    game.apply(action)?;
                }
                continue;
            }
            let is_agent = position.player() == seat;
            let chosen = choose(is_agent, &game, &mut own, poll);
            chosen.and_then(|action| game.apply(action)).map_err(|error| {
                let who = if is_agent { "agent" } else { "opponent" };
                error.within(format_args!("game {index}, the {who} to move at \"{position}\""))
            })?;
        }
        let mut actions = reserved(game.num_moves(), "moves")?;
        actions.extend_from_slice(game.actions());
        Ok(Played { actions, outcome: game.position().outcome() })
    }
}

impl BuiltIn {
    fn choose<P: Position>(self, game: &Game<P>, rng: &mut Rng, poll: Poll<'_>) -> Result<Action> {
        match self.0 {
            Some(agent) => {
                agent.salted(rng.next_u64()).choose_with_progress(game.position(), |_| poll())
            }
            None => Ok(game.position().random_action(rng).expect("the game is not over")),
        }
    }
}

fn stopped() -> Error {
    Error::stopped("the duel was stopped")
}
