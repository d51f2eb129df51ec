//! Checking a move, and saying why it cannot be played.

use std::fmt::Display;

use super::{Action, ActionList, Position, moves_or_throws};
use crate::support::text::join;
use crate::support::{Cause, Error, ErrorKind, Result};

pub(crate) const GAME_OVER: &str = "the game is over";

#[inline]
pub(crate) fn check<P: Position>(position: &P, action: Action) -> Result<()> {
    if position.is_legal(action) { Ok(()) } else { Err(illegal_action(position, action)) }
}

#[cold]
fn illegal_action<P: Position>(position: &P, action: Action) -> Error {
    refusal(position, format_args!("action {action}"), &why_illegal(position, action))
}

pub(crate) fn why_illegal<P: Position>(position: &P, action: Action) -> Cause {
    let moves = position.num_actions();
    if position.is_over() {
        GAME_OVER.into()
    } else if usize::from(action) < moves {
        position.broken_rule(action)
    } else if position.is_chance() {
        format!("throws are numbered {moves} to {}", moves + position.chance_outcomes().len() - 1)
    } else {
        format!("a move is due, and moves are numbered 0 to {}", moves - 1)
    }
}

pub(crate) fn read_legal_move<P: Position>(position: &P, text: &str) -> Result<Action, Cause> {
    match position.read_move(text) {
        Ok(action) if position.is_legal(action) => Ok(action),
        Ok(action) => Err(why_illegal(position, action)),
        Err(_) if position.is_over() => Err(GAME_OVER.into()),
        Err(cause) => Err(cause),
    }
}

/// The legal moves that one word of a move list stands for.
pub(crate) fn read_list_word<P: Position>(
    position: &P,
    word: &str,
    next_word: &str,
) -> Result<ActionList, Cause> {
    position.read_chain(word, next_word).unwrap_or_else(|| {
        read_legal_move(position, word).map(|action| ActionList([action].into_iter().collect()))
    })
}

/// The error for a move that was not played: why not, and what could be played instead.
#[cold]
pub(crate) fn refusal<P: Position>(position: &P, what: impl Display, cause: &str) -> Error {
    const MOST_LISTED: usize = 40;
    let choices = moves_or_throws(position);
    let mut message = format!("cannot play {what}: {cause}");
    if !choices.is_empty() {
        let kind = if position.is_chance() { "throws" } else { "legal moves" };
        let texts = choices.iter().take(MOST_LISTED).map(|&action| position.write_move(action));
        message += &format!("; the {kind} are {}", join(texts, ", "));
    }
    if choices.len() > MOST_LISTED {
        message += &format!(" and {} more", choices.len() - MOST_LISTED);
    }
    ErrorKind::IllegalMove.because(message)
}
