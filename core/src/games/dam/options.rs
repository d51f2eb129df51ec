//! The options of dam.

use crate::games::draughts::{
    Capture, Choice, EndgameLimit, First, King, MenCapture, Ruleset, Variant,
};
use crate::games::grid::{Grid, GridKind};
use crate::model::{Square, options};

options! {
    game: "dam",
    aliases: [],
    presets: {
        /// Wilkinson's game of 1915, with a king that leaps over any pieces.
        wilkinson(),
        /// The same with a flying king, as in today's dam haji.
        flying(king = flying),
        /// English draughts, or checkers.
        english(king = short, first = black),
        /// Brazilian draughts: the international moves on 8×8.
        brazilian(king = flying, men_capture = any, choice = most),
    },
    /// How a king moves and captures.
    king, with_king: King = King::Leaping;
    /// Whether men also capture backward.
    men_capture, with_men_capture: MenCapture = MenCapture::Forward;
    /// Whether a turn must take as many pieces as it can.
    choice, with_choice: Choice = Choice::Free;
    /// Who starts.
    first, with_first: First = First::White;
    /// The king moves in a row without a capture that draw the game. 0 is no limit.
    quiet_limit, with_quiet_limit: u16 = 80, from 0 to 1000;
}

static GRID: Grid = Grid::new(8, GridKind::Draughts);

impl Variant for Square {
    type Options = Options;

    #[inline(always)]
    fn grid(_: Options) -> &'static Grid {
        &GRID
    }
}

impl From<Options> for Ruleset {
    #[inline(always)]
    fn from(Options { king, men_capture, choice, first, quiet_limit, .. }: Options) -> Self {
        let (capture, endgame_limit) = (Capture::Forced, EndgameLimit::Off);
        Self { king, men_capture, choice, first, quiet_limit, capture, endgame_limit }
    }
}
