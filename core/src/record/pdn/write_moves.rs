//! The movetext of a game that is written.

use std::io::{self, Write};

use super::chains::after;
use super::game_type::GameType;
use super::numbering::relabel;
use crate::games::AnyPosition;
use crate::model::{Action, Place, Position, read_list_word};
use crate::record::replay;
use crate::support::require;
use crate::support::text::join;

const LINE_WIDTH: usize = 79;

pub(super) fn write(
    text: &mut impl Write,
    rules: AnyPosition,
    start: AnyPosition,
    mut actions: &[Action],
) -> io::Result<()> {
    let notation = GameType::of(rules).and_then(GameType::notation);
    let mut column = 0;
    let mut add = |word: &str| {
        let (space, indent) = match column {
            0 => ("", 0),
            _ if column + word.len() >= LINE_WIDTH => ("\n", 0),
            _ => (" ", column + 1),
        };
        column = indent + word.len();
        write!(text, "{space}{word}")
    };
    let (mut position, mut number) = (start, 0);
    while !actions.is_empty() {
        let label = match (position.player() == rules.player(), number) {
            (true, _) => format!("{}. ", number + 1),
            (false, 0) => "1... ".into(),
            (false, _) => String::new(),
        };
        number += usize::from(!label.is_empty());
        let later_hops = replay(position, actions).skip(1).take_while(|(at, _)| at.is_mid_chain());
        let hops = actions.split_off(..=later_hops.count()).unwrap_or_default();
        let word = chain_text(position, hops).map_err(io::Error::other)?;
        add(&(label + &notation.map(|notation| relabel(&word, notation)).unwrap_or(word)))?;
        position = after(position, hops);
    }
    // PDN 3.0 ends every game so, and has its result only in the tag.
    add("*").and_then(|()| writeln!(text))
}

/// A chain is written by its ends, unless they would be read as a chain with another result.
fn chain_text(start: impl Position, hops: &[Action]) -> Result<String, String> {
    let end = after(start, hops);
    let is_read_back = |word: &String| {
        read_list_word(&start, word, "").is_ok_and(|read| after(start, &read) == end)
    };
    let full = start.notation().write_chain(hops);
    if hops.len() == 1 {
        // If the game stops inside a chain, one hop could be taken for the ends of a whole one.
        let is_plain = !end.is_mid_chain() || is_read_back(&full);
        require!(
            is_plain,
            "the game stops inside a chain, and {full} would be read as a whole one"
        );
        return Ok(full);
    }
    let path = start.notation().read_arrow(&full).unwrap_or_default();
    let ends = Some(join([path[0], path[hops.len()]], "x")).filter(is_read_back);
    let long = || Some(join(standard_path(start, hops, &path)?, "x")).filter(is_read_back);
    Ok(ends.or_else(long).unwrap_or(full))
}

/// The squares of a chain as PDN 3.0 has them. Where a king goes straight on, that is the square
/// just behind the piece taken, wherever it landed.
fn standard_path(start: impl Position, hops: &[Action], path: &[Place]) -> Option<Vec<Place>> {
    let coordinates = |place| match place {
        Place::Square(square) => Some((square.file(), square.rank())),
        Place::NumberedSquare(square) => Some((square.file(), square.rank())),
        _ => None,
    };
    let direction = |from, to| {
        let (from, to) = (coordinates(from)?, coordinates(to)?);
        Some((to.0.cmp(&from.0), to.1.cmp(&from.1)))
    };
    let mut standard = path.to_vec();
    for (index, (position, _)) in replay(start, &hops[..hops.len() - 1]).enumerate() {
        let (from, onward) = (path[index], direction(path[index + 1], path[index + 2]));
        if direction(from, path[index + 1]) == onward {
            let legal = position.legal_actions().into_iter().flat_map(|hop| position.meaning(hop));
            let landings =
                legal.filter(|hop| hop.source() == Some(from)).flat_map(|hop| hop.target());
            let in_line = landings.filter(|&to| direction(from, to) == onward);
            standard[index + 1] =
                in_line.reduce(|a, b| if direction(a, b) == onward { a } else { b })?;
        }
    }
    Some(standard)
}
