//! Apit's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::position::GRID;
use super::{Apit, Movement};
use crate::model::{Action, Place, Refusal, Side, Text};
use crate::support::Cause;

const MOST_MEN: u32 = 16;

impl fmt::Display for Apit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GRID.write_fen(&self.pieces, f)
    }
}

impl Text for Apit {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        self.pieces = GRID.read_fen(text, MOST_MEN, self.options.quiet_limit())?;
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
        Ok(GRID.places(GRID.read_path(text, "a3-a5")?))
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
                let blockers = GRID.between(from, to) & self.pieces.occupied();
                Refusal(
                    "blocked",
                    format!("a man cannot pass over the one on {}", blockers.lowest()),
                )
            }
        }
    }

    fn player_name(&self, player: usize) -> String {
        Side::of(player).to_string()
    }
}
