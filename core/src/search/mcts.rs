//! Monte Carlo tree search: UCT with implicit minimax backups (Lanctot and others, 2014).

use super::budget::{Budget, Meter};
use super::tree::{Cursor, Proof, Tree, WinProbabilities};
use super::{Analysis, Request};
use crate::model::{GameState, MAX_PLAYERS};
use crate::support::limits::MAX_SIMULATIONS;
use crate::support::{Result, Rng, with_best_cpu};

/// Monte Carlo tree search (UCT) for any game and any number of players. See [`Agent`](super::Agent).
///
/// A rollout is short and is scored by the evaluation, so an endless match is no trouble.
/// A move's value is its mean return, from −1 to 1, or its exact return once the search has proved
/// it. Every move is tried once, whatever the budget, and a proof of the best move ends a choice.
///
/// ```
/// use papan::search::{Agent, Mcts};
///
/// let agent = Mcts::new().with_simulations(200)?.with_seed(7);
/// let action = agent.choose(&papan::Chongkak::default())?;
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mcts {
    pub(super) budget: Budget,
    pub(super) seed: u64,
}

impl Mcts {
    /// With seed 1. Until it is given a budget, that is 1,000 simulations.
    pub fn new() -> Self {
        Self { budget: Budget::default(), seed: 1 }
    }

    /// A budget in work for each choice, up to [`MAX_SIMULATIONS`].
    ///
    /// # Errors
    ///
    /// If it is 0 or over that limit.
    pub fn with_simulations(mut self, simulations: u64) -> Result<Self> {
        self.budget.set_work("simulations", simulations, MAX_SIMULATIONS.into()).map(|()| self)
    }

    /// A budget in time for a search or a turn. With both, the first to run out ends a search.
    ///
    /// # Errors
    ///
    /// Unless it is above 0 and at most 10⁹.
    pub fn with_seconds(mut self, seconds: f64) -> Result<Self> {
        self.budget.set_seconds(seconds).map(|()| self)
    }

    /// The seed of its rollouts.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn search<G: GameState>(&self, root: G, request: Request<'_>) -> Analysis {
        let Request { earlier, wants_values, progress } = request;
        let work = self.budget.work.or(self.budget.time.is_none().then_some(1000));
        let meter = Meter::new(Budget { work, ..self.budget }, 16, progress);
        // Minimax is backed up only where there is no chance, and so there are two players.
        let minimax_share = if G::HAS_CHANCE { 0.0 } else { 0.5 };
        let tree = Tree::new(Rng::stream(self.seed, root.key()), minimax_share);
        let mut uct = Uct { tree, meter };
        let moves = root.legal_actions().len().max(1);
        for done in 0..MAX_SIMULATIONS as usize {
            let is_finished = uct.meter.spend().is_break() || uct.tree.is_proven(wants_values);
            if is_finished && done >= if uct.meter.was_stopped { 1 } else { moves } {
                break;
            }
            uct.simulate(root, earlier);
        }
        uct.tree.analysis(root, uct.meter.was_stopped)
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

const ROLLOUT_MOVES: u32 = 4;
const EXPLORATION: f32 = 0.25;

struct Uct<'a> {
    tree: Tree,
    meter: Meter<'a>,
}

impl Uct<'_> {
    /// A position with one of the `earlier` keys is valued as a draw, though not proven one.
    fn simulate<G: GameState>(&mut self, root: G, earlier: &[u64]) {
        let mut leaf = Cursor::at_root(root);
        while leaf.node == 0
            || (self.tree[leaf.node].visits > 0 && !self.tree[leaf.node].is_proven())
        {
            let Some(child) = self.select(leaf.node, &leaf.position) else { break };
            self.tree.descend(&mut leaf, child);
            if !earlier.is_empty() && earlier.contains(&leaf.position.repetition_key()) {
                return self.tree.back_up_draw(&leaf);
            }
        }
        // Random throws would only add noise to the evaluation.
        let moves = if G::HAS_CHANCE { 0 } else { ROLLOUT_MOVES };
        self.tree.back_up(&leaf, 0, |rng| rollout(leaf.position, moves, rng, &mut self.meter));
    }

    /// The child to visit, unless there is no room to grow one.
    fn select<G: GameState>(&mut self, at: usize, position: &G) -> Option<usize> {
        let Self { tree, meter } = self;
        if tree[at].children().is_empty() {
            tree.expand(at, position)?;
            tree.look_ahead(at, position, |next, rng| {
                let is_wanted = !position.is_chance() && !meter.was_stopped;
                is_wanted.then(|| rollout(next, 0, rng, meter)[position.player()])
            });
        }
        if position.is_chance() {
            return tree.throw(at, position);
        }
        let (mut children, visits) = (tree[at].children(), tree[at].visits);
        if at == 0 && (visits as usize) < children.len() {
            return children.nth(visits as usize);
        }
        let exploration = EXPLORATION * (visits as f32).ln().sqrt();
        Some(tree.best_child(at, position.player(), |child| {
            child.estimate(tree.minimax_share) + exploration / ((child.visits + 1) as f32).sqrt()
        }))
    }
}

/// Each player's chance of a win after some random moves, and any forced captures that follow.
#[inline(never)]
fn rollout<G: GameState>(
    mut position: G,
    moves: u32,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> WinProbabilities {
    let mut played = 0;
    let wins = with_best_cpu!(|cpu| {
        while (played < moves || position.must_capture())
            && position.play_sample(rng.next_u64(), cpu)
        {
            played += 1;
        }
        win_probabilities(&position)
    });
    meter.count_captures(played.saturating_sub(moves));
    wins
}

/// In an unfinished game they are the softmax of the evaluation.
#[inline(always)]
fn win_probabilities<G: GameState>(position: &G) -> WinProbabilities {
    if let Some(ending) = Proof::of_ending(position) {
        return ending.win_probabilities(position.num_players());
    }
    let (mut weights, mut first) = ([0.0; MAX_PLAYERS], None);
    for (player, weight) in weights[..position.num_players()].iter_mut().enumerate() {
        let points = position.evaluate(player);
        let lead = points - *first.get_or_insert(points);
        *weight = (lead as f32 / position.evaluation_scale() as f32).clamp(-30.0, 30.0).exp();
    }
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
