//! The private traits behind [`Position`], which seal it. A game implements each in the file of
//! its name.

use std::any::Any;

use super::{
    Action, ActionList, Cursor, Event, GameInfo, LaneVisitor, Meaning, Place, Position, Refusal,
    RulesText, Shape, View,
};
use super::{forwardable, moves_or_throws};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Result, Rng};

// After a trait's name come the attributes of its forwarding methods.
forwardable! { $
    /// Generating and making moves.
    trait Moves (inline(always)) {
        /// Puts the legal actions in an empty list. Returning the list would copy all its capacity.
        fn list_moves(&self, actions: &mut ActionList);

        /// Sets the legal actions in a mask that is all false.
        fn mark_moves(&self, mask: &mut [bool]) {
            // `legal_actions` might copy the list.
            let mut actions = ActionList::new();
            self.list_moves(&mut actions);
            actions.iter().for_each(|&action| mask[usize::from(action)] = true);
        };

        /// [`Position::is_legal`], to be inlined.
        fn allows(&self, action: Action) -> bool;

        /// Plays an action that is known to be legal.
        fn apply_unchecked(&mut self, action: Action);

        /// Where [`Position::successors`] begins.
        fn cursor(&self) -> Cursor;

        /// Plays the next legal move or throw, if any is left. It is given the same position each time.
        fn play_next(&mut self, cursor: &mut Cursor) -> Option<Action> {
            cursor.next_action().inspect(|&action| self.apply_unchecked(action))
        };

        /// [`Position::random_action`]. Every `Cpu` must give the same.
        fn sample(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action>;

        /// Plays what `sample` would give, without making its action number. False after the end.
        fn play_sample(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool;

        /// Gives the visitor the game's lanes, if it has any, with this position in each. It is not
        /// over.
        fn visit_lanes(&self, visitor: impl LaneVisitor);

        /// Perft at depth 1, unless a chain might have to be followed.
        fn count_moves(&self, cpu: impl Cpu) -> Option<u32>;

        /// Where [`Position::must_capture`], visits the hops of each whole move, in their order.
        fn list_chains(&self, _visit: &mut dyn FnMut(&[Action])) {};

        /// Whether no position before a legal action can stand again after it.
        fn is_irreversible(&self, _action: Action) -> bool { false };

        /// Whether a legal action ends a round, and so a turn.
        fn ends_round(&self, _action: Action) -> bool { false };

        /// Whether the game has throws at all.
        fn has_chance(&self) -> bool { false };

        /// Whether it is a match with no limit on its rounds.
        fn is_unlimited(&self) -> bool { false };

        /// A quicker stand-in for [`Position::key`] in a search's table, if the game has one.
        fn table_key(&self) -> Option<u64> { None };

        /// The count that runs toward a limit, which only the full key covers.
        fn clock(&self) -> u32 { 0 };
    }

    /// Reading and writing positions and moves. Text comes in normalized.
    trait Text () {
        /// Becomes the position of a valid text, with the same options. The start of a recorded
        /// game is taken as it was published, if it can be played.
        fn read_position(&mut self, text: &str, is_recorded: bool) -> Result<(), Cause>;

        /// The action that a move text names in an unfinished game, legal or not.
        fn read_move(&self, text: &str) -> Result<Action, Refusal>;

        /// In a game with chains, the legal moves that one word of a move list stands for.
        fn read_chain(&self, _word: &str, _next_word: &str) -> Option<Result<ActionList, Refusal>> { None };

        /// The text of a legal action.
        fn write_move(&self, action: Action) -> String;

        /// The text of the legal actions of one whole move.
        fn write_chain(&self, actions: &[Action]) -> String { self.write_move(actions[0]) };

        /// The places that an arrow for a move text goes through, whether it is legal or not.
        fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal>;

        /// The rule that an illegal action below `num_actions` breaks, in an unfinished game.
        fn broken_rule(&self, action: Action) -> Refusal;

        fn player_name(&self, player: usize) -> String { format!("Player {player}") };
    }

    /// Showing moves and boards.
    trait Events () {
        /// [`Position::meaning`], or `None` for a number out of range.
        fn decode(&self, action: Action) -> Option<Meaning>;

        /// Adds what a legal action does on the board. The caller adds what becomes of the turn.
        fn push_events(&self, action: Action, events: &mut Vec<Event>);

        /// The board, with its marks.
        fn picture(&self, view: &View<'_>) -> Canvas;

        /// [`Position::diagram`].
        fn text_picture(&self) -> String;
    }

    /// A position as input for a network. Players and lengths have been checked.
    trait Observation (inline) {
        fn shape(&self) -> Shape;

        /// Writes every byte.
        fn observe(&self, player: usize, out: &mut [u8]);

        /// Raises the bounds of the cells that can exceed 1.
        fn write_bounds(&self, bounds: &mut [u8]);
    }

    /// Judging a position without a search.
    trait Evaluation (inline) {
        /// A player's points, in hundredths of a counter, a man or a step. Only differences count.
        fn evaluate(&self, player: usize) -> i32;

        /// The lead in points at which the odds of a win are about e to 1.
        fn evaluation_scale(&self) -> i32;

        /// For move ordering: what a legal move gains at once.
        fn gain(&self, _action: Action) -> i32 { 0 };

        /// Puts in an empty list the captures that are not compulsory, for a quiescence search.
        fn list_optional_captures(&self, _actions: &mut ActionList) {};

        /// The most that a move which captures nothing is likely to change the lead, if it is bounded.
        fn futility_margin(&self) -> Option<i32> { None };
    }
}

/// The five traits, and what cannot be forwarded. `position_basics!` implements it.
pub(crate) trait Rules: Moves + Text + Events + Observation + Evaluation + Sized {
    fn start(rules: &RulesText) -> Result<Self, Cause>;

    fn game_info(&self) -> &'static GameInfo;

    /// The value of an option, by its index in the [`GameInfo`].
    fn option_value(&self, index: usize) -> u32;

    /// Runs the visitor on the concrete game, so that a run-time choice is made only once.
    fn dispatch<V: Visitor>(&self, visitor: V) -> V::Output;

    /// The game inside any wrapper, where `G` is the type that `dispatch` gives its visitor.
    #[inline(always)]
    fn concrete<G: Position>(&self) -> &G
    where
        Self: 'static,
    {
        (self as &dyn Any).downcast_ref().expect("it is the game that was dispatched")
    }

    #[inline(always)]
    fn concrete_mut<G: Position>(&mut self) -> &mut G
    where
        Self: 'static,
    {
        (self as &mut dyn Any).downcast_mut().expect("it is the game that was dispatched")
    }

    /// Visits the position after each legal move or throw, or after each whole move, in any order.
    #[inline(always)]
    fn for_each_successor(&self, _is_whole: bool, mut visit: impl FnMut(&Self))
    where
        Self: Position,
    {
        for &action in &moves_or_throws(self) {
            let mut next = *self;
            next.apply_unchecked(action);
            visit(&next);
        }
    }
}

/// Work that is compiled for each game. See [`Rules::dispatch`].
pub(crate) trait Visitor {
    type Output;

    fn visit<P: Position>(self, position: P) -> Self::Output;
}

/// Gives a position type what is the same for them all. It needs `new`, and an `options` field in
/// itself or in the field that it wraps.
macro_rules! position_basics {
    ($game:ident $(.$wrapped:tt)?) => {
        const _: () = {
            use $crate::model::{GameInfo, OptionSet, Rules, RulesText, Visitor};

            assert!(size_of::<$game>() <= 64, "a position must fit in a cache line");

            impl $game {
                /// The options that it is played under.
                #[inline]
                pub fn options(&self) -> Options {
                    self$(.$wrapped)?.options
                }
            }

            impl Rules for $game {
                fn start(rules: &RulesText) -> Result<Self, $crate::support::Cause> {
                    rules.resolve().map(Self::new)
                }

                fn game_info(&self) -> &'static GameInfo {
                    Options::INFO
                }

                fn option_value(&self, index: usize) -> u32 {
                    self.options().get(index)
                }

                fn dispatch<V: Visitor>(&self, visitor: V) -> V::Output {
                    visitor.visit((*self)$(.$wrapped)?)
                }

                $(
                    #[inline(always)]
                    fn concrete<G: $crate::model::Position>(&self) -> &G {
                        self.$wrapped.concrete()
                    }

                    #[inline(always)]
                    fn concrete_mut<G: $crate::model::Position>(&mut self) -> &mut G {
                        self.$wrapped.concrete_mut()
                    }
                )?
            }

            impl Default for $game {
                /// The starting position under the default options.
                fn default() -> Self {
                    Self::new(Options::default())
                }
            }

            #[cfg(feature = "serde")]
            $crate::model::serde_as_text!($game);

            impl std::fmt::Debug for $game {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    write!(f, "{} {self}", self.options())
                }
            }
        };
    };
}
pub(crate) use position_basics;
