//! The tree of a Monte Carlo search: UCT with implicit minimax backups (Lanctot and others, 2014).

use std::ops::Range;

use super::agent::SearchResult;
use crate::model::{Action, MAX_PLAYERS, Position, moves_or_throws};
use crate::support::{Cpu, Rng, with_best_cpu};

const ROLLOUT_MOVES: u32 = 4;
const EXPLORATION: f32 = 0.25;
/// About 100 MB. A full tree stops growing, and goes on learning.
const MOST_NODES: usize = 1 << 22;

/// Its chances of a win are those of the player who made its move.
#[derive(Default)]
struct Node {
    action: Action,
    num_children: u16,
    first_child: u32,
    visits: u32,
    /// The evaluation, backed up by minimax through the part of the tree that has been grown.
    minimax: f32,
    /// The sum over the simulations.
    wins: f64,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.num_children)
    }

    fn mean(&self) -> f64 {
        self.wins / f64::from(self.visits)
    }

    /// The evaluation counts as one visit, and then keeps a share.
    #[inline]
    fn estimate(&self, share: f32) -> f32 {
        let mean = (self.wins as f32 + self.minimax) / (self.visits + 1) as f32;
        mean + share * (self.minimax - mean)
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The nodes of one simulation, each with the player who chose it.
    path: Vec<(usize, usize)>,
    rng: Rng,
}

/// Minimax is backed up only where there is no chance, and so there are two players.
fn minimax_share(position: &impl Position) -> f32 {
    if position.has_chance() { 0.0 } else { 0.5 }
}

impl Tree {
    pub(super) fn new(rng: Rng) -> Self {
        Self { nodes: vec![Node::default()], path: Vec::new(), rng }
    }

    pub(super) fn simulate<P: Position>(&mut self, mut position: P) {
        let mut at = 0;
        self.path.push((0, position.player()));
        while !position.is_over() && (at == 0 || self.nodes[at].visits > 0) {
            let Some(child) = self.select(at, &position) else { break };
            self.path.push((child, position.player()));
            position.apply_unchecked(self.nodes[child].action);
            at = child;
        }
        // Random throws would only add noise to the evaluation.
        let moves = if position.has_chance() { 0 } else { ROLLOUT_MOVES };
        let wins = rollout(position, moves, &mut self.rng);
        let mut next_mover = None;
        while let Some((at, player)) = self.path.pop() {
            if let Some(mover) = next_mover.filter(|_| !position.has_chance()) {
                let children = self.nodes[self.nodes[at].children()].iter();
                let best = children.fold(0.0, |best, child| child.minimax.max(best));
                self.nodes[at].minimax = if mover == player { best } else { 1.0 - best };
            }
            self.nodes[at].visits += 1;
            self.nodes[at].wins += f64::from(wins[player]);
            next_mover = Some(player);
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
        let visits = self.nodes[at].visits as usize;
        if at == 0 && visits < children.len() {
            return Some(children.start + visits);
        }
        let exploration = EXPLORATION * (visits as f32).ln().sqrt();
        let (share, mut best) = (minimax_share(position), (children.start, f32::MIN));
        for (child, node) in children.clone().zip(&self.nodes[children]) {
            let ucb = node.estimate(share) + exploration / ((node.visits + 1) as f32).sqrt();
            if ucb > best.1 {
                best = (child, ucb);
            }
        }
        Some(best.0)
    }

    fn expand<P: Position>(&mut self, at: usize, position: &P) -> Option<()> {
        let (actions, first) = (moves_or_throws(position), self.nodes.len());
        let has_room =
            first + actions.len() <= MOST_NODES && self.nodes.try_reserve(actions.len()).is_ok();
        if at != 0 && !has_room {
            return None;
        }
        for &action in &actions {
            let mut next = *position;
            next.apply_unchecked(action);
            let is_choice = !position.is_chance();
            let minimax =
                if is_choice { rollout(next, 0, &mut self.rng)[position.player()] } else { 0.0 };
            self.nodes.push(Node { action, minimax, ..Node::default() });
        }
        self.rng.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].num_children) =
            (first as u32, actions.len() as u16);
        Some(())
    }

    pub(super) fn result<P: Position>(&self, root: P) -> SearchResult {
        let (players, share) = (root.num_players() as f64, minimax_share(&root));
        let value = |node: &Node| (node.mean() * players - 1.0) / (players - 1.0);
        let order = |a: &&Node, b: &&Node| {
            a.visits.cmp(&b.visits).then(a.estimate(share).total_cmp(&b.estimate(share)))
        };
        let (mut position, mut node, mut line) = (root, &self.nodes[0], Vec::new());
        while !position.is_chance()
            && let Some(best) = self.nodes[node.children()].iter().max_by(order)
        {
            position.apply_unchecked(best.action);
            line.push(best);
            node = best;
        }
        let children = || self.nodes[self.nodes[0].children()].iter();
        let visits = children().map(|child| (child.action, child.visits.into()));
        SearchResult {
            value: value(line.first().unwrap_or(&&self.nodes[0])),
            line: line.iter().map(|node| node.action).collect(),
            values: children().map(|child| (child.action, value(child))).collect(),
            nodes: self.nodes[0].visits.into(),
            visits: (!root.is_chance()).then(|| visits.collect()),
            ..SearchResult::default()
        }
    }
}

/// Each player's chance of a win after some random moves, and any forced captures that follow.
#[inline(never)]
fn rollout<P: Position>(mut position: P, mut moves: u32, rng: &mut Rng) -> [f32; MAX_PLAYERS] {
    with_best_cpu!(cpu => cpu.enter(#[inline(always)] || {
        while (moves > 0 || position.must_capture()) && position.play_sample(rng, cpu) {
            moves = moves.saturating_sub(1);
        }
        win_probabilities(&position)
    }))
}

/// They add up to 1. In an unfinished game they are the softmax of the evaluation.
#[inline(always)]
fn win_probabilities<P: Position>(position: &P) -> [f32; MAX_PLAYERS] {
    let (mut weights, mut first) = ([0.0; MAX_PLAYERS], None);
    let winner = position.outcome().map(|outcome| outcome.winner());
    for (player, weight) in weights[..position.num_players()].iter_mut().enumerate() {
        *weight = match winner {
            Some(winner) => winner.is_none_or(|winner| winner == player).into(),
            None => {
                let points = position.evaluate(player);
                let lead = points - *first.get_or_insert(points);
                (lead as f32 / position.evaluation_scale() as f32).clamp(-30.0, 30.0).exp()
            }
        };
    }
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
