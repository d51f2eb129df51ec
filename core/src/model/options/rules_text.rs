//! The rules string: `name` or `name(option=value,...)`.

use super::GameInfo;
use crate::support::text::{join, quote, tidy, unknown};
use crate::support::{Cause, require};

/// A game's typed options, reached by their index in its [`GameInfo`].
pub(crate) trait OptionSet: Default {
    const INFO: &'static GameInfo;

    fn get(&self, index: usize) -> u32;

    /// Stores a value that the option's `OptionInfo` has read.
    fn set(&mut self, index: usize, value: u32);

    fn canonical_rules(&self) -> String {
        let settings = Self::INFO.options.iter().enumerate().filter_map(|(index, option)| {
            let leader = option.follows.and_then(|leader| Self::INFO.index_of(leader).ok());
            let is_default = self.get(index) == leader.map_or(option.default, |at| self.get(at));
            let setting = format!("{}={}", option.name, option.write(self.get(index)));
            (!option.omits_default || !is_default).then_some(setting)
        });
        format!("{}({})", Self::INFO.name, join(settings, ","))
    }

    fn set_text(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        let index = Self::INFO.index_of(name)?;
        self.set(index, Self::INFO.options[index].read(value)?);
        Ok(())
    }

    fn from_preset(name: &str) -> Result<Self, Cause> {
        let GameInfo { name: game, presets, .. } = Self::INFO;
        let wanted = name_of(&tidy(name)?);
        let Some(preset) = presets.iter().find(|preset| preset.name == wanted) else {
            let names: Vec<_> = presets.iter().map(|preset| preset.name).collect();
            return Err(unknown(&format!("a preset of {game}"), name, &names));
        };
        let mut options = Self::default();
        for (name, value) in preset.settings {
            options.set_text(name, value)?;
        }
        Ok(options)
    }
}

/// A rules string taken apart, but not yet held against any game.
pub(crate) struct RulesText {
    pub(crate) game: String,
    settings: Vec<(String, String)>,
}

/// Spaces, hyphens and underscores between words are all one.
pub(super) fn name_of(text: &str) -> String {
    join(text.split([' ', '-', '_']).filter(|word| !word.is_empty()), "_")
}

impl RulesText {
    pub(crate) fn read(text: &str) -> Result<Self, Cause> {
        let text = tidy(text)?;
        let (game, list) = match text.split_once('(') {
            None => (&*text, Some("")),
            Some((game, rest)) => (game, rest.strip_suffix(')')),
        };
        let list = list.ok_or_else(|| format!("the rules {} must end with \")\"", quote(&text)))?;
        let game = name_of(game);
        // "Main" is Malay for "to play", and the records put it before each name.
        let game = game.strip_prefix("main_").unwrap_or(&game).to_owned();

        let mut settings = Vec::new();
        for setting in list.split(',').filter(|setting| !setting.trim().is_empty()) {
            let Some((name, value)) = setting.split_once('=') else {
                return Err(format!("{} must have the form option=value", quote(setting)));
            };
            settings.push((name, value));
        }
        Self { game, settings: Vec::new() }.with(&settings)
    }

    /// Adds settings, which replace any earlier ones of the same names.
    pub(crate) fn with(mut self, settings: &[(&str, &str)]) -> Result<Self, Cause> {
        let mut names = std::collections::HashSet::new();
        let mut added = Vec::new();
        for (name, value) in settings {
            let name = name_of(&tidy(name)?);
            require!(names.insert(name.clone()), "the option {} is given twice", quote(&name));
            // Python users write strings in quotes.
            added.push((name, tidy(value)?.trim_matches(['"', '\'']).to_owned()));
        }
        self.settings.retain(|(name, _)| !names.contains(name));
        self.settings.extend(added);
        Ok(self)
    }

    pub(crate) fn names(&self, game: &GameInfo) -> bool {
        self.game == game.name || game.aliases.iter().any(|(alias, _)| self.game == *alias)
    }

    /// The preset is laid down first, so that the other options win whatever their order.
    pub(crate) fn resolve<O: OptionSet>(&self) -> Result<O, Cause> {
        let game = O::INFO;
        require!(self.names(game), "the rules are for {}, not {}", quote(&self.game), game.name);
        let given = self.settings.iter().find(|(name, _)| name == "preset");
        let implied = game.aliases.iter().find(|(alias, _)| self.game == *alias);
        let mut options = match given.map(|(_, name)| &**name).or(implied.and_then(|a| a.1)) {
            Some(preset) => O::from_preset(preset)?,
            None => O::default(),
        };
        for (name, value) in self.settings.iter().filter(|(name, _)| name != "preset") {
            options.set_text(name, value)?;
        }
        Ok(options)
    }
}
