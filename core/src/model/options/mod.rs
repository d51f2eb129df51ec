//! Options: their descriptions, the macros that declare them, and the rules string.

mod declare;
mod info;
mod rules_text;

pub(crate) use declare::{SetExplicitly, Value, choices, options};
pub use info::{GameInfo, OptionInfo, Preset};
pub(crate) use rules_text::{OptionSet, RulesText};
