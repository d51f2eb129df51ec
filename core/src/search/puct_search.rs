//! The search of [`Puct`](super::Puct). It pauses for the network, so that many can share a call.

use super::puct::PuctSettings;
use super::tree::{Cursor, Node, Tree};
use super::{Analysis, LeafQueue};
use crate::model::{Action, MoveSet, Position, with_game};
use crate::support::{Result, Rng, with_best_cpu};

/// A network is trained on choices, so a simulation passes through forced moves and throws. They can
/// go on for ever, so it asks about a forced move after this many.
const MOST_FORCED: u32 = 32;
/// Simulations that end in a proof need no network. A search pauses after this many, to be stoppable.
const PROOFS_PER_PAUSE: u32 = 256;

/// A simulation that waits for the network.
struct Waiting<P> {
    leaf: Cursor<P>,
    first_step: usize,
    /// Its row in the queue, or `None` if it ran into a leaf that was already there.
    row: Option<usize>,
}

pub(crate) struct PuctSearch<P> {
    settings: PuctSettings,
    root: P,
    tree: Tree,
    waiting: Vec<Waiting<P>>,
    /// The simulations from this root. Its own evaluation is not one.
    pub(super) started: u64,
    /// Whether each move must be tried, whatever its prior.
    pub(super) wants_values: bool,
    /// The share of noise that is yet to be mixed into the root's priors.
    pub(crate) noise: f32,
}

impl<P: Position> PuctSearch<P> {
    pub(super) fn new(settings: PuctSettings, root: P, rng: Rng) -> Self {
        let (tree, waiting) = (Tree::new(rng, 0.0), Vec::new());
        Self { settings, root, tree, waiting, started: 0, wants_values: false, noise: 0.0 }
    }

    /// Takes the queue's last answer, and puts the next leaves in it. Returns whether it has finished.
    pub(crate) fn advance(&mut self, queue: &mut LeafQueue<'_>) -> Result<bool> {
        self.back_up_answers(queue);
        if self.noise > 0.0 && !self.tree.children(0).is_empty() {
            self.add_noise();
        }
        let (mut queued, mut collisions, mut proofs) = (0, 0, 0);
        while queued.max(collisions) < self.settings.leaves
            && proofs < PROOFS_PER_PAUSE
            && !self.is_spent()
        {
            let (first_step, leaf) = (self.tree.path.len(), self.select_leaf());
            let node = leaf.node;
            if node != 0 && self.tree[node].is_proven() {
                self.tree.back_up(&leaf, first_step, |_| Default::default());
                (proofs, self.started) = (proofs + 1, self.started + 1);
                continue;
            }
            let row = (!self.is_waiting(node)).then(|| self.enqueue(&leaf, queue)).transpose()?;
            self.add_virtual_loss(node, first_step, 1);
            self.waiting.push(Waiting { leaf, first_step, row });
            match row {
                _ if node == 0 => break,
                Some(_) => (queued, self.started) = (queued + 1, self.started + 1),
                None => collisions += 1,
            }
        }
        Ok(self.waiting.is_empty() && self.is_spent())
    }

    fn enqueue(&mut self, leaf: &Cursor<P>, queue: &mut LeafQueue<'_>) -> Result<usize> {
        let (row, mask) = queue.push(&leaf.position)?;
        let children = self.tree.children_mut(leaf.node);
        if children.is_empty() {
            leaf.position.write_action_mask(mask)?;
        }
        for child in children {
            (mask[usize::from(child.action)], child.prior) = (true, f32::NAN);
        }
        Ok(row)
    }

    /// With one leaf at a time, no other simulation would see it.
    fn add_virtual_loss(&mut self, leaf: usize, first_step: usize, visits: i32) {
        if self.settings.leaves > 1 {
            self.tree.add_virtual_loss(leaf, first_step, visits);
        }
    }

    /// While a node is in the queue, its moves have no priors.
    fn is_waiting(&self, at: usize) -> bool {
        self.tree.children(at).first().is_some_and(|child| child.prior.is_nan())
    }

    fn is_spent(&self) -> bool {
        let is_spent =
            self.started >= self.settings.simulations || self.tree.is_proven(self.wants_values);
        is_spent && self.untried_move().is_none()
    }

    fn untried_move(&self) -> Option<usize> {
        let mut moves = self.wants_values.then(|| self.tree[0].children())?;
        moves.find(|&child| self.tree[child].visits == 0)
    }

    /// Goes down to a proven node, or to a move that the network must judge.
    fn select_leaf(&mut self) -> Cursor<P> {
        let (mut leaf, mut forced) = (Cursor::at_root(self.root), 0);
        // The tree's values are chances of a win, which span less than returns do.
        let players = self.root.num_players() as f32;
        let weight = self.settings.exploration * (players - 1.0) / players;

        while (leaf.node == 0 || !self.tree[leaf.node].is_proven()) && !self.is_waiting(leaf.node) {
            let (at, position) = (leaf.node, &leaf.position);
            if self.tree.children(at).is_empty() {
                forced += 1;
                let is_expanded = self.tree.expand(at, position).is_some();
                let is_forced = self.tree.children(at).len() == 1 && forced <= MOST_FORCED;
                if !(is_expanded && (is_forced || position.is_chance())) {
                    break;
                }
            }
            // Most leaves are never visited again, so their moves are not made until one is.
            if self.tree[at].visits <= 1 && !position.is_chance() {
                self.tree.look_ahead(at, position, |_, _| None);
                if self.tree.try_proof(&leaf) && at != 0 {
                    break;
                }
            }
            let exploration = weight * (self.tree[at].visits.max(1) as f32).sqrt();
            let score = |child: &Node| {
                child.win_probability() as f32
                    + exploration * child.prior / (child.visits + 1) as f32
            };
            let child = match position.is_chance() {
                true => self.tree.throw(at, position).expect("each throw has a child"),
                false if self.tree.children(at).len() == 1 => self.tree[at].children().start,
                false => self
                    .untried_move()
                    .filter(|_| at == 0)
                    .unwrap_or_else(|| self.tree.best_child(at, position.player(), score)),
            };
            self.tree.descend(&mut leaf, child);
        }
        // Only in a full tree can a throw be due here.
        if leaf.position.is_chance()
            && let Some(throw) = leaf.position.random_action(&mut self.tree.rng)
        {
            leaf.position.apply_unchecked(throw);
        }
        leaf
    }

    pub(super) fn back_up_answers(&mut self, queue: &LeafQueue<'_>) {
        while let Some(Waiting { leaf, first_step, row }) = self.waiting.pop() {
            self.add_virtual_loss(leaf.node, first_step, -1);
            let Some(row) = row else {
                self.tree.path.truncate(first_step);
                continue;
            };
            let mover = leaf.position.player();
            let (priors, wins) = queue.answer(row, mover);
            let children = self.tree.children_mut(leaf.node);
            let weight = |child: &Node| f64::from(priors[usize::from(child.action)]);
            let (total, count) = (children.iter().map(weight).sum::<f64>(), children.len() as f64);
            for child in children {
                child.prior = if total > 0.0 { weight(child) / total } else { 1.0 / count } as f32;
                // Until it is tried, a move is taken to be as good as its position.
                child.evaluation = wins[mover];
            }
            if leaf.node != 0 {
                self.tree.back_up(&leaf, first_step, |_| wins);
            }
        }
    }

    /// Dirichlet noise with α = 1, which suits games of about ten moves. Its weights are exponential.
    fn add_noise(&mut self) {
        let mut rng = Rng::new(self.tree.rng.next_u64());
        let (share, children) = (std::mem::take(&mut self.noise), self.tree.children_mut(0));
        let weights: Vec<_> = children.iter().map(|_| -rng.uniform().ln() as f32).collect();
        let total: f32 = weights.iter().sum();
        for (child, weight) in children.iter_mut().zip(weights) {
            child.prior = share * weight / total + (1.0 - share) * child.prior;
        }
    }

    /// Whether it has begun on this root.
    pub(crate) fn has_begun(&self) -> bool {
        self.started > 0 || !self.waiting.is_empty()
    }

    pub(crate) fn best_move(&self) -> Action {
        self.tree.best_move(&self.tree[0], self.root.player()).expect("the root has moves").action
    }

    /// Each move's share of the visits, without those that are proven to be worse than another.
    pub(crate) fn policy(&self) -> impl Iterator<Item = (Action, f32)> + Clone {
        let (children, mover) = (self.tree.children(0).iter(), self.root.player());
        let best = children.clone().map(|child| child.rank(mover)).max();
        let kept = children.filter(move |child| Some(child.rank(mover)) == best);
        let count = kept.clone().count() as f32;
        let total: f32 = kept.clone().map(|child| child.visits as f32).sum();
        kept.map(move |child| {
            (child.action, if total > 0.0 { child.visits as f32 / total } else { 1.0 / count })
        })
    }

    /// Plays a legal move or throw at the root, and keeps the tree below it.
    pub(crate) fn play(&mut self, action: Action) {
        self.root.apply_unchecked(action);
        self.tree.advance_root(action);
        self.started = 0;
    }

    pub(super) fn analysis(&self, was_stopped: bool) -> Analysis {
        self.tree.analysis(self.root, was_stopped)
    }
}

/// Whether there are two legal moves or more.
pub(crate) fn has_choice(position: &impl Position) -> bool {
    !position.is_chance()
        && with_game!(position, |game| -> bool { with_best_cpu!(|cpu| game.legal(cpu).len() > 1) })
}
