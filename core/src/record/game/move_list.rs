//! Plays the main line of a move list, or of a game in PDN.

use std::borrow::Cow;
use std::collections::HashSet;
use std::iter::Peekable;

use super::Game;
use crate::model::{Action, Place, Position, Refusal, read_list_word, refusal};
use crate::record::pdn::lexer::{Kind, Token, tag, word};
use crate::support::limits::MAX_VARIATION_DEPTH;
use crate::support::text::{digits, quote, tidy};
use crate::support::{Cause, Error, ErrorKind, require};

/// The most readings of an ambiguous capture that are followed at once.
const MAX_LINES: usize = 64;
/// The most positions in one search for chains. Real games need a few dozen.
const MAX_CHAIN_POSITIONS: usize = 1000;

/// Where a list went wrong, and why.
pub(crate) struct Refused<'a> {
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) token: Token<'a>,
    /// The last move number written or, with none, the move's place in the list.
    pub(crate) number: u64,
    pub(crate) error: Error,
}

struct Move<'a> {
    token: Token<'a>,
    number: u64,
    /// As the position reads it.
    text: Cow<'a, str>,
}

impl<'a> Move<'a> {
    fn refused(&self, error: Error) -> Refused<'a> {
        Refused { token: self.token, number: self.number, error }
    }
}

impl<P: Position> Game<P> {
    /// `translate` gives a move in our squares, if it is written in others. After an error, some of
    /// the moves may have been played.
    pub(crate) fn play_tokens<'a>(
        &mut self,
        tokens: impl Iterator<Item = Token<'a>>,
        translate: impl Fn(&str) -> Option<String>,
    ) -> Result<(), Refused<'a>> {
        let mut moves = main_line(self.position, tokens, translate).peekable();
        while let Some(played) = moves.next().transpose()? {
            let position = self.position;
            let mut push = |actions: &[Action]| actions.iter().try_for_each(|&it| self.push(it));
            let pushed = match read_list_word(&position, &played.text, peek_text(&mut moves)) {
                Ok(actions) => push(&actions),
                Err(why) => match settle(position, &played.text, why, &mut moves) {
                    Ok(actions) => push(&actions),
                    Err(why) => Err(refusal(&position, quote(played.token.text), why)),
                },
            };
            pushed.map_err(|error| played.refused(error))?;
        }
        Ok(())
    }
}

/// A fault in the next move is reported when its own turn comes.
fn peek_text<'m, 'a: 'm>(
    moves: &'m mut Peekable<impl Iterator<Item = Result<Move<'a>, Refused<'a>>>>,
) -> &'m str {
    moves.peek().and_then(|next| next.as_ref().ok()).map_or("", |next| &next.text)
}

/// The moves among some tokens, and any fault in what lies between them.
fn main_line<'a>(
    start: impl Position,
    mut tokens: impl Iterator<Item = Token<'a>>,
    translate: impl Fn(&str) -> Option<String>,
) -> impl Iterator<Item = Result<Move<'a>, Refused<'a>>> {
    let mut state = ListState::default();
    std::iter::from_fn(move || {
        let (token, read) = tokens
            .find_map(|token| Some((token, state.read(token, &start).transpose()?)))
            .or_else(|| {
                let cause = "a variation is opened with ( and never closed";
                Some((state.variation.take()?, Err(cause.into())))
            })?;
        let number = state.number.unwrap_or(state.num_moves + u64::from(read.is_err()));
        Some(match read {
            Ok(text) => Ok(Move { token, number, text: translate(&text).map_or(text, Cow::from) }),
            Err(cause) => {
                let error = ErrorKind::IllegalMove.because(cause).with_code("unreadable");
                Err(Refused { token, number, error })
            }
        })
    })
}

#[derive(Default)]
struct ListState<'a> {
    /// The last move number written.
    number: Option<u64>,
    num_moves: u64,
    has_dash: bool,
    /// The bracket of the outermost variation, while that is open.
    variation: Option<Token<'a>>,
    /// What has ended the moves, if anything has.
    end: Option<&'static str>,
}

impl<'a> ListState<'a> {
    /// The text of a token that is a move of the main line.
    fn read(
        &mut self,
        token: Token<'a>,
        start: &impl Position,
    ) -> Result<Option<Cow<'a, str>>, Cause> {
        let Token { kind, text, depth, .. } = token;
        require!(
            depth <= MAX_VARIATION_DEPTH,
            "variations nest deeper than the limit of {MAX_VARIATION_DEPTH}"
        );
        match kind {
            Kind::UnclosedComment => {
                return Err("a comment is opened with { and never closed".into());
            }
            Kind::OpenVariation if depth == 1 => self.variation = Some(token),
            Kind::CloseVariation if depth == 1 => self.variation = None,
            _ if depth > 0 => {}
            Kind::Word => return self.read_move(text).map(Some),
            Kind::MoveNumber => {
                self.number =
                    digits(text.trim_end_matches(|letter: char| !letter.is_ascii_digit()));
            }
            // One dash may hold the first side's place, when the second side starts.
            Kind::Unrecorded if self.num_moves == 0 && !self.has_dash => self.has_dash = true,
            Kind::Unrecorded => _ = self.end.get_or_insert("a move that is not recorded"),
            Kind::Result => self.end = Some("the result"),
            Kind::Tag => match tag::read(text).map(|(tag, _)| tag).filter(|tag| tag.is_quoted) {
                None => return Err(format!("{} is neither a move nor a tag", quote(text))),
                Some(_) if self.num_moves > 0 => _ = self.end.get_or_insert("another game's tags"),
                Some(tag) if tag.is("FEN") => check_set_up(tag.value, start)?,
                Some(_) => {}
            },
            Kind::SetUp => {
                let fen = tag::read_set_up(text).and_then(|(fen, _)| fen);
                let fen = fen.ok_or("a set-up is opened with /FEN and not closed on its line")?;
                require!(
                    self.num_moves == 0,
                    "a /FEN/ set-up comes after a move, and a game can have only one start"
                );
                check_set_up(fen, start)?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn read_move(&mut self, text: &'a str) -> Result<Cow<'a, str>, Cause> {
        if let Some(end) = self.end {
            return Err(format!("cannot play {}: it comes after {end}", quote(text)));
        }
        let read = match word::is_compact(text) {
            true => format!("{}-{}", &text[..2], &text[2..]).into(),
            false => tidy(text)?,
        };
        self.num_moves += 1;
        Ok(read)
    }
}

/// A list goes on from the game's position, so it cannot set up another.
fn check_set_up(fen: &str, start: &impl Position) -> Result<(), Cause> {
    let is_same =
        start.with_text(fen).is_ok_and(|it| it.repetition_key() == start.repetition_key());
    require!(
        is_same || tag::is_unknown(fen),
        "the list sets up {}, which is not the game's position",
        quote(fen)
    );
    Ok(())
}

/// One reading of some moves, and the position after them.
struct Line<P> {
    actions: Vec<Action>,
    position: P,
}

/// The actions of a capture that was refused, if it leaves out squares and just one chain fits it
/// and the moves after it. They are followed by those of the moves that it took to show that.
fn settle<'a, P: Position>(
    position: P,
    text: &str,
    why: Refusal,
    moves: &mut Peekable<impl Iterator<Item = Result<Move<'a>, Refused<'a>>>>,
) -> Result<Vec<Action>, Refusal> {
    let mut lines = find_chains(Line { actions: Vec::new(), position }, text, &why);
    let why = match lines.len() > 1 && why.0 != "ambiguous" {
        true => Refusal("ambiguous", "it is ambiguous, so give all of its squares".into()),
        false => why,
    };
    while (2..=MAX_LINES).contains(&lines.len())
        && let Some(Ok(later)) = moves.next()
    {
        let next = peek_text(moves);
        let extend = |mut line: Line<P>| match read_list_word(&line.position, &later.text, next) {
            Ok(actions) => {
                actions.iter().for_each(|&action| line.position.apply_unchecked(action));
                line.actions.extend(actions.iter());
                vec![line]
            }
            Err(why) => find_chains(line, &later.text, &why),
        };
        lines = lines.into_iter().flat_map(extend).collect();
    }
    <[_; 1]>::try_from(lines).map(|[line]| line.actions).map_err(|_| why)
}

/// A line, extended by each chain with a different result that lands on the squares of a text.
fn find_chains<P: Position>(line: Line<P>, text: &str, why: &Refusal) -> Vec<Line<P>> {
    let path = line.position.notation().read_arrow(text).unwrap_or_default();
    if path.len() < 3 && why.0 != "ambiguous" {
        return Vec::new();
    }
    let mut search = ChainSearch { actions: line.actions, seen: HashSet::new(), found: Vec::new() };
    search.extend(line.position, path[0], &path[1..]);
    if search.seen.len() < MAX_CHAIN_POSITIONS { search.found } else { Vec::new() }
}

struct ChainSearch<P> {
    actions: Vec<Action>,
    /// Each position reached, with the number of squares that were yet to be landed on.
    seen: HashSet<(P, usize)>,
    found: Vec<Line<P>>,
}

impl<P: Position> ChainSearch<P> {
    /// The last of `ahead` is where the chain must end.
    fn extend(&mut self, position: P, from: Place, ahead: &[Place]) {
        for (hop, next) in position.successors() {
            let meaning = position.meaning(hop).ok().filter(|it| it.source() == Some(from));
            let Some(to) = meaning.and_then(|it| it.target()) else { continue };
            let is_over = !next.is_mid_chain();
            let is_reached = to == ahead[0] && is_over == (ahead.len() == 1);
            let ahead = &ahead[usize::from(is_reached)..];
            if self.seen.len() == MAX_CHAIN_POSITIONS || !self.seen.insert((next, ahead.len())) {
                continue;
            }
            self.actions.push(hop);
            if ahead.is_empty() {
                self.found.push(Line { actions: self.actions.clone(), position: next });
            } else if !is_over {
                self.extend(next, to, ahead);
            }
            self.actions.pop();
        }
    }
}
