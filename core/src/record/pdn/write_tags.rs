//! The tags of a game that is written.

use super::game_type::GameType;
use super::memory::push;
use super::options::Options;
use super::lexer::tag::is_unknown;
use super::write_moves::notation;
use super::{lexer::tag, result};
use crate::model::Position;
use crate::record::{Game, check_tag_count};
use crate::support::{ErrorKind, Result};

/// The tags that the standard puts first, in its order. `Result` follows them.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

pub(super) fn write(
    text: &mut String,
    options: Options,
    game_type: Option<GameType>,
    game: &Game<impl Position>,
) -> Result<()> {
    let refuse = |cause| ErrorKind::Record.because(cause);
    let tags = || game.tags().iter().map(|(name, value)| (&**name, &**value));
    let named = |name: &'static str| tags().filter(move |tag| tag.0.eq_ignore_ascii_case(name));
    if let Some((name, _)) = named("Rules").find(|tag| !Options::are_named_by(tag.1)) {
        return Err(refuse(format!(
            "the tag {name} would be lost, as papan writes its own; rename it"
        )));
    }
    // Other programs know a standard tag only in its standard case.
    let standard = |name| named(name).max_by_key(|tag| (!is_unknown(tag.1), tag.0 == name));

    let (usual, start) = (options.start(), game.start());
    let in_points = |result| match game_type {
        Some(game_type) if game_type.is_international() => result::as_international(result),
        Some(_) => result::as_default(result),
        None => result::as_standard(result),
    };
    let result = match standard("Result").map(|tag| tag.1).filter(|said| !is_unknown(said)) {
        None => in_points(outcome(game, usual.player())),
        Some(said) if named("ResultFormat").next().is_some() => said,
        Some(said) => in_points(said),
    };
    let (type_text, rules) = (game_type.map(|known| known.to_string()), start.rules());
    let fen = Some(start.to_string()).filter(|fen| *fen != usual.to_string());
    let fen = fen.map(|fen| notation(game_type, fen));
    let has_own_set_up = tags().any(|tag| tag.0 == "SetUp" && !is_derived(tag));

    let mut header: Vec<_> =
        ROSTER.into_iter().filter_map(|name| Some((name, standard(name)?.1))).collect();
    header.push(("Result", result));
    let num_standard = header.len();
    header.extend(type_text.as_deref().map(|value| ("GameType", value)));
    header.push(("Rules", &rules));
    header.extend((fen.is_some() && !has_own_set_up).then_some(("SetUp", "1")));
    header.extend(fen.as_deref().map(|fen| ("FEN", fen)));
    for (name, value) in tags().filter(|&tag| !is_derived(tag)) {
        let is_said = header[..num_standard].iter().any(|&(standard, said)| {
            let is_same = value == said
                || (standard == "Result" && result::as_default(value) == result::as_default(said));
            standard.eq_ignore_ascii_case(name) && (is_same || is_unknown(value))
        });
        if !is_said {
            push(&mut header, (name, value))?;
        }
    }
    check_tag_count(header.len()).map_err(refuse)?;
    header.into_iter().try_for_each(|(name, value)| tag::write(text, name, value))
}

/// Whether a tag is written from the game itself. A `Setup` that is not a flag is the user's own.
fn is_derived((name, value): (&str, &str)) -> bool {
    ["GameType", "Rules", "FEN"].iter().any(|ours| ours.eq_ignore_ascii_case(name))
        || (name.eq_ignore_ascii_case("SetUp") && matches!(value, "0" | "1"))
}

/// The first number of a result is that of the side that usually starts.
fn outcome(game: &Game<impl Position>, first: usize) -> &'static str {
    match game.position().outcome().map(|outcome| outcome.winner()) {
        None => result::UNFINISHED,
        Some(None) => result::DRAW,
        Some(Some(winner)) if winner == first => result::WIN,
        Some(Some(_)) => result::LOSS,
    }
}
