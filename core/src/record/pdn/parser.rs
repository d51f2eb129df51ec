//! One game as it is written, before any rule has been applied to it.

use std::collections::BTreeMap;
use std::mem;

use super::memory::{append, copied, no_memory, push};
use super::lexer::word::{has_moves, offset};
use super::result::{UNFINISHED, as_default};
use super::lexer::tag::is_unknown;
use crate::record::check_tag_count;
use crate::record::move_list::words;
use crate::support::limits::{MAX_PDN_GAME_BYTES, MAX_TAGS};
use crate::support::{Cause, Result, check_memory};

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) line: u64,
    pub(super) follows_gap: bool,
    /// Without quotes, it may be only words in brackets.
    pub(super) is_quoted: bool,
}

impl Tag {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

#[derive(Default)]
pub(super) struct Draft {
    tags: Vec<Tag>,
    /// A `/FEN "…"/` command before the first move.
    set_up: Option<Tag>,
    /// A move list, with a line break before the moves of each line.
    pub(super) moves: String,
    /// The number in the file of each of those lines.
    lines: Vec<u64>,
    pub(super) result: Option<&'static str>,
    pub(super) last_line: u64,
    /// The first thing that was wrong, and its line.
    pub(super) fault: Option<(u64, Cause)>,
    /// Whether a fault may have hidden a game, so that it cannot be passed over as prose.
    has_failed: bool,
    /// Whether its tags are over, so that another begins the next game.
    pub(super) has_body: bool,
    /// Whether its fault has been given already, so that the rest of it is passed over.
    pub(super) is_reported: bool,
    /// A tag that repeated a name, where the next game may yet prove to have begun.
    repeat: Option<usize>,
    bytes: usize,
}

impl Draft {
    /// The last tag of a name, in any letter case. One with a value outranks one without.
    pub(super) fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().filter(|tag| tag.is(name)).max_by_key(|tag| !is_unknown(&tag.value))
    }

    /// What sets up the start, if anything does.
    pub(super) fn fen(&self) -> Option<&Tag> {
        self.set_up.as_ref().or_else(|| self.tag("FEN").filter(|tag| !tag.value.trim().is_empty()))
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub(super) fn first_line(&self) -> u64 {
        let tag = self.tags.first().or(self.set_up.as_ref());
        tag.map(|tag| tag.line).or(self.lines.first().copied()).unwrap_or(self.last_line)
    }

    /// The line that a word of the moves is on.
    pub(super) fn line_of(&self, word: &str) -> u64 {
        self.lines[self.moves[..offset(&self.moves, word)].matches('\n').count() - 1]
    }

    pub(super) fn fail(&mut self, line: u64, cause: impl FnOnce() -> Cause) {
        self.object(line, cause);
        self.has_failed = true;
    }

    /// Notes what is a fault in a game, but not in prose.
    pub(super) fn object(&mut self, line: u64, cause: impl FnOnce() -> Cause) {
        self.fault.get_or_insert_with(|| (line, cause()));
    }

    fn has_room(&mut self, line: u64, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_PDN_GAME_BYTES {
            self.fail(line, || format!("the game is over the limit of {MAX_PDN_GAME_BYTES} bytes"));
        }
        self.bytes <= MAX_PDN_GAME_BYTES
    }

    pub(super) fn add_word(&mut self, word: &str, line: u64) -> Result<()> {
        self.has_body = true;
        if !self.has_room(line, word.len() + 1) {
            return Ok(());
        }
        let is_new_line = self.lines.last() != Some(&line);
        if is_new_line {
            push(&mut self.lines, line)?;
        }
        append(&mut self.moves, &[if is_new_line { "\n" } else { " " }, word])
    }

    pub(super) fn add_set_up(&mut self, fen: Tag) {
        self.has_body = true;
        if self.fault.is_none() && words(&self.moves).next().is_none() {
            self.moves.clear();
            self.lines.clear();
            self.set_up = Some(fen);
        } else {
            self.fail(fen.line, || {
                "a /FEN/ set-up comes after a move, and a game can have only one start".into()
            });
        }
    }

    /// Gives the game before, if this tag shows that it has ended with no moves.
    pub(super) fn add_tag(&mut self, tag: Tag) -> Result<Option<Self>> {
        let mut ended = None;
        if let Some(boundary) = self.boundary(&tag) {
            let mut next = Self::default();
            next.tags.try_reserve(self.tags.len() - boundary).map_err(no_memory)?;
            next.tags.extend(self.tags.drain(boundary..));
            next.bytes = next.tags.iter().map(|tag| tag.name.len() + tag.value.len()).sum();
            let start = next.tags.first().map_or(u64::MAX, |tag| tag.line);
            next.fault = self.fault.take_if(|fault| fault.0 >= start);
            if next.fault.is_some() {
                next.has_failed = mem::take(&mut self.has_failed);
                next.is_reported = mem::take(&mut self.is_reported);
            }
            ended = Some(mem::replace(self, next));
        }
        if let Err(cause) = check_tag_count(self.tags.len() + 1) {
            self.fail(tag.line, || cause);
        } else if self.has_room(tag.line, tag.name.len() + tag.value.len()) {
            push(&mut self.tags, tag)?;
        }
        Ok(ended)
    }

    /// Where the next game's tags begin. A name that comes again is the only sign of that, but
    /// files also repeat a tag within one game.
    fn boundary(&mut self, new: &Tag) -> Option<usize> {
        let end = self.tags.len();
        let is_first = self.tags.first()?.name == new.name;
        if self.is_full() {
            return is_first.then_some(end);
        }
        let earlier = self.tags.iter().rposition(|tag| tag.is(&new.name))?;
        let follows_gap = |index| self.tags.get(index).unwrap_or(new).follows_gap;
        let is_double_spaced = || end > 1 && (1..=end).all(follows_gap);
        if let Some(gap) = (earlier + 1..=end).rfind(|&index| follows_gap(index))
            && !is_double_spaced()
        {
            return Some(gap);
        }
        // Our own files may have two names that differ only in case.
        if self.tags[earlier].name != new.name && !new.is("FEN") {
            return None;
        }
        let repeat = self.repeat.filter(|&repeat| repeat > earlier);
        if self.tags[earlier].value != new.value && (repeat.is_some() || is_first || new.is("FEN"))
        {
            return repeat.or(Some(end));
        }
        self.repeat = repeat.or(Some(end));
        None
    }

    fn is_full(&self) -> bool {
        self.tags.len() == MAX_TAGS || self.bytes > MAX_PDN_GAME_BYTES
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_tags() && !self.has_body && self.fault.is_none() && self.result.is_none()
    }

    /// Whether it is only words around the games, such as a title, or a stray result.
    pub(super) fn is_prose(&self) -> bool {
        let is_numbered =
            self.moves.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
        let is_game = self.has_failed
            || self.fen().is_some()
            || self.tags.iter().any(|tag| tag.is_quoted)
            || (self.result.is_some() && (is_numbered || self.has_tags()))
            || has_moves(&self.moves);
        !is_game
    }

    /// Gives the game its tags, with one of each name, and the result that ended it if they lack one.
    pub(super) fn move_tags(self, tags: &mut BTreeMap<String, String>) -> Result<()> {
        let known = self.tags.iter().filter(|tag| tag.is("Result") && !is_unknown(&tag.value));
        let said = known.max_by_key(|tag| tag.name == "Result").map(|tag| &*tag.value);
        let result = said.or(self.result.filter(|&result| result != UNFINISHED));
        let result = result.map(copied).transpose()?;
        let mut spellings = self.tags.iter().filter(|tag| tag.is("Result")).map(|tag| &*tag.name);
        let usual = spellings.clone().find(|&name| name == "Result");
        let result_name = copied(usual.or(spellings.next()).unwrap_or("Result"))?;
        // A map cannot be refused memory, so ask first for as much as it can take.
        check_memory(self.tags.len() * size_of::<[String; 5]>(), "tags")?;

        for tag in self.tags {
            let is_result = |result: &String| {
                is_unknown(&tag.value) || as_default(&tag.value) == as_default(result)
            };
            let adds_nothing = (is_unknown(&tag.value) && tags.contains_key(&tag.name))
                || (tag.is("Result") && result.as_ref().is_some_and(is_result));
            if !adds_nothing {
                tags.insert(tag.name, tag.value);
            }
        }
        tags.extend(result.map(|result| (result_name, result)));
        Ok(())
    }
}
