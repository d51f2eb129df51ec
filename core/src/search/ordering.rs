//! The order in which alpha-beta tries moves: the table's move, then by gain, then the killer, then
//! by history.

use std::ops::Range;

use super::node::Node;
use crate::model::{Action, ActionList, GameState};

const MOST_HISTORY: i32 = 1 << 14;
const HISTORY_STEP: i32 = MOST_HISTORY / 32;

/// The moves of each position on the path. On the call stack they would overflow a small one.
pub(super) struct MoveStack<G: GameState> {
    moves: Vec<(Action, G::Move)>,
    /// For each of the moves.
    priorities: Vec<i32>,
    /// For each action and player, how often it has lately caused a cutoff, less how often it has not.
    history: Vec<[i32; 2]>,
    /// By ply, the last move that caused a cutoff.
    killers: [Action; 64],
}

impl<G: GameState> MoveStack<G> {
    pub(super) fn new(root: &G) -> Self {
        let (history, killers) = (vec![[0; 2]; root.num_actions()], [Action::MAX; 64]);
        Self { moves: Vec::new(), priorities: Vec::new(), history, killers }
    }

    /// Adds a node's moves, or only its optional captures, and tells where they are.
    #[inline(never)]
    pub(super) fn push(
        &mut self,
        node: &Node<G>,
        only_captures: bool,
        hashed: Action,
    ) -> Range<usize> {
        let (position, first) = (&node.position, self.moves.len());
        if only_captures {
            let mut actions = ActionList::new();
            position.list_optional_captures(&mut actions);
            self.moves.extend(actions.iter().flat_map(|&it| Some((it, position.decode(it)?))));
        } else {
            node.for_each_move(|action, legal| self.moves.push((action, legal)));
        }
        let killer = self.killers[node.ply % self.killers.len()];
        self.priorities.extend(self.moves[first..].iter().map(|&(action, _)| {
            let history = match action {
                _ if action == hashed => return i32::MAX,
                _ if action == killer => MOST_HISTORY + 1,
                _ => self.history[usize::from(action)][position.player()],
            };
            position.gain(action).clamp(-30_000, 30_000) * (4 * MOST_HISTORY) + history
        }));
        first..self.moves.len()
    }

    /// Brings the best move from `index` on to that place. Sorting them all would mostly be wasted.
    #[inline]
    pub(super) fn pick(&mut self, index: usize) -> (Action, &G::Move) {
        let rest = self.priorities[index..].iter().zip(0..);
        let best = rest.map(|(&priority, at)| (i64::from(priority) << 16) + at).max().unwrap_or(0);
        let best = index + usize::from(best as u16);
        self.priorities.swap(index, best);
        self.moves.swap(index, best);
        (self.moves[index].0, &self.moves[index].1)
    }

    /// Learns from a cutoff by the last of the moves `tried`.
    #[inline(never)]
    pub(super) fn reward(&mut self, node: &Node<G>, tried: Range<usize>) {
        for (at, &(action, _)) in self.moves[tried].iter().rev().enumerate() {
            let history = &mut self.history[usize::from(action)][node.position.player()];
            let step = if at == 0 { HISTORY_STEP } else { -HISTORY_STEP };
            *history += step - *history * HISTORY_STEP / MOST_HISTORY;
            if at == 0 {
                self.killers[node.ply % self.killers.len()] = action;
            }
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, moves: Range<usize>) {
        self.moves.truncate(moves.start);
        self.priorities.truncate(moves.start);
    }
}
