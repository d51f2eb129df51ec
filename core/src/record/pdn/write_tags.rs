//! The tags of a game that is written.

use std::io::{self, Write};

use super::game_type::{GameType, board_size, is_our_rules_tag, read_rules};
use super::lexer::tag::{ESCAPED, is_name_letter, is_unknown};
use super::numbering::{Numbering, relabel_fen};
use super::parser::ROSTER;
use super::resolve::read_fen;
use super::result;
use crate::games::AnyPosition;
use crate::model::{Position, read_position};
use crate::record::{Game, check_tag_count};
use crate::support::text::{long_text, quote};
use crate::support::{Cause, require};

pub(super) fn write(
    text: &mut impl Write,
    rules: AnyPosition,
    start: AnyPosition,
    game: &Game<impl Position>,
) -> io::Result<()> {
    board_size(start).map_err(io::Error::other)?;
    let tags = || game.tags().iter().map(|(name, value)| (&**name, &**value));
    let named = |name: &'static str| tags().filter(move |tag| tag.0.eq_ignore_ascii_case(name));
    let said_type = named("GameType").find_map(|(_, value)| GameType::read(value).ok());
    let numbering = said_type.unwrap_or_default().numbering;
    tags().try_for_each(|tag| check(tag, rules, start, numbering)).map_err(io::Error::other)?;
    let declaration = game.declared.map(result::declaration);
    if let Some((outcome, said)) = game.declared.zip(declaration.as_ref()) {
        let is_lost = |tag: &(&str, _)| {
            tag.0 == result::DECLARED || result::contradicts(*tag, outcome, &rules)
        };
        if let Some((name, value)) = tags().find(is_lost) {
            let cause = format!(
                "the tag {name} says {}, but {said:?} was declared; remove the tag",
                quote(value)
            );
            return Err(io::Error::other(cause));
        }
    }

    // Other programs know a standard tag only in its standard case.
    let standard = |name| named(name).max_by_key(|tag| (!is_unknown(tag.1), tag.0 == name));

    let game_type = GameType::of(rules);
    let in_points = |result| result::standard(result, game_type.map(GameType::is_international));
    let result = match standard("Result").map(|tag| tag.1).filter(|said| !is_unknown(said)) {
        None => in_points(result::of(game.outcome(), &rules)),
        Some(said) if named("ResultFormat").next().is_some() => said,
        Some(said) => in_points(said),
    };
    let (type_text, rules_text) = (game_type.map(GameType::text), rules.rules());
    let fen = (start != rules).then(|| match game_type.and_then(GameType::notation) {
        Some(notation) => relabel_fen(&start.to_string(), notation),
        None => start.to_string(),
    });
    let has_own_set_up = tags().any(|tag| tag.0 == "SetUp" && !is_derived(tag));

    let mut header: Vec<_> =
        ROSTER.into_iter().filter_map(|name| Some((name, standard(name)?.1))).collect();
    header.push(("Result", result));
    let num_standard = header.len();
    header.extend(declaration.as_deref().map(|value| (result::DECLARED, value)));
    header.extend(type_text.as_deref().map(|value| ("GameType", value)));
    header.push(("Rules", &rules_text));
    header.extend((fen.is_some() && !has_own_set_up).then_some(("SetUp", "1")));
    header.extend(fen.as_deref().map(|fen| ("FEN", fen)));
    for (name, value) in tags().filter(|&tag| !is_derived(tag)) {
        let is_said = header[..num_standard].iter().any(|&(standard, said)| {
            let is_same =
                value == said || (standard == "Result" && result::means_the_same(value, said));
            standard.eq_ignore_ascii_case(name) && (is_same || is_unknown(value))
        });
        if !is_said {
            header.push((name, value));
        }
    }
    check_tag_count(header.len()).map_err(io::Error::other)?;
    header.into_iter().try_for_each(|(name, value)| write_tag(text, name, value))?;
    writeln!(text)
}

/// Whether two games' tags say the same, though one may also restate its rules, start or outcome.
pub(crate) fn are_written_alike<P: Position>(games: [&Game<P>; 2]) -> bool {
    let [ours, theirs] = games.map(|game| {
        let rules = AnyPosition::from_rules(&game.start().rules()).ok()?;
        let start = read_position(rules, &game.start().to_string(), true).ok()?;
        long_text("the tags", usize::MAX, |text| write(text, rules, start, game)).ok()
    });
    ours.is_some() && ours == theirs
}

/// Refuses a tag that would be lost: one that PDN cannot hold, or one that says otherwise than
/// the tag of its name that is written from the game.
fn check(
    (name, value): (&str, &str),
    rules: AnyPosition,
    start: AnyPosition,
    numbering: Numbering,
) -> Result<(), Cause> {
    require!(
        !name.is_empty() && name.chars().all(is_name_letter),
        "a tag's name must be one word with no quotes or brackets, not {}",
        quote(name)
    );
    require!(!value.contains(['\n', '\r']), "the tag {} has a line break", quote(name));
    let is = |known: &str| name.eq_ignore_ascii_case(known) && !is_unknown(value);
    let is_start = || {
        let (likely, other) = read_fen(rules, value, numbering);
        likely == Ok(start) || other == Some(start)
    };
    require!(
        !is("Rules") || is_our_rules_tag(value),
        "the tag {name} would be lost, as papan writes its own; rename it"
    );
    let truth = if (is("Rules") && read_rules(value) != Ok(rules))
        || (is("GameType") && !GameType::read(value).is_ok_and(|said| said.describes(rules)))
    {
        format!("rules are {}", rules.rules())
    } else if is("FEN") && !is_start() {
        format!("start is {start}")
    } else {
        return Ok(());
    };
    Err(format!("the tag {name} says {}, but the game's {truth}; remove the tag", quote(value)))
}

fn write_tag(text: &mut impl Write, name: &str, mut value: &str) -> io::Result<()> {
    write!(text, "[{name} \"")?;
    while let Some(at) = value.find(ESCAPED) {
        let (letter, rest) = value[at..].split_at(1);
        // PDN 3.0 escapes only quotes, so a backslash is doubled only where it could be misread.
        let is_escaped = letter == "\"" || rest.is_empty() || rest.starts_with(ESCAPED);
        write!(text, "{}{}{letter}", &value[..at], if is_escaped { "\\" } else { "" })?;
        value = rest;
    }
    writeln!(text, "{value}\"]")
}

/// Whether a tag is written from the game itself. A `Setup` that is not a flag is the user's own.
fn is_derived((name, value): (&str, &str)) -> bool {
    ["GameType", "Rules", "FEN"].iter().any(|ours| ours.eq_ignore_ascii_case(name))
        || (name.eq_ignore_ascii_case("SetUp") && matches!(value, "0" | "1"))
}
