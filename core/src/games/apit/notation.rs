//! Apit's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::position::GRID;
use super::{Apit, Movement};
use crate::model::{Action, Notation, Place, Refusal, Side};
use crate::support::Cause;

impl fmt::Display for Apit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GRID.write_fen(&self.pieces, f)
    }
}

impl Notation for Apit {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        *self = self.with_setup(GRID.read_fen(text)?)?;
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        let [from, to] = GRID.read_path(text, "a3-a5")?[..] else {
            return Err(Refusal("unreadable", "a move names two squares".into()));
        };
        let crooked = || Refusal("cannot_reach", "a man moves along a rank or a file".into());
        self.action_between(from, to).ok_or_else(crooked)
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        Ok(GRID.read_path(text, "a3-a5")?.into_iter().map(Place::Square).collect())
    }

    fn write_move(&self, action: Action) -> String {
        let (from, to) = self.ends(action);
        format!("{from}-{to}")
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let (from, to) = self.ends(action);
        match (self.pieces.check_ends(&GRID, from, to), self.options.movement()) {
            (Err(refusal), _) => refusal,
            (_, Movement::Step) => {
                Refusal("cannot_reach", "a man moves one square at a time".into())
            }
            (_, Movement::Slide) => {
                let blocker = (GRID.between(from, to) & self.pieces.occupied()).lowest();
                Refusal("blocked", format!("a man cannot pass over the one on {blocker}"))
            }
        }
    }

    fn player_name(&self, player: usize) -> String {
        Side::of(player).to_string()
    }
}
