//! A fair match between two players.

mod results;
mod strategy;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::bulk::{Runner, Worker, next_action, play_game, random_action};
use crate::games::AnyPosition;
use crate::model::Position;
use crate::support::limits::MAX_GAMES;
use crate::support::{
    ErrorKind, Poll, Progress, ProgressCallback, Result, Rng, Threads, filled, reserved,
};
pub use results::DuelResults;
use results::GameRecord;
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
pub struct Duel<P: Position = AnyPosition, C = ()> {
    plan: Plan<P>,
    progress: C,
}

#[derive(Clone, Debug)]
struct Plan<P> {
    start: P,
    games: usize,
    seed: u64,
    opening_moves: u32,
    max_moves: u64,
    threads: Option<usize>,
}

impl<P: Position> Duel<P> {
    /// 200 games from `start`, with seed 1 and openings of 4 moves, each cut off after 10,000 moves.
    pub fn new(start: P) -> Self {
        let plan =
            Plan { start, games: 200, seed: 1, opening_moves: 4, max_moves: 10_000, threads: None };
        Self { plan, progress: () }
    }
}

impl<P: Position, C: ProgressCallback> Duel<P, C> {
    /// How many games to play, from 1 to [`MAX_GAMES`]. It is rounded up to whole sets.
    pub fn with_games(mut self, games: usize) -> Self {
        self.plan.games = games;
        self
    }

    /// The seed of the openings, the throws and random play. It is mixed into the agents' seeds.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// The random moves that begin each set. A chain is one, and throws are not counted. An opening
    /// stops short of a move that would end the game.
    pub fn with_opening_moves(mut self, opening_moves: u32) -> Self {
        self.plan.opening_moves = opening_moves;
        self
    }

    /// The moves, with throws and the opening, after which a game is left unfinished. At least 1.
    pub fn with_max_moves(mut self, max_moves: u64) -> Self {
        self.plan.max_moves = max_moves;
        self
    }

    /// How many threads to use in place of one for each core. It needs the `rayon` feature. With a
    /// player of your own, all games are played in order on the caller's thread.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.plan.threads = Some(threads);
        self
    }

    /// A callback, which is told the games finished, on the caller's thread, and can stop the work.
    pub fn with_progress<F: FnMut(Progress) -> ControlFlow<()>>(
        self,
        progress: F,
    ) -> Duel<P, RefCell<F>> {
        Duel { plan: self.plan, progress: RefCell::new(progress) }
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the game is over at the start, an agent cannot play it,
    /// memory runs out, or the callback stops it. A player's error or illegal move comes with its
    /// game and position.
    pub fn run(
        &self,
        mut agent: impl Strategy<P>,
        mut opponent: impl Strategy<P>,
    ) -> Result<DuelResults<P>> {
        self.plan.run([&mut agent, &mut opponent], &self.progress)
    }
}

/// The agent, and then the opponent.
type Players<'a, P> = [&'a mut dyn Strategy<P>; 2];

impl<P: Position> Plan<P> {
    fn run(
        &self,
        players: Players<'_, P>,
        progress: &dyn ProgressCallback,
    ) -> Result<DuelResults<P>> {
        ErrorKind::check_range("games", self.games, 1..=MAX_GAMES)?;
        ErrorKind::check_range("max_moves", self.max_moves, 1..=u64::MAX)?;
        if self.start.is_over() {
            return Err(ErrorKind::Position.because("a duel cannot start where the game is over"));
        }
        let stateless = players.each_ref().map(|player| player.stateless());
        stateless.iter().flatten().flatten().try_for_each(|agent| agent.check_game(&self.start))?;

        let games = self.games.next_multiple_of(self.start.num_players());
        let records = Mutex::new(filled(GameRecord::default(), games, "the duel's games")?);
        let work = |mut players: Players<'_, P>, worker: &mut Worker<'_>| {
            while let Some(index) = worker.take(1).map(|taken| taken.start) {
                let record = self.play(index, &mut players, worker.poll)?;
                records.lock().unwrap_or_else(PoisonError::into_inner)[index] = record;
                worker.report(1)?;
            }
            Ok(())
        };
        if let [Some(agent), Some(opponent)] = stateless {
            let threads = Threads::new(self.threads, games)?;
            let with_copies =
                |worker: &mut Worker<'_>| work([&mut { agent }, &mut { opponent }], worker);
            Runner::new(games).run(&threads, progress, with_copies)?;
        } else {
            Threads::check(self.threads)?;
            Runner::new(games).run_here(progress, |worker| work(players, worker))?;
        }
        DuelResults::new(self.start, records.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play(
        &self,
        index: usize,
        players: &mut Players<'_, P>,
        poll: Poll<'_>,
    ) -> Result<GameRecord> {
        let (set, seat) = (index / self.start.num_players(), index % self.start.num_players());
        let mut set_rng = Rng::stream(self.seed, set as u64);
        let mut game_rng = Rng::stream(!self.seed, index as u64);
        let mut opening_moves = self.opening_moves;
        players.iter_mut().for_each(|player| player.start_game());
        let game = play_game(self.start, self.max_moves, poll, |game, poll| {
            let position = *game.position();
            if position.is_chance() || opening_moves > 0 {
                let action = random_action(&position, &mut set_rng)?;
                let next = position.after(action)?;
                if position.is_chance() || !next.is_over() {
                    opening_moves -= u32::from(!position.is_chance() && !next.is_mid_chain());
                    return game.apply(action);
                }
                opening_moves = 0;
            }
            let side = usize::from(position.player() != seat);
            let chosen = match players[side].stateless() {
                Some(agent) => next_action(agent, &position, &mut game_rng, poll),
                None => players[side].next_action(game),
            };
            chosen.and_then(|action| game.apply(action)).map_err(|error| {
                let who = ["agent", "opponent"][side];
                error.within(format_args!("game {index}, the {who} to move at \"{position}\""))
            })
        })?;
        let mut actions = reserved(game.num_moves(), "moves")?;
        actions.extend_from_slice(game.actions());
        Ok(GameRecord { actions, outcome: game.position().outcome() })
    }
}
