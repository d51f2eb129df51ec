//! Reads one word of a move list, which may be a hop, a whole chain, or a chain's end squares.

use std::collections::HashSet;

use super::Dam;
use super::text::{action_between, read_squares};
use crate::model::{Action, ActionList, GAME_OVER, Position, Rules, Square, why_illegal};
use crate::support::text::join;
use crate::support::{Cause, require};

pub(super) fn read(position: &Dam, word: &str, next: &str) -> Result<ActionList, Cause> {
    require!(!position.is_over(), "{GAME_OVER}");
    let path = read_squares(word)?;
    let literal = follow(position, &path);
    let [from, to] = path[..] else { return literal.map(|(hops, _)| hops) };

    let continued = || read_squares(next).is_ok_and(|squares| squares[0] == to);
    if !literal.as_ref().is_ok_and(|(_, after)| !after.is_mid_chain() || continued()) {
        let mut search = Search { to, path: vec![from], seen: HashSet::new(), found: Vec::new() };
        search.extend(position, from);
        match &search.found[..] {
            [] => {}
            [chain] => return follow(position, chain).map(|(hops, _)| hops),
            chains => return Err(ambiguous(chains)),
        }
    }
    literal.map(|(hops, _)| hops)
}

/// The hops from each square to the next, and the position after them.
fn follow(position: &Dam, path: &[Square]) -> Result<(ActionList, Dam), Cause> {
    let (mut hops, mut position) = (ActionList::new(), *position);
    for (&from, &to) in path.iter().zip(&path[1..]) {
        require!(hops.is_empty() || position.is_mid_chain(), "the turn ends on {from}");
        let hop = action_between(&position, from, to)?;
        require!(position.is_legal(hop), "{}", why_illegal(&position, hop));
        position.apply_unchecked(hop);
        hops.push(hop);
    }
    Ok((hops, position))
}

fn ambiguous(chains: &[Vec<Square>]) -> Cause {
    const MOST_LISTED: usize = 16;
    let listed = join(chains.iter().take(MOST_LISTED).map(|chain| join(chain, "x")), " or ");
    match chains.len().saturating_sub(MOST_LISTED) {
        0 => format!("it is ambiguous, and could be {listed}"),
        more => format!("it is ambiguous, and could be {listed} or {more} more"),
    }
}

/// Finds one whole chain ending on `to` for each different result.
struct Search {
    to: Square,
    path: Vec<Square>,
    seen: HashSet<Dam>,
    found: Vec<Vec<Square>>,
}

impl Search {
    fn extend(&mut self, position: &Dam, from: Square) {
        let starts_here = |&hop: &Action| position.ends(hop).0 == from;
        for hop in position.legal_actions().into_iter().filter(starts_here) {
            let (landing, mut next) = (position.ends(hop).1, *position);
            next.apply_unchecked(hop);
            if !self.seen.insert(next) {
                continue;
            }
            self.path.push(landing);
            if next.is_mid_chain() {
                self.extend(&next, landing);
            } else if landing == self.to {
                self.found.push(self.path.clone());
            }
            self.path.pop();
        }
    }
}
