//! Makes a game from a parsed one: finds its rules and its start, and plays its moves.

use std::borrow::Cow;

use super::game_type::*;
use super::lexer::Kind;
use super::lexer::tag::{ESCAPED, Tag, is_unknown};
use super::move_list;
use super::movetext::Style;
use super::numbering::{Label, Numbering, relabel, relabel_fen};
use super::parser::ParsedGame;
use super::result;
use crate::games::AnyPosition;
use crate::model::{Position, Side, read_position};
use crate::record::Game;
use crate::support::text::{join, quote, tidy};
use crate::support::{Cause, Error, ErrorKind, Result};

/// An error, with its offset in the parsed text.
type Fault = (usize, Error);

/// The presets that have no `GameType`.
const UNTYPED: [&str; 4] = [
    "dam_haji(quiet_limit=0)",
    "dam_haji(preset=robinson,quiet_limit=0)",
    "dam(quiet_limit=0)",
    "dam(preset=flying,quiet_limit=0)",
];

fn fault((offset, cause): (usize, Cause)) -> Fault {
    (offset, ErrorKind::Record.because(cause))
}

pub(super) fn resolve(parsed: &ParsedGame<'_>, given: Option<AnyPosition>) -> Result<Game, Fault> {
    parsed.fault.clone().map_or(Ok(()), |found| Err(fault(found)))?;
    let rules_tag = parsed.tag("Rules").filter(|(value, _)| is_our_rules_tag(value));
    let tagged = rules_tag.map(|(value, offset)| {
        read_rules(value).map_err(|error| (offset, error.within("the Rules tag")))
    });
    let other_game = ["GameType", "Variant"].map(|name| {
        parsed.tag(name).and_then(|(value, offset)| Some((offset, name_other_game(name, value)?)))
    });
    let is_other_type = other_game[0].is_some();
    let other_game = other_game.into_iter().flatten().last();
    if let (None, None, Some(found)) = (given, rules_tag, &other_game) {
        return Err(fault(found.clone()));
    }
    let (value, offset) = parsed.tag("GameType").unwrap_or_default();
    let game_type = GameType::read(value).map_err(|cause| fault((offset, cause)))?;
    let no_rules = "no rules were given, and no Rules or GameType tag says which draughts it is";
    let rules = given.map(Ok).or(tagged.clone()).or(game_type.rules().map(Ok));
    let rules = rules.unwrap_or_else(|| Err(fault((0, no_rules.into()))));
    let played = rules.and_then(|rules| Ok((rules, play(parsed, rules, game_type)?)));
    let (rules, mut game) = played.map_err(|(offset, error)| match other_game {
        None => (offset, suggest_rules(parsed, game_type, error)),
        Some(_) => (offset, error),
    })?;

    // A tag that was overruled is not true of this game. One that names another game stays, so
    // that the game is not written under a false name.
    let drops_type = !value.is_empty() && !is_other_type && !game_type.describes(rules);
    let is_overruled = |tag: &Tag<'_>| {
        (tag.is("GameType") && drops_type)
            || (tag.is("Rules") && tagged.as_ref().is_some_and(|tagged| *tagged != Ok(rules)))
            || (tag.is("FEN")
                && (parsed.set_up.is_some() || drops_type && !game_type.numbering.is_ours()))
    };
    let tags = parsed.tags.iter().map(|it| it.tag).filter(|tag| !is_overruled(tag));
    add_tags(&mut game, tags, parsed.result).map_err(|error| (0, error))?;
    declare_from_tag(&mut game);
    Ok(game)
}

/// A tag that the moves or the `Result` belie is kept as any other is.
fn declare_from_tag(game: &mut Game) {
    let contradicts = |tag, outcome| result::contradicts(tag, outcome, game.position());
    let is_belied = |it| game.tags().iter().any(|(name, value)| contradicts((name, value), it));
    let said = game.tags().get(result::DECLARED).and_then(|value| result::read_declaration(value));
    if let Some(outcome) = said.filter(|&outcome| !game.is_over() && !is_belied(outcome)) {
        game.tags_mut().remove(result::DECLARED);
        game.declared = Some(outcome);
    }
}

/// Adds to an error any well-known rules that would take the game.
fn suggest_rules(parsed: &ParsedGame<'_>, game_type: GameType, error: Error) -> Error {
    let fits = |rules: &&str| {
        let game = read_rules(rules).ok().and_then(|rules| play(parsed, rules, game_type).ok());
        game.is_some_and(|game| game.num_moves() > 0 || parsed.fen().is_some())
    };
    let known = PLAYED[..4].iter().map(|played| played.1).chain(UNTYPED);
    match join(known.filter(fits).take(3), " or ") {
        rules if rules.is_empty() => error,
        rules => error.kind().because(format_args!("{error}; it fits the rules {rules}")),
    }
}

fn play(parsed: &ParsedGame<'_>, rules: AnyPosition, game_type: GameType) -> Result<Game, Fault> {
    let size = board_size(rules).unwrap_or_default();
    if let Some(said) = game_type.size.filter(|&said| said != u64::from(size)) {
        let (value, offset) = parsed.tag("GameType").unwrap_or_default();
        let boards = format!("a board of {said}x{said}, and the rules on one of {size}x{size}");
        return Err(fault((offset, format!("GameType {} is played on {boards}", quote(value)))));
    }
    let numbering = game_type.numbering;
    let first_move =
        || parsed.movetext().filter(|it| it.kind == Kind::Word && it.depth == 0).take(1);
    let opening = |start| {
        move_list::play(&mut Game::new(start), parsed.text, first_move(), numbering, Style::Whole)
    };
    let can_open = |start: &AnyPosition| match opening(*start) {
        Ok(()) => first_move().next().is_some(),
        Err(fault) => fault.error.code() == Some("ambiguous"),
    };
    let start = match parsed.fen() {
        None => rules,
        Some((fen, offset)) => {
            let (likely, other) = read_fen(rules, fen, numbering);
            other.filter(can_open).map_or(likely, Ok).map_err(|error| (offset, error))?
        }
    };
    let mut game = Game::new(start);
    let tokens = parsed.annotated_movetext();
    let played = move_list::play(&mut game, parsed.text, tokens, numbering, Style::Whole);
    let Err(move_list::Fault { token, number, error }) = played else { return Ok(game) };
    if token.kind != Kind::Word || error.kind() != ErrorKind::IllegalMove {
        return Err((token.start, error));
    }
    let mut cause = format!("move {number}: {}", in_own_squares(&error, token.text, numbering));
    if parsed.fen().is_none() && can_open(&with_other_first(rules)) && !can_open(&rules) {
        let (other, option) = (Side::of(1 - rules.player()), ["black", "white"][rules.player()]);
        cause += &format!("; {other} starts this game, so give rules with first={option}");
    }
    Err(fault((token.start, cause)))
}

/// A refusal of a move, with the squares that it names written as that move's are.
fn in_own_squares(error: &Error, written: &str, numbering: Numbering) -> String {
    let (message, is_numeric) = (error.to_string(), written.starts_with(char::is_numeric));
    let reason = message.split_once(&quote(written)).map(|(_, reason)| reason);
    let Some(reason) = reason.filter(|_| error.code() != Some("unreadable")) else {
        return message;
    };
    let own = relabel(reason, |label| match label {
        Label::Name(..) => numbering.flip(if is_numeric { label.numbered() } else { label }),
        Label::Number(_) => label,
    });
    message[..message.len() - reason.len()].to_owned() + &own
}

/// The start that a FEN gives and, if it leaves the side to move in doubt, the other that it may.
pub(super) fn read_fen(
    rules: AnyPosition,
    fen: &str,
    numbering: Numbering,
) -> (Result<AnyPosition>, Option<AnyPosition>) {
    let Ok(mut text) = tidy(fen) else { return (rules.with_text(fen), None) };
    if !numbering.is_ours() {
        text = relabel_fen(&text, |label| numbering.flip(label)).into();
    }
    let mut fields: Vec<_> = text.trim_end_matches('.').split(':').map(str::trim).collect();
    let has_list = |fields: &[&str], side: &str| fields.iter().any(|field| field.starts_with(side));
    let (likely, other) = match fields[..] {
        ["?", ..] => (["w", "b"][rules.player()], Some(["b", "w"][rules.player()])),
        // The side is given twice, as in `W:B:W32:B12`.
        [first, "w" | "b", ..] if has_list(&fields[2..], fields[1]) => {
            (fields.remove(1), Some(first))
        }
        _ => (fields[0], None),
    };
    // A side with no pieces may be left out.
    if fields.len() > 1 {
        let missing = ["w", "b"].map(|side| (!has_list(&fields[1..], side)).then_some(side));
        fields.extend(missing.into_iter().flatten());
    }
    let mut read = |side| {
        fields[0] = side;
        read_position(rules, &fields.join(":"), true)
    };
    (read(likely), other.and_then(|side| read(side).ok()))
}

/// Gives a game one tag of each name, and the result that ended it if the tags lack one.
fn add_tags<'a>(
    game: &mut Game,
    tags: impl Iterator<Item = Tag<'a>> + Clone,
    ending: Option<&str>,
) -> Result<()> {
    let results = || tags.clone().filter(|tag| tag.is("Result"));
    let said =
        results().filter(|tag| !is_unknown(tag.value)).max_by_key(|tag| tag.name == "Result");
    let ending = ending.filter(|text| !text.starts_with(result::UNFINISHED));
    let result = match said {
        Some(tag) => Some(unescape(tag.value)),
        None => ending.map(|text| result::letters(text).collect()),
    };
    for tag in tags.clone() {
        let value = unescape(tag.value);
        let is_result =
            |result: &Cow<'_, str>| is_unknown(&value) || result::means_the_same(&value, result);
        let adds_nothing = (is_unknown(&value) && game.tags().contains_key(tag.name))
            || (tag.is("Result") && result.as_ref().is_some_and(is_result));
        if !adds_nothing {
            game.set_tag(tag.name, &value)?;
        }
    }
    let name = results().min_by_key(|tag| tag.name != "Result").map_or("Result", |tag| tag.name);
    result.map_or(Ok(()), |result| game.set_tag(name, &result))
}

/// A tag's value without its escapes, and with a space for each line break.
fn unescape(written: &str) -> Cow<'_, str> {
    if !written.contains(['\\', '\n', '\r']) {
        return written.into();
    }
    let (mut value, mut letters) = (String::new(), written.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => value.push(letters.next_if(|next| ESCAPED.contains(next)).unwrap_or(letter)),
            '\n' | '\r' => {
                while letters.next_if(|next| next.is_whitespace()).is_some() {}
                value.truncate(value.trim_end().len());
                value.push(' ');
            }
            _ => value.push(letter),
        }
    }
    value.into()
}
