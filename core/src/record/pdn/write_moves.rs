//! The movetext of a game that is written.

use super::game_type::GameType;
use super::memory::append;
use super::options::Options;
use crate::games::AnyPosition;
use crate::games::dam::Dam;
use crate::model::{Action, Moves, Position, Square, Text, read_list_word};
use crate::support::limits::MAX_PDN_GAME_BYTES;
use crate::support::text::join;
use crate::support::{ErrorKind, Result};

const LINE_WIDTH: usize = 79;
/// PDN 3.0 ends every game so, and has its result only in the tag.
const GAME_SEPARATOR: &str = "*";

/// A move or a position, with its squares as the type has them.
pub(super) fn notation(game_type: Option<GameType>, text: String) -> String {
    if game_type.is_some_and(GameType::is_numeric) { with_numbers(&text) } else { text }
}

/// A text with each square's name changed to its number.
fn with_numbers(text: &str) -> String {
    let numbered = |part: &str| {
        let (before, name) = part.split_at_checked(part.len().checked_sub(2)?)?;
        let square: Square = name.parse().ok().filter(|_| name.starts_with(char::is_lowercase))?;
        Some(format!("{before}{}", Dam::default().0.grid().number(square)))
    };
    let parts = text.split_inclusive(|letter: char| letter.is_ascii_digit());
    parts.map(|part| numbered(part).unwrap_or_else(|| part.into())).collect()
}

pub(super) fn write(
    text: &mut String,
    options: Options,
    game_type: Option<GameType>,
    start: AnyPosition,
    mut actions: &[Action],
) -> Result<()> {
    let first = options.start().player();
    let mut line_start = text.len();
    let mut add = |word: &str| {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            append(text, &["\n"])?;
            line_start = text.len();
        }
        append(text, &[if text.len() == line_start { "" } else { " " }, word])?;
        if text.len() >= MAX_PDN_GAME_BYTES {
            let cause = format!("the game is over the limit of {MAX_PDN_GAME_BYTES} bytes");
            return Err(ErrorKind::Record.because(cause));
        }
        Ok(())
    };
    let (mut position, mut number) = (start, 0);
    while !actions.is_empty() {
        let label = match (position.player() == first, number) {
            (true, _) => format!("{}. ", number + 1),
            (false, 0) => "1... ".into(),
            (false, _) => String::new(),
        };
        number += usize::from(!label.is_empty());
        add(&(label + &notation(game_type, turn(&mut position, &mut actions)?)))?;
    }
    add(GAME_SEPARATOR)?;
    append(text, &["\n"])
}

/// Plays one turn from the front of `actions`. A chain is written by its ends if that is read back
/// as the same hops, and else with every square.
fn turn(position: &mut AnyPosition, actions: &mut &[Action]) -> Result<String> {
    let (before, all, mut path) = (*position, *actions, Vec::new());
    while let Some(&hop) = actions.split_off_first() {
        let meaning = position.meaning(hop)?;
        path.extend(meaning.source().filter(|_| path.is_empty()));
        path.extend(meaning.target());
        position.apply_unchecked(hop);
        if !position.is_mid_chain() {
            break;
        }
    }
    let hops = &all[..path.len() - 1];
    let is_read_back =
        |word: &str| read_list_word(&before, word, "").is_ok_and(|read| *read == *hops);
    if let [hop] = *hops {
        // If the game stops inside a chain, one hop could be taken for the ends of a whole one.
        let word = before.write_move(hop);
        if position.is_mid_chain() && !is_read_back(&word) {
            let cause =
                format!("the game stops inside a chain, and {word} would be read as a whole one");
            return Err(ErrorKind::Record.because(cause));
        }
        return Ok(word);
    }
    let ends = join([path[0], path[hops.len()]], "x");
    Ok(if is_read_back(&ends) { ends } else { join(path, "x") })
}
