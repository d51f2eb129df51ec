//! What tells one kind of draughts from another.

use std::hash::Hash;

use crate::games::grid::{Grid, GridSquare};
use crate::model::{OptionSet, choices};

/// A draughts game, by its kind of square.
pub(crate) trait Variant: GridSquare {
    type Options: OptionSet + Into<Ruleset> + Copy + Eq + Hash + Send + Sync;

    fn grid(options: Self::Options) -> &'static Grid<Self>;
}

/// The options that the rules read.
#[derive(Clone, Copy)]
pub(crate) struct Ruleset {
    pub(crate) king: King,
    pub(crate) men_capture: MenCapture,
    pub(crate) choice: Choice,
    pub(crate) first: First,
    pub(crate) quiet_limit: u16,
    pub(crate) capture: Capture,
    pub(crate) endgame_limit: EndgameLimit,
}

choices! { dam:
    /// How a king moves and captures along its diagonals.
    king: King {
        /// Any distance over any pieces, taking every enemy piece that it passes.
        Leaping = "leaping",
        /// Any distance over empty squares, or over exactly one enemy piece, which it takes.
        Flying = "flying",
        /// One step or one jump.
        Short = "short",
    }

    /// The directions in which men capture.
    men_capture: MenCapture {
        /// Only forward.
        Forward = "forward",
        /// Forward and backward.
        Any = "any",
    }

    /// Which captures a player may choose among.
    choice: Choice {
        /// Any capture.
        Free = "free",
        /// Those that take the most pieces in the turn, men and kings alike.
        Most = "most",
    }

    /// Who starts.
    first: First {
        /// White, who is player 0.
        White = "white",
        /// Black, who is player 1.
        Black = "black",
    }
}

choices! { dam_haji:
    /// Whether a capture may be declined.
    capture: Capture {
        /// A player who can capture must.
        Forced = "forced",
        /// It may be declined, and the other player then removes a piece that could have captured.
        Huff = "huff",
        /// It may be declined freely.
        Optional = "optional",
    }

    /// Whether a lone king has the FMJD's shorter draws.
    endgame_limit: EndgameLimit {
        /// Only the quiet limit applies.
        Off = "off",
        /// It draws after 16 moves a side against three pieces, or 5 against fewer, if one is a king.
        On = "on",
    }
}
