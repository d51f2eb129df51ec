//! Monte Carlo tree search.

use std::ops::Range;

use super::agent::{Agent, SearchResult, Searcher};
use super::budget::{Budget, Callback, Meter};
use crate::model::{Action, MAX_PLAYERS, Position, moves_or_throws};
use crate::support::limits::MAX_SIMULATIONS;
use crate::support::{Cpu, Result, Rng, with_best_cpu};

const ROLLOUT_MOVES: u32 = 40;
const EXPLORATION: f64 = 0.7;
/// About 100 MB. A full tree stops growing, and goes on learning.
const MOST_NODES: usize = 1 << 22;

/// Monte Carlo tree search (UCT) for any game and any number of players. See [`Agent`].
///
/// A rollout is cut off after 40 moves and scored by who leads, so an endless match is no trouble.
/// A move's value is its mean return, from −1 to 1. Every move is tried once, whatever the budget.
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

    /// A budget in time for each choice. With both, the first to run out ends the search.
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
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Mcts {}

impl Searcher for Mcts {
    fn search<P: Position>(
        &self,
        root: P,
        _: bool,
        progress: Callback<'_>,
    ) -> Result<SearchResult> {
        let work = self.budget.work.or(self.budget.time.is_none().then_some(1000));
        let mut meter = Meter::new(Budget { work, ..self.budget }, 32, progress);
        let rng = Rng::stream(self.seed, root.key());
        let mut tree = Tree { nodes: vec![Node::new(0)], path: Vec::new(), rng };
        let moves = root.legal_actions().len();
        for tried in 0..MAX_SIMULATIONS as usize {
            if meter.spend().is_break() {
                meter.check_not_stopped()?;
                if tried >= moves {
                    break;
                }
            }
            with_best_cpu!(cpu => tree.simulate(root, cpu));
        }

        let (children, players) = (&tree.nodes[1..=moves], root.num_players() as f64);
        let value = |node: &Node| (node.mean() * players - 1.0) / (players - 1.0);
        let order = |a: &&Node, b: &&Node| a.visits.cmp(&b.visits).then(a.wins.total_cmp(&b.wins));
        let best = children.iter().max_by(order).expect("there is a legal move").action;
        Ok(SearchResult {
            best,
            values: children.iter().map(|node| (node.action, value(node))).collect(),
        })
    }
}

struct Node {
    action: Action,
    num_children: u16,
    first_child: u32,
    visits: u32,
    /// The sum of the win probabilities of the player who made this move.
    wins: f64,
}

impl Node {
    fn new(action: Action) -> Self {
        Self { action, num_children: 0, first_child: 0, visits: 0, wins: 0.0 }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.num_children)
    }

    fn mean(&self) -> f64 {
        self.wins / f64::from(self.visits)
    }
}

struct Tree {
    nodes: Vec<Node>,
    /// The nodes of one simulation, each with the player who chose it.
    path: Vec<(usize, usize)>,
    rng: Rng,
}

impl Tree {
    fn simulate<P: Position>(&mut self, mut position: P, cpu: impl Cpu) {
        let mut at = 0;
        while !position.is_over() && (at == 0 || self.nodes[at].visits > 0) {
            let Some(child) = self.select(at, &position) else { break };
            self.path.push((child, position.player()));
            position.apply_unchecked(self.nodes[child].action);
            at = child;
        }
        cpu.enter(
            #[inline(always)]
            || {
                for _ in 0..ROLLOUT_MOVES {
                    if !position.play_sample(&mut self.rng, cpu) {
                        break;
                    }
                }
            },
        );

        let wins = win_probabilities(&position);
        for (node, player) in self.path.drain(..).chain([(0, 0)]) {
            self.nodes[node].visits += 1;
            self.nodes[node].wins += wins[player];
        }
    }

    /// The child to visit, unless there is no room to grow one.
    fn select<P: Position>(&mut self, at: usize, position: &P) -> Option<usize> {
        if self.nodes[at].num_children == 0 {
            self.expand(at, position)?;
        }
        let mut children = self.nodes[at].children();
        if position.is_chance() {
            let throw = position.random_action(&mut self.rng)?;
            return children.find(|&child| self.nodes[child].action == throw);
        }
        let exploration = EXPLORATION * EXPLORATION * f64::from(self.nodes[at].visits).ln();
        let mut best = (children.start, f64::MIN);
        for child in children {
            let node = &self.nodes[child];
            if node.visits == 0 {
                return Some(child);
            }
            let ucb = node.mean() + (exploration / f64::from(node.visits)).sqrt();
            if ucb > best.1 {
                best = (child, ucb);
            }
        }
        Some(best.0)
    }

    fn expand<P: Position>(&mut self, at: usize, position: &P) -> Option<()> {
        let (actions, first) = (moves_or_throws(position), self.nodes.len());
        if at != 0
            && (first + actions.len() > MOST_NODES
                || self.nodes.try_reserve(actions.len()).is_err())
        {
            return None;
        }
        self.nodes.extend(actions.iter().map(|&action| Node::new(action)));
        self.rng.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].num_children) =
            (first as u32, actions.len() as u16);
        Some(())
    }
}

/// They add up to 1. In an unfinished game, a lead of a tenth is taken for odds of about two to one.
fn win_probabilities<P: Position>(position: &P) -> [f64; MAX_PLAYERS] {
    let mut weights = [0.0; MAX_PLAYERS];
    let winner = position.outcome().map(|outcome| outcome.winner());
    for (player, weight) in weights[..position.num_players()].iter_mut().enumerate() {
        *weight = match winner {
            Some(winner) => winner.is_none_or(|winner| winner == player).into(),
            None => f64::from(position.evaluate(player) + 1).powi(8),
        };
    }
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}
