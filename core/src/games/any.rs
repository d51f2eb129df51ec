//! The list of games, and a position of a game chosen at run time.

use crate::model::{
    Action, Dispatch, GameInfo, OptionSet, Place, Position, Refusal, RulesText, wrap_position,
};
use crate::support::text::unknown;
use crate::support::{Cause, ErrorKind, Result};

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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::From)]
        #[non_exhaustive]
        pub enum AnyPosition {
            $(
                #[doc = concat!("A position of [`", stringify!($module), "`](crate::", stringify!($module), ").")]
                $game(super::$module::$game),
            )+
        }

        const GAMES: &[&GameInfo] = &[$(super::$module::Options::INFO),+];

        fn start_of_named_game(rules: &RulesText) -> Option<Result<AnyPosition, Cause>> {
            $(if rules.names(super::$module::Options::INFO) {
                return Some(Dispatch::from_rules_text(rules).map(AnyPosition::$game));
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
    dam_haji::DamHaji,
}

/// Every game, with its options and presets.
///
/// ```
/// let names: Vec<_> = papan::games().map(|game| game.name()).collect();
/// assert_eq!(names, ["chongkak", "dam", "apit", "pacheh", "dam_haji"]);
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
///
/// # Errors
///
/// [`ErrorKind::Rules`] for an unknown game, option, preset or value.
pub fn canonical_rules(rules: &str, options: &[(&str, &str)]) -> Result<String> {
    let rules = RulesText::read(rules).and_then(|rules| rules.with(options));
    let start = rules.and_then(|rules| start(&rules));
    start.map(|start| start.rules()).map_err(|cause| ErrorKind::Rules.because(cause))
}

wrap_position!(AnyPosition, each_game, start);

#[cfg(feature = "serde")]
crate::model::serde_as_text!(AnyPosition);

impl AnyPosition {
    /// The error is the name of the game that it is instead.
    pub(crate) fn into_chongkak(self) -> Result<super::chongkak::Chongkak, &'static str> {
        if let Self::Chongkak(position) = self { Ok(position) } else { Err(self.info().name) }
    }

    /// The action that drags something from one place to another, legal or not. In chongkak only the
    /// source counts, and a huff goes from the offender's square to itself.
    ///
    /// ```
    /// use papan::{AnyPosition, Place, Position};
    ///
    /// let start = AnyPosition::from_rules("dam")?;
    /// let action = start.action_between(Place::Square("c3".parse()?), Place::Square("d4".parse()?))?;
    /// assert_eq!(start.to_move(action)?, "c3-d4");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] if no action of the player to move joins them.
    pub fn action_between(&self, source: Place, target: Place) -> Result<Action> {
        let joins = |&action: &Action| {
            let meaning = self.meaning(action).unwrap_or_default();
            let ends_there = meaning
                .target
                .map_or(source.player().is_some() || source == target, |end| end == target);
            meaning.source == Some(source) && ends_there
        };
        (0..self.num_actions() as Action).find(joins).ok_or_else(|| {
            let why = match source.player() {
                _ if self.is_over() => Refusal::game_over(),
                Some(owner) if owner != self.player() => {
                    Refusal("not_your_piece", format!("it is player {}'s move", self.player()))
                }
                _ => Refusal("cannot_reach", format!("no move leads from there to {target}")),
            };
            why.into_error(format_args!("cannot move from {source}"))
        })
    }
}

fn start(rules: &RulesText) -> Result<AnyPosition, Cause> {
    start_of_named_game(rules).unwrap_or_else(|| {
        let aliases = games().flat_map(|game| game.aliases).filter(|alias| alias.1.is_some());
        let names = games().map(GameInfo::name).chain(aliases.map(|alias| alias.0));
        let mut cause = unknown("a game", &rules.game, &names.collect::<Vec<_>>());
        for game in games() {
            for preset in game.presets.iter().filter(|preset| rules.game.contains(preset.name)) {
                cause += &format!("; try {}(preset={})", game.name, preset.name);
            }
        }
        Err(cause)
    })
}
