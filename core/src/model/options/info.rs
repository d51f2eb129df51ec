//! Descriptions of the games and their options.

use std::ops::RangeInclusive;

use super::rules_text::name_of;
use crate::support::Cause;
use crate::support::text::{number, tidy, unknown};

/// A game's name, options and presets: enough to build a settings screen. See [`games`](crate::games()).
///
/// ```
/// let dam = papan::games().find(|game| game.name() == "dam").unwrap();
/// assert_eq!((dam.options()[0].name(), dam.presets()[0].name()), ("king", "wilkinson"));
/// ```
#[derive(Debug, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct GameInfo {
    /// The name in a canonical rules string.
    pub(crate) name: &'static str,
    /// Other names for the game, each with the preset that it implies.
    #[field(skip)]
    pub(crate) aliases: &'static [(&'static str, Option<&'static str>)],
    /// The options, in the order of a canonical rules string.
    pub(crate) options: &'static [OptionInfo],
    /// The presets. The first one is the defaults.
    pub(crate) presets: &'static [Preset],
}

impl GameInfo {
    pub(crate) fn index_of(&self, option: &str) -> Result<usize, Cause> {
        let wanted = name_of(&tidy(option)?);
        self.options.iter().position(|known| known.name == wanted).ok_or_else(|| {
            let names = self.options.iter().map(|known| known.name).chain(["preset"]);
            unknown(&format!("an option of {}", self.name), option, &names.collect::<Vec<_>>())
        })
    }
}

/// One option of a game. It takes either one of some choices or a number in a range.
///
/// ```
/// let holes = &papan::games().next().unwrap().options()[0];
/// assert_eq!((holes.range(), holes.default_value()), (Some(2..=10), "8".into()));
/// ```
#[derive(Debug, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct OptionInfo {
    /// The name in a rules string.
    pub(crate) name: &'static str,
    /// What the option decides, in a sentence or two.
    pub(crate) description: &'static str,
    /// The values that it takes, or none if it has a [`range`](Self::range).
    pub(crate) choices: &'static [&'static str],
    /// What each of its [`choices`](Self::choices) means, in the same order.
    pub(crate) choice_descriptions: &'static [&'static str],
    #[field(skip)]
    pub(crate) range: Option<(u32, u32)>,
    /// The number, or the index of the choice.
    #[field(skip)]
    pub(crate) default: u32,
    /// The option whose value this one takes unless it is given: `holes` for chongkak's `seeds`.
    pub(crate) follows: Option<&'static str>,
    #[field(skip)]
    pub(crate) omits_default: bool,
}

impl OptionInfo {
    /// The numbers that it takes, or `None` if it has [`choices`](Self::choices).
    pub fn range(&self) -> Option<RangeInclusive<u32>> {
        self.range.map(|(min, max)| min..=max)
    }

    /// Its value when no option is given, as a rules string writes it.
    pub fn default_value(&self) -> String {
        self.write(self.default)
    }

    pub(crate) fn read(&self, text: &str) -> Result<u32, Cause> {
        if let Some((min, max)) = self.range {
            return number(self.name, text, min, max);
        }
        let name = name_of(text);
        let index = self.choices.iter().position(|choice| *choice == name);
        let index = index.map(|index| index as u32);
        index.ok_or_else(|| unknown(&format!("a value of {}", self.name), text, self.choices))
    }

    pub(crate) fn write(&self, value: u32) -> String {
        self.choices.get(value as usize).map_or_else(|| value.to_string(), ToString::to_string)
    }
}

/// A name for several options at once.
///
/// ```
/// let hellier = &papan::games().next().unwrap().presets()[1];
/// assert_eq!(hellier.settings(), [("holes", "7"), ("stores", "own")]);
/// ```
#[derive(Debug, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Preset {
    /// The name that follows `preset=`.
    pub(crate) name: &'static str,
    /// Which game it is, in a sentence.
    pub(crate) description: &'static str,
    /// The options that it sets, as names and values. The rest keep their defaults.
    pub(crate) settings: &'static [(&'static str, &'static str)],
}
