//! What tells one kind of draughts from another.

use std::hash::Hash;

use crate::games::grid::{Grid, GridSquare};
use crate::model::{OptionSet, choice};

/// The options of a draughts game.
pub(crate) trait Variant: OptionSet + Copy + Eq + Hash + Send + Sync + 'static {
    type Square: GridSquare;

    fn grid(&self) -> &'static Grid<Self::Square>;
    fn ruleset(&self) -> Ruleset;
}

#[derive(Clone, Copy)]
pub(crate) struct Ruleset {
    pub(crate) king: King,
    pub(crate) men_capture: MenCapture,
    pub(crate) choice: Choice,
    pub(crate) first: First,
    pub(crate) quiet_limit: u16,
}

choice! {
    /// How a king moves and captures along its diagonals.
    ///
    /// ```
    /// let options: papan::dam::Options = "dam(king=flying)".parse()?;
    /// assert_eq!(options.king(), papan::dam::King::Flying);
    /// # Ok::<(), papan::Error>(())
    /// ```
    King {
        /// Any distance over any pieces, taking every enemy piece that it passes.
        Leaping = "leaping",
        /// Any distance over empty squares, or over exactly one enemy piece, which it takes.
        Flying = "flying",
        /// One step or one jump.
        Short = "short",
    }
}

choice! {
    /// The directions in which men capture.
    ///
    /// ```
    /// let options: papan::dam::Options = "dam(men_capture=any)".parse()?;
    /// assert_eq!(options.men_capture(), papan::dam::MenCapture::Any);
    /// # Ok::<(), papan::Error>(())
    /// ```
    MenCapture {
        /// Only forward.
        Forward = "forward",
        /// Forward and backward.
        Any = "any",
    }
}

choice! {
    /// Which captures a player may choose among.
    ///
    /// ```
    /// let options: papan::dam::Options = "dam(choice=most)".parse()?;
    /// assert_eq!(options.choice(), papan::dam::Choice::Most);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Choice {
        /// Any capture.
        Free = "free",
        /// Those that take the most pieces in the turn, men and kings alike.
        Most = "most",
    }
}

choice! {
    /// Who starts.
    ///
    /// ```
    /// let options: papan::dam::Options = "dam(first=black)".parse()?;
    /// assert_eq!(options.first(), papan::dam::First::Black);
    /// # Ok::<(), papan::Error>(())
    /// ```
    First {
        /// White, who is player 0.
        White = "white",
        /// Black, who is player 1.
        Black = "black",
    }
}
