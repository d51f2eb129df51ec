//! The options of dam.

use crate::model::{choice, options};

options! {
    game: "dam",
    aliases: [],
    presets: {
        wilkinson(),
        flying(king = flying),
        english(king = short, first = black),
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

choice! {
    /// How a king moves and captures along its diagonals.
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
    MenCapture {
        /// Only forward.
        Forward = "forward",
        /// Forward and backward.
        Any = "any",
    }
}

choice! {
    /// Which captures a player may choose among.
    Choice {
        /// Any.
        Free = "free",
        /// Those that take the most pieces in the turn, men and kings alike.
        Most = "most",
    }
}

choice! {
    /// Who starts.
    First {
        /// White, who is player 0.
        White = "white",
        /// Black, who is player 1.
        Black = "black",
    }
}
