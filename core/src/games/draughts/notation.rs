//! The position and move texts of draughts, and the reasons that a move is refused.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Draughts, King, MenCapture, Variant};
use crate::games::grid::Notation;
use crate::model::{Action, ActionList, Place, Refusal, Side, Text};
use crate::support::text::join;
use crate::support::{Cause, require};

impl<V: Variant> fmt::Display for Draughts<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid().write_fen(&self.pieces, f)
    }
}

impl<V: Variant> Draughts<V> {
    pub(crate) fn read_path(&self, text: &str) -> Result<Vec<V::Square>, Cause> {
        let is_numbered = self.grid().notation == Notation::Numbered;
        self.grid().read_path(text, if is_numbered { "32-28 or 28x19" } else { "c3-d4 or c3xe5" })
    }

    pub(super) fn read_action(&self, from: V::Square, to: V::Square) -> Result<Action, Refusal> {
        self.grid().action(self.pieces.side, from, to).ok_or_else(|| {
            let [from, to] = [from, to].map(|square| self.grid().place(square));
            Refusal("cannot_reach", format!("{from} to {to} is not a move along a diagonal"))
        })
    }
}

impl<V: Variant> Text for Draughts<V> {
    fn read_position(&mut self, text: &str, is_recorded: bool) -> Result<(), Cause> {
        let (grid, most) = (self.grid(), Self::new(self.options).pieces.ours.len());
        self.pieces = grid.read_fen(text, most, self.ruleset().quiet_limit)?;
        if let Some(jumper) = self.pieces.jumper {
            require!(
                !self.jumps(jumper).is_empty(),
                "the J piece on {} cannot capture",
                grid.place(jumper)
            );
        }
        // Published problems sometimes leave a man uncrowned on its far rank. It cannot step on.
        for side in Side::BOTH.into_iter().filter(|_| !is_recorded) {
            if let Some(man) = (self.men(side) & grid.far_rank(side) & !self.jumper()).next() {
                let man = grid.place(man);
                return Err(format!(
                    "{side}'s man on {man} is on its far rank, so it must be a king"
                ));
            }
        }
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        match self.read_path(text)?[..] {
            [from, to] => self.read_action(from, to),
            _ => Err(Refusal(
                "unreadable",
                "each hop is one move; play a chain as a whole move or in a move list".into(),
            )),
        }
    }

    fn read_chain(&self, word: &str, next_word: &str) -> Option<Result<ActionList, Refusal>> {
        Some(self.read_word(word, next_word))
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        Ok(self.grid().places(self.read_path(text)?))
    }

    fn write_move(&self, action: Action) -> String {
        self.write_chain(&[action])
    }

    fn write_chain(&self, hops: &[Action]) -> String {
        let (from, to) = self.ends(hops[0]);
        let mark = if self.victims(from, to).is_empty() { "-" } else { "x" };
        let squares = [from].into_iter().chain(hops.iter().map(|&hop| self.ends(hop).1));
        join(squares.map(|square| self.grid().place(square)), mark)
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let ((from, to), grid) = (self.ends(action), self.grid());
        if let Some(jumper) = self.pieces.jumper.filter(|&jumper| jumper != from) {
            let rule = format!("the piece on {} must go on capturing", grid.place(jumper));
            return Refusal("must_continue", rule);
        }
        if let Err(refusal) = self.pieces.check_ends(grid, from, to) {
            return refusal;
        }
        if self.jumps(from).contains(to) {
            let (most, _) = self.longest(self.capturers(), &mut ArrayVec::new());
            let rule = format!("the most pieces must be taken, which is {most} from here");
            return Refusal("must_take_most", rule);
        }
        if let Some(square) = (grid.between(from, to) & self.pieces.taken()).next() {
            let square = grid.place(square);
            let rule =
                format!("the piece on {square} is already taken, and cannot be passed over again");
            return Refusal("already_taken", rule);
        }
        if !self.capturers().is_empty() && self.victims(from, to).is_empty() {
            let code = if self.pieces.jumper.is_some() { "must_continue" } else { "must_capture" };
            return Refusal(code, "a capture is compulsory".into());
        }
        let rule = match (
            self.pieces.kings.contains(from),
            self.ruleset().king,
            self.ruleset().men_capture,
        ) {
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
        Refusal(
            if self.long_kings().contains(from) { "blocked" } else { "cannot_reach" },
            rule.into(),
        )
    }

    fn player_name(&self, player: usize) -> String {
        Side::of(player).to_string()
    }
}
