//! Which rules a game in a file is played under.

use super::draft::Draft;
use super::game_type::GameType;
use super::numbering::Numbering;
use crate::games::dam::Options;
use crate::model::{OptionSet, RulesText};
use crate::support::Cause;
use crate::support::text::quote;

/// Whether a `Rules` tag is one of ours. Another program's may hold any words.
pub(super) fn is_ours(value: &str) -> bool {
    let game = value.split('(').next().unwrap_or_default();
    RulesText::read(game).is_ok_and(|rules| rules.names(Options::INFO))
}

/// The rules, and how the squares are written. An error comes with its line.
pub(super) fn read(
    given: Option<Options>,
    draft: &Draft,
) -> Result<(Options, Numbering), (u64, Cause)> {
    let type_tag = draft.tag("GameType");
    let game_type =
        type_tag.map(|tag| GameType::read(&tag.value).map_err(|cause| (tag.line, cause)));
    let game_type = game_type.transpose()?.unwrap_or_default();
    let options = match (given, draft.tag("Rules").filter(|tag| is_ours(&tag.value)), type_tag) {
        (Some(given), _, _) => given,
        (None, Some(tag), _) => {
            tag.value.parse().map_err(|error| (tag.line, format!("the Rules tag: {error}")))?
        }
        (None, None, Some(tag)) => game_type.options().ok_or_else(|| {
            let shown = quote(&tag.value);
            (tag.line, format!("no rules were given, and GameType {shown} is neither 21 (English) nor 26 (Brazilian)"))
        })?,
        (None, None, None) => {
            let cause = "no rules were given, and it has no Rules or GameType tag";
            return Err((draft.first_line(), cause.into()));
        }
    };
    Ok((options, game_type.numbering))
}
