//! A network's games against itself, as data to train it on.

mod data;
mod game;

use std::cell::RefCell;
use std::ops::ControlFlow;

use crate::bulk::{GameRecord, PARALLEL_GAMES, Runner, check_start};
use crate::games::AnyPosition;
use crate::model::{GameState, Position, with_game};
use crate::search::Puct;
use crate::support::limits::{MAX_BATCH_SIZE, MAX_GAMES};
use crate::support::{Callback, ErrorKind, Progress, ProgressCallback, Result, filled};
pub use data::SelfPlayData;
use game::{Policies, SelfPlayGame};

/// A plan for a [`Puct`] to play every seat of many games, as AlphaZero does.
///
/// The games are played side by side on the caller's thread, so that each call of the network has a
/// leaf from each. Game `i` depends only on the seeds, `i` and the network's answers.
///
/// ```
/// use papan::search::{Leaves, Puct};
/// use papan::{Chongkak, Position, SelfPlay};
///
/// let network = |leaves: &Leaves| Ok((vec![1.0; leaves.action_masks().len()], vec![0.0; leaves.count()]));
/// let start = Chongkak::from_rules("kalah")?;
/// let data = SelfPlay::new(start).with_games(4).run(&Puct::new(network))?;
/// assert_eq!(data.policies().len(), data.game_indices().len() * start.num_actions());
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, fieldwork::Fieldwork)]
pub struct SelfPlay<P: Position = AnyPosition, C = ()> {
    start: P,
    #[field(delegate)]
    plan: Plan,
    progress: C,
}

#[derive(Clone, Copy, Debug, fieldwork::Fieldwork)]
#[fieldwork(delegatable, with(doc_template = "{}"))]
struct Plan {
    /// How many games to play, from 1 to [`MAX_GAMES`].
    games: usize,
    /// The seed of the throws, the noise and the moves drawn. It is mixed into the agent's seed.
    seed: u64,
    /// How many games are under way at once, from 1 to [`MAX_BATCH_SIZE`].
    parallel: usize,
    /// The share of each root's priors that is Dirichlet noise, from 0 to 1.
    noise: f64,
    /// How many of a game's first choices are drawn from the policy. The later ones are its best.
    temperature_moves: u64,
    /// The moves, throws included, after which a game is left unfinished. It must be at least 1.
    max_moves: u64,
}

impl<P: Position> SelfPlay<P> {
    /// 100 games from `start`, with seed 1, up to 256 at once, noise of 0.25 and 20 moves by
    /// temperature, each cut off after 10,000 moves.
    pub fn new(start: P) -> Self {
        let plan = Plan {
            games: 100,
            seed: 1,
            parallel: PARALLEL_GAMES,
            noise: 0.25,
            temperature_moves: 20,
            max_moves: 10_000,
        };
        Self { start, plan, progress: () }
    }
}

impl<P: Position, C: ProgressCallback> SelfPlay<P, C> {
    /// A callback, which is told the games finished, and can stop the work.
    #[must_use]
    pub fn with_progress<F: FnMut(Progress) -> ControlFlow<()>>(
        self,
        progress: F,
    ) -> SelfPlay<P, RefCell<F>> {
        SelfPlay { start: self.start, plan: self.plan, progress: RefCell::new(progress) }
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the game is over at the start, the network fails or gives a bad
    /// answer, memory runs out, or the callback stops it.
    pub fn run(&self, agent: &Puct) -> Result<SelfPlayData<P>> {
        let (plan, progress) = (&self.plan, &self.progress);
        ErrorKind::check_range("games", plan.games, 1..=MAX_GAMES)?;
        ErrorKind::check_range("parallel", plan.parallel, 1..=MAX_BATCH_SIZE)?;
        ErrorKind::check_range("noise", plan.noise, 0.0..=1.0)?;
        ErrorKind::check_range("max_moves", plan.max_moves, 1..=u64::MAX)?;
        check_start(&self.start, "self-play")?;
        let (games, policies) = with_game!(self.start, |start,
                                                        plan: &'a Plan,
                                                        agent: &'a Puct,
                                                        progress: Callback<'a>|
         -> Result<Played> {
            plan.run(*start, agent, progress)
        })?;
        SelfPlayData::new(self.start, games, &policies)
    }
}

type Played = (Vec<GameRecord>, Vec<Policies>);

impl Plan {
    fn run<G: GameState>(&self, start: G, agent: &Puct, progress: Callback<'_>) -> Result<Played> {
        let mut records = filled(GameRecord::default(), self.games, "games")?;
        let mut policies = filled(Policies::new(), self.games, "games")?;
        Runner::new(self.games).run_here(progress, |worker| {
            let queues = &mut [Some(agent.new_queue(&start))];
            let new_game = |index| SelfPlayGame::new(self, start, agent, index);
            worker.play_side_by_side(self.parallel, queues, new_game, |game, queues, poll| {
                let queue = queues[0].as_mut().expect("the agent has a queue");
                let Some(record) = game.advance(self, queue, poll)? else { return Ok(false) };
                if record.outcome.is_some() {
                    policies[game.index] = std::mem::take(&mut game.policies);
                }
                records[game.index] = record;
                Ok(true)
            })
        })?;
        Ok((records, policies))
    }
}
