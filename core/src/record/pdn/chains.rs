//! Captures that leave out squares: reading one with the help of the moves after it, and writing one.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};

use crate::model::{Action, Place, Position, Refusal, after, read_legal_move, read_list_word};
use crate::record::replay;
use crate::support::text::join;

/// The most readings of an ambiguous capture that are followed at once.
const MAX_LINES: usize = 64;
/// The most positions in one search for chains. Real games need a few dozen.
const MAX_POSITIONS: usize = 1000;

/// The actions of a move's text. The later texts are read only if they could matter.
pub(super) fn read_move<'a, P: Position>(
    position: P,
    text: &str,
    later: impl Iterator<Item = Cow<'a, str>>,
) -> Result<Vec<Action>, Refusal> {
    let is_hop = || read_legal_move(&position, text).is_ok();
    match read_list_word(&position, text, "") {
        Ok(actions) if actions.len() == 1 || !is_hop() => return Ok(actions.to_vec()),
        _ => {}
    }
    let mut later = later.peekable();
    let (mut chains, why) = readings(position, text, later.peek());
    // Each line is the index of its first chain, and the position that it has reached.
    let mut lines = Vec::from_iter(chains.iter().map(|chain| chain.1).enumerate());
    let is_settled = |lines: &[(usize, P)]| lines.iter().all(|line| line.0 == lines[0].0);
    while !is_settled(&lines)
        && lines.len() <= MAX_LINES
        && let Some(text) = later.next()
    {
        let next = later.peek();
        let extend =
            |(index, at)| readings(at, &text, next).0.into_iter().map(move |it| (index, it.1));
        lines = lines.into_iter().flat_map(extend).collect();
    }
    match (lines.first(), why) {
        (Some(line), _) if is_settled(&lines) => Ok(chains.swap_remove(line.0).0),
        (_, Some(why)) if chains.is_empty() || why.0 == "ambiguous" => Err(why),
        _ => Err(Refusal("ambiguous", "it is ambiguous, so give all of its squares".into())),
    }
}

/// What a text may mean, with the position after each, and why it is not plain if it is not.
fn readings<P: Position>(
    position: P,
    text: &str,
    next: Option<&Cow<'_, str>>,
) -> (Vec<(Vec<Action>, P)>, Option<Refusal>) {
    match read_list_word(&position, text, next.map_or("", |next| next)) {
        Ok(actions) => (vec![(actions.to_vec(), after(position, &actions))], None),
        Err(why) => (find_chains(position, text, &why).unwrap_or_default(), Some(why)),
    }
}

/// Each chain with a different result that lands on the squares of a text, and ends on its last.
fn find_chains<P: Position>(start: P, text: &str, why: &Refusal) -> Option<Vec<(Vec<Action>, P)>> {
    let path = start.notation().read_arrow(text).ok();
    let path = path.filter(|path| path.len() > 2 || why.0 == "ambiguous")?;
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut routes = VecDeque::from([(Vec::new(), start, path[0], &path[1..])]);
    while let Some((hops, position, from, ahead)) = routes.pop_front() {
        for (hop, next) in position.successors() {
            let meaning = position.meaning(hop).ok().filter(|it| it.source() == Some(from));
            let Some(to) = meaning.and_then(|it| it.target()) else { continue };
            let is_reached = to == ahead[0] && next.is_mid_chain() == (ahead.len() > 1);
            let (hops, ahead) = ([&hops[..], &[hop]].concat(), &ahead[usize::from(is_reached)..]);
            match seen.insert((next, ahead.len())) {
                true if seen.len() == MAX_POSITIONS => return None,
                true if ahead.is_empty() => found.push((hops, next)),
                true if next.is_mid_chain() => routes.push_back((hops, next, to, ahead)),
                _ => {}
            }
        }
    }
    Some(found)
}

/// Whether a word, with none after it, is read with the result that some hops have.
pub(super) fn is_read_as(start: impl Position, word: &str, hops: &[Action]) -> bool {
    read_list_word(&start, word, "").is_ok_and(|read| after(start, &read) == after(start, hops))
}

/// A chain is written by its ends, unless they would be read as a chain with another result.
pub(super) fn write_chain(start: impl Position, hops: &[Action]) -> String {
    let full = start.notation().write_chain(hops);
    if hops.len() == 1 || after(start, hops).is_mid_chain() {
        return full;
    }
    let is_read_back = |word: &String| is_read_as(start, word, hops);
    let path = start.notation().read_arrow(&full).unwrap_or_default();
    let ends = Some(join([path[0], path[hops.len()]], "x")).filter(is_read_back);
    let long = || Some(join(standard_path(start, hops, &path)?, "x")).filter(is_read_back);
    ends.or_else(long).unwrap_or(full)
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
