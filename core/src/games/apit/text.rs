//! Apit's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::moves::PAIRS;
use super::{Apit, Movement, Options};
use crate::games::grid::{Dialect, Fen, read_path};
use crate::model::{Action, Square};
use crate::support::Cause;

const MOST_MEN: u32 = 16;

pub(super) fn read_position(options: Options, text: &str) -> Result<Apit, Cause> {
    let fen = Fen::read(text, Dialect::MenOnly, MOST_MEN, options.quiet_limit())?;
    Ok(Apit { pieces: fen.pieces, options })
}

impl fmt::Display for Apit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen { pieces: self.pieces, kings: 0, chain: None }.fmt(f)
    }
}

pub(super) fn read_move(position: &Apit, text: &str) -> Result<Action, Cause> {
    let [from, to] = read_path(text, Dialect::MenOnly, "a3-a5")?[..] else {
        return Err("a move names two squares".into());
    };
    position.action_between(from, to).ok_or_else(|| "a man moves along a rank or a file".into())
}

pub(super) fn objection(position: &Apit, from: Square, to: Square) -> Cause {
    match (position.pieces.check_ends(from, to), position.options.movement()) {
        (Err(cause), _) => cause,
        (_, Movement::Step) => "a man moves one square at a time".into(),
        (_, Movement::Slide) => {
            let blockers = PAIRS.between(from, to) & position.pieces.occupied();
            format!("a man cannot pass over the one on {}", Square::first(blockers))
        }
    }
}
