//! The tree of a Monte Carlo search: UCT with implicit minimax backups (Lanctot and others, 2014),
//! and proven results (MCTS-Solver: Winands and others, 2008).

use std::ops::Range;

use super::Analysis;
use super::budget::Meter;
use crate::model::{Action, GameState, MAX_PLAYERS, moves_or_throws};
use crate::support::{Rng, with_best_cpu};

const ROLLOUT_MOVES: u32 = 4;
const EXPLORATION: f32 = 0.25;
/// About 100 MB. A full tree stops growing, and goes on learning.
const MOST_NODES: usize = 3 << 20;

/// How the game ends under best play, whatever is thrown.
#[derive(Clone, Copy)]
struct Proof {
    winner: Option<u8>,
    /// The actions before that end.
    length: u16,
}

impl Proof {
    fn of_ending(position: &impl GameState) -> Option<Self> {
        Some(Self { winner: position.outcome()?.winner().map(|winner| winner as u8), length: 0 })
    }

    /// Above 0 for a win, the more so the sooner it comes, and likewise below 0 for a loss.
    fn rank(self, player: usize) -> i32 {
        let nearness = (1 << 16) - i32::from(self.length);
        self.winner
            .map_or(0, |winner| if usize::from(winner) == player { nearness } else { -nearness })
    }

    fn win_probabilities(self, players: usize) -> [f32; MAX_PLAYERS] {
        std::array::from_fn(|player| match self.winner {
            Some(winner) => (usize::from(winner) == player).into(),
            None => 1.0 / players as f32,
        })
    }
}

/// Its chances of a win are those of the player who made its move.
#[derive(Default)]
struct Node {
    action: Action,
    num_children: u16,
    first_child: u32,
    visits: u32,
    /// The evaluation, backed up by minimax through the part of the tree that has been grown.
    /// With a proof it is exact.
    minimax: f32,
    /// The sum over the simulations.
    wins: f64,
    proof: Option<Proof>,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.num_children)
    }

    fn win_probability(&self) -> f64 {
        let is_sampled = self.proof.is_none() && self.visits > 0;
        if is_sampled { self.wins / f64::from(self.visits) } else { self.minimax.into() }
    }

    fn add_visit(&mut self, wins: f32) {
        self.visits += 1;
        self.wins += f64::from(wins);
    }

    /// That of its proof, or 0.
    fn rank(&self, player: usize) -> i32 {
        self.proof.map_or(0, |proof| proof.rank(player))
    }

    /// The evaluation counts as one visit, and then keeps a share.
    #[inline]
    fn estimate(&self, share: f32) -> f32 {
        let mean = (self.wins as f32 + self.minimax) / (self.visits + 1) as f32;
        mean + share * (self.minimax - mean)
    }
}

/// A node that a simulation has passed through.
struct Step {
    node: usize,
    /// The player whose move or throw led to it.
    chooser: usize,
    /// The player to move in it, or `None` for a throw.
    mover: Option<usize>,
}

pub(super) struct Tree<'a> {
    pub(super) meter: Meter<'a>,
    nodes: Vec<Node>,
    path: Vec<Step>,
    rng: Rng,
}

/// Minimax is backed up only where there is no chance, and so there are two players.
fn minimax_share<G: GameState>() -> f32 {
    if G::HAS_CHANCE { 0.0 } else { 0.5 }
}

impl<'a> Tree<'a> {
    pub(super) fn new(rng: Rng, meter: Meter<'a>) -> Self {
        Self { meter, nodes: vec![Node::default()], path: Vec::new(), rng }
    }

    fn children(&self, at: usize) -> impl Iterator<Item = &Node> + Clone {
        self.nodes[self.nodes[at].children()].iter()
    }

    /// Whether the root's result is proven, and with `every_move`, that of each of its moves.
    pub(super) fn is_proven(&self, every_move: bool) -> bool {
        self.nodes[0].proof.is_some()
            && (!every_move || self.children(0).all(|child| child.proof.is_some()))
    }

    pub(super) fn simulate<G: GameState>(&mut self, mut position: G) {
        let (mut at, mut chooser, players) = (0, position.player(), position.num_players());
        while at == 0 || (self.nodes[at].visits > 0 && self.nodes[at].proof.is_none()) {
            let Some(child) = self.select(at, &position) else { break };
            let mover = (!position.is_chance()).then(|| position.player());
            self.path.push(Step { node: at, chooser, mover });
            (at, chooser) = (child, position.player());
            position.apply_unchecked(self.nodes[child].action);
        }
        let mut wins = match self.nodes[at].proof {
            Some(proof) => proof.win_probabilities(players),
            // Random throws would only add noise to the evaluation.
            None => self.rollout(position, if G::HAS_CHANCE { 0 } else { ROLLOUT_MOVES }),
        };
        self.nodes[at].add_visit(wins[chooser]);

        // The leaf's siblings may be new. Further up, only a proof leads to another.
        let mut may_prove = true;
        while let Some(Step { node: at, chooser, mover }) = self.path.pop() {
            let proof = if may_prove { self.prove(at, mover) } else { None };
            may_prove = proof.is_some();
            if let Some(proof) = proof {
                wins = proof.win_probabilities(players);
                (self.nodes[at].proof, self.nodes[at].minimax) = (Some(proof), wins[chooser]);
            } else if !G::HAS_CHANCE {
                let best = self.children(at).fold(0.0, |best, child| child.minimax.max(best));
                self.nodes[at].minimax = if mover == Some(chooser) { best } else { 1.0 - best };
            }
            self.nodes[at].add_visit(wins[chooser]);
        }
    }

    /// The proof that follows from those of a node's children.
    fn prove(&self, at: usize, mover: Option<usize>) -> Option<Proof> {
        let mut proofs = self.children(at).map(|child| child.proof);
        let rank = |proof: &Proof| mover.map_or(proof.length.into(), |mover| proof.rank(mover));
        let best = proofs.clone().flatten().max_by_key(rank)?;
        let is_proven = match mover.map(|mover| best.rank(mover)) {
            Some(1..) => true,
            Some(0) => proofs.all(|proof| proof.is_some()),
            // Nobody can say which throw will come, or which of two rivals a loser will let win.
            _ => proofs.all(|proof| proof.is_some_and(|proof| proof.winner == best.winner)),
        };
        is_proven.then_some(Proof { length: best.length.saturating_add(1), ..best })
    }

    /// The child to visit, unless there is no room to grow one.
    fn select<G: GameState>(&mut self, at: usize, position: &G) -> Option<usize> {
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
        let is_proven = self.nodes[at].proof.is_some();
        let exploration = EXPLORATION * (visits as f32).ln().sqrt();
        let (share, mut best) = (minimax_share::<G>(), (children.start, f32::MIN));
        for (child, node) in children.clone().zip(&self.nodes[children]) {
            let ucb = node.estimate(share) + exploration / ((node.visits + 1) as f32).sqrt();
            // A lost move is tried only if all are, when it may still decide who else wins. A proven
            // root is searched on for the values of its other moves.
            let is_settled =
                node.proof.is_some() && (is_proven || node.rank(position.player()) < 0);
            let ucb = if is_settled { ucb - 10.0 } else { ucb };
            if ucb > best.1 {
                best = (child, ucb);
            }
        }
        Some(best.0)
    }

    fn expand<G: GameState>(&mut self, at: usize, position: &G) -> Option<()> {
        let (actions, first) = (moves_or_throws(position), self.nodes.len());
        let has_room =
            first + actions.len() <= MOST_NODES && self.nodes.try_reserve(actions.len()).is_ok();
        if at != 0 && !has_room {
            return None;
        }
        for &action in &actions {
            let mut next = *position;
            next.apply_unchecked(action);
            let proof = Proof::of_ending(&next);
            let minimax = match proof {
                Some(proof) => proof.win_probabilities(next.num_players())[position.player()],
                None if position.is_chance() || self.meter.was_stopped => 0.0,
                None => self.rollout(next, 0)[position.player()],
            };
            self.nodes.push(Node { action, minimax, proof, ..Node::default() });
        }
        self.rng.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].num_children) =
            (first as u32, actions.len() as u16);
        Some(())
    }

    /// Each player's chance of a win after some random moves, and any forced captures that follow.
    #[inline(never)]
    fn rollout<G: GameState>(&mut self, mut position: G, moves: u32) -> [f32; MAX_PLAYERS] {
        let (mut played, rng) = (0, &mut self.rng);
        let wins = with_best_cpu!(|cpu| {
            while (played < moves || position.must_capture()) && position.play_sample(rng, cpu) {
                played += 1;
            }
            win_probabilities(&position)
        });
        self.meter.count_captures(played.saturating_sub(moves));
        wins
    }

    pub(super) fn analysis<G: GameState>(&self, root: G) -> Analysis {
        let (players, share) = (root.num_players() as f64, minimax_share::<G>());
        let value = |node: &Node| (node.win_probability() * players - 1.0) / (players - 1.0);
        let (mut position, mut node, mut line) = (root, &self.nodes[0], Vec::new());
        while !position.is_chance()
            && let Some(best) = self.nodes[node.children()].iter().max_by(|a, b| {
                let [one, other] = [a, b].map(|node| (node.rank(position.player()), node.visits));
                one.cmp(&other).then(a.estimate(share).total_cmp(&b.estimate(share)))
            })
        {
            position.apply_unchecked(best.action);
            line.push(best);
            node = best;
        }
        let mut children: Vec<_> = self.children(0).collect();
        children.sort_by_key(|child| child.action);
        let visits = children.iter().map(|child| (child.action, child.visits.into()));
        Analysis {
            value: value(line.first().unwrap_or(&&self.nodes[0])),
            line: line.iter().map(|node| node.action).collect(),
            values: children.iter().map(|child| (child.action, value(child))).collect(),
            nodes: self.nodes[0].visits.into(),
            depth: None,
            visits: (!root.is_chance()).then(|| visits.collect()),
            was_stopped: self.meter.was_stopped,
            text: String::new(),
        }
    }
}

/// In an unfinished game they are the softmax of the evaluation.
#[inline(always)]
fn win_probabilities<G: GameState>(position: &G) -> [f32; MAX_PLAYERS] {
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
