//! The list of games, and a position of a game chosen at run time.

use std::fmt;

use crate::model::{
    Action, ActionList, ChanceOutcomes, Event, GameInfo, Meaning, OptionSet, Outcome, PerPlayer,
    Position, Rules, RulesText, Shape, Work,
};
use crate::support::svg::Canvas;
use crate::support::text::unknown;
use crate::support::{Cause, Cpu, ErrorKind, Result, Rng};

/// `$d` is a dollar sign, which the inner macro needs for its own parameters.
macro_rules! games {
    ($d:tt $($module:ident::$game:ident,)+) => {
        /// A position of any game, chosen at run time by its rules string.
        ///
        /// ```
        /// use papan::{AnyPosition, Position};
        ///
        /// let position = AnyPosition::from_rules("chongkak(holes=6)")?;
        /// let AnyPosition::Chongkak(chongkak) = position else { unreachable!() };
        /// assert_eq!(chongkak.rows()[0].holes(), [6; 6]);
        /// # Ok::<(), papan::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AnyPosition {
            $(
                #[doc = concat!("A position of [`", stringify!($module), "`](crate::", stringify!($module), ").")]
                $game(crate::$module::$game),
            )+
        }

        $(impl From<crate::$module::$game> for AnyPosition {
            fn from(position: crate::$module::$game) -> Self {
                Self::$game(position)
            }
        })+

        const GAMES: &[&GameInfo] = &[$(crate::$module::Options::INFO),+];

        fn start_of_named_game(rules: &RulesText) -> Option<Result<AnyPosition, Cause>> {
            $(if rules.names(crate::$module::Options::INFO) {
                return Some(Rules::start(rules).map(AnyPosition::$game));
            })+
            None
        }

        macro_rules! each_game {
            ($d any:expr, $d position:ident => $d body:expr) => {
                match $d any {
                    $(AnyPosition::$game($d position) => $d body,)+
                }
            };
        }
    };
}

games! { $
    chongkak::Chongkak,
    dam::Dam,
    apit::Apit,
    pacheh::Pacheh,
}

/// Every game, with its options and presets.
///
/// ```
/// let names: Vec<_> = papan::games().map(|game| game.name()).collect();
/// assert_eq!(names, ["chongkak", "dam", "apit", "pacheh"]);
/// ```
pub fn games() -> impl ExactSizeIterator<Item = &'static GameInfo> {
    GAMES.iter().copied()
}

/// The canonical form of a rules string, with some further options, which win over its own.
///
/// ```
/// assert_eq!(
///     papan::canonical_rules("Main Dam", &[("preset", "english"), ("quiet_limit", "0")])?,
///     "dam(king=short,men_capture=forward,choice=free,first=black,quiet_limit=0)",
/// );
/// # Ok::<(), papan::Error>(())
/// ```
pub fn canonical_rules(rules: &str, options: &[(&str, &str)]) -> Result<String> {
    let rules = RulesText::read(rules).and_then(|rules| rules.with(options));
    let start = rules.and_then(|rules| AnyPosition::start(&rules));
    start.map(|start| start.rules()).map_err(|cause| ErrorKind::Rules.because(cause))
}

macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $output:ty;)+) => {$(
        #[inline]
        fn $name(&self $(, $argument: $type)*) -> $output {
            each_game!(self, position => position.$name($($argument),*))
        }
    )+};
}

impl Position for AnyPosition {
    forward! {
        fn rules(&self) -> String;
        fn info(&self) -> &'static GameInfo;
        fn num_players(&self) -> usize;
        fn num_actions(&self) -> usize;
        fn player(&self) -> usize;
        fn is_chance(&self) -> bool;
        fn is_mid_chain(&self) -> bool;
        fn is_over(&self) -> bool;
        fn outcome(&self) -> Option<Outcome>;
        fn scores(&self) -> PerPlayer<u32>;
        fn chance_outcomes(&self) -> ChanceOutcomes;
        fn is_legal(&self, action: Action) -> bool;
        fn repetition_key(&self) -> u64;
        fn observation_shape(&self) -> Shape;
        fn diagram(&self) -> String;
    }
}

impl Rules for AnyPosition {
    fn start(rules: &RulesText) -> Result<Self, Cause> {
        start_of_named_game(rules).unwrap_or_else(|| {
            let names: Vec<_> = games().map(GameInfo::name).collect();
            Err(unknown("a game", rules.game(), &names))
        })
    }

    fn read_position(&self, text: &str) -> Result<Self, Cause> {
        each_game!(self, position => position.read_position(text).map(Self::from))
    }

    #[cfg(any(feature = "serde", feature = "files"))]
    fn read_set_up(&self, text: &str) -> Result<Self, Cause> {
        each_game!(self, position => position.read_set_up(text).map(Self::from))
    }

    #[inline]
    fn apply_unchecked(&mut self, action: Action) {
        each_game!(self, position => position.apply_unchecked(action));
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        each_game!(self, position => position.draw(rng, cpu))
    }

    fn dispatch<W: Work>(&self, work: W) -> W::Output {
        each_game!(self, position => work.run(*position))
    }

    forward! {
        fn read_move(&self, text: &str) -> Result<Action, Cause>;
        fn read_list_word(&self, word: &str, next: &str, actions: &mut ActionList) -> Result<(), Cause>;
        fn write_move(&self, action: Action) -> String;
        fn objection(&self, action: Action) -> Cause;
        fn observe(&self, player: usize, out: &mut [u8]) -> ();
        fn write_bounds(&self, bounds: &mut [u8]) -> ();
        fn list_moves(&self, actions: &mut ActionList) -> ();
        fn paint(&self, last_move: &[Event]) -> Canvas;
        fn count_moves(&self) -> Option<u32>;
        fn worth(&self, player: usize) -> i32;
        fn must_capture(&self) -> bool;
        fn has_chance(&self) -> bool;
        fn is_unlimited(&self) -> bool;
        fn clock(&self) -> u32;
        fn describe(&self, action: Action) -> Option<Meaning>;
        fn narrate(&self, action: Action, events: &mut Vec<Event>) -> ();
        fn player_name(&self, player: usize) -> String;
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        each_game!(self, position => position.fmt(f))
    }
}
