//! Which rules a game in a file is played under.

use super::parser::Draft;
use super::game_type::GameType;
use super::numbering::{BOARD_SIZE, Numbering};
use super::options::Options;
use crate::support::Cause;
use crate::support::text::quote;

/// The rules, and how the squares are written. An error comes with its line.
pub(super) fn read(
    given: Option<Options>,
    draft: &Draft,
) -> Result<(Options, Numbering), (u64, Cause)> {
    let type_tag = draft.tag("GameType");
    let (line, shown) = type_tag.map(|tag| (tag.line, quote(&tag.value))).unwrap_or_default();
    let game_type = type_tag.map(|tag| GameType::read(&tag.value).map_err(|cause| (line, cause)));
    let game_type = game_type.transpose()?.unwrap_or_default();
    let rules_tag = draft.tag("Rules").filter(|tag| Options::are_named_by(&tag.value));
    let options = match (given, rules_tag, type_tag) {
        (Some(given), _, _) => given,
        (None, Some(tag), _) => {
            tag.value.parse().map_err(|error| (tag.line, format!("the Rules tag: {error}")))?
        }
        (None, None, Some(_)) => game_type.options().ok_or_else(|| {
            let played = "20 (international), 21 (English), 26 (Brazilian) or 27 (Canadian)";
            (line, format!("no rules were given, and GameType {shown} is not {played}"))
        })?,
        (None, None, None) => {
            let cause = "no rules were given, and it has no Rules or GameType tag to say which draughts it is";
            return Err((draft.first_line(), cause.into()));
        }
    };
    let size = options.size();
    if let Some(said) = game_type.size.filter(|&said| said != u64::from(size)) {
        let boards = format!("a board of {said}x{said}, and the rules on one of {size}x{size}");
        return Err((line, format!("GameType {shown} is played on {boards}")));
    }
    Ok((options, if size == BOARD_SIZE { game_type.numbering } else { Numbering::default() }))
}
