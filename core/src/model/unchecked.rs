//! What the crate's own loops do with any position: with no checks, and for a `Cpu` that they have.

use super::{Action, ActionList, MoveSet, Position, with_game};
use crate::support::Cpu;

/// The position after some legal actions.
pub(crate) fn after<P: Position>(mut position: P, actions: &[Action]) -> P {
    actions.iter().for_each(|&action| position.apply_unchecked(action));
    position
}

#[inline(always)]
pub(crate) fn is_legal(position: &impl Position, action: Action, cpu: impl Cpu) -> bool {
    with_game!(position, cpu, |game, action: Action| -> bool {
        let Some(candidate) = game.decode(action) else { return false };
        game.legal(cpu).contains(candidate)
    })
}

/// Every action that `apply` would take.
#[inline(always)]
pub(crate) fn moves_or_throws(position: &impl Position) -> ActionList {
    let mut actions = ActionList::new();
    list_actions(position, &mut actions);
    actions
}

#[inline(always)]
pub(crate) fn list_actions(position: &impl Position, actions: &mut ActionList) {
    with_game!(position, |game, actions: &'a mut ActionList| -> () { game.list_actions(actions) });
}

/// Sets the legal moves in a mask that is all false.
#[inline(always)]
pub(crate) fn mark_legal(position: &impl Position, mask: &mut [bool], cpu: impl Cpu) {
    with_game!(position, cpu, |game, mask: &'a mut [bool]| -> () {
        if !game.is_chance() {
            game.mark_actions(mask, cpu);
        }
    });
}

/// [`Position::random_action`], for a number that has been drawn.
#[inline(always)]
pub(crate) fn sample_action(at: &impl Position, random: u64, cpu: impl Cpu) -> Option<Action> {
    with_game!(at, cpu, |game, random: u64| -> Option<Action> {
        Some(game.encode(game.sample(random, cpu)?))
    })
}

/// [`Position::write_observation`], for arguments that have been checked.
#[inline(always)]
pub(crate) fn write_observation(position: &impl Position, player: usize, out: &mut [u8]) {
    with_game!(position, |game, player: usize, out: &'a mut [u8]| -> () {
        game.observe(player, out)
    });
}

/// [`Position::successors`]. The list is filled only when it is first read, as a full one would be
/// copied whole to return it.
pub(super) struct Successors<P> {
    pub(super) position: P,
    pub(super) actions: ActionList,
    pub(super) played: usize,
}

impl<P: Position> Iterator for Successors<P> {
    type Item = (Action, P);

    #[inline(always)]
    fn next(&mut self) -> Option<(Action, P)> {
        if self.actions.is_empty() {
            list_actions(&self.position, &mut self.actions);
        }
        let (action, mut next) = (*self.actions.get(self.played)?, self.position);
        self.played += 1;
        next.apply_unchecked(action);
        Some((action, next))
    }
}
