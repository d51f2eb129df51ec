//! A game as numbered moves and annotations, in the order and the notation that PDN has them.

use std::io::{self, Write};

use super::chains::{is_read_as, write_chain};
use super::game_type::{GameType, board_size};
use super::numbering::{Label, relabel};
use super::{comment, glyphs};
use crate::games::AnyPosition;
use crate::model::{Action, Position, after};
use crate::record::{Game, Note, Variation, chain_length};

const LINE_WIDTH: usize = 79;

/// How the moves of a list are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Whole moves, as people write them.
    Whole,
    /// A word for each action, as a saved game has them. Nothing is left to be worked out.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    Exact,
}

pub(crate) enum Item<'a, P> {
    Move(Move<'a, P>),
    /// It says whether the glyph is the first on its move.
    Glyph(u16, bool),
    Comment(&'a str),
    /// It stands for the move that a variation at the end of a line would replace.
    Dash,
    /// It says whether the variation replaces the last move, or goes on after it.
    Open(bool),
    Close,
}

/// A whole move or, where a chain has annotations inside it, a part of one.
pub(crate) struct Move<'a, P> {
    pub(crate) start: Cursor<P>,
    pub(crate) hops: &'a [Action],
    /// Whether it follows another move at once.
    pub(crate) runs_on: bool,
    is_last: bool,
    notation: Option<fn(Label) -> Label>,
}

/// A place in a line.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<P> {
    pub(crate) position: P,
    pub(crate) at: usize,
    number: u64,
    /// Whether the next move is the first with that number.
    is_new_number: bool,
}

impl<P: Position> Move<'_, P> {
    pub(crate) fn text(&self) -> String {
        let Cursor { position, at, number, is_new_number } = self.start;
        let word = write_chain(position, self.hops);
        let word = self.notation.map(|notation| relabel(&word, notation)).unwrap_or(word);
        match is_new_number {
            true => format!("{number}. {word}"),
            false if self.runs_on || (position.is_mid_chain() && at > 0) => word,
            false => format!("{number}... {word}"),
        }
    }
}

/// What is left of the main line, or of a variation.
struct Line<'a, P> {
    actions: &'a [Action],
    notes: &'a [Note],
    before: Cursor<P>,
    now: Cursor<P>,
}

/// Visits each item in turn, with how many variations it is in.
pub(crate) fn visit<'a, P: Position>(
    game: &'a Game<P>,
    style: Style,
    mut visit: impl FnMut(Item<'a, P>, usize) -> io::Result<()>,
) -> io::Result<()> {
    let (position, all) = (*game.start(), game.annotations());
    let rules = AnyPosition::from_rules(&position.rules()).map_err(io::Error::other)?;
    // In draughts a number is for a move by each side, and elsewhere for a turn.
    let first = board_size(rules).ok().map(|_| rules.player());
    let game_type = first.filter(|_| style == Style::Whole).and_then(|_| GameType::of(rules));
    let notation = game_type.and_then(GameType::notation);

    let is_new_number = first.is_none_or(|first| position.player() == first);
    let now = Cursor { position, at: 0, number: game.first_move_number().into(), is_new_number };
    let mut lines = vec![Line { actions: game.actions(), notes: &all.notes.0, before: now, now }];
    let (mut variations, mut runs_on) = (&all.variations[..], false);
    while let (depth, Some(line)) = (lines.len().saturating_sub(1), lines.last_mut()) {
        let (now, is_done) = (line.now, line.actions.is_empty());
        let next = variations.first().filter(|next| next.depth > depth);
        if line.notes.first().is_some_and(|note| note.at == now.at) {
            let (note, is_on_move) = (&line.notes[0], line.before.at < now.at);
            for (index, &nag) in note.nags.iter().enumerate() {
                visit(Item::Glyph(nag, is_on_move && index == 0), depth)?;
            }
            if !note.comment.is_empty() {
                runs_on = visit(Item::Comment(&note.comment), depth).map(|()| false)?;
            }
            line.notes = &line.notes[1..];
        } else if let Some(next) = next.filter(|next| next.at < now.at || is_done) {
            // Only after a whole move of draughts does a variation's side show that it goes on.
            let is_plain = first.is_some() && !now.position.is_mid_chain();
            if next.at == now.at && line.before.at < now.at && !is_plain {
                line.before = visit(Item::Dash, depth).map(|()| now)?;
            }
            let now = if next.at == now.at { now } else { line.before };
            visit(Item::Open(now.at < line.now.at), depth + 1)?;
            lines.push(Line { actions: &next.actions, notes: &next.notes.0, before: now, now });
            (variations, runs_on) = (&variations[1..], false);
        } else if is_done {
            lines.pop();
            runs_on = if depth > 0 { visit(Item::Close, depth).map(|()| false)? } else { false };
        } else {
            let length =
                if style == Style::Whole { line.word_length(variations, depth) } else { 1 };
            let hops = line.actions.split_off(..length).unwrap_or_default();
            let is_last = line.actions.is_empty();
            visit(Item::Move(Move { start: now, hops, runs_on, is_last, notation }), depth)?;
            (line.before, line.now, runs_on) = (now, now.after(hops, first), true);
        }
    }
    Ok(())
}

impl<P: Position> Line<'_, P> {
    /// The hops of the next chain, up to any annotation inside it.
    fn word_length(&self, variations: &[Variation], depth: usize) -> usize {
        let Cursor { position, at, .. } = self.now;
        let length = chain_length(position, self.actions);
        let own = variations.iter().take_while(|next| next.depth > depth && length > 1);
        let branch =
            own.filter(|next| next.depth == depth + 1).map(|next| next.at).find(|&it| it > at);
        let stops = branch.into_iter().chain(self.notes.first().map(|note| note.at));
        stops.fold(length, |length, stop| length.min(stop - at))
    }
}

impl<P: Position> Cursor<P> {
    fn after(self, hops: &[Action], first: Option<usize>) -> Self {
        let position = after(self.position, hops);
        let is_new_turn = position.player() != self.position.player();
        let is_new_number = match first {
            Some(first) => is_new_turn && position.player() == first,
            None => is_new_turn || self.position.view().ends_round(hops[0]),
        };
        let (at, number) = (self.at + hops.len(), self.number + u64::from(is_new_number));
        Self { position, at, number, is_new_number }
    }
}

/// Writes the movetext in lines of a usual width, and then `ending` as its last word.
pub(crate) fn write(
    text: &mut impl Write,
    game: &Game<impl Position>,
    style: Style,
    ending: &str,
) -> io::Result<()> {
    let mut page = Page { text, column: 0, is_open: false };
    visit(game, style, |item, _| match item {
        Item::Move(word @ Move { start: Cursor { position, .. }, hops, .. }) => {
            // One hop could be taken for the ends of a whole chain.
            if word.is_last && style == Style::Whole && after(position, hops).is_mid_chain() {
                let full = position.notation().write_chain(hops);
                let cause =
                    format!("a line stops inside a chain, and {full} would be read as a whole one");
                is_read_as(position, &full, hops).then_some(()).ok_or(io::Error::other(cause))?;
            }
            page.word(&word.text())
        }
        Item::Glyph(nag, true) if glyphs::is_mark(nag) => {
            page.join(glyphs::sign(nag).unwrap_or(""))
        }
        Item::Glyph(nag, _) => page.word(&format!("${nag}")),
        Item::Comment(text) => {
            page.space(text.len() + 2).and_then(|()| comment::write(page.text, text))
        }
        Item::Dash => page.word("-"),
        Item::Open(_) => {
            page.is_open = true;
            Ok(())
        }
        Item::Close => page.join(")"),
    })?;
    if game.num_moves() == 0 && game.first_move_number() > 1 {
        page.word(&format!("{}...", game.first_move_number()))?;
    }
    if ending.is_empty() { Ok(()) } else { page.word(ending) }
}

struct Page<'a, W> {
    text: &'a mut W,
    column: usize,
    /// Whether a bracket must go before the next word.
    is_open: bool,
}

impl<W: Write> Page<'_, W> {
    /// Makes room for a word of some length.
    fn space(&mut self, length: usize) -> io::Result<()> {
        let bracket = if std::mem::take(&mut self.is_open) { "(" } else { "" };
        let (space, indent) = match self.column {
            0 => ("", 0),
            _ if self.column + bracket.len() + length >= LINE_WIDTH => ("\n", 0),
            _ => (" ", self.column + 1),
        };
        self.column = indent + bracket.len() + length;
        write!(self.text, "{space}{bracket}")
    }

    fn word(&mut self, word: &str) -> io::Result<()> {
        self.space(word.len()).and_then(|()| self.text.write_all(word.as_bytes()))
    }

    fn join(&mut self, suffix: &str) -> io::Result<()> {
        self.column += suffix.len();
        self.text.write_all(suffix.as_bytes())
    }
}
