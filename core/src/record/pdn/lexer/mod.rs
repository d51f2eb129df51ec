//! Cuts a file into games, each as its tags and its bare moves.

use std::mem;

use super::parser::{Draft, Tag};
use super::decode::{Line, Lines, Poll};
use super::memory::copied;
use super::result;
use word as movetext;

pub(super) mod tag;
pub(super) mod word;

use crate::support::Result;
use crate::support::limits::{MAX_PDN_GAME_BYTES, MAX_VARIATION_DEPTH};
use crate::support::text::{plain, quote};

const STEPS_PER_POLL: usize = 4096;

/// What is being passed over.
#[derive(Clone, Copy, Default, PartialEq)]
enum Skip {
    #[default]
    Nothing,
    /// A comment in braces, from a line. `closes` once its end has been seen ahead.
    Comment {
        line: u64,
        closes: bool,
    },
    RestOfLine,
    /// A tag that is not closed, which goes on if its line was cut.
    RestOfTag,
}

pub(super) struct Scanner<'a> {
    pub(super) lines: Lines<'a>,
    line: Line,
    /// How much of the line has been used.
    used: usize,
    /// Whether there has been a blank line, or one that starts a comment, since the last tag.
    follows_gap: bool,
    draft: Draft,
    /// The game that the last step ended.
    ended: Option<Draft>,
    /// The first prose, until there has been a game. A file of nothing else is read as a game, so
    /// that the wrong file is an error.
    prose: Option<Draft>,
    has_games: bool,
    skip: Skip,
    /// The line on which the open variations began, and how many there are.
    variation: u64,
    depth: usize,
    /// Whether the game's variations have had a digit. If not, one left open has hidden no move.
    may_hide_moves: bool,
    is_done: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            line: Line::default(),
            used: 0,
            follows_gap: false,
            draft: Draft::default(),
            ended: None,
            prose: None,
            has_games: false,
            skip: Skip::Nothing,
            variation: 0,
            depth: 0,
            may_hide_moves: false,
            is_done: false,
        }
    }

    /// Gives up the rest of the file, and the memory held for it.
    pub(super) fn close(&mut self) {
        *self = Self { is_done: true, ..Self::new(Lines::new(Box::new(std::io::empty()))) };
    }

    /// If it is stopped, the next call goes on from the same place.
    pub(super) fn next(&mut self, poll: Poll<'_>) -> Result<Option<Draft>> {
        let mut steps = 0_usize;
        while !self.is_done && self.ended.is_none() {
            steps += 1;
            if steps.is_multiple_of(STEPS_PER_POLL) {
                self.lines.poll(poll)?;
            }
            if self.used < self.line.text.len() {
                let text = mem::take(&mut self.line.text);
                let (before, rest) = text.split_at(self.used);
                let follows_space =
                    before.chars().next_back().is_none_or(|last| plain(last) == ' ');
                self.used = text.len() - self.step(rest, follows_space)?.len();
                self.line.text = text;
            } else if self.line.is_cut && !self.draft.is_reported {
                self.report_long_line();
            } else {
                self.next_line(poll)?;
            }
        }
        self.has_games |= self.ended.is_some();
        let prose = self.prose.take().filter(|_| !self.has_games);
        Ok(self.ended.take().or(prose))
    }

    /// The line may be endless, so its game is refused now, and passed over later.
    fn report_long_line(&mut self) {
        let (mut refused, line) = (Draft::default(), self.line.number);
        refused
            .fail(line, || format!("line {line} is over the limit of {MAX_PDN_GAME_BYTES} bytes"));
        self.ended = Some(refused);
        self.draft.is_reported = true;
        // A long title or comment is no part of the game whose tags follow it.
        self.draft.has_body |= !self.draft.has_tags() && self.skip != Skip::RestOfTag;
    }

    fn next_line(&mut self, poll: Poll<'_>) -> Result<()> {
        let is_new = !self.line.is_cut;
        if is_new {
            if matches!(self.skip, Skip::RestOfLine | Skip::RestOfTag) {
                self.skip = Skip::Nothing;
            }
            if self.is_left_open(poll)? {
                self.end_game();
                return Ok(());
            }
        }
        let Some(line) = self.lines.next(poll)? else {
            self.is_done = true;
            self.end_game();
            return Ok(());
        };
        self.follows_gap |= is_new && self.skip == Skip::Nothing && line.text.trim().is_empty();
        (self.line, self.used) = (line, 0);
        Ok(())
    }

    /// Whether the next line is a new game's tag, though a comment or a variation is open.
    fn is_left_open(&mut self, poll: Poll<'_>) -> Result<bool> {
        let comment = match self.skip {
            Skip::Comment { line, closes: false } => Some(line),
            Skip::Nothing if self.depth > 0 => None,
            _ => return Ok(false),
        };
        if self.lines.peek(0, poll)?.is_none_or(|line| tag::name_at(&line.text).is_none()) {
            return Ok(false);
        }
        let Some(line) = comment else { return Ok(true) };
        // A comment may quote a tag. It does if it is closed before another is opened.
        let (mut index, mut bytes) = (0, 0);
        while bytes <= MAX_PDN_GAME_BYTES
            && let Some(Line { text, .. }) = self.lines.peek(index, poll)?
        {
            match text.matches(['{', '}']).next() {
                Some("}") => {
                    self.skip = Skip::Comment { line, closes: true };
                    return Ok(false);
                }
                Some(_) => break,
                None => (index, bytes) = (index + 1, bytes + text.len() + size_of::<Line>()),
            }
        }
        Ok(true)
    }

    fn end_game(&mut self) {
        if let Skip::Comment { line, .. } = mem::take(&mut self.skip) {
            self.draft.fail(line, || "a comment is opened with { and never closed".into());
        }
        let never_closed = || "a variation is opened with ( and never closed".into();
        match (mem::take(&mut self.depth), mem::take(&mut self.may_hide_moves)) {
            (0, _) => {}
            (_, true) => self.draft.fail(self.variation, never_closed),
            (_, false) => self.draft.object(self.variation, never_closed),
        }
        let draft = mem::take(&mut self.draft);
        self.keep(draft);
    }

    fn keep(&mut self, mut draft: Draft) {
        draft.last_line = self.line.number;
        if draft.is_reported || draft.is_empty() {
            return;
        }
        if !draft.is_prose() {
            self.ended = Some(draft);
        } else if !self.has_games {
            self.prose.get_or_insert(draft);
        }
    }

    /// Takes one thing from the front of a text, and gives the rest.
    fn step<'t>(&mut self, text: &'t str, follows_space: bool) -> Result<&'t str> {
        match self.skip {
            Skip::Nothing => {}
            Skip::Comment { .. } => return Ok(self.skip_past('}', text)),
            Skip::RestOfTag => return Ok(self.skip_past(']', text)),
            Skip::RestOfLine => return Ok(""),
        }
        let (mut letters, line) = (text.chars(), self.line.number);
        match letters.next().map(plain) {
            // Old files end in a Ctrl-Z.
            None | Some(' ' | '\x1a' | '!' | '?') => {}
            Some('{') => {
                self.follows_gap |= self.used == 0;
                self.skip = Skip::Comment { line, closes: false };
            }
            // Touching a word these may be punctuation, and a comment would hide the closing bracket.
            Some(';' | '%') if self.depth > 0 && !follows_space => {}
            Some(';') if !follows_space && movetext::goes_on(letters.as_str()) => {}
            Some(';' | '%') => self.skip = Skip::RestOfLine,
            Some('(') => {
                self.variation = if self.depth == 0 { line } else { self.variation };
                self.depth += 1;
                if self.depth > MAX_VARIATION_DEPTH {
                    self.draft.fail(line, || {
                        format!("variations nest deeper than the limit of {MAX_VARIATION_DEPTH}")
                    });
                }
            }
            Some(')') if self.depth > 0 => self.depth -= 1,
            Some(letter) if self.depth > 0 => self.may_hide_moves |= letter.is_ascii_digit(),
            Some('$') => {
                return Ok(letters
                    .as_str()
                    .trim_start_matches(|letter: char| letter.is_ascii_digit()));
            }
            Some('[') => return self.tag(text),
            Some(_) => {
                return match after_set_up_mark(text) {
                    Some(rest) => self.set_up(rest),
                    None => self.word(text),
                };
            }
        }
        Ok(letters.as_str())
    }

    fn skip_past<'t>(&mut self, end: char, text: &'t str) -> &'t str {
        let Some((_, rest)) = text.split_once(end) else { return "" };
        self.skip = Skip::Nothing;
        rest
    }

    fn tag<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let (line, is_quoted) = (self.line.number, tag::name_at(text).is_some());
        let read = tag::read(text)?;
        if self.draft.has_body {
            if self.used > 0 && !is_quoted {
                self.draft.object(line, || format!("{} is neither a move nor a tag", quote(text)));
                return Ok(read.map_or("", |(_, _, rest)| rest));
            }
            self.end_game();
        }
        let follows_gap = mem::take(&mut self.follows_gap);
        let Some((name, value, rest)) = read else {
            // Its name may still show that a game has begun.
            if let Some(name) = tag::name_at(text) {
                let (name, value) = (copied(name)?, String::new());
                self.add_tag(Tag { name, value, line, follows_gap, is_quoted })?;
            }
            self.draft.object(line, || {
                format!("{} is not a tag, such as [Event \"Final\"]", quote(text))
            });
            self.skip = Skip::RestOfTag;
            return Ok("");
        };
        self.add_tag(Tag { name: copied(name)?, value, line, follows_gap, is_quoted })?;
        Ok(rest)
    }

    fn add_tag(&mut self, tag: Tag) -> Result<()> {
        if let Some(ended) = self.draft.add_tag(tag)? {
            self.keep(ended);
        }
        Ok(())
    }

    /// Takes what follows the name of a `/FEN "…"/` command.
    fn set_up<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let line = self.line.number;
        let Some((fen, rest)) = text.split_once('/') else {
            self.draft.has_body = true;
            self.draft
                .fail(line, || "a set-up is opened with /FEN and not closed on its line".into());
            return Ok("");
        };
        let value = copied(fen.trim_matches(|letter| matches!(plain(letter), ' ' | '"')))?;
        let name = "FEN".into();
        self.draft.add_set_up(Tag { name, value, line, follows_gap: false, is_quoted: true });
        Ok(rest)
    }

    fn word<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let ends = |&(at, letter): &(usize, char)| match plain(letter) {
            ' ' | '{' | '(' | '[' | ';' | '%' | '$' | '!' | '?' | '\x1a' => true,
            _ => after_set_up_mark(&text[at..]).is_some(),
        };
        let (word, rest) =
            text.split_at(text.char_indices().find(ends).map_or(text.len(), |end| end.0));
        self.draft.result = result::read(word);
        match self.draft.result {
            Some(_) => self.end_game(),
            // A star that touches a move marks it as forced.
            None => self.draft.add_word(word.trim_end_matches('*'), self.line.number)?,
        }
        Ok(rest)
    }
}

/// What follows `/FEN`, if a text starts with that command.
fn after_set_up_mark(text: &str) -> Option<&str> {
    let (name, rest) = text.strip_prefix('/')?.trim_start().split_at_checked(3)?;
    let is_word = rest.starts_with(|letter| matches!(plain(letter), ' ' | '"'));
    (name.eq_ignore_ascii_case("FEN") && is_word).then_some(rest)
}
