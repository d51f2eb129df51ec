//! The options of chongkak.

use crate::model::{choices, options};

options! {
    game: "chongkak",
    aliases: [
        ("congkak", Some("congkak")),
        ("congklak", Some("congklak")),
        ("sungka", Some("sungka")),
        ("kalah", Some("kalah"))
    ],
    presets: {
        /// Skeat's game of 1900: eight holes, and both stores are sown.
        skeat(),
        /// Hellier's game of 1907: seven holes, and only one's own store is sown.
        hellier(holes = 7, stores = own),
        /// Modern congkak, as a match of many rounds.
        congkak(holes = 7, stores = own, capture = with_last),
        /// One round of congkak, by the rules that are common in Malaysia today.
        malaysian(holes = 7, stores = own, capture = with_last, rounds = 1, lap = required, round_end = both_empty),
        /// One round of Indonesian congklak.
        congklak(holes = 7, stores = own, capture = always, rounds = 1, lap = required, round_end = both_empty),
        /// One round of Philippine sungka.
        sungka(holes = 7, stores = own, capture = with_last, rounds = 1, round_end = both_empty),
        /// Kalah, which is often sold as Mancala.
        kalah(holes = 6, seeds = 4, stores = own, capture = with_last, rounds = 1, relay = off),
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
    /// The rounds after which the match stops. 0 is no limit, and then a random match may hardly ever end.
    rounds, with_rounds: u32 = 0, from 0 to 1_000_000;
    /// Whether a sowing goes on from a hole that held counters.
    relay, with_relay: Relay = Relay::On, omit default;
    /// Whether a move must come by the mover's store before it can capture.
    lap, with_lap: Lap = Lap::Free, omit default;
    /// Which empty rows end a round.
    round_end, with_round_end: RoundEnd = RoundEnd::EitherEmpty, omit default;
    /// Which holes are filled first for the next round.
    refill, with_refill: Refill = Refill::Far, omit default;
}

choices! { chongkak:
    /// The stores that a player sows into.
    stores: Stores {
        /// Their own and the other player's.
        Both = "both",
        /// Only their own.
        Own = "own",
    }

    /// What a capture puts in the store.
    capture: Capture {
        /// The counters of the facing hole.
        Opposite = "opposite",
        /// Those and, if there were any, the capturing counter.
        WithLast = "with_last",
        /// Those and the capturing counter, even if it takes nothing.
        Always = "always",
    }

    /// Who opens a new round. On a tie it is whoever was due to move.
    opener: Opener {
        /// The player with more counters.
        Leader = "leader",
        /// The player with fewer.
        Trailer = "trailer",
    }

    /// What follows when the last counter falls among others.
    relay: Relay {
        /// They are all lifted and sown on, in the same move.
        On = "on",
        /// The move ends.
        Off = "off",
    }

    /// Which moves can capture.
    lap: Lap {
        /// Any move.
        Free = "free",
        /// Only one that has dropped a counter in the mover's store.
        Required = "required",
    }

    /// Which empty rows end a round.
    round_end: RoundEnd {
        /// Either row.
        EitherEmpty = "either_empty",
        /// The row of the player who is due to move.
        MoverEmpty = "mover_empty",
        /// Both rows. Until then, a player with an empty row is passed over.
        BothEmpty = "both_empty",
    }

    /// Which holes are filled first for the next round.
    refill: Refill {
        /// Those far from the store, so that the holes from a on are closed.
        Far = "far",
        /// Those near the store, so that the last holes are closed.
        Near = "near",
    }
}
