//! Dam's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::moves::{PAIRS, far_rank};
use super::{Dam, King, MenCapture, Options};
use crate::games::grid::{Dialect, Fen, read_path};
use crate::model::{Action, Side, Square, Squares};
use crate::support::{Cause, require};

const MOST_PIECES: u32 = 12;

pub(super) fn read_position(options: Options, text: &str) -> Result<Dam, Cause> {
    let position = read_set_up(options, text)?;
    for side in Side::BOTH {
        if let Some(square) =
            Squares(position.men(side).0 & far_rank(side) & !position.jumper).next()
        {
            return Err(format!(
                "{side}'s man on {square} is on its far rank, so it must be a king"
            ));
        }
    }
    Ok(position)
}

/// Published problems sometimes leave a man uncrowned on its far rank. It cannot step from there.
pub(super) fn read_set_up(options: Options, text: &str) -> Result<Dam, Cause> {
    let Fen { pieces, kings, chain } =
        Fen::read(text, Dialect::Draughts, MOST_PIECES, options.quiet_limit())?;
    let (jumper, taken) = chain.map_or((0, 0), |(jumper, taken)| (jumper.bit(), taken));
    let position = Dam { pieces, kings, jumper, taken, options };

    if let Some((jumper, taken)) = chain {
        let (mover, other) = (pieces.side, pieces.side.other());
        require!(pieces.ours & jumper.bit() != 0, "J is {jumper}, where {mover} has no piece");
        require!(taken != 0, "X must list the pieces taken so far");
        let stray = taken & !pieces.theirs;
        require!(stray == 0, "X lists {}, where {other} has no piece", Square::first(stray));
        require!(position.jumps(jumper) != 0, "the J piece on {jumper} cannot capture");
    }
    Ok(position)
}

impl fmt::Display for Dam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chain = self.jumper().map(|jumper| (jumper, self.taken));
        Fen { pieces: self.pieces, kings: self.kings, chain }.fmt(f)
    }
}

pub(super) fn read_squares(text: &str) -> Result<Vec<Square>, Cause> {
    read_path(text, Dialect::Draughts, "c3-d4 or c3xe5")
}

pub(super) fn action_between(position: &Dam, from: Square, to: Square) -> Result<Action, Cause> {
    let action = position.action_between(from, to);
    action.ok_or_else(|| format!("{from} to {to} is not a move along a diagonal"))
}

pub(super) fn read_move(position: &Dam, text: &str) -> Result<Action, Cause> {
    match read_squares(text)?[..] {
        [from, to] => action_between(position, from, to),
        _ => Err("each hop is one move, and a whole chain is read only in a move list".into()),
    }
}

pub(super) fn objection(position: &Dam, from: Square, to: Square) -> Cause {
    if let Some(jumper) = position.jumper().filter(|&jumper| jumper != from) {
        return format!("the piece on {jumper} must go on capturing");
    }
    if let Err(cause) = position.pieces.check_ends(from, to) {
        return cause;
    }
    let duty = position.duty();
    if position.jumps(from) & to.bit() != 0 {
        return format!("the most pieces must be taken, which is {} from here", duty.quota);
    }
    if let Some(square) = Squares(PAIRS.between(from, to) & position.taken).next() {
        return format!("the piece on {square} is already taken, and cannot be passed over again");
    }
    if duty.capture && position.victims(from, to) == 0 {
        return "a capture is compulsory".into();
    }
    let is_king = position.kings & from.bit() != 0;
    let rule = match (is_king, position.options.king(), position.options.men_capture()) {
        (false, _, MenCapture::Forward) => {
            "a man goes only forward, by a step or by jumping a neighbouring enemy piece"
        }
        (false, _, MenCapture::Any) => {
            "a man steps one square forward, or jumps a neighbouring enemy piece"
        }
        (true, King::Short, _) => "a king steps one square, or jumps a neighbouring enemy piece",
        (true, _, _) => "a king passes over one enemy piece at most, and none of its own",
    };
    rule.into()
}
