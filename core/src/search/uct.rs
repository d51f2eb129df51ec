//! The search of [`Mcts`](super::Mcts): UCT with implicit minimax backups (Lanctot and others, 2014).

use super::budget::Meter;
use super::tree::{Cursor, Proof, Tree, WinProbabilities};
use crate::model::{GameState, MAX_PLAYERS};
use crate::support::{Rng, with_best_cpu};

const ROLLOUT_MOVES: u32 = 4;
const EXPLORATION: f32 = 0.25;

pub(super) struct Uct<'a> {
    pub(super) tree: Tree,
    pub(super) meter: Meter<'a>,
}

impl<'a> Uct<'a> {
    pub(super) fn new<G: GameState>(rng: Rng, meter: Meter<'a>) -> Self {
        // Minimax is backed up only where there is no chance, and so there are two players.
        Self { tree: Tree::new(rng, if G::HAS_CHANCE { 0.0 } else { 0.5 }), meter }
    }

    /// A position with one of the `earlier` keys is valued as a draw, though not proven one.
    pub(super) fn simulate<G: GameState>(&mut self, root: G, earlier: &[u64]) {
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
        while (played < moves || position.must_capture()) && position.play_sample(rng, cpu) {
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
