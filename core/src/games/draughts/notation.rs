//! The position and move texts of draughts, and the reasons that a move is refused.

use std::fmt;

use super::{Draughts, King, MenCapture, Variant};
use crate::games::grid::GridKind;
use crate::model::{Action, ActionList, Notation, Place, Position, Refusal, Side};
use crate::support::Cause;
use crate::support::text::join;

/// It goes before the square of a huff.
pub(super) const HUFF: &str = "huff";

impl<S: Variant> fmt::Display for Draughts<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid().write_fen(&self.pieces, f)
    }
}

impl<S: Variant> Draughts<S> {
    pub(crate) fn read_path(&self, text: &str) -> Result<Vec<S>, Cause> {
        let is_numbered = self.grid().kind == GridKind::Numbered;
        self.grid().read_path(text, if is_numbered { "32-28 or 28x19" } else { "c3-d4 or c3xe5" })
    }

    /// Where a king may either step to a square or reach it by a chain, only the mark says which.
    pub(super) fn check_mark(&self, text: &str, from: S, to: S) -> Result<(), Refusal> {
        let is_step = self.move_between(from, to).victims.is_empty();
        let is_marked = text.contains(['x', ':']);
        if self.may_decline() && is_step && is_marked && self.pseudo_legal().is_capture {
            let rule = "it is written as a capture, but takes nothing";
            return Err(Refusal("cannot_reach", rule.into()));
        }
        Ok(())
    }

    pub(super) fn read_action(&self, from: S, to: S) -> Result<Action, Refusal> {
        self.grid().action(self.pieces.side, from, to).ok_or_else(|| {
            let [from, to] = [from, to].map(|square| self.grid().place(square));
            Refusal("cannot_reach", format!("{from} to {to} is not a move along a diagonal"))
        })
    }
}

impl<S: Variant> Notation for Draughts<S> {
    fn read_position(&mut self, text: &str, is_recorded: bool) -> Result<(), Cause> {
        let setup = self.grid().read_fen(text)?;
        *self = self.with_setup(setup, is_recorded)?;
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        if let Some(square) = text.strip_prefix(HUFF) {
            let huff = self.huff_action(self.grid().read_square(square)?);
            let refusal =
                || Refusal("cannot_huff", "there are huffs only under capture=huff".into());
            return self.has_huffs().then_some(huff).ok_or_else(refusal);
        }
        let [from, to] = self.read_path(text)?[..] else {
            let rule = "each hop is one move; play a chain as a whole move or in a move list";
            return Err(Refusal("unreadable", rule.into()));
        };
        self.check_mark(text, from, to).and_then(|()| self.read_action(from, to))
    }

    fn read_chain(&self, word: &str, next_word: &str) -> Option<Result<ActionList, Refusal>> {
        Some(self.read_word(word, next_word))
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        let squares = match text.strip_prefix(HUFF) {
            Some(square) => vec![self.grid().read_square(square)?],
            None => self.read_path(text)?,
        };
        Ok(squares.into_iter().map(|square| self.grid().place(square)).collect())
    }

    fn write_move(&self, action: Action) -> String {
        self.write_chain(&[action])
    }

    fn write_chain(&self, hops: &[Action]) -> String {
        let (from, to) = self.ends(hops[0]);
        if from == to {
            return format!("{HUFF}{}", self.grid().place(from));
        }
        let mark = if self.victims(hops[0]).is_empty() { "-" } else { "x" };
        let squares = [from].into_iter().chain(hops.iter().map(|&hop| self.ends(hop).1));
        join(squares.map(|square| self.grid().place(square)), mark)
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let ((from, to), grid) = (self.ends(action), self.grid());
        if let Some(jumper) = self.pieces.jumper.filter(|&jumper| jumper != from) {
            let rule = format!("the piece on {} must go on capturing", grid.place(jumper));
            return Refusal("must_continue", rule);
        }
        if from == to {
            return Refusal("cannot_huff", format!("there is no offender on {}", grid.place(from)));
        } else if self.is_huff_due() {
            let rule = "a capture was declined, so an offender must be huffed first";
            return Refusal("must_huff", rule.into());
        }
        if let Err(refusal) = self.pieces.check_ends(grid, from, to) {
            return refusal;
        }
        let moves = self.pseudo_legal();
        if self.jumps(from).contains(to) {
            let most = self.longest(moves.short, moves.kings).2.length;
            let rule = format!("the most pieces must be taken, which is {most} from here");
            return Refusal("must_take_most", rule);
        }
        if let Some(square) = (grid.between(from, to) & self.pieces.taken()).next() {
            let square = grid.place(square);
            let rule =
                format!("the piece on {square} is already taken, and cannot be passed over again");
            return Refusal("already_taken", rule);
        }
        if self.must_capture() && self.victims(action).is_empty() {
            let code = if self.pieces.jumper.is_some() { "must_continue" } else { "must_capture" };
            return Refusal(code, "a capture is compulsory".into());
        }
        let (is_king, rules) = (self.pieces.kings.contains(from), self.ruleset());
        let rule = match (is_king, rules.king, rules.men_capture) {
            (false, _, MenCapture::Forward) => {
                "a man goes only forward, by a step or by jumping a neighbouring enemy piece"
            }
            (false, _, MenCapture::Any) => {
                "a man steps one square forward, or jumps a neighbouring enemy piece"
            }
            (true, King::Short, _) => {
                "a king steps one square, or jumps a neighbouring enemy piece"
            }
            (true, _, _) => "a king passes over one enemy piece at most, and none of its own",
        };
        let code = if self.long_kings().contains(from) { "blocked" } else { "cannot_reach" };
        Refusal(code, rule.into())
    }

    fn player_name(&self, player: usize) -> String {
        Side::of(player).to_string()
    }
}
