//! The options of chongkak.

use crate::model::{choice, options};

options! {
    game: "chongkak",
    aliases: [("congkak", Some("congkak"))],
    presets: {
        skeat(),
        hellier(holes = 7, stores = own),
        congkak(holes = 7, stores = own, capture = with_last),
    },
    /// The holes in a row.
    holes, with_holes: u8 = 8, from 2 to 10;
    /// The counters in each hole at the start. Unless it is set, the same as the number of holes.
    seeds, with_seeds: u8 = 8, from 1 to 12, follows holes;
    /// The stores that a player sows into.
    stores, with_stores: Stores = Stores::Both;
    /// Whether the capturing counter goes to the store too.
    capture, with_capture: Capture = Capture::Opposite;
    /// Who opens each round after the first.
    opener, with_opener: Opener = Opener::Leader;
    /// The rounds after which the match stops. 0 is no limit, and such a match hardly ever ends.
    rounds, with_rounds: u32 = 0, from 0 to 1_000_000;
}

choice! {
    /// The stores that a player sows into.
    ///
    /// ```
    /// let options: papan::chongkak::Options = "chongkak(stores=own)".parse()?;
    /// assert_eq!(options.stores(), papan::chongkak::Stores::Own);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Stores {
        /// Their own and the other player's.
        Both = "both",
        /// Only their own.
        Own = "own",
    }
}

choice! {
    /// What a capture puts in the store.
    ///
    /// ```
    /// let options: papan::chongkak::Options = "chongkak(capture=with_last)".parse()?;
    /// assert_eq!(options.capture(), papan::chongkak::Capture::WithLast);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Capture {
        /// The counters of the facing hole.
        Opposite = "opposite",
        /// Those and, if there were any, the capturing counter.
        WithLast = "with_last",
    }
}

choice! {
    /// Who opens a new round. On a tie it is whoever was due to move.
    ///
    /// ```
    /// let options: papan::chongkak::Options = "chongkak(opener=trailer)".parse()?;
    /// assert_eq!(options.opener(), papan::chongkak::Opener::Trailer);
    /// # Ok::<(), papan::Error>(())
    /// ```
    Opener {
        /// The player with more counters.
        Leader = "leader",
        /// The player with fewer.
        Trailer = "trailer",
    }
}
