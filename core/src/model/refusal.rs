//! Checking a move or a position, and saying why it is refused.

use std::fmt::Display;

use super::{Action, ActionList, Position, moves_or_throws};
use crate::support::text::{join, quote, tidy};
use crate::support::{Cause, Error, ErrorKind, Result};

/// A position can have millions of chains, so a refusal stops counting them here.
pub(super) const MOST_COUNTED: usize = 1000;

/// Why a move cannot be played: an [`Error::code`], and the rule in words.
pub(crate) struct Refusal(pub(crate) &'static str, pub(crate) Cause);

impl Refusal {
    pub(crate) fn game_over() -> Self {
        Self("game_over", "the game is over".into())
    }

    pub(crate) fn offering(mut self, kind: &str, moves: &[impl Display], what: String) -> Error {
        const MOST_LISTED: usize = 40;
        if !moves.is_empty() {
            self.1 += &format!("; the {kind} are {}", join(moves.iter().take(MOST_LISTED), ", "));
        }
        match moves.len() {
            ..=MOST_LISTED => {}
            MOST_COUNTED.. => self.1 += " and many more",
            count => self.1 += &format!(" and {} more", count - MOST_LISTED),
        }
        self.into_error(format_args!("cannot play {what}"))
    }

    pub(crate) fn into_error(self, context: impl Display) -> Error {
        ErrorKind::IllegalMove.because(format_args!("{context}: {}", self.1)).with_code(self.0)
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self("unreadable", cause)
    }
}

#[inline]
pub(crate) fn check<P: Position>(position: &P, action: Action) -> Result<()> {
    if position.is_legal(action) { Ok(()) } else { Err(illegal_action(position, action)) }
}

#[cold]
pub(crate) fn illegal_action<P: Position>(position: &P, action: Action) -> Error {
    let name = match position.view().meaning_of(action) {
        Some(_) => position.notation().write_move(action),
        None => format!("action {action}"),
    };
    refusal(position, name, why_illegal(position, action))
}

pub(crate) fn why_illegal<P: Position>(position: &P, action: Action) -> Refusal {
    let (moves, throws) = (position.num_actions(), position.chance_outcomes().len());
    if position.is_over() {
        Refusal::game_over()
    } else if usize::from(action) < moves {
        position.notation().broken_rule(action)
    } else if position.is_chance() {
        Refusal("no_such_action", format!("throws are numbered {moves} to {}", moves + throws - 1))
    } else {
        let is_throw = position.view().meaning_of(action).is_some();
        let code = if is_throw { "must_move" } else { "no_such_action" };
        Refusal(code, format!("a move is due, and moves are numbered 0 to {}", moves - 1))
    }
}

pub(crate) fn read_legal_move<P: Position>(position: &P, text: &str) -> Result<Action, Refusal> {
    match position.notation().read_move(text) {
        Ok(action) if position.is_legal(action) => Ok(action),
        Ok(action) => Err(why_illegal(position, action)),
        Err(_) if position.is_over() => Err(Refusal::game_over()),
        Err(refusal) => Err(refusal),
    }
}

/// Reads a text as the user gave it. A refusal quotes it.
pub(crate) fn read_text<P: Position, T>(
    position: &P,
    text: &str,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Result<T> {
    let read = tidy(text).map_err(Refusal::from).and_then(|text| read(&text));
    read.map_err(|why| refusal(position, quote(text), why))
}

/// The legal moves that one word of a move list stands for.
pub(crate) fn read_list_word<P: Position>(
    position: &P,
    word: &str,
    next_word: &str,
) -> Result<ActionList, Refusal> {
    position.notation().read_chain(word, next_word).unwrap_or_else(|| {
        read_legal_move(position, word).map(|action| ActionList([action].into_iter().collect()))
    })
}

/// The error for a move that was not played: why not, and what could be played instead.
#[cold]
pub(crate) fn refusal<P: Position>(position: &P, what: impl Display, why: Refusal) -> Error {
    let write = |action| position.notation().write_move(action);
    let choices: Vec<_> = moves_or_throws(position).into_iter().map(write).collect();
    let kind = if position.is_chance() { "throws" } else { "legal moves" };
    why.offering(kind, &choices, what.to_string())
}

/// Reads a position text under the options that `new` has.
pub(crate) fn read_position<P: Position>(mut new: P, text: &str, is_recorded: bool) -> Result<P> {
    let read = tidy(text).and_then(|text| new.notation_mut().read_position(&text, is_recorded));
    read.map(|()| new).map_err(invalid_position)
}

pub(crate) fn invalid_position(cause: Cause) -> Error {
    ErrorKind::Position.because(cause).within("invalid position")
}
