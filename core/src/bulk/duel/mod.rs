//! A fair match between two players.

mod game;
mod results;
mod strategy;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::bulk::{GameRecord, PARALLEL_GAMES, Runner, Worker, check_start};
use crate::games::AnyPosition;
use crate::model::Position;
use crate::support::limits::MAX_GAMES;
use crate::support::{Callback, ErrorKind, Progress, ProgressCallback, Result, Threads, filled};
use game::{DuelGame, Players};
pub use results::DuelResults;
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
#[derive(Clone, Debug, fieldwork::Fieldwork)]
pub struct Duel<P: Position = AnyPosition, C = ()> {
    #[field(delegate)]
    plan: Plan<P>,
    progress: C,
}

#[derive(Clone, Debug, fieldwork::Fieldwork)]
#[fieldwork(delegatable, option_set_some, with(doc_template = "{}"))]
struct Plan<P> {
    #[field(skip)]
    start: P,
    /// How many games to play, from 1 to [`MAX_GAMES`]. It is rounded up to whole sets.
    games: usize,
    /// The seed of the openings, the throws and random play. It is mixed into the agents' seeds.
    seed: u64,
    /// The random moves that begin each set. A chain is one, and throws are not counted. An opening
    /// stops short of a move that would end the game.
    opening_moves: u32,
    /// The moves, with throws and the opening, after which a game is left unfinished. At least 1.
    max_moves: u64,
    /// How many threads to use in place of one for each core. It needs the `rayon` feature. With a
    /// player of your own, all games are played in order on the caller's thread. Otherwise, with a
    /// [`Puct`](crate::search::Puct), 256 are played side by side there, and share each call of its network.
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
    /// A callback, which is told the games finished, on the caller's thread, and can stop the work.
    #[must_use]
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

impl<P: Position> Plan<P> {
    fn run(&self, players: Players<'_, P>, progress: Callback<'_>) -> Result<DuelResults<P>> {
        ErrorKind::check_range("games", self.games, 1..=MAX_GAMES)?;
        ErrorKind::check_range("max_moves", self.max_moves, 1..=u64::MAX)?;
        check_start(&self.start, "a duel")?;
        let stateless = players.each_ref().map(|player| player.stateless());
        stateless.iter().flatten().flatten().try_for_each(|agent| agent.check_game(&self.start))?;
        let networks = stateless.each_ref().map(|player| player.as_ref()?.as_ref()?.as_puct());
        let has_network = networks.iter().any(Option::is_some);

        let games = self.games.next_multiple_of(self.start.num_players());
        let records = Mutex::new(filled(GameRecord::default(), games, "the duel's games")?);
        let work = |mut players: Players<'_, P>, parallel, worker: &mut Worker<'_>| {
            let mut queues = networks.map(|agent| Some(agent?.new_queue(&self.start)));
            let start = |index| DuelGame::new(self, index);
            worker.play_side_by_side(parallel, &mut queues, start, |game, queues, poll| {
                let Some(ended) = game.advance(&mut players, queues, poll)? else {
                    return Ok(false);
                };
                records.lock().unwrap_or_else(PoisonError::into_inner)[game.index] = ended;
                Ok(true)
            })
        };
        if let [Some(agent), Some(opponent)] = &stateless {
            let threads = Threads::new(self.threads, if has_network { 1 } else { games })?;
            Runner::new(games).run(&threads, progress, |worker| {
                work([&mut agent.clone(), &mut opponent.clone()], PARALLEL_GAMES, worker)
            })?;
        } else {
            Threads::check(self.threads)?;
            Runner::new(games).run_here(progress, |worker| work(players, 1, worker))?;
        }
        DuelResults::new(self.start, records.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
