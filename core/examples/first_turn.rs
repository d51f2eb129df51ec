//! Can the first player settle a whole chongkak match before the other has moved?
//!
//!     cargo run --release --example first_turn
//!
//! Donkers, de Voogt and Uiterwijk (Board Games Studies 3, 2000) found that they can under the
//! `congkak` rules, by banking so much that the other can never fill a hole again.

use std::cmp::Reverse;
use std::collections::HashSet;

use papan::{Chongkak, Position, Reason, Result};

/// Searches every way to play the first turn. `line` is left holding a winning one, if there is one.
fn wins(position: Chongkak, line: &mut Vec<String>, seen: &mut HashSet<Chongkak>) -> Result<bool> {
    if let Some(outcome) = position.outcome() {
        return Ok(outcome.winner() == Some(0) && outcome.reason() == Reason::CannotFill);
    }
    let (options, [own, other]) = (position.options(), position.rows());
    let seeds = u32::from(options.seeds());
    if position.round() > 1 || u32::from(other.store()) >= seeds {
        return Ok(false);
    }
    // A store is never robbed within a round, so it does not matter that play goes on.
    if 2 * u32::from(options.holes()) * seeds - u32::from(own.store()) < seeds {
        return Ok(true);
    }
    if position.player() != 0 || !seen.insert(position) {
        return Ok(false);
    }

    let mut moves = Vec::new();
    for action in position.legal_actions() {
        moves.push((position.to_move(action)?, position.after(action)?));
    }
    moves.sort_by_key(|(_, next)| Reverse(next.rows()[0].store()));
    for (text, next) in moves {
        line.push(text);
        if wins(next, line, seen)? {
            return Ok(true);
        }
        line.pop();
    }
    Ok(false)
}

fn main() -> Result<()> {
    for preset in ["congkak", "skeat"] {
        for holes in 2..=10 {
            let rules = format!("chongkak(preset={preset},holes={holes})");
            let (mut line, mut seen) = (Vec::new(), HashSet::new());
            match wins(Chongkak::from_rules(&rules)?, &mut line, &mut seen)? {
                true => println!("{rules}: won by {}", line.join(" ")),
                false => println!("{rules}: no such win, in {} positions", seen.len()),
            }
        }
    }
    Ok(())
}
