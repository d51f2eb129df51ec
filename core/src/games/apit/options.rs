//! The options of apit.

use crate::model::{choices, options};

options! {
    game: "apit",
    aliases: [("apit_sodok", None)],
    presets: {
        /// Wilkinson's game of 1915.
        wilkinson(),
        /// Samusah's game of 1932: a packed start, and whole lines are taken.
        samusah(setup = packed, custodial = line),
        /// Thai mak-yek, in which whole lines are taken.
        makyek(custodial = line),
    },
    /// The ranks that each side's sixteen men start on.
    setup, with_setup: Setup = Setup::Spaced;
    /// How far a man moves.
    movement, with_movement: Movement = Movement::Slide;
    /// How many men one custodial capture can take.
    custodial, with_custodial: Custodial = Custodial::Single;
    /// The moves in a row without a capture that end the game. 0 is no limit.
    quiet_limit, with_quiet_limit: u16 = 100, from 0 to 1000;
    /// The result when the quiet limit is reached.
    at_limit, with_at_limit: AtLimit = AtLimit::Count;
}

choices! { apit:
    /// The ranks that each side's men start on.
    setup: Setup {
        /// The first and third ranks.
        Spaced = "spaced",
        /// The first and second ranks.
        Packed = "packed",
    }

    /// How far a man moves along a rank or file.
    movement: Movement {
        /// Any distance over empty squares.
        Slide = "slide",
        /// One square.
        Step = "step",
    }

    /// How many men one custodial capture can take.
    custodial: Custodial {
        /// One man.
        Single = "single",
        /// A whole unbroken line.
        Line = "line",
    }

    /// The result when the quiet limit is reached.
    at_limit: AtLimit {
        /// The side with more men wins, and equal sides draw.
        Count = "count",
        /// A draw.
        Draw = "draw",
    }
}
