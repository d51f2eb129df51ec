//! Chongkak's position and move texts.

use std::fmt;

use super::{Chongkak, Row};
use crate::model::{Action, Moves, Notation, Place, Position, Refusal};
use crate::support::Cause;
use crate::support::text::{fields, join, whole_number};

const FORM: &str = "the form is store:holes/store:holes player round, as in \"0:2,2/0:2,2 0 1\"";

pub(super) fn letter(hole: usize) -> char {
    char::from(b'a' + hole as u8)
}

/// Each hole's count from `a` on, or `x` if it is closed.
pub(super) fn marks(row: &Row) -> impl DoubleEndedIterator<Item = String> {
    let holes = row.holes().iter().enumerate();
    holes.map(|(hole, count)| if row.is_closed(hole) { "x".into() } else { count.to_string() })
}

impl fmt::Display for Chongkak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows().map(|row| format!("{}:{}", row.store, join(marks(&row), ",")));
        write!(f, "{} {} {}", rows.join("/"), self.player(), self.round)
    }
}

impl Notation for Chongkak {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        let [rows, player, round] = &fields(text, &[':', ',', '/'])[..] else {
            return Err(FORM.into());
        };
        let [first, second] = rows.split('/').collect::<Vec<_>>()[..] else {
            return Err(FORM.into());
        };
        let mut board = self.board();
        for (player, row) in [first, second].into_iter().enumerate() {
            let (store, holes) = row.split_once(':').ok_or(FORM)?;
            let count =
                |hole| if hole == "x" { Ok(0) } else { whole_number("a hole's count", hole) };
            board.stores[player] = whole_number("a store's count", store)?;
            board.holes[player] = holes.split(',').map(count).collect::<Result<_, _>>()?;
            board.closed[player] = holes.split(',').map(|hole| hole == "x").collect();
        }
        board.round = whole_number("the round", round)?;
        *self = self.check_board(&board, whole_number("the player to move", player)? as usize)?;
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        let last = letter(self.num_actions() - 1);
        let hole = ('a'..=last).position(|letter| text.chars().eq([letter]));
        Ok(hole.ok_or_else(|| format!("a move is a hole's letter, a to {last}"))? as Action)
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        Ok(vec![Place::Hole { player: self.player(), hole: self.read_move(text)?.into() }])
    }

    fn write_move(&self, action: Action) -> String {
        letter(action.into()).into()
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let (code, state) = match self.decode(action) {
            Some(_) => ("empty_hole", "empty"),
            None => ("closed_hole", "closed"),
        };
        let (player, hole) = (self.player(), letter(action.into()));
        Refusal(code, format!("player {player}'s hole {hole} is {state}"))
    }
}
