//! Cuts a file into games, each as its tags and its bare moves.

use super::lines::Lines;
use super::{RESULTS, tag};
use crate::board::{Dialect, read_path};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::game::check_tag_count;
use crate::game::move_list::words;
use crate::limits::{MAX_PDN_GAME_BYTES, MAX_VARIATION_DEPTH};
use crate::text::{plain, quote, tidy};

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) line: u64,
}

/// One game, before any rule has been applied to it.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) tags: Vec<Tag>,
    /// A move list, with a line break between the moves of different lines.
    pub(super) moves: String,
    /// The number in the file of each of those lines.
    pub(super) lines: Vec<u64>,
    pub(super) result: Option<&'static str>,
    last_line: u64,
    /// The first thing that was wrong, and its line.
    pub(super) fault: Option<(u64, Cause)>,
    /// Where blank lines part the tags.
    gaps: Vec<usize>,
    bytes: usize,
}

impl Draft {
    pub(super) fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn first_line(&self) -> u64 {
        self.tags
            .first()
            .map(|tag| tag.line)
            .or(self.lines.first().copied())
            .unwrap_or(self.last_line)
    }

    fn fail(&mut self, line: u64, cause: impl Into<Cause>) {
        self.fault.get_or_insert((line, cause.into()));
    }

    fn has_room(&mut self, line: u64, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_PDN_GAME_BYTES && self.fault.is_none() {
            self.fail(line, format!("the game is over the limit of {MAX_PDN_GAME_BYTES} bytes"));
        }
        self.bytes <= MAX_PDN_GAME_BYTES
    }

    fn add_word(&mut self, word: &str, line: u64) {
        let is_new_line = self.lines.last() != Some(&line);
        if self.has_room(line, word.len() + 1) {
            self.lines.extend(is_new_line.then_some(line));
            self.moves.extend([if is_new_line { "\n" } else { " " }, word]);
        }
    }

    /// Whether it is only words with no move among them, such as a title above the first game.
    fn is_prose(&self) -> bool {
        let is_move =
            |word| tidy(word).and_then(|word| read_path(&word, Dialect::Draughts, "")).is_ok();
        self.tags.is_empty() && self.fault.is_none() && !words(&self.moves).any(is_move)
    }

    /// Where the next game's tags begin, if this tag shows that a game with no moves has ended.
    fn boundary(&self, name: &str) -> Option<usize> {
        let starts_a_game = name.eq_ignore_ascii_case("fen") || self.tags.first()?.name == name;
        let earlier = self
            .tags
            .iter()
            .rposition(|tag| starts_a_game && tag.name.eq_ignore_ascii_case(name))?;
        Some(match self.gaps[..] {
            [gap] if gap > earlier => gap,
            _ => self.tags.len(),
        })
    }
}

pub(super) struct Scanner<'a> {
    pub(super) lines: Lines<'a>,
    line: String,
    /// How much of the line has been used.
    used: usize,
    follows_blank: bool,
    draft: Draft,
    /// The lines on which the open comment and the open variations began.
    comment: Option<u64>,
    variation: u64,
    depth: usize,
    is_done: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Lines<'a>) -> Self {
        let (line, draft) = Default::default();
        Self {
            lines,
            line,
            used: 0,
            follows_blank: false,
            draft,
            comment: None,
            variation: 0,
            depth: 0,
            is_done: false,
        }
    }

    /// An error here is the last thing that it gives.
    pub(super) fn next(&mut self) -> Result<Option<Draft>> {
        while !self.is_done {
            let found = if self.used < self.line.len() {
                let line = std::mem::take(&mut self.line);
                let (rest, found) = self.step(&line[self.used..]);
                self.used = line.len() - rest.len();
                self.line = line;
                found
            } else {
                self.next_line().inspect_err(|_| self.is_done = true)?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<Draft>> {
        self.follows_blank = self.line.trim().is_empty();
        let Some(line) =
            self.lines.next().map_err(|error| Error::io(error).within("cannot read the PDN"))?
        else {
            self.is_done = true;
            let last = self.end_game();
            return Ok((!last.tags.is_empty() || !last.moves.is_empty() || last.fault.is_some())
                .then_some(last));
        };
        if line.len() > MAX_PDN_GAME_BYTES {
            let cause = format!(
                "line {} is over the limit of {MAX_PDN_GAME_BYTES} bytes",
                self.lines.number
            );
            return Err(ErrorKind::Record.because(cause));
        }
        (self.line, self.used) = (line, 0);
        // A new game's tags show that a comment or a variation was never closed.
        let starts_game = |name| name == "Event" || self.follows_blank || self.comment.is_none();
        if (self.comment.is_some() || self.depth > 0)
            && tag::name_at(&self.line).is_some_and(starts_game)
        {
            return Ok(Some(self.end_game()));
        }
        if self.comment.is_none() && self.line.trim_start().starts_with(['%', ';']) {
            self.used = self.line.len();
        }
        Ok(None)
    }

    fn end_game(&mut self) -> Draft {
        if let Some(line) = self.comment.take() {
            self.draft.fail(line, "a comment is opened with { and never closed");
        }
        if std::mem::take(&mut self.depth) > 0 {
            self.draft.fail(self.variation, "a variation is opened with ( and never closed");
        }
        self.draft.last_line = self.lines.number;
        std::mem::take(&mut self.draft)
    }

    /// Takes one thing from the front of a text. Gives the rest, and any game that has ended.
    fn step<'t>(&mut self, text: &'t str) -> (&'t str, Option<Draft>) {
        if self.comment.is_some() {
            let Some((_, rest)) = text.split_once('}') else { return ("", None) };
            self.comment = None;
            return (rest, None);
        }
        let (mut letters, line) = (text.chars(), self.lines.number);
        match letters.next().map(plain) {
            // Old files end in a Ctrl-Z.
            None | Some(' ' | '\x1a' | '!' | '?') => {}
            Some('{') => self.comment = Some(line),
            // Before a number, it only parts two moves.
            Some(';')
                if letters
                    .as_str()
                    .trim_start()
                    .starts_with(|letter: char| letter.is_ascii_digit()) => {}
            Some(';') => return ("", None),
            Some('(') => {
                self.variation = if self.depth == 0 { line } else { self.variation };
                self.depth += 1;
                if self.depth == MAX_VARIATION_DEPTH + 1 {
                    self.draft.fail(
                        line,
                        format!("variations nest deeper than the limit of {MAX_VARIATION_DEPTH}"),
                    );
                }
            }
            Some(')') if self.depth > 0 => self.depth -= 1,
            Some(_) if self.depth > 0 => {}
            Some('$') => {
                return (
                    letters.as_str().trim_start_matches(|letter: char| letter.is_ascii_digit()),
                    None,
                );
            }
            Some('[') => return self.tag(text),
            Some(_) => return self.word(text),
        }
        (letters.as_str(), None)
    }

    fn tag<'t>(&mut self, text: &'t str) -> (&'t str, Option<Draft>) {
        let (line, mut ended) = (self.lines.number, None);
        let Some((name, value, rest)) = tag::read(text) else {
            let ended = (!self.draft.moves.is_empty() && self.used == 0).then(|| self.end_game());
            self.draft
                .fail(line, format!("{} is not a tag, such as [Event \"Final\"]", quote(text)));
            return ("", ended.filter(|draft| !draft.is_prose()));
        };
        if !self.draft.moves.is_empty() {
            if self.used > 0 && tag::name_at(text).is_none() {
                self.draft.fail(line, format!("{} is neither a move nor a tag", quote(text)));
                return (rest, None);
            }
            ended = Some(self.end_game()).filter(|draft| !draft.is_prose());
        }
        if self.follows_blank
            && self.used == 0
            && !self.draft.tags.is_empty()
            && self.draft.gaps.len() < 2
        {
            self.draft.gaps.push(self.draft.tags.len());
        }
        if let Some(boundary) = self.draft.boundary(name) {
            let tags = self.draft.tags.split_off(boundary);
            ended = Some(self.end_game());
            self.draft.tags = tags;
        }
        if let Err(cause) = check_tag_count(self.draft.tags.len() + 1) {
            self.draft.fail(line, cause);
        } else if self.draft.has_room(line, name.len() + value.len()) {
            self.draft.tags.push(Tag { name: name.into(), value, line });
        }
        (rest, ended)
    }

    fn word<'t>(&mut self, text: &'t str) -> (&'t str, Option<Draft>) {
        let ends = |letter| {
            matches!(plain(letter), ' ' | '{' | '(' | '[' | ';' | '$' | '!' | '?' | '\x1a')
        };
        let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        let bare = word.trim_end_matches(['.', ',']);
        // A result may touch the number of a move that was never made.
        let unnumbered =
            bare.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix('.');
        let spellings = [bare, unnumbered.unwrap_or(bare).trim_start_matches('.')];
        let is_written =
            |result: &&str| spellings.iter().any(|word| word.chars().map(plain).eq(result.chars()));
        match RESULTS.into_iter().find(is_written) {
            Some(result) => {
                self.draft.result = Some(result);
                return (rest, Some(self.end_game()));
            }
            // A star that touches a move marks it as forced.
            None => self.draft.add_word(word.trim_end_matches('*'), self.lines.number),
        }
        (rest, None)
    }
}
