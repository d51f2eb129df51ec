//! The options of dam haji.

use crate::games::draughts::{Capture, Choice, EndgameLimit, First, King, MenCapture, Ruleset};
use crate::model::{choices, options};

options! {
    game: "dam_haji",
    aliases: [],
    presets: {
        /// Dam haji on 12×12, as it is played in Malaysia today.
        malaysian(),
        /// Robinson's game of 1904, on 10×10.
        robinson(board_size = 10),
        /// International draughts, on 10×10.
        international(board_size = 10, men_capture = any, quiet_limit = 50, endgame_limit = on),
        /// Canadian draughts: the international moves on 12×12.
        canadian(men_capture = any, quiet_limit = 50, endgame_limit = on),
    },
    /// The ranks and files of the board.
    board_size, with_board_size: BoardSize = BoardSize::Twelve;
    /// Whether men also capture backward.
    men_capture, with_men_capture: MenCapture = MenCapture::Forward;
    /// Whether a turn must take as many pieces as it can.
    choice, with_choice: Choice = Choice::Most;
    /// Who starts.
    first, with_first: First = First::White;
    /// The king moves in a row without a capture that draw the game. 0 is no limit.
    quiet_limit, with_quiet_limit: u16 = 80, from 0 to 1000;
    /// Whether a capture may be declined.
    capture, with_capture: Capture = Capture::Forced, omit default;
    /// Whether a lone king has the FMJD's shorter draws. A quiet limit of 0 turns them off too.
    endgame_limit, with_endgame_limit: EndgameLimit = EndgameLimit::Off, omit default;
}

choices! { dam_haji:
    /// The ranks and files of the board. The men fill all but the two middle ranks.
    board_size: BoardSize {
        /// 12×12, with 30 men a side.
        Twelve = "12",
        /// 10×10, with 20 men a side.
        Ten = "10",
        /// 8×8, with 12 men a side.
        Eight = "8",
    }
}

impl From<Options> for Ruleset {
    #[inline(always)]
    fn from(options: Options) -> Self {
        let Options { men_capture, choice, first, quiet_limit, capture, endgame_limit, .. } =
            options;
        Self { king: King::Flying, men_capture, choice, first, quiet_limit, capture, endgame_limit }
    }
}
