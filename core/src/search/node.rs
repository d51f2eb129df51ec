//! A position in an alpha-beta search, and the work on it that is compiled for the processor.

use crate::model::{Action, GameState, MoveSet};
use crate::support::{Cpu, with_best_cpu};

/// A win now, in hundredths. Each move or hop before it takes one off.
pub(super) const WIN: i32 = 100_000;
pub(super) const MATE_THRESHOLD: i32 = WIN / 2;

#[derive(Clone, Copy)]
pub(super) struct Node<G> {
    pub(super) position: G,
    /// The moves and hops from the root.
    pub(super) ply: usize,
    pub(super) num_moves: u32,
    pub(super) must_capture: bool,
}

impl<G: GameState> Node<G> {
    pub(super) fn root(position: G) -> Self {
        Self::new(position, 0, &position.legal(crate::support::Portable))
    }

    #[inline(always)]
    fn new(position: G, ply: usize, moves: &impl MoveSet<G::Move>) -> Self {
        Self { position, ply, num_moves: moves.len(), must_capture: moves.is_forced_capture() }
    }

    /// After a legal move and the rest of its chain, as far as that leaves no choice.
    #[inline(never)]
    pub(super) fn after(&self, legal: &G::Move) -> Self {
        with_best_cpu!(|cpu| self.follow(*legal, cpu))
    }

    #[inline(always)]
    fn follow(&self, mut legal: G::Move, cpu: impl Cpu) -> Self {
        let (mut position, mut ply) = (self.position, self.ply);
        loop {
            position.play(legal, cpu);
            ply += 1;
            let moves = position.legal(cpu);
            if !position.is_mid_chain() || moves.len() > 1 {
                return Self::new(position, ply, &moves);
            }
            legal = moves.nth(0, cpu);
        }
    }

    /// Gives `visit` each legal move with its action.
    #[inline(always)]
    pub(super) fn for_each_move(&self, mut visit: impl FnMut(Action, G::Move)) {
        let position = &self.position;
        with_best_cpu!(|cpu| position.legal(cpu).for_each(
            #[inline(always)]
            |legal| visit(position.encode(legal), legal)
        ));
    }
}

/// What a position is worth to a player, with no search, `ply` moves from the root.
#[inline(never)]
pub(super) fn evaluate<G: GameState>(position: &G, player: usize, ply: usize) -> i32 {
    match position.outcome().map(|outcome| outcome.winner()) {
        None => lead(position, player),
        Some(None) => 0,
        Some(Some(winner)) if winner == player => WIN - ply as i32,
        Some(Some(_)) => ply as i32 - WIN,
    }
}

/// The same for a game that is not over.
#[inline(never)]
pub(super) fn lead<G: GameState>(position: &G, player: usize) -> i32 {
    let lead = with_best_cpu!(|_cpu| position.evaluate(0) - position.evaluate(1));
    if player == 0 { lead } else { -lead }
}

/// A line of moves with the hops put back that [`Node::after`] played on.
pub(super) fn with_forced_hops<G: GameState>(mut position: G, line: &[Action]) -> Vec<Action> {
    let mut actions = Vec::new();
    for &first in line {
        let mut next = Some(first);
        while let Some(action) = next {
            actions.push(action);
            position.play_action(action);
            let hops = position.is_mid_chain().then(|| position.legal_actions());
            next = hops.filter(|hops| hops.len() == 1).map(|hops| hops[0]);
        }
    }
    actions
}
