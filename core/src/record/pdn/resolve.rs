//! Makes a game from a parsed one: finds its rules and its start, and plays its moves.

use std::borrow::Cow;

use super::game_type::{self, GameType, PLAYED, first_side, read_rules, with_first};
use super::lexer::tag::{ESCAPED, is_unknown};
use super::lexer::{Kind, Token};
use super::numbering::{Label, Numbering, relabel, relabel_fen};
use super::parser::ParsedGame;
use super::result;
use crate::games::AnyPosition;
use crate::games::dam::First;
use crate::model::{Position, read_position};
use crate::record::Game;
use crate::record::game::move_list::Refused;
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
    let rules_tag = parsed.tag("Rules").filter(|(value, _)| game_type::is_our_rules_tag(value));
    let other_game = ["Variant", "GameType"].into_iter().find_map(|name| {
        let (value, offset) = parsed.tag(name)?;
        Some((offset, game_type::name_other_game(name, value)?))
    });
    if let (None, None, Some(found)) = (given, rules_tag, &other_game) {
        return Err(fault(found.clone()));
    }
    let game_type = parsed.tag("GameType").map_or(Ok(GameType::default()), |(value, offset)| {
        GameType::read(value).map_err(|cause| fault((offset, cause)))
    })?;
    let tagged = rules_tag.map(|(value, offset)| {
        read_rules(value).map_err(|error| (offset, error.within("the Rules tag")))
    });
    let rules =
        given.map(Ok).or(tagged.clone()).or(game_type.rules().map(Ok)).unwrap_or_else(|| {
            let cause =
                "no rules were given, and no Rules or GameType tag says which draughts it is";
            Err(fault((0, cause.into())))
        });
    let played = rules.and_then(|rules| Ok((rules, play(parsed, rules, game_type)?)));
    let (rules, mut game) = played.map_err(|(offset, error)| match other_game {
        None => (offset, suggest_rules(parsed, game_type, error)),
        Some(_) => (offset, error),
    })?;

    // A tag that was overruled is not true of this game. One that names another game stays, so
    // that the game is not written under a false name.
    let drops_type = !game_type.describes(rules)
        && parsed
            .tag("GameType")
            .is_some_and(|(value, _)| game_type::name_other_game("GameType", value).is_none());
    let overruled = [
        ("GameType", drops_type),
        ("Rules", tagged.is_some_and(|tagged| tagged != Ok(rules))),
        ("FEN", parsed.set_up.is_some() || (drops_type && !game_type.numbering.is_ours())),
    ];
    let is_kept = |name: &str| !overruled.iter().any(|it| it.1 && it.0.eq_ignore_ascii_case(name));
    add_tags(&mut game, parsed, is_kept).map_err(|error| (0, error))?;
    Ok(game)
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
    let size = game_type::board_size(rules).unwrap_or_default();
    if let Some(said) = game_type.size.filter(|&said| said != u64::from(size)) {
        let (value, offset) = parsed.tag("GameType").unwrap_or_default();
        let boards = format!("a board of {said}x{said}, and the rules on one of {size}x{size}");
        return Err(fault((offset, format!("GameType {} is played on {boards}", quote(value)))));
    }
    let numbering = game_type.numbering;
    let first_move =
        || parsed.movetext().find(|token| token.kind == Kind::Word && token.depth == 0);
    let can_open = |start: &AnyPosition| {
        first_move().is_some_and(|first| match play_from(*start, [first], numbering) {
            Ok(_) => true,
            Err(refused) => refused.error.code() == Some("ambiguous"),
        })
    };
    let start = match parsed.fen() {
        None => rules,
        Some((fen, offset)) => {
            let (likely, other) = read_fen(rules, fen, numbering);
            other.filter(can_open).map_or(likely, Ok).map_err(|error| (offset, error))?
        }
    };
    play_from(start, parsed.movetext(), numbering).map_err(|Refused { token, number, error }| {
        if token.kind != Kind::Word || error.kind() != ErrorKind::IllegalMove {
            return (token.start, error);
        }
        let mut cause = format!("move {number}: {}", in_own_squares(&error, token.text, numbering));
        let (other, name) = match first_side(rules) {
            First::Black => (First::White, "White"),
            First::White => (First::Black, "Black"),
        };
        if parsed.fen().is_none() && can_open(&with_first(rules, other)) && !can_open(&rules) {
            let option = name.to_lowercase();
            cause += &format!("; {name} starts this game, so give rules with first={option}");
        }
        fault((token.start, cause))
    })
}

fn play_from<'a>(
    start: AnyPosition,
    tokens: impl IntoIterator<Item = Token<'a>>,
    numbering: Numbering,
) -> Result<Game, Refused<'a>> {
    let mut game = Game::new(start);
    let to_ours =
        |text: &str| (!numbering.is_ours()).then(|| relabel(text, |it| numbering.flip(it)));
    game.play_tokens(tokens.into_iter(), to_ours).map(|()| game)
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
    let mut sides = match fields[..] {
        ["?", ..] if rules.player() == 0 => vec!["w", "b"],
        ["?", ..] => vec!["b", "w"],
        // The side is given twice, as in `W:B:W32:B12`.
        [first, second @ ("w" | "b"), ..] if has_list(&fields[2..], second) => {
            fields.remove(1);
            vec![second, first]
        }
        _ => vec![fields[0]],
    }
    .into_iter();
    // A side with no pieces may be left out.
    if fields.len() > 1 {
        let missing = ["w", "b"].map(|side| (!has_list(&fields[1..], side)).then_some(side));
        fields.extend(missing.into_iter().flatten());
    }
    let mut read = |side| {
        fields[0] = side;
        read_position(rules, &fields.join(":"), true)
    };
    (read(sides.next().unwrap_or_default()), sides.next().and_then(|side| read(side).ok()))
}

/// Gives a game one tag of each name, and the result that ended it if the tags lack one.
fn add_tags(
    game: &mut Game,
    parsed: &ParsedGame<'_>,
    is_kept: impl Fn(&str) -> bool,
) -> Result<()> {
    let tags = || parsed.tags.iter().map(|it| it.tag).filter(|tag| is_kept(tag.name));
    let results = || tags().filter(|tag| tag.is("Result"));
    let said =
        results().filter(|tag| !is_unknown(tag.value)).max_by_key(|tag| tag.name == "Result");
    let ending = parsed.result.filter(|text| !text.starts_with(result::UNFINISHED));
    let result = match said {
        Some(tag) => Some(unescape(tag.value)),
        None => ending.map(|text| result::letters(text).collect()),
    };
    for tag in tags() {
        let value = unescape(tag.value);
        let is_result = |result: &Cow<'_, str>| {
            value == *result
                || is_unknown(&value)
                || result::as_default(&value) == result::as_default(result)
        };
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
