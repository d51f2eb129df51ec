//! A whole turn of an agent, and how its budget is shared among the choices in it.

use std::collections::VecDeque;

use super::budget::Instant;
use super::{AnyAgent, Request};
use crate::model::{Action, Position};
use crate::record::Game;
use crate::support::{Error, Progress, Result, Rng};

/// A position can have millions of chains, so the look for a second result gives up after these.
const MOST_HOPS: usize = 100;

/// The actions of the rest of the mover's turn.
pub(super) fn search<P: Position>(
    mut agent: AnyAgent,
    start: P,
    request: Request<'_>,
    rng: &mut Rng,
) -> Result<Vec<Action>> {
    agent.check_position(&start)?;
    let (deadline, mut searches) = (agent.budget().deadline(), 0);
    let is_shared = deadline.is_some() || matches!(agent, AnyAgent::Computer(_));
    let (mut turn, mut line) = (Game::new(start), VecDeque::new());
    loop {
        let position = *turn.position();
        if !is_shared || !position.is_mid_chain() {
            line.clear();
        }
        // With a budget for the turn, a chain is searched once, and then played as that search saw it.
        let known = match position.is_chance() {
            true => position.random_action(rng),
            false => line.pop_front().or_else(|| only_move(&position, true)),
        };
        let action = if let Some(action) = known {
            action
        } else {
            searches += 1;
            // Each share is smaller than the last, so that a long turn has time for its end.
            let parts = if can_move_again(&position) { searches + 1 } else { 1 };
            // What is left before search n is an nth of the whole.
            let time = deadline.map(|deadline| (deadline - Instant::now()) / parts);
            agent = agent.with_share(time, u64::from(searches) * u64::from(parts));
            line = agent.search(&position, request)?.finished()?.line.into();
            line.pop_front().expect("a choice has a best move")
        };
        turn.apply(action)?;
        let is_handed_over = turn.position().player() != position.player();
        if is_handed_over || turn.is_over() || position.view().ends_round(action) {
            return Ok(turn.actions().into());
        }
        // Where nearly every throw earns another, a turn can be long with no choice in it.
        let is_due = turn.num_moves().is_multiple_of(4096);
        if is_due && request.progress.report(Progress::new(0, None)).is_break() {
            return Err(Error::stopped("the search was stopped"));
        }
    }
}

fn can_move_again<P: Position>(position: &P) -> bool {
    let mut nexts = position.successors().map(|(_, next)| next);
    nexts.any(|next| next.player() == position.player() && !next.is_mid_chain())
}

/// The action to play, if there is no choice. With `by_result`, neither is there a choice among
/// chains that all lead to one position.
pub(super) fn only_move<P: Position>(position: &P, by_result: bool) -> Option<Action> {
    let actions = position.legal_actions();
    if actions.len() == 1 || !by_result || !position.must_capture() {
        return (actions.len() == 1).then(|| actions[0]);
    }
    let (mut pending, mut result) = (vec![*position], None);
    for _ in 0..MOST_HOPS {
        let Some(hop) = pending.pop() else { return Some(actions[0]) };
        for (_, next) in hop.successors() {
            if next.is_mid_chain() {
                pending.push(next);
            } else if *result.get_or_insert(next) != next {
                return None;
            }
        }
    }
    None
}
