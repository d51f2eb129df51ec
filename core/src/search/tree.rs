//! The tree of a Monte Carlo search, with proven results (MCTS-Solver: Winands and others, 2008).
//!
//! Values are backed up by player, so extra moves, throws and four players need no special case.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::Analysis;
use crate::model::{Action, ActionList, MAX_PLAYERS, Position, list_actions};
use crate::support::Rng;

/// About 100 MB. A full tree stops growing, and goes on learning.
const MOST_NODES: usize = 3 << 20;

/// For each player.
pub(super) type WinProbabilities = [f32; MAX_PLAYERS];

/// How the game ends under best play, whatever is thrown.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    winner: Option<u8>,
    /// The actions before that end.
    length: u16,
}

impl Proof {
    #[inline(always)]
    pub(super) fn of_ending(position: &impl Position) -> Option<Self> {
        Some(Self { winner: position.outcome()?.winner().map(|winner| winner as u8), length: 0 })
    }

    /// Above 0 for a win, the more so the sooner it comes, and likewise below 0 for a loss.
    fn rank(self, player: usize) -> i32 {
        let nearness = (1 << 16) - i32::from(self.length);
        self.winner
            .map_or(0, |winner| if usize::from(winner) == player { nearness } else { -nearness })
    }

    pub(super) fn win_probabilities(self, players: usize) -> WinProbabilities {
        std::array::from_fn(|player| match self.winner {
            Some(winner) => (usize::from(winner) == player).into(),
            None => 1.0 / players as f32,
        })
    }
}

/// Its chances of a win are those of the player who made its move.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) action: Action,
    num_children: u16,
    first_child: u32,
    pub(super) visits: u32,
    /// The chance of a win before any visit, or as minimax has backed it up. With a proof it is exact.
    pub(super) evaluation: f32,
    /// The sum over the simulations.
    wins: f64,
    proof: Option<Proof>,
    /// A network's probability of its move.
    pub(super) prior: f32,
}

impl Node {
    #[inline]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.num_children)
    }

    #[inline]
    pub(super) fn is_proven(&self) -> bool {
        self.proof.is_some()
    }

    #[inline]
    pub(super) fn win_probability(&self) -> f64 {
        let is_sampled = self.proof.is_none() & (self.visits > 0);
        select_unpredictable(is_sampled, self.wins / f64::from(self.visits), self.evaluation.into())
    }

    #[inline]
    fn add_visit(&mut self, wins: f32) {
        self.visits += 1;
        self.wins += f64::from(wins);
    }

    /// That of its proof, or 0.
    #[inline]
    pub(super) fn rank(&self, player: usize) -> i32 {
        self.proof.map_or(0, |proof| proof.rank(player))
    }

    /// The evaluation counts as one visit, and then keeps a share.
    #[inline]
    pub(super) fn estimate(&self, share: f32) -> f32 {
        let mean = (self.wins as f32 + self.evaluation) / (self.visits + 1) as f32;
        mean + share * (self.evaluation - mean)
    }
}

/// Where a simulation has come to.
pub(super) struct Cursor<P> {
    pub(super) node: usize,
    /// The player whose move or throw led to it.
    chooser: usize,
    pub(super) position: P,
}

impl<P: Position> Cursor<P> {
    pub(super) fn at_root(position: P) -> Self {
        Self { node: 0, chooser: position.player(), position }
    }

    fn step(&self) -> Step {
        let mover = (!self.position.is_chance()).then(|| self.position.player() as u8);
        Step { node: self.node as u32, chooser: self.chooser as u8, mover }
    }
}

/// A node that a simulation has passed through. It is small, so that a path fits a cache line.
pub(super) struct Step {
    node: u32,
    chooser: u8,
    /// The player to move in it, or `None` for a throw.
    mover: Option<u8>,
}

#[derive(derive_more::Index)]
pub(super) struct Tree {
    /// The root comes first, and each node's children lie together.
    #[index]
    nodes: Vec<Node>,
    /// The paths of the simulations that are under way, end to end.
    pub(super) path: Vec<Step>,
    pub(super) rng: Rng,
    /// How much evaluations backed up by minimax count. At 0 they are not backed up.
    pub(super) minimax_share: f32,
    is_full: bool,
}

impl Tree {
    pub(super) fn new(rng: Rng, minimax_share: f32) -> Self {
        Self { nodes: vec![Node::default()], path: Vec::new(), rng, minimax_share, is_full: false }
    }

    #[inline]
    pub(super) fn children(&self, at: usize) -> &[Node] {
        &self.nodes[self[at].children()]
    }

    #[inline]
    pub(super) fn children_mut(&mut self, at: usize) -> &mut [Node] {
        let children = self[at].children();
        &mut self.nodes[children]
    }

    /// Whether the root's result is proven, and with `every_move`, that of each of its moves.
    #[inline]
    pub(super) fn is_proven(&self, every_move: bool) -> bool {
        self[0].is_proven() && (!every_move || self.children(0).iter().all(Node::is_proven))
    }

    #[inline(always)]
    pub(super) fn descend<P: Position>(&mut self, cursor: &mut Cursor<P>, child: usize) {
        self.path.push(cursor.step());
        (cursor.node, cursor.chooser) = (child, cursor.position.player());
        cursor.position.apply_unchecked(self[child].action);
    }

    /// The child for a throw at its true odds.
    pub(super) fn throw(&mut self, at: usize, position: &impl Position) -> Option<usize> {
        let throw = position.random_action(&mut self.rng)?;
        self[at].children().find(|&child| self[child].action == throw)
    }

    #[inline(always)]
    pub(super) fn best_child(
        &self,
        at: usize,
        mover: usize,
        score: impl Fn(&Node) -> f32,
    ) -> usize {
        let (is_proven, mut best) = (self[at].is_proven(), (0, f64::MIN));
        for (index, child) in self.children(at).iter().enumerate() {
            // A lost move is tried only if all are, when it may still decide who else wins. A proven
            // root is searched on for the values of its other moves.
            let is_settled = child.is_proven() && (is_proven || child.rank(mover) < 0);
            let merit = f64::from(score(child)) - if is_settled { 1e12 } else { 0.0 };
            best = select_unpredictable(merit > best.1, (index, merit), best);
        }
        self[at].children().start + best.0
    }

    /// Grows a node's children, in random order, if there is room.
    #[inline(always)]
    pub(super) fn expand(&mut self, at: usize, position: &impl Position) -> Option<()> {
        let (mut actions, first) = (ActionList::new(), self.nodes.len());
        // A list that is returned would be copied whole, at a cost that shows in self-play.
        list_actions(position, &mut actions);
        self.is_full = self.is_full
            || first + actions.len() > MOST_NODES
            || self.nodes.try_reserve(actions.len()).is_err();
        if at != 0 && self.is_full {
            return None;
        }
        self.rng.shuffle(&mut actions.0);
        self.nodes.extend(actions.iter().map(|&action| Node { action, ..Node::default() }));
        (self.nodes[at].first_child, self.nodes[at].num_children) =
            (first as u32, actions.len() as u16);
        Some(())
    }

    /// Proves a node's moves that end the game. In the others, `evaluate` may give the mover's chance.
    #[inline(always)]
    pub(super) fn look_ahead<P: Position>(
        &mut self,
        at: usize,
        position: &P,
        mut evaluate: impl FnMut(P, &mut Rng) -> Option<f32>,
    ) {
        let children = self[at].children();
        for child in &mut self.nodes[children] {
            let mut next = *position;
            next.apply_unchecked(child.action);
            if let Some(proof) = Proof::of_ending(&next) {
                let wins = proof.win_probabilities(next.num_players());
                (child.proof, child.evaluation) = (Some(proof), wins[position.player()]);
            } else if let Some(evaluation) = evaluate(next, &mut self.rng) {
                child.evaluation = evaluation;
            }
        }
    }

    /// Adds a visit with no win to each node of a path, or with −1 takes it back.
    #[inline]
    pub(super) fn add_virtual_loss(&mut self, leaf: usize, first_step: usize, visits: i32) {
        for at in self.path[first_step..].iter().map(|step| step.node as usize).chain([leaf]) {
            self.nodes[at].visits = self.nodes[at].visits.wrapping_add_signed(visits);
        }
    }

    /// Ends the only simulation in a position that counts as drawn between two players.
    pub(super) fn back_up_draw<P: Position>(&mut self, leaf: &Cursor<P>) {
        if !self[leaf.node].is_proven() {
            self.nodes[leaf.node].evaluation = 0.5;
        }
        self.back_up(leaf, 0, |_| [0.5; MAX_PLAYERS]);
    }

    /// Ends the simulation whose path is the last, with the leaf's proof or else an estimate.
    #[inline(always)]
    pub(super) fn back_up<P: Position>(
        &mut self,
        leaf: &Cursor<P>,
        first_step: usize,
        estimate: impl FnOnce(&mut Rng) -> WinProbabilities,
    ) {
        let players = leaf.position.num_players();
        let mut wins = match self[leaf.node].proof {
            Some(proof) => proof.win_probabilities(players),
            None => estimate(&mut self.rng),
        };
        self.nodes[leaf.node].add_visit(wins[leaf.chooser]);

        // The leaf's siblings may be new. Further up, only a proof leads to another.
        let mut may_prove = true;
        while self.path.len() > first_step
            && let Some(step) = self.path.pop()
        {
            let at = step.node as usize;
            let proven = if may_prove { self.prove(&step, players) } else { None };
            (may_prove, wins) = (proven.is_some(), proven.unwrap_or(wins));
            if !may_prove && self.minimax_share > 0.0 {
                let best =
                    self.children(at).iter().fold(0.0, |best, child| child.evaluation.max(best));
                self.nodes[at].evaluation =
                    if step.mover == Some(step.chooser) { best } else { 1.0 - best };
            }
            self.nodes[at].add_visit(wins[usize::from(step.chooser)]);
        }
    }

    /// Whether the proofs of its children give a node one.
    pub(super) fn try_proof<P: Position>(&mut self, cursor: &Cursor<P>) -> bool {
        self.prove(&cursor.step(), cursor.position.num_players()).is_some()
    }

    /// Gives a node the proof that follows from those of its children, if one does.
    #[inline]
    fn prove(&mut self, step: &Step, players: usize) -> Option<WinProbabilities> {
        let (node, chooser) = (step.node as usize, usize::from(step.chooser));
        let mover = step.mover.map(usize::from);
        let mut proofs = self.children(node).iter().map(|child| child.proof);
        let rank = |proof: &Proof| mover.map_or(proof.length.into(), |mover| proof.rank(mover));
        let best = proofs.clone().flatten().max_by_key(rank)?;
        let is_proven = match mover.map(|mover| best.rank(mover)) {
            Some(1..) => true,
            Some(0) => proofs.all(|proof| proof.is_some()),
            // Nobody can say which throw will come, or which of two rivals a loser will let win.
            _ => proofs.all(|proof| proof.is_some_and(|proof| proof.winner == best.winner)),
        };
        let proof = is_proven.then_some(Proof { length: best.length.saturating_add(1), ..best })?;
        let wins = proof.win_probabilities(players);
        (self.nodes[node].proof, self.nodes[node].evaluation) = (Some(proof), wins[chooser]);
        Some(wins)
    }

    /// Keeps only what lies below one of the root's moves or throws.
    pub(super) fn advance_root(&mut self, action: Action) {
        let child = self.children(0).iter().find(|child| child.action == action);
        self.nodes[0] = child.copied().unwrap_or_default();
        self.is_full = false;
        // Children lie after their parent, so moving them down in order overwrites none that is kept.
        let mut parents = BinaryHeap::from([Reverse((self[0].first_child, 0))]);
        let mut length = 1;
        while let Some(Reverse((_, parent))) = parents.pop() {
            let children = self[parent].children();
            self.nodes[parent].first_child = length as u32;
            for child in children {
                self.nodes[length] = self[child];
                if self[length].num_children > 0 {
                    parents.push(Reverse((self[length].first_child, length)));
                }
                length += 1;
            }
        }
        self.nodes.truncate(length);
    }

    /// The move to play in a node: by its proof, and then by its visits.
    pub(super) fn best_move(&self, node: &Node, mover: usize) -> Option<&Node> {
        let merit = |node: &Node| {
            (node.rank(mover), node.visits, node.estimate(self.minimax_share), node.prior)
        };
        self.nodes[node.children()]
            .iter()
            .reduce(|best, child| if merit(child) >= merit(best) { child } else { best })
    }

    pub(super) fn analysis<P: Position>(&self, root: P, was_stopped: bool) -> Analysis {
        let players = root.num_players() as f64;
        let value = |node: &Node| (node.win_probability() * players - 1.0) / (players - 1.0);
        let (mut position, mut node, mut line) = (root, &self[0], Vec::new());
        while !position.is_chance()
            && let Some(best) = self.best_move(node, position.player())
        {
            position.apply_unchecked(best.action);
            line.push(best);
            node = best;
        }
        let mut children = self.children(0).to_vec();
        children.sort_by_key(|child| child.action);
        let visits = children.iter().map(|child| (child.action, child.visits.into()));
        Analysis {
            value: value(line.first().unwrap_or(&&self[0])),
            line: line.iter().map(|node| node.action).collect(),
            values: children.iter().map(|child| (child.action, value(child))).collect(),
            nodes: self[0].visits.into(),
            depth: None,
            visits: (!root.is_chance()).then(|| visits.collect()),
            was_stopped,
            moves: Vec::new(),
            text: String::new(),
        }
    }
}
