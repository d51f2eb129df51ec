//! The private traits that a game implements, each in the file of its name.

use super::{
    Action, ActionList, Event, Meaning, Moves, OptionSet, Place, Position, Refusal, Shape,
};
use crate::support::svg::Canvas;
use crate::support::{Cause, Result};

/// A position that is no wrapper round another. Hot code is compiled for each of these.
pub(crate) trait GameState:
    Position + Moves + Notation + View + Observation + Evaluation
{
    type Options: OptionSet;
    const HAS_CHANCE: bool = false;

    fn start(options: Self::Options) -> Self;
    fn option_set(&self) -> Self::Options;

    /// The count that runs toward a limit, which only the full key covers.
    fn clock(&self) -> u32 {
        0
    }

    /// Whether no position before a legal action can stand again after it.
    fn is_irreversible(&self, _action: Action) -> bool {
        false
    }
}

/// Reading and writing positions and moves. Text comes in normalized.
pub(crate) trait Notation {
    /// Becomes the position of a valid text, with the same options. The start of a recorded game
    /// is taken as it was published, if it can be played.
    fn read_position(&mut self, text: &str, is_recorded: bool) -> Result<(), Cause>;

    /// The action that a move text names in an unfinished game, legal or not.
    fn read_move(&self, text: &str) -> Result<Action, Refusal>;

    /// In a game with chains, the legal moves that one word of a move list stands for.
    fn read_chain(&self, _word: &str, _next_word: &str) -> Option<Result<ActionList, Refusal>> {
        None
    }

    /// The places that an arrow for a move text goes through, whether it is legal or not.
    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal>;

    /// The text of an action that has a meaning.
    fn write_move(&self, action: Action) -> String;

    /// The text of the legal actions of one whole move.
    fn write_chain(&self, actions: &[Action]) -> String {
        self.write_move(actions[0])
    }

    /// The rule that an illegal action below `num_actions` breaks, in an unfinished game.
    fn broken_rule(&self, action: Action) -> Refusal;

    fn player_name(&self, player: usize) -> String {
        format!("Player {player}")
    }
}

/// Showing moves and boards.
pub(crate) trait View {
    /// [`Position::meaning`], or `None` for a number out of range.
    fn meaning_of(&self, action: Action) -> Option<Meaning>;

    /// Adds what a legal action does on the board. The caller adds what becomes of the turn.
    fn push_events(&self, action: Action, events: &mut Vec<Event>);

    /// Whether a legal action ends a round, and so a turn.
    fn ends_round(&self, _action: Action) -> bool {
        false
    }

    /// What the mover is to do, as in "White to move".
    fn verb(&self) -> &'static str {
        "move"
    }

    fn picture(&self, options: &DrawOptions<'_>) -> Canvas;

    /// [`Position::diagram`].
    fn text_picture(&self) -> String;
}

pub(crate) struct DrawOptions<'a> {
    /// The events of the move that led to the position.
    pub(crate) last_move: &'a [Event],
    /// The events of a tick of a simultaneous start, whose drops show where the hands are.
    pub(crate) hands: &'a [Event],
    /// The players to mark as due to move.
    pub(crate) movers: &'a [usize],
    /// Whether the board is turned half round.
    pub(crate) is_flipped: bool,
    /// The places that each arrow goes through.
    pub(crate) arrows: &'a [Vec<Place>],
}

/// A position as input for a network. Players and lengths have been checked.
pub(crate) trait Observation {
    fn shape(&self) -> Shape;

    /// Writes every byte.
    fn observe(&self, player: usize, out: &mut [u8]);

    /// Raises the bounds of the cells that can exceed 1.
    fn write_bounds(&self, bounds: &mut [u8]);
}

/// Judging a position without a search.
pub(crate) trait Evaluation {
    /// A player's points, in hundredths of a counter, a man or a step. Only differences count.
    fn evaluate(&self, player: usize) -> i32;

    /// The lead in points at which the odds of a win are about e to 1.
    fn evaluation_scale(&self) -> i32;

    /// For move ordering: what a legal move gains at once.
    fn gain(&self, _action: Action) -> i32 {
        0
    }

    /// Puts in an empty list the captures that are not compulsory, for a quiescence search.
    fn list_optional_captures(&self, _actions: &mut ActionList) {}

    /// The most that a move which captures nothing is likely to change the lead, if it is bounded.
    fn futility_margin(&self) -> Option<i32> {
        None
    }

    /// Whether one player has made sure of the round before the other has banked anything.
    fn is_shutout(&self) -> bool {
        false
    }

    /// Whether this position could stand again, and going round like that would end in a draw.
    fn can_draw_by_repeating(&self) -> bool {
        false
    }
}

/// What every game's public type has. It needs `start`, `option_set` and `check_board`.
macro_rules! position_basics {
    ($game:ident, $board:ident) => {
        const _: () = assert!(size_of::<$game>() <= 64, "a position must fit in a cache line");

        impl $game {
            /// The starting position.
            pub fn new(options: Options) -> Self {
                Self::start(options)
            }

            /// The options that it is played under.
            #[inline]
            pub fn options(&self) -> Options {
                self.option_set()
            }

            /// The position with a board and a player to move, under the options of this one.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::Position`](crate::ErrorKind::Position) if it is not valid, as for a text.
            pub fn with_board(
                &self,
                board: &super::$board,
                player: usize,
            ) -> $crate::support::Result<Self> {
                self.check_board(board, player).map_err($crate::model::invalid_position)
            }
        }

        impl Default for $game {
            /// The starting position under the default options.
            fn default() -> Self {
                Self::new(Options::default())
            }
        }

        impl std::fmt::Debug for $game {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} {self}", self.options())
            }
        }

        #[cfg(feature = "serde")]
        $crate::model::serde_as_text!($game);
    };
}
pub(crate) use position_basics;
