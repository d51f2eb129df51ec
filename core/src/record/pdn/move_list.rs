//! Plays the main line of a move list, or of a game in PDN.

use std::borrow::Cow;

use super::chains::read_move;
use super::lexer::{Dialect, Kind, Lexer, Token, tag, word};
use super::numbering::{Numbering, relabel};
use crate::model::{Position, refusal};
use crate::record::Game;
use crate::support::limits::MAX_VARIATION_DEPTH;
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
) -> Result<(), Fault<'a>> {
    let is_draughts = matches!(game.position().info().name(), "dam" | "dam_haji");
    let dialect = if is_draughts { Dialect::DraughtsList } else { Dialect::OtherList };
    play(game, Lexer::new(list, 0, dialect), Numbering::default())
}

/// After an error, some of the moves may have been played.
pub(super) fn play<'a>(
    game: &mut Game<impl Position>,
    mut tokens: impl Iterator<Item = Token<'a>> + Clone,
    numbering: Numbering,
) -> Result<(), Fault<'a>> {
    let mut list = List { numbering, ..List::default() };
    while let Some(token) = tokens.next() {
        let read = match token.kind {
            Kind::Word => list.play(game, token.text, tokens.clone()),
            Kind::OpenVariation => skip_variation(&mut tokens).map_err(unreadable),
            _ => list.read(token, game.position()).map_err(unreadable),
        };
        let number = list.number.unwrap_or(list.num_moves + 1);
        read.map_err(|error| Fault { token, number, error })?;
    }
    Ok(())
}

fn unreadable(cause: Cause) -> Error {
    ErrorKind::IllegalMove.because(cause).with_code("unreadable")
}

fn skip_variation<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Result<(), Cause> {
    for Token { kind, depth, .. } in tokens {
        require!(
            depth <= MAX_VARIATION_DEPTH,
            "variations nest deeper than the limit of {MAX_VARIATION_DEPTH}"
        );
        if kind == Kind::CloseVariation && depth == 1 {
            return Ok(());
        }
    }
    Err("a variation is opened with ( and never closed".into())
}

#[derive(Default)]
struct List {
    numbering: Numbering,
    /// The last move number written.
    number: Option<u64>,
    num_moves: u64,
    has_dash: bool,
    /// What has ended the moves, if anything has.
    end: Option<&'static str>,
}

impl List {
    fn play<'a>(
        &mut self,
        game: &mut Game<impl Position>,
        word: &str,
        later: impl Iterator<Item = Token<'a>>,
    ) -> Result<()> {
        let (position, text) = (*game.position(), self.move_text(word).map_err(unreadable)?);
        let later = later.filter(|token| token.kind == Kind::Word && token.depth == 0);
        let read =
            read_move(position, &text, later.map_while(|token| self.move_text(token.text).ok()));
        let actions = read.map_err(|why| refusal(&position, quote(word), why))?;
        actions.iter().try_for_each(|&action| game.push(action)).map(|()| self.num_moves += 1)
    }

    /// A word as a position reads it.
    fn move_text<'a>(&self, word: &'a str) -> Result<Cow<'a, str>, Cause> {
        if let Some(end) = self.end {
            return Err(format!("cannot play {}: it comes after {end}", quote(word)));
        }
        let text = match word::is_compact(word) {
            true => format!("{}-{}", &word[..2], &word[2..]).into(),
            false => tidy(word)?,
        };
        let flip = |label| self.numbering.flip(label);
        Ok(if self.numbering.is_ours() { text } else { relabel(&text, flip).into() })
    }

    /// Heeds what lies between the moves.
    fn read(&mut self, token: Token<'_>, position: &impl Position) -> Result<(), Cause> {
        let text = token.text;
        match token.kind {
            Kind::UnclosedComment => Err("a comment is opened with { and never closed")?,
            Kind::MoveNumber => {
                self.number = digits(text.trim_end_matches(word::skip_digits(text)))
            }
            // One dash may hold the first side's place, when the second side starts.
            Kind::Unrecorded if self.num_moves == 0 && !self.has_dash => self.has_dash = true,
            Kind::Unrecorded => _ = self.end.get_or_insert("a move that is not recorded"),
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
