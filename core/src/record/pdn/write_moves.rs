//! The movetext of a game that is written.

use super::game_type::{GameType, board_size};
use super::numbering::relabel;
use super::write::append;
use crate::games::AnyPosition;
use crate::model::{Action, EventKind, NumberedSquare, Place, Position, Square, read_list_word};
use crate::support::text::join;
use crate::support::{ErrorKind, Result};

const LINE_WIDTH: usize = 79;
/// PDN 3.0 ends every game so, and has its result only in the tag.
const GAME_SEPARATOR: &str = "*";

pub(super) fn write(
    text: &mut String,
    rules: AnyPosition,
    start: AnyPosition,
    mut actions: &[Action],
) -> Result<()> {
    let notation = GameType::of(rules).and_then(GameType::notation);
    let mut line_start = text.len();
    let mut add = |word: &str| {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            append(text, &["\n"])?;
            line_start = text.len();
        }
        append(text, &[if text.len() == line_start { "" } else { " " }, word])
    };
    let (mut position, mut number) = (start, 0);
    while !actions.is_empty() {
        let label = match (position.player() == rules.player(), number) {
            (true, _) => format!("{}. ", number + 1),
            (false, 0) => "1... ".into(),
            (false, _) => String::new(),
        };
        number += usize::from(!label.is_empty());
        let word = play_turn(&mut position, &mut actions)?;
        add(&(label + &notation.map(|notation| relabel(&word, notation)).unwrap_or(word)))?;
    }
    add(GAME_SEPARATOR)?;
    append(text, &["\n"])
}

/// Plays one turn from the front of `actions`, and gives its text. A chain is written by its ends,
/// unless they would be read as a chain with another result.
fn play_turn(position: &mut AnyPosition, actions: &mut &[Action]) -> Result<String> {
    let (before, all, mut path) = (*position, *actions, Vec::new());
    while let Some(&hop) = actions.split_off_first() {
        let meaning = position.meaning(hop)?;
        path.extend(meaning.source().filter(|_| path.is_empty()));
        path.extend(meaning.target());
        position.apply(hop)?;
        if !position.is_mid_chain() {
            break;
        }
    }
    let hops = &all[..path.len() - 1];
    let is_read_back = |word: &String| {
        let read = read_list_word(&before, word, "").ok();
        read.and_then(|read| read.iter().try_fold(before, |it, &hop| it.after(hop).ok()))
            == Some(*position)
    };
    if let [hop] = *hops {
        // If the game stops inside a chain, one hop could be taken for the ends of a whole one.
        let word = before.to_move(hop)?;
        if position.is_mid_chain() && !is_read_back(&word) {
            let cause =
                format!("the game stops inside a chain, and {word} would be read as a whole one");
            return Err(ErrorKind::Record.because(cause));
        }
        return Ok(word);
    }
    let ends = Some(join([path[0], path[hops.len()]], "x")).filter(is_read_back);
    let long = || Some(join(standard_path(before, hops, &path)?, "x")).filter(is_read_back);
    Ok(ends.or_else(long).unwrap_or_else(|| join(&path, "x")))
}

/// The squares of a chain as PDN 3.0 has them. Where a king goes straight on, that is the square
/// just behind the piece taken, wherever it landed.
fn standard_path(mut position: AnyPosition, hops: &[Action], path: &[Place]) -> Option<Vec<Place>> {
    let size = board_size(position).ok()?;
    let coordinates = |place| match place {
        Place::Square(square) => Some((square.file(), square.rank())),
        Place::NumberedSquare(square) => Some((square.file(), square.rank())),
        _ => None,
    };
    let direction = |from, to| {
        let (from, to) = (coordinates(from)?, coordinates(to)?);
        Some((to.0.cmp(&from.0) as i8, to.1.cmp(&from.1) as i8))
    };
    let mut standard = path.to_vec();
    for (index, (squares, &hop)) in path.windows(3).zip(hops).enumerate() {
        let step = direction(squares[0], squares[1])?;
        if step == direction(squares[1], squares[2])? {
            let events = position.events(hop).ok()?;
            let taken =
                events.iter().rfind(|event| event.kind() == EventKind::Capture)?.source()?;
            let (file, rank) = coordinates(taken)?;
            let (file, rank) = (file.checked_add_signed(step.0)?, rank.checked_add_signed(step.1)?);
            standard[index + 1] = match taken {
                Place::Square(_) => Place::Square(Square::new(file, rank)?),
                _ => Place::NumberedSquare(NumberedSquare::new(size, file, rank)?),
            };
        }
        position.apply(hop).ok()?;
    }
    Some(standard)
}
