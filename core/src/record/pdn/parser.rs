//! Finds the first game of a text: its tags, its movetext and its end. It knows no rules.

use std::mem;
use std::ops::Range;

use super::decode::count_line_breaks;
use super::lexer::tag::{self, Tag, is_unknown};
use super::lexer::{Dialect, Kind, Lexer, Token, is_line_start, word};
use super::result;
use crate::record::check_tag_count;
use crate::support::Cause;
use crate::support::limits::{MAX_TAGS, MAX_VARIATION_DEPTH};
use crate::support::text::quote;

/// The tags that the standard puts first, in its order. `Result` follows them.
pub(super) const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
/// A token that ends nearer than this to the end of the text might change as more is read.
const MARGIN: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct ParsedTag<'a> {
    pub(super) tag: Tag<'a>,
    pub(super) start: usize,
    /// Whether a blank line, or a line that starts a comment, comes between it and the tag before.
    follows_gap: bool,
}

/// A game as it is written, or the prose between two games. Offsets are in the parsed text.
#[derive(Default)]
pub(super) struct ParsedGame<'a> {
    text: &'a str,
    pub(super) tags: Vec<ParsedTag<'a>>,
    /// A `/FEN "…"/` command before the first move, with its offset.
    pub(super) set_up: Option<(&'a str, usize)>,
    movetext: Range<usize>,
    pub(super) result: Option<&'a str>,
    /// The first fault among the tags, with its offset.
    pub(super) fault: Option<(usize, Cause)>,
    /// Whether it has more than tags, comments and variations.
    pub(super) has_body: bool,
    /// If not, it is only words around the games, such as a title, or a stray result.
    pub(super) is_game: bool,
    /// Where the next game begins.
    pub(super) end: usize,
    /// Whether it might be parsed otherwise if the text went on.
    pub(super) needs_more: bool,
}

impl<'a> ParsedGame<'a> {
    /// The value and the offset of the last tag of a name, in any letter case, that says something.
    pub(super) fn tag(&self, name: &str) -> Option<(&'a str, usize)> {
        let found = self.tags.iter().rfind(|it| it.tag.is(name) && !is_unknown(it.tag.value));
        found.map(|it| (it.tag.value, it.start))
    }

    /// The position text that sets up the start, if any does, and its offset.
    pub(super) fn fen(&self) -> Option<(&'a str, usize)> {
        self.set_up.or_else(|| self.tag("FEN"))
    }

    /// The tokens between the tags and the result.
    pub(super) fn movetext(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let Range { start, end } = self.movetext;
        Lexer::new(self.text, start, Dialect::Pdn).take_while(move |token| token.start < end)
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.is_game && !self.has_body && self.tags.is_empty() && self.result.is_none()
    }
}

pub(super) fn parse(text: &str) -> ParsedGame<'_> {
    let game = ParsedGame { text, movetext: 0..text.len(), ..ParsedGame::default() };
    let lexer = Lexer::new(text, 0, Dialect::Pdn);
    let mut parser =
        Parser { game, lexer, furthest: 0, follows_gap: false, repeat: None, said_result: None };
    let end = parser.read_game();
    let mut game = parser.game;
    game.end = end;
    game.movetext.end = game.movetext.end.min(end);
    game.fault.take_if(|(offset, _)| *offset >= end);
    game.is_game |= game.fen().is_some() || game.tags.iter().any(|it| it.tag.is_quoted);
    game.needs_more = text[parser.furthest..].trim_start().len() < MARGIN;
    game
}

struct Parser<'a> {
    game: ParsedGame<'a>,
    lexer: Lexer<'a>,
    /// How much of the text has been looked at.
    furthest: usize,
    follows_gap: bool,
    /// A tag that repeated a name, where the next game may yet prove to have begun.
    repeat: Option<usize>,
    /// The value of the `Result` tag.
    said_result: Option<&'a str>,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        let (text, token) = (self.game.text, self.lexer.next());
        // What is left open might be closed at any distance.
        let closed = token.filter(|token| token.kind != Kind::UnclosedComment);
        self.furthest = self.furthest.max(closed.map_or(text.len(), end_of));
        if let Some(Token { kind: Kind::Tag | Kind::Comment, text: written, start, .. }) = token {
            let spaces = &text[text[..start].trim_end().len()..start];
            self.follows_gap |= count_line_breaks(spaces) > 1
                || (written.starts_with('{') && is_line_start(text, start));
        }
        token
    }

    /// Gives the offset at which the next game begins.
    fn read_game(&mut self) -> usize {
        let text = self.game.text;
        let (mut previous, mut has_word, mut starts_with_digit) = (None, false, false);
        let (mut is_first, mut may_hide_moves) = (true, false);
        let end = loop {
            let Some(token) = self.next() else { break text.len() };
            let follows_token = !mem::take(&mut is_first);
            match token.kind {
                Kind::Tag if token.depth > 0 => break token.start,
                Kind::Tag if self.game.has_body => {
                    if tag::name_at(token.text).is_some() || is_line_start(text, token.start) {
                        break token.start;
                    }
                }
                // A comment before the tags is no part of their game.
                Kind::Tag if follows_token && self.game.tags.is_empty() => break token.start,
                Kind::Tag => match self.add_tag(token) {
                    Some(next_game) => break next_game,
                    None => self.game.movetext.start = end_of(token),
                },
                Kind::UnclosedComment => {
                    self.game.is_game = true;
                    break end_of(token);
                }
                Kind::Comment | Kind::Glyph => {}
                Kind::CloseVariation => may_hide_moves &= token.depth > 1,
                _ if token.depth > 0 => {
                    may_hide_moves |= token.text.contains(|letter: char| letter.is_ascii_digit());
                    self.game.is_game |= token.depth > MAX_VARIATION_DEPTH;
                }
                _ if token.kind == Kind::Result || self.is_said_result(token) => {
                    self.game.is_game |= starts_with_digit || !self.game.tags.is_empty();
                    self.game.result = Some(token.text);
                    self.game.movetext.end = token.start;
                    break self.read_trailing_tags();
                }
                kind => {
                    if !mem::replace(&mut self.game.has_body, true) {
                        starts_with_digit = token.text.starts_with(|it: char| it.is_ascii_digit());
                    }
                    if kind == Kind::SetUp && !has_word {
                        self.add_set_up(token);
                    }
                    has_word |= kind == Kind::Word;
                    self.game.is_game = self.game.is_game || self.shows_game(previous, token);
                    previous = Some(token);
                }
            }
        };
        self.game.is_game |= may_hide_moves;
        end
    }

    /// Whether a token is a set-up, or a move where a game has one: first in its line, numbered, or
    /// after another. A sentence may have a score, a time or a range that only looks like one.
    fn shows_game(&self, previous: Option<Token<'_>>, token: Token<'_>) -> bool {
        let starts_line = |token: Token<'_>| is_line_start(self.game.text, token.start);
        let number = previous.filter(|previous| previous.kind == Kind::MoveNumber);
        if number.is_some_and(starts_line) {
            return word::is_move(token.text) || word::is_compact(token.text);
        }
        let is_placed = starts_line(token)
            || number.is_some_and(|number| number.text.ends_with(['.', ')', '…']))
            || previous.is_some_and(|previous| word::is_move(previous.text));
        token.kind == Kind::SetUp || (is_placed && word::is_move(token.text))
    }

    /// A score such as `6-4` looks like a move. It is the result if the `Result` tag has it too, and
    /// the game does not go on.
    fn is_said_result(&mut self, token: Token<'_>) -> bool {
        if !self.said_result.is_some_and(|said| result::is_same(said, token.text)) {
            return false;
        }
        let lexer = self.lexer.clone();
        let next = std::iter::from_fn(|| self.next())
            .find(|next| next.depth == 0 && !matches!(next.kind, Kind::Comment | Kind::Glyph));
        self.lexer = lexer;
        next.is_none_or(|next| match next.kind {
            Kind::Word => !word::is_move(next.text) && !word::is_compact(next.text),
            kind => kind == Kind::Tag || next.is_first_move_number(),
        })
    }

    fn add_set_up(&mut self, token: Token<'a>) {
        if let Some((Some(fen), _)) = tag::read_set_up(token.text) {
            self.game.set_up = Some((fen, token.start));
            self.game.movetext.start = end_of(token);
        }
    }

    fn read_tag(&mut self, token: Token<'a>) -> Option<ParsedTag<'a>> {
        let follows_gap = mem::take(&mut self.follows_gap);
        tag::read(token.text).map(|(tag, _)| ParsedTag { tag, start: token.start, follows_gap })
    }

    /// Gives the start of the next game, if this tag shows that a game with no moves has ended.
    fn add_tag(&mut self, token: Token<'a>) -> Option<usize> {
        let (follows_gap, start) = (self.follows_gap, token.start);
        let new = self.read_tag(token).or_else(|| {
            let cause = format!("{} is not a tag, such as [Event \"Final\"]", quote(token.text));
            self.game.fault.get_or_insert((start, cause));
            // Its name may still show that a game has begun, and a later line may close it.
            let tag = Tag { name: tag::name_at(token.text)?, value: "", is_quoted: true };
            self.furthest = self.game.text.len();
            Some(ParsedTag { tag, start, follows_gap })
        })?;
        if let Some(index) = self.next_game_index(&new) {
            return Some(self.game.tags.drain(index..).next().unwrap_or(new).start);
        }
        if new.tag.is("Result") {
            self.said_result = Some(new.tag.value);
        }
        match check_tag_count(self.game.tags.len() + 1) {
            Ok(()) => self.game.tags.push(new),
            Err(cause) => _ = self.game.fault.get_or_insert((start, cause)),
        }
        None
    }

    /// Which tag is the next game's first. A name that comes again is the only sign of that, but
    /// files also repeat a tag within one game.
    fn next_game_index(&mut self, new: &ParsedTag<'_>) -> Option<usize> {
        let (tags, end) = (&self.game.tags, self.game.tags.len());
        let is_first = tags.first()?.tag.name == new.tag.name;
        if end == MAX_TAGS {
            return is_first.then_some(end);
        }
        let earlier = tags.iter().rposition(|it| it.tag.is(new.tag.name))?;
        let follows_gap = |index| tags.get(index).unwrap_or(new).follows_gap;
        let is_double_spaced = || end > 1 && (1..=end).all(follows_gap);
        if let Some(gap) = (earlier + 1..=end).rfind(|&index| follows_gap(index))
            && !is_double_spaced()
        {
            return Some(gap);
        }
        let (old, new) = (tags[earlier].tag, new.tag);
        // Our own files may have two names that differ only in case.
        if old.name != new.name && !new.is("FEN") {
            return None;
        }
        let repeat = self.repeat.filter(|&repeat| repeat > earlier);
        if old.value != new.value && (repeat.is_some() || is_first || new.is("FEN")) {
            return repeat.or(Some(end));
        }
        self.repeat = repeat.or(Some(end));
        None
    }

    /// Takes any tags after the result that are not the next game's, and gives where that begins.
    fn read_trailing_tags(&mut self) -> usize {
        let (length, num_tags) = (self.game.text.len(), self.game.tags.len());
        self.follows_gap = false;
        let Some(mut token) = self.next() else { return length };
        let (after_result, is_adjacent) = (token.start, !self.follows_gap);
        while let Some(new) = self.read_tag(token).filter(|it| it.tag.is_quoted) {
            if self.game.tags.len() > num_tags {
                let is_first = new.tag.name == self.game.tags[0].tag.name;
                if (is_adjacent && new.follows_gap)
                    || (is_first && (is_adjacent || new.follows_gap))
                {
                    return new.start;
                }
            }
            if !self.may_trail(new.tag) {
                break;
            }
            self.game.tags.push(new);
            let Some(next) = self.next() else { return length };
            token = next;
        }
        self.game.tags.truncate(num_tags);
        after_result
    }

    fn may_trail(&self, tag: Tag<'_>) -> bool {
        let known = self.game.tags.iter().map(|it| it.tag.name);
        let mut leading = known.chain(ROSTER).chain(["FEN", "GameType", "Rules"]);
        self.game.is_game && self.game.tags.len() < MAX_TAGS && !leading.any(|name| tag.is(name))
    }
}

fn end_of(token: Token<'_>) -> usize {
    token.start + token.text.len()
}
