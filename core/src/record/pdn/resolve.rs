//! Sets up a game from its draft, and plays its moves.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::parser::Draft;
use super::game_type::PLAYED;
use super::options::Options;
use super::rules;
use crate::games::AnyPosition;
use crate::games::dam::First;
use crate::model::{BySide, Position, Side, read_list_word, read_position};
use crate::record::Game;
use crate::record::move_list::words;
use crate::support::text::{quote, tidy};
use crate::support::{ErrorKind, Progress, Result};

type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// The presets that have no `GameType`.
const UNTYPED: [&str; 4] = [
    "dam_haji(quiet_limit=0)",
    "dam_haji(preset=robinson,quiet_limit=0)",
    "dam(quiet_limit=0)",
    "dam(preset=flying,quiet_limit=0)",
];

/// The game without its tags. `number` is its place in the file, for an error. If it is refused,
/// the error names any well-known rules that would take it.
pub(super) fn game(
    draft: &Draft,
    number: u64,
    given: Option<Options>,
    progress: Callback<'_>,
) -> Result<Game> {
    let refusal = match play(draft, number, given, progress) {
        Err(error) if error.kind() == ErrorKind::Record => error,
        played => return played,
    };
    let mut fitting = Vec::new();
    for rules in PLAYED.map(|known| known.1).into_iter().chain(UNTYPED) {
        match play(draft, number, Some(rules.parse()?), progress) {
            Ok(game) if game.num_moves() > 0 || draft.fen().is_some() => fitting.push(rules),
            Err(error) if error.kind() != ErrorKind::Record => return Err(error),
            _ => {}
        }
    }
    Err(match fitting[..fitting.len().min(3)].join(" or ") {
        rules if rules.is_empty() => refusal,
        rules => ErrorKind::Record.because(format_args!("{refusal}; it fits the rules {rules}")),
    })
}

fn play(
    draft: &Draft,
    number: u64,
    given: Option<Options>,
    progress: Callback<'_>,
) -> Result<Game> {
    let fault = |line: u64, cause: &dyn Display| {
        ErrorKind::Record.because(cause).in_game(number, Some(line))
    };
    if let Some((line, cause)) = &draft.fault {
        return Err(fault(*line, cause));
    }
    let (options, numbering) =
        rules::read(given, draft).map_err(|(line, cause)| fault(line, &cause))?;
    let moves = numbering.moves(&draft.moves)?;
    let start = match draft.fen() {
        Some(fen) => set_up(options, &numbering.fen(&fen.value)?, &moves)
            .map_err(|error| fault(fen.line, &error))?,
        None => options.start(),
    };

    let mut game = Game::new(start);
    game.play_list(&moves, progress).map_err(|(error, count, word)| {
        if error.kind() != ErrorKind::IllegalMove {
            return error;
        }
        let written = words(&draft.moves).nth(count - 1).expect("the lists match word for word");
        let mut cause = format!("move {count}");
        if written != word {
            cause += &format!(", written {} in its GameType's squares", quote(written));
        }
        cause += &format!(": {error}");
        if count == 1 && draft.fen().is_none() {
            cause.extend(hint(options, &moves));
        }
        fault(draft.line_of(written), &cause)
    })?;
    Ok(game)
}

/// With `?` to move, the first move shows whose turn it is. Failing that, the usual side starts.
fn set_up(options: Options, fen: &str, moves: &str) -> Result<AnyPosition> {
    let usual = options.start();
    let first = Side::of(usual.player());
    let Some((before, after)) = fen.split_once('?').filter(|(before, _)| !before.contains(':'))
    else {
        return read_position(usual, fen, true);
    };
    let read = |side: Side| {
        read_position(usual, &format!("{before}{}{after}", BySide(['W', 'B'])[side]), true)
    };
    let other = read(first.other()).ok().filter(|other| can_open(other, moves));
    other.map_or_else(|| read(first), Ok)
}

/// Whether the first of the moves is legal in a position.
fn can_open(position: &AnyPosition, moves: &str) -> bool {
    let first = words(moves).next().and_then(|word| tidy(word).ok());
    first.is_some_and(|word| read_list_word(position, &word, "").is_ok())
}

/// What to do about a game that is opened by the side that the rules have second.
fn hint(options: Options, moves: &str) -> Option<&'static str> {
    let (other, hint) = match options.first() {
        First::Black => (First::White, "; White starts this game, so give rules with first=white"),
        First::White => (First::Black, "; Black starts this game, so give rules with first=black"),
    };
    can_open(&options.with_first(other).start(), moves).then_some(hint)
}
