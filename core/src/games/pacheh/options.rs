//! The options of pacheh.

use crate::model::{choices, options};

options! {
    game: "pacheh",
    aliases: [("pachih", None)],
    presets: {
        /// The Acheh game, on the cross with seven shells.
        acheh(),
        /// Dussek's faster game, with eight shells.
        dussek(shells = 8),
        /// Snouck Hurgronje's game, with three throws a turn at most.
        hurgronje(max_throws = 3),
        /// The Penang game, on 5×5 with four shells.
        penang(board = square, shells = 4, finish = exact),
    },
    /// How many play.
    players, with_players: u8 = 4, from 2 to 4;
    /// The shape of the board.
    board, with_board: Board = Board::Cross;
    /// How many cowrie shells are thrown.
    shells, with_shells: Shells = Shells::Seven;
    /// Whether a throw may overshoot home.
    finish, with_finish: Finish = Finish::Reach;
    /// The most throws in one turn. 0 is no limit.
    max_throws, with_max_throws: u8 = 0, from 0 to 9;
    /// The chance, in percent, that a shell falls mouth up.
    up_percent, with_up_percent: u8 = 50, from 1 to 99;
}

choices! { pacheh:
    /// The shape of the board.
    board: Board {
        /// The Acheh game: four arms of 3×8 squares round a centre, with home at step 84.
        Cross = "cross",
        /// The Penang game: 5×5 squares, with home at step 24.
        Square = "square",
    }

    /// How many cowrie shells are thrown.
    shells: Shells {
        /// Seven shells, as in the Acheh game.
        Seven = "7",
        /// Eight, as in Dussek's faster game.
        Eight = "8",
        /// Four, as in the Penang game.
        Four = "4",
    }

    /// How a piece comes home.
    finish: Finish {
        /// By any throw that reaches or passes home.
        Reach = "reach",
        /// Only by the exact throw. A piece may not stop where no throw would bring it in.
        Exact = "exact",
    }
}
