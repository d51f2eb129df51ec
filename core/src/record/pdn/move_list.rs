//! Plays a move list, or the movetext of a game in PDN, and keeps its annotations.

use std::borrow::Cow;

use super::chains::read_move;
use super::lexer::{Dialect, Kind, Lexer, Token, Tokens, tag, word};
use super::movetext::Style;
use super::numbering::{Numbering, relabel};
use super::{comment, glyphs};
use crate::model::{Action, Position, after, read_legal_move, refusal};
use crate::record::{Annotations, Game, Variation, reserve};
use crate::support::limits::{MAX_FIRST_MOVE_NUMBER, MAX_VARIATION_DEPTH};
use crate::support::text::{digits, quote, tidy};
use crate::support::{Cause, Error, ErrorKind, Result, require};

/// Where a list went wrong, and why.
pub(crate) struct Fault<'a> {
    pub(super) token: Token<'a>,
    /// The last move number written or, with none, the move's place in the list.
    pub(crate) number: u64,
    pub(crate) error: Error,
}

pub(crate) fn play_list<'a>(
    game: &mut Game<impl Position>,
    list: &'a str,
    style: Style,
) -> Result<(), Fault<'a>> {
    let is_draughts = matches!(game.position().info().name(), "dam" | "dam_haji");
    let dialect = if is_draughts { Dialect::DraughtsList } else { Dialect::OtherList };
    play(game, list, Lexer::new(list, 0, dialect), Numbering::default(), style)
}

/// After an error, some of the moves may have been played, but no annotation has been added.
pub(super) fn play<'a>(
    game: &mut Game<impl Position>,
    source: &'a str,
    mut tokens: impl Tokens<'a>,
    numbering: Numbering,
    style: Style,
) -> Result<(), Fault<'a>> {
    let (line, annotations) =
        (Line::new((*game.position(), game.num_moves())), Annotations::default());
    let (parents, remarks) = (Vec::new(), Vec::new());
    let mut list = List { source, numbering, style, line, parents, annotations, remarks };
    // A fault in a variation is reported at its outermost bracket.
    let (mut outermost, mut number) = (None, 1);
    while let Some(token) = tokens.next() {
        let place =
            *outermost.insert(outermost.filter(|_| !list.parents.is_empty()).unwrap_or(token));
        let mut read = list.read(game, token, &tokens);
        if read.as_ref().is_err_and(|error| error.kind() == ErrorKind::IllegalMove)
            && (style == Style::Whole && !list.parents.is_empty())
        {
            read = list.keep_as_text(token, &mut tokens);
        }
        let main = list.parents.first().unwrap_or(&list.line);
        number = main.number.unwrap_or(main.num_moves + 1);
        read.map_err(|error| Fault { token: place, number, error })?;
    }
    let Some(token) = outermost else { return Ok(()) };
    list.finish().and_then(|all| game.annotate(all)).map_err(|error| Fault { token, number, error })
}

fn unreadable(cause: impl Into<Cause>) -> Error {
    ErrorKind::IllegalMove.because(cause.into()).with_code("unreadable")
}

const NEVER_CLOSED: &str = "a variation is opened with ( and never closed";

fn check_depth(token: Token<'_>) -> Result<()> {
    let cause = || format!("variations nest deeper than the limit of {MAX_VARIATION_DEPTH}");
    if token.depth <= MAX_VARIATION_DEPTH { Ok(()) } else { Err(unreadable(cause())) }
}

struct List<'a, P> {
    source: &'a str,
    numbering: Numbering,
    style: Style,
    line: Line<P>,
    /// The lines that it is a variation of, from the main line in.
    parents: Vec<Line<P>>,
    annotations: Annotations,
    /// Each comment or glyph with its variation and its place. They are copied only at the end, as
    /// each variation around one may yet be kept as text instead.
    remarks: Vec<(Option<usize>, usize, Kind, &'a str)>,
}

/// The main line, or a variation, as far as it has been read.
#[derive(Clone, Copy)]
struct Line<P> {
    /// A position, and the moves that lead to it.
    now: (P, usize),
    /// Where a variation would leave: before the last word.
    branch: (P, usize),
    /// For a variation: its index, the offset of its bracket, and how many remarks come before it.
    variation: Option<(usize, usize, usize)>,
    /// The last move number written.
    number: Option<u64>,
    num_moves: u64,
    has_dash: bool,
    /// What has ended the moves, if anything has.
    end: Option<&'static str>,
}

impl<'a, P: Position> List<'a, P> {
    fn read(&mut self, game: &mut Game<P>, token: Token<'a>, rest: &impl Tokens<'a>) -> Result<()> {
        let (line, is_variation) = (self.line, !self.parents.is_empty());
        match token.kind {
            Kind::Word => self.play(game, token, rest),
            Kind::Comment | Kind::Glyph => self.remark(token.kind, token.text),
            Kind::Result if is_variation => self.remark(token.kind, token.text),
            Kind::OpenVariation if is_variation && line.num_moves == 0 => {
                Err(unreadable("(( is no move"))
            }
            Kind::OpenVariation => self.open(token),
            Kind::CloseVariation if line.num_moves == 0 => {
                Err(unreadable("a variation has no moves"))
            }
            Kind::CloseVariation => {
                self.line = self.parents.pop().unwrap_or(line);
                Ok(())
            }
            Kind::Tag | Kind::SetUp if is_variation => Err(unreadable("a variation has a set-up")),
            _ => self.line.read(token).map_err(unreadable),
        }?;
        let number = self.line.number.filter(|_| game.num_moves() == 0 && self.parents.is_empty());
        if let Some(number @ 1..=MAX_FIRST_MOVE_NUMBER) = number.and_then(|it| it.try_into().ok()) {
            self.annotations.skipped_numbers = number - 1;
        }
        Ok(())
    }

    fn play(&mut self, game: &mut Game<P>, token: Token<'a>, rest: &impl Tokens<'a>) -> Result<()> {
        if self.parents.is_empty() {
            game.position_in_play()?;
        }
        let mut read = self.read_move(self.line.now.0, token, rest.clone());
        // A variation that cannot replace the move before it may go on from that move.
        if let (Err(_), 0, Some(&parent)) = (&read, self.line.num_moves, self.parents.last())
            && self.line.number.is_none_or(|number| Some(number) >= parent.number)
        {
            (read, self.line.now) = (self.read_move(parent.now.0, token, rest.clone()), parent.now);
        }
        let (actions, (position, at)) = (read?, self.line.now);
        if let (Some((index, ..)), Some(parent)) = (self.line.variation, self.parents.last_mut()) {
            let variations = &mut self.annotations.variations;
            if self.line.num_moves == 0 {
                let root = parent.variation.map_or(at, |(index, ..)| variations[index].root);
                (variations[index].at, variations[index].root) = (at, root);
                parent.branch = self.line.now;
            }
            reserve(&mut variations[index].actions, actions.len())?.extend(&actions);
            self.line.now = (after(position, &actions), at + actions.len());
        } else {
            actions.iter().try_for_each(|&action| game.push(action))?;
            self.line.now = (*game.position(), game.num_moves());
        }
        (self.line.branch, self.line.num_moves) = ((position, at), self.line.num_moves + 1);
        Ok(())
    }

    fn read_move(
        &self,
        position: P,
        Token { text: word, depth, .. }: Token<'a>,
        later: impl Tokens<'a>,
    ) -> Result<Vec<Action>> {
        let text = self.move_text(word).map_err(unreadable)?;
        let later = later.filter(|token| token.depth == depth);
        let later = later.take_while(|token| token.kind != Kind::CloseVariation);
        let later = later.filter(|token| token.kind == Kind::Word);
        let read = match self.style {
            Style::Exact => read_legal_move(&position, &text).map(|action| vec![action]),
            Style::Whole => {
                read_move(position, &text, later.map_while(|it| self.move_text(it.text).ok()))
            }
        };
        read.map_err(|why| refusal(&position, quote(word), why))
    }

    /// A word as a position reads it.
    fn move_text(&self, word: &'a str) -> Result<Cow<'a, str>, Cause> {
        if let Some(end) = self.line.end {
            return Err(format!("cannot play {}: it comes after {end}", quote(word)));
        }
        let text = match word::is_compact(word) {
            true => format!("{}-{}", &word[..2], &word[2..]).into(),
            false => tidy(word)?,
        };
        let flip = |label| self.numbering.flip(label);
        Ok(if self.numbering.is_ours() { text } else { relabel(&text, flip).into() })
    }

    fn remark(&mut self, kind: Kind, text: &'a str) -> Result<()> {
        let (index, at) = (self.line.variation.map(|it| it.0), self.line.now.1);
        reserve(&mut self.remarks, 1).map(|remarks| remarks.push((index, at, kind, text)))
    }

    fn open(&mut self, token: Token<'a>) -> Result<()> {
        check_depth(token)?;
        let variations = reserve(&mut self.annotations.variations, 1)?;
        let variation = Some((variations.len(), token.start, self.remarks.len()));
        variations.push(Variation { depth: token.depth, ..Variation::default() });
        let line = Line { variation, ..Line::new(self.line.branch) };
        self.parents.push(std::mem::replace(&mut self.line, line));
        Ok(())
    }

    /// Makes a comment of the variation that is being read, from its bracket to the closing one.
    fn keep_as_text(&mut self, last: Token<'a>, rest: &mut impl Tokens<'a>) -> Result<()> {
        let (index, start, num_remarks) = self.line.variation.unwrap_or_default();
        for token in std::iter::once(last).chain(rest) {
            check_depth(token)?;
            if token.kind == Kind::CloseVariation && token.depth == self.parents.len() {
                self.annotations.variations.truncate(index);
                self.remarks.truncate(num_remarks);
                self.line = self.parents.pop().unwrap_or(self.line);
                return self.remark(Kind::Comment, &self.source[start..=token.start]);
            }
        }
        Err(unreadable(NEVER_CLOSED))
    }

    fn finish(mut self) -> Result<Annotations> {
        if !self.parents.is_empty() {
            return Err(unreadable(NEVER_CLOSED));
        }
        for (index, mut at, kind, text) in self.remarks {
            let (mut notes, nag) = (&mut self.annotations.notes, glyphs::read(text));
            let nag = nag.filter(|_| kind == Kind::Glyph);
            if let Some(variation) = index.map(|index| &mut self.annotations.variations[index]) {
                // A glyph that leads a variation is about its first move.
                at = at.max(variation.at + usize::from(nag.is_some()));
                notes = &mut variation.notes;
            }
            let comment = comment::read(if nag.is_some() { "" } else { text })?;
            notes.add(at, &comment, nag.as_slice())?;
        }
        Ok(self.annotations)
    }
}

impl<P: Position> Line<P> {
    fn new(now: (P, usize)) -> Self {
        let (variation, number, num_moves, has_dash, end) = Default::default();
        Self { now, branch: now, variation, number, num_moves, has_dash, end }
    }

    /// Heeds what lies between the moves.
    fn read(&mut self, token: Token<'_>) -> Result<(), Cause> {
        let (text, position) = (token.text, &self.now.0);
        match token.kind {
            Kind::UnclosedComment => Err("a comment is opened with { and never closed")?,
            Kind::MoveNumber => {
                self.number = digits(text.trim_end_matches(word::skip_digits(text)))
            }
            // One dash may hold the first side's place, when the second side starts.
            Kind::Unrecorded if self.num_moves == 0 && !self.has_dash => self.has_dash = true,
            Kind::Unrecorded => {
                self.end.get_or_insert("a move that is not recorded");
                self.branch = self.now;
            }
            Kind::Result => self.end = Some("the result"),
            Kind::Tag => match tag::read(text).map(|(tag, _)| tag).filter(|tag| tag.is_quoted) {
                None => return Err(format!("{} is neither a move nor a tag", quote(text))),
                Some(_) if self.num_moves > 0 => _ = self.end.get_or_insert("another game's tags"),
                Some(tag) if tag.is("FEN") => check_set_up(tag.value, position)?,
                Some(_) => {}
            },
            Kind::SetUp => {
                let fen = tag::read_set_up(text).and_then(|(fen, _)| fen);
                let fen = fen.ok_or("a set-up is opened with /FEN and not closed on its line")?;
                require!(self.num_moves == 0, "a /FEN/ set-up comes after a move");
                check_set_up(fen, position)?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// A list goes on from the game's position, so it cannot set up another.
fn check_set_up(fen: &str, start: &impl Position) -> Result<(), Cause> {
    let key = start.with_text(fen).map(|position| position.repetition_key());
    let is_same = key == Ok(start.repetition_key()) || tag::is_unknown(fen);
    require!(is_same, "the list sets up {}, which is not the game's position", quote(fen));
    Ok(())
}
