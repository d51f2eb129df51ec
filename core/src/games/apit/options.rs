//! The options of apit.

use crate::model::{choice, options};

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

choice! {
    /// The ranks that each side's men start on.
    ///
    /// ```
    /// let options: papan::apit::Options = "apit(setup=packed)".parse()?;
    /// assert_eq!(options.setup(), papan::apit::Setup::Packed);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Setup {
        /// The first and third ranks.
        Spaced = "spaced",
        /// The first and second ranks.
        Packed = "packed",
    }
}

choice! {
    /// How far a man moves along a rank or file.
    ///
    /// ```
    /// let options: papan::apit::Options = "apit(movement=step)".parse()?;
    /// assert_eq!(options.movement(), papan::apit::Movement::Step);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Movement {
        /// Any distance over empty squares.
        Slide = "slide",
        /// One square.
        Step = "step",
    }
}

choice! {
    /// How many men one custodial capture can take.
    ///
    /// ```
    /// let options: papan::apit::Options = "apit(custodial=line)".parse()?;
    /// assert_eq!(options.custodial(), papan::apit::Custodial::Line);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Custodial {
        /// One man.
        Single = "single",
        /// A whole unbroken line.
        Line = "line",
    }
}

choice! {
    /// The result when the quiet limit is reached.
    ///
    /// ```
    /// let options: papan::apit::Options = "apit(at_limit=draw)".parse()?;
    /// assert_eq!(options.at_limit(), papan::apit::AtLimit::Draw);
    /// # Ok::<(), papan::Error>(())
    /// ```
    AtLimit {
        /// The side with more men wins, and equal sides draw.
        Count = "count",
        /// A draw.
        Draw = "draw",
    }
}
