//! Finds the first game of a text: its tags, its movetext and its end. It knows no rules.

use std::mem;
use std::ops::Range;

use super::lexer::tag::{self, Tag, is_unknown};
use super::lexer::{Dialect, Kind, Lexer, Token, Tokens, count_line_breaks, is_line_start, word};
use super::result::letters;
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
    pub(super) text: &'a str,
    pub(super) tags: Vec<ParsedTag<'a>>,
    /// A `/FEN "…"/` command before the first move, with its offset.
    pub(super) set_up: Option<(&'a str, usize)>,
    movetext: Range<usize>,
    pub(super) result: Option<&'a str>,
    /// The first fault among the tags, with its offset.
    pub(super) fault: Option<(usize, Cause)>,
    /// Whether it has more than tags, comments and variations.
    pub(super) has_body: bool,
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
    pub(super) fn movetext(&self) -> impl Tokens<'a> + use<'a> {
        let Range { start, end } = self.movetext;
        Lexer::new(self.text, start, Dialect::Pdn).take_while(move |token| token.start < end)
    }

    /// The same, with the comments and brackets among the tags and after the result.
    pub(super) fn annotated_movetext(&self) -> impl Tokens<'a> + use<'a> {
        let (movetext, end) = (self.movetext.clone(), self.end);
        let all = Lexer::new(self.text, 0, Dialect::Pdn).take_while(move |token| token.start < end);
        all.filter(move |it| {
            movetext.contains(&it.start) || it.kind == Kind::Comment || it.depth > 0
        })
    }

    /// If not, it is only words around the games, such as a title, or a stray result.
    pub(super) fn is_game(&self) -> bool {
        // A bracket that is never closed may hide a game's moves.
        let (mut previous, mut is_hiding) = (None, false);
        let is_sign = |token: Token<'a>| match token.kind {
            Kind::Comment | Kind::Glyph => false,
            Kind::UnclosedComment => true,
            kind if token.depth > 0 => {
                is_hiding &= kind != Kind::CloseVariation || token.depth > 1;
                is_hiding |= token.text.contains(char::is_numeric);
                token.depth > MAX_VARIATION_DEPTH
            }
            _ => self.shows_game(previous.replace(token), token),
        };
        let has_tags = self.tags.iter().any(|it| it.tag.is_quoted || self.result.is_some());
        has_tags || self.fen().is_some() || self.movetext().any(is_sign) || is_hiding
    }

    /// Whether a token is a set-up, or a move where a game has one: first in its line, numbered, or
    /// after another. A sentence may have a score, a time or a range that only looks like one.
    fn shows_game(&self, previous: Option<Token<'_>>, token: Token<'_>) -> bool {
        let starts_line = |token: Token<'_>| is_line_start(self.text, token.start);
        let number = previous.filter(|previous| previous.kind == Kind::MoveNumber);
        let is_placed = starts_line(token)
            || number.is_some_and(|number| number.text.ends_with(['.', ')', '…']))
            || previous.is_some_and(|previous| word::is_move(previous.text));
        token.kind == Kind::SetUp
            || (previous.is_none()
                && self.result.is_some()
                && token.text.starts_with(char::is_numeric))
            || (number.is_some_and(starts_line) && word::is_any_move(token.text))
            || (is_placed && word::is_move(token.text))
    }
}

pub(super) fn parse(text: &str) -> ParsedGame<'_> {
    let game = ParsedGame { text, movetext: 0..text.len(), ..ParsedGame::default() };
    let lexer = Lexer::new(text, 0, Dialect::Pdn);
    let mut parser = Parser { game, lexer, furthest: 0, repeat: None };
    let end = parser.read_game();
    let mut game = ParsedGame { end, ..parser.game };
    game.movetext.end = game.movetext.end.min(end);
    game.fault.take_if(|(offset, _)| *offset >= end);
    game.needs_more = text[parser.furthest..].trim_start().len() < MARGIN;
    game
}

struct Parser<'a> {
    game: ParsedGame<'a>,
    lexer: Lexer<'a>,
    /// How much of the text has been looked at.
    furthest: usize,
    /// A tag that repeated a name, where the next game may yet prove to have begun.
    repeat: Option<usize>,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        let token = self.lexer.next();
        // What is left open might be closed at any distance.
        let closed = token.filter(|token| token.kind != Kind::UnclosedComment);
        self.furthest = self.furthest.max(closed.map_or(self.game.text.len(), end_of));
        token
    }

    /// Gives the offset at which the next game begins.
    fn read_game(&mut self) -> usize {
        let (text, mut is_first, mut has_word, mut said) = (self.game.text, true, false, "");
        while let Some(token) = self.next() {
            let follows_token = !mem::take(&mut is_first);
            match token.kind {
                Kind::Tag if token.depth > 0 => return token.start,
                Kind::Tag if self.game.has_body => {
                    if tag::name_at(token.text).is_some() || is_line_start(text, token.start) {
                        return token.start;
                    }
                }
                // A comment before the tags is no part of their game.
                Kind::Tag if follows_token && self.game.tags.is_empty() => return token.start,
                Kind::Tag => {
                    if let Some(next_game) = self.add_tag(token) {
                        return next_game;
                    }
                    self.game.movetext.start = end_of(token);
                    let tag = self.game.tags.last().filter(|it| it.tag.is("Result"));
                    said = tag.map_or(said, |it| it.tag.value);
                }
                Kind::UnclosedComment => return end_of(token),
                kind if token.depth > 0 || matches!(kind, Kind::Comment | Kind::Glyph) => {}
                kind if kind == Kind::Result || self.is_said_result(token, said) => {
                    (self.game.result, self.game.movetext.end) = (Some(token.text), token.start);
                    let end = self.read_trailing_remarks(end_of(token));
                    return self.read_trailing_tags(end);
                }
                kind => {
                    if !has_word && let Some((Some(fen), _)) = tag::read_set_up(token.text) {
                        self.game.set_up = Some((fen, token.start));
                        self.game.movetext.start = end_of(token);
                    }
                    (self.game.has_body, has_word) = (true, has_word || kind == Kind::Word);
                }
            }
        }
        text.len()
    }

    /// A score such as `6-4` looks like a move. It is the result if the `Result` tag has it too, and
    /// the game does not go on.
    fn is_said_result(&mut self, token: Token<'_>, said: &str) -> bool {
        if !letters(said).eq(letters(token.text)) {
            return false;
        }
        let lexer = self.lexer.clone();
        let next = std::iter::from_fn(|| self.next())
            .find(|next| next.depth == 0 && !matches!(next.kind, Kind::Comment | Kind::Glyph));
        self.lexer = lexer;
        next.is_none_or(|next| match next.kind {
            Kind::Word => !word::is_any_move(next.text),
            kind => kind == Kind::Tag || next.is_first_move_number(),
        })
    }

    /// Gives the start of the next game, if this tag shows that a game with no moves has ended.
    fn add_tag(&mut self, Token { text, start, .. }: Token<'a>) -> Option<usize> {
        let tag = tag::read(text).map(|(tag, _)| tag).or_else(|| {
            let cause = format!("{} is not a tag, such as [Event \"Final\"]", quote(text));
            self.game.fault.get_or_insert((start, cause));
            // Its name may still show that a game has begun, and a later line may close it.
            let name = tag::name_at(text)?;
            self.furthest = self.game.text.len();
            Some(Tag { name, value: "", is_quoted: true })
        })?;
        let follows_gap = has_gap(&self.game.text[self.game.movetext.start..start]);
        let new = ParsedTag { tag, start, follows_gap };
        if let Some(index) = self.next_game_index(&new) {
            return Some(self.game.tags.drain(index..).next().unwrap_or(new).start);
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

    /// Takes the comments and closed brackets after the result, and gives their end. Those after a
    /// blank line are the next game's, if that has no tags for them to come before.
    fn read_trailing_remarks(&mut self, mut end: usize) -> usize {
        let (text, mut before_gap) = (self.game.text, None);
        while let Some(token) = self.next().filter(|token| token.depth <= MAX_VARIATION_DEPTH) {
            if token.depth == 0 || (token.kind, token.depth) == (Kind::OpenVariation, 1) {
                before_gap = before_gap.or(has_gap(&text[end..token.start]).then_some(end));
            }
            match (token.kind, token.depth) {
                (Kind::Comment, 0) | (Kind::CloseVariation, 1) => end = end_of(token),
                (Kind::Tag | Kind::UnclosedComment, _) => break,
                (_, 1..) => {}
                (kind, _) => {
                    let is_move = kind == Kind::MoveNumber || word::is_any_move(token.text);
                    end = before_gap.filter(|_| is_move).unwrap_or(end);
                    break;
                }
            }
        }
        self.lexer = Lexer::new(text, end, Dialect::Pdn);
        end
    }

    /// Takes any tags after the result that are not the next game's, and gives where that begins.
    fn read_trailing_tags(&mut self, mut end: usize) -> usize {
        let (text, num_tags) = (self.game.text, self.game.tags.len());
        let Some(first) = self.next() else { return text.len() };
        let (mut token, is_adjacent) = (first, !has_gap(&text[end..first.start]));
        while let Some((tag, _)) = tag::read(token.text).filter(|(tag, _)| tag.is_quoted) {
            let (tags, follows_gap) = (&self.game.tags, has_gap(&text[end..token.start]));
            // Any two of these signs show that the next game begins here.
            let is_first = tags.first().is_some_and(|first| first.tag.name == tag.name);
            let signs = [is_adjacent, follows_gap, is_first].into_iter().filter(|&sign| sign);
            if tags.len() > num_tags && signs.count() >= 2 {
                return token.start;
            }
            let known = tags.iter().map(|it| it.tag.name).chain(ROSTER);
            let is_leading = known.chain(["FEN", "GameType", "Rules"]).any(|name| tag.is(name));
            if is_leading || tags.len() == MAX_TAGS || (tags.is_empty() && !self.game.is_game()) {
                break;
            }
            self.game.tags.push(ParsedTag { tag, start: token.start, follows_gap });
            let Some(next) = self.next() else { return text.len() };
            (end, token) = (end_of(token), next);
        }
        self.game.tags.truncate(num_tags);
        first.start
    }
}

/// Whether the text between two tags has a blank line, or a line that starts with a comment.
fn has_gap(between: &str) -> bool {
    let mut spaces = between.split(|letter: char| !letter.is_whitespace());
    let mut later_lines = between.split(['\n', '\r']).skip(1);
    spaces.any(|spaces| count_line_breaks(spaces) > 1)
        || later_lines.any(|line| line.trim_start().starts_with('{'))
}

fn end_of(token: Token<'_>) -> usize {
    token.start + token.text.len()
}
