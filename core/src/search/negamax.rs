//! The recursion of alpha-beta: a principal-variation search in negamax form.

use std::ops::ControlFlow::{self, Continue};

use super::budget::Meter;
use super::node::{MATE_THRESHOLD, Node, WIN, evaluate, lead};
use super::ordering::MoveStack;
use super::transpositions::{Bound, Entry, TranspositionTable};
use crate::model::{Action, GameState};

pub(super) const INFINITY: i32 = 2 * WIN;

type Value = ControlFlow<(), i32>;
/// Alpha and beta.
type Window = (i32, i32);

/// The table counts the moves to an ending from its own position, and not from the root.
fn shift_mate_distance(value: i32, moves: i32) -> i32 {
    if value.abs() > MATE_THRESHOLD { value + value.signum() * moves } else { value }
}

pub(super) struct Search<'a, G: GameState> {
    pub(super) meter: Meter<'a>,
    /// Whether it may prune and extend, and so differ from minimax.
    is_selective: bool,
    pub(super) table: TranspositionTable,
    moves: MoveStack<G>,
    /// By ply, the principal variation from there.
    pub(super) lines: Vec<Vec<Action>>,
    /// The repetition keys of the positions that count as drawn: the game's earlier ones, and in a
    /// selective search those on the path.
    seen: Vec<u64>,
}

impl<'a, G: GameState> Search<'a, G> {
    pub(super) fn new(root: &G, earlier: &[u64], meter: Meter<'a>, is_selective: bool) -> Self {
        let (table, moves) = (TranspositionTable::new(), MoveStack::new(root));
        let seen = earlier.iter().copied().chain(is_selective.then(|| root.repetition_key()));
        Self { meter, is_selective, table, moves, lines: Vec::new(), seen: seen.collect() }
    }

    /// The value for `mover` of their move to `next`, which has `depth` left. With `is_scout`, the
    /// move is expected to fail low, so it is first tried with a null window.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        mover: usize,
        next: &Node<G>,
        depth: u8,
        mut is_scout: bool,
        (alpha, beta): Window,
    ) -> Value {
        // The value is negated only if the other player moves next.
        let is_own = next.position.player() == mover;
        loop {
            let top = if is_scout { alpha + 1 } else { beta };
            let window = if is_own { (alpha, top) } else { (-top, -alpha) };
            let value = self.negamax(next, depth, window)?;
            let value = if is_own { value } else { -value };
            if !is_scout || value <= alpha || value >= beta {
                return Continue(value);
            }
            is_scout = false;
        }
    }

    fn negamax(&mut self, node: &Node<G>, depth: u8, window: Window) -> Value {
        self.meter.spend()?;
        if self.lines.len() <= node.ply {
            self.lines.resize(node.ply + 1, Vec::new());
        }
        self.lines[node.ply].clear();
        let position = &node.position;
        if node.num_moves == 0 {
            return Continue(evaluate(position, position.player(), node.ply));
        }
        let key = position.can_draw_by_repeating().then(|| position.repetition_key());
        if key.is_some_and(|key| self.seen.contains(&key)) {
            return Continue(0);
        }
        let seen = self.seen.len();
        let value = self.search_node(node, key.filter(|_| self.is_selective), depth, window);
        self.seen.truncate(seen);
        value
    }

    /// A node with a `repetition_key` goes on the path. It is stored under that key too, so that the
    /// table knows it again whatever its quiet count.
    #[inline(always)]
    fn search_node(
        &mut self,
        node: &Node<G>,
        repetition_key: Option<u64>,
        depth: u8,
        (mut alpha, beta): Window,
    ) -> Value {
        let (position, is_scout) = (&node.position, beta - alpha == 1);
        let margin = position.futility_margin().filter(|_| self.is_selective);
        let mut value = -INFINITY;
        if node.must_capture {
            self.meter.count_captures(1);
        } else if depth == 0 {
            // At the horizon a player may stand pat, or in a selective search capture.
            value = lead(position, position.player());
            if !self.is_selective || value >= beta || margin.is_some() {
                return Continue(value);
            }
            alpha = alpha.max(value);
        } else if let Some(margin) =
            margin.filter(|_| is_scout && depth <= 3 && beta.abs() < MATE_THRESHOLD)
        {
            // Futility pruning: a lead far outside the window is taken to stay there.
            let (lead, margin) = (lead(position, position.player()), margin * i32::from(depth));
            if lead - margin >= beta {
                return Continue(lead - margin);
            } else if lead + margin <= alpha && depth <= 2 {
                return Continue(lead + margin);
            }
        }

        // An only move costs less to play than to look up.
        let is_stored =
            node.num_moves > 1 && (depth > 0 || !self.is_selective || position.is_mid_chain());
        let key = is_stored.then(|| repetition_key.unwrap_or_else(|| position.key()));
        let known = key.and_then(|key| self.table.get(key));
        // For exact minimax only the same depth will do. A principal variation is never cut short.
        let is_enough =
            |entry: &Entry| entry.depth == depth || (self.is_selective && entry.depth > depth);
        if let Some(Entry { value, bound, .. }) = known.filter(|entry| is_scout && is_enough(entry))
        {
            let value = shift_mate_distance(value, -(node.ply as i32));
            if (bound != Bound::Upper && value >= beta) || (bound != Bound::Lower && value <= alpha)
            {
                return Continue(value);
            }
        }

        self.seen.extend(repetition_key);
        let only_captures = depth == 0 && !node.must_capture;
        let hashed = known.map_or(Action::MAX, |entry| entry.best);
        let (moves, mut best) = (self.moves.push(node, only_captures, hashed), None);
        // An only capture takes no depth, so that a combination is seen to its end.
        let is_extended = self.is_selective && node.must_capture && node.num_moves == 1;
        for (tried, index) in moves.clone().enumerate() {
            let (action, legal) = self.moves.pick(index);
            let next = node.after(legal);
            let depth =
                depth.saturating_sub(u8::from(!next.position.is_mid_chain() && !is_extended));
            let least = alpha.max(value);
            let found =
                self.search_move(position.player(), &next, depth, tried > 0, (least, beta))?;
            value = value.max(found);
            if found >= beta {
                if !node.must_capture {
                    self.moves.reward(node, moves.start..index + 1);
                }
                best = Some(action);
                break;
            } else if found > least {
                best = Some(action);
                let (earlier, later) = self.lines.split_at_mut(next.ply);
                earlier[node.ply].clear();
                earlier[node.ply].extend([action].iter().chain(&later[0]));
            }
        }
        self.moves.pop(moves);
        if let Some(key) = key {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if value < beta => Bound::Exact,
                Some(_) => Bound::Lower,
            };
            let value = shift_mate_distance(value, node.ply as i32);
            self.table.put(Entry { key, value, best: best.unwrap_or(hashed), depth, bound });
        }
        Continue(value)
    }
}
