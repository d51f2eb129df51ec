//! Which rules a game in a file is played under.

use super::scan::Draft;
use crate::dam::{Dam, Options};
use crate::error::Cause;
use crate::options::{OptionSet, RulesText};
use crate::text::{digits, quote};

/// Each `GameType` that we play, with its preset.
const PLAYED: [(u64, &str); 2] = [(21, "english"), (26, "brazilian")];
/// International, Canadian, Turkish, Frisian and Spantsiretti draughts.
const ON_OTHER_BOARDS: [u64; 5] = [20, 27, 30, 40, 41];

/// With no quiet limit, so that a recorded game is not cut short.
fn options_of(preset: &str) -> Option<Options> {
    Options::preset(preset).and_then(|options| options.with_quiet_limit(0)).ok()
}

pub(super) fn game_type(position: &Dam) -> Option<u64> {
    let unlimited = position.options().with_quiet_limit(0).ok();
    PLAYED.into_iter().find(|known| options_of(known.1) == unlimited).map(|known| known.0)
}

/// Whether a `Rules` tag is one of ours. Another program's may hold any words.
pub(super) fn is_ours(value: &str) -> bool {
    let game = value.split('(').next().unwrap_or_default();
    RulesText::read(game).is_ok_and(|rules| rules.names(Options::INFO))
}

/// An error comes with the line of the tag at fault, if there is one.
pub(super) fn options(
    given: Option<Options>,
    draft: &Draft,
) -> Result<Options, (Option<u64>, Cause)> {
    let mut implied =
        Err((None, "no rules were given, and it has no Rules or GameType tag".into()));
    if let Some(tag) = draft.tag("GameType") {
        // The long form goes on with the first colour, the width and the height.
        let mut fields = tag.value.split(',').map(digits);
        let (number, line, shown) = (fields.next().flatten(), Some(tag.line), quote(&tag.value));
        let is_8_by_8 = fields.skip(1).take(2).all(|size| size.is_none_or(|size| size == 8));
        if !is_8_by_8 || number.is_some_and(|number| ON_OTHER_BOARDS.contains(&number)) {
            return Err((
                line,
                format!("GameType {shown} is played on a board that dam does not have"),
            ));
        }
        let known = PLAYED.iter().find(|known| Some(known.0) == number);
        implied = known.and_then(|known| options_of(known.1)).ok_or_else(|| {
            (line, format!("no rules were given, and GameType {shown} is neither 21 (English) nor 26 (Brazilian)"))
        });
    }
    match (given, draft.tag("Rules").filter(|tag| is_ours(&tag.value))) {
        (Some(given), _) => Ok(given),
        (None, Some(tag)) => {
            tag.value.parse().map_err(|error| (Some(tag.line), format!("the Rules tag: {error}")))
        }
        (None, None) => implied,
    }
}
