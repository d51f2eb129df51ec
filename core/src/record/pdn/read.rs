//! Reading games one by one.

use std::fmt;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::decode::Input;
use super::game_type::read_rules;
use super::parser::{ParsedGame, parse};
use super::resolve::resolve;
use crate::games::AnyPosition;
use crate::record::Game;
use crate::support::files::open;
use crate::support::limits::MAX_PDN_GAME_BYTES;
use crate::support::text::over_limit;
use crate::support::{Error, ErrorKind, Progress, Result};

/// Enough for the largest game, and to see that it has ended.
const MAX_BUFFERED_BYTES: usize = MAX_PDN_GAME_BYTES + (64 << 10);

/// The games of a PDN file, read one at a time.
///
/// The rules are those [given](Self::with_rules), or else those of a `Rules` tag, or else those of
/// `GameType` 20 (international), 21 (English), 26 (Brazilian) or 27 (Canadian) with no quiet limit.
/// The text is UTF-8, unless it has a byte-order mark or its [encoding](Self::with_encoding) is given.
///
/// A bad game is an error of the kind [`ErrorKind::Record`] with its [number](Error::game), its
/// [line](Error::line) and its move, and the games after it still follow. After [`ErrorKind::Io`] or
/// [`ErrorKind::OutOfMemory`] there are no more games.
///
/// ```
/// let text = "[GameType \"21\"] 1. 11-18 *\n[GameType \"21\"] 1. 11-15 *";
/// let mut reader = papan::pdn::Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(1));
/// assert!(reader.next().unwrap()?.history().eq(["f6-e5"]));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Reader {{ games: {games}, .. }}")]
pub struct Reader<'a> {
    input: Input<'a>,
    /// The usual start under the caller's rules.
    rules: Option<AnyPosition>,
    progress: Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>,
    games: u64,
    /// The first prose, read as a game. A file of nothing else gives it, so that the wrong file is
    /// an error.
    prose: Option<Result<Game>>,
    /// Whether the text begins with the rest of a game that was over the limit.
    is_in_long_game: bool,
}

impl<'a> Reader<'a> {
    /// Reads from anything, such as the bytes of a text. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            input: Input::new(Box::new(source)),
            rules: None,
            progress: Box::new(|_| ControlFlow::Continue(())),
            games: 0,
            prose: None,
            is_in_long_game: false,
        }
    }

    /// Reads from a file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open(path.as_ref()).map(Self::new)
    }

    /// Plays every game under a rules string for dam or dam haji, whatever its tags say.
    ///
    /// ```
    /// let mut reader = papan::pdn::Reader::new(&b"1. 11-15 *"[..]).with_rules("dam(preset=english)")?;
    /// assert_eq!(reader.next().unwrap()?.num_moves(), 1);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rules`] if the string is not for one of those games.
    pub fn with_rules(self, rules: &str) -> Result<Self> {
        Ok(Self { rules: Some(read_rules(rules)?), ..self })
    }

    /// Reads the bytes in a named encoding, unless they begin with a byte-order mark.
    ///
    /// The labels are those of the [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels),
    /// and Python's spellings of them, such as `latin-1` and `utf_8`.
    ///
    /// ```
    /// let bytes = b"[Site \"\xcc\xe8\xed\xf1\xea\"] [GameType \"26\"] *";
    /// let mut reader = papan::pdn::Reader::new(&bytes[..]).with_encoding("cp1251")?;
    /// assert_eq!(reader.next().unwrap()?.tags()["Site"], "Минск");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if the label is unknown, or reading has begun.
    pub fn with_encoding(mut self, label: &str) -> Result<Self> {
        self.input.set_encoding(label).map(|()| self)
    }

    /// A callback, which is told the lines before the game being read and can stop the work.
    ///
    /// The error is then [`ErrorKind::Stopped`], and the next call goes on with the same game.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut reader = papan::pdn::Reader::new(&b"*"[..]).with_progress(|_| ControlFlow::Break(()));
    /// assert_eq!(reader.next().unwrap().unwrap_err().kind(), papan::ErrorKind::Stopped);
    /// ```
    pub fn with_progress(
        self,
        progress: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    fn report(&mut self) -> Result<()> {
        let flow = (self.progress)(Progress::new(self.input.lines, None));
        flow.continue_value().ok_or_else(|| Error::stopped("the work was stopped"))
    }

    fn read(&mut self) -> Result<Option<Game>> {
        loop {
            self.report()?;
            let (text, has_ended) = (self.input.text(), self.input.has_ended);
            if text.is_empty() && has_ended {
                return self.prose.take().transpose();
            }
            let parsed = parse(text);
            if parsed.needs_more && !has_ended && text.len() <= MAX_BUFFERED_BYTES {
                // Doubling keeps the time spent on parsing again in step with the game's length.
                let wanted = (2 * text.len()).min(MAX_BUFFERED_BYTES);
                while !self.input.has_ended && self.input.text().len() <= wanted {
                    self.report()?;
                    self.input.read_block()?;
                }
                continue;
            }
            let (end, is_game) = (parsed.end, parsed.is_game());
            let is_cut = end == text.len() && !has_ended;
            let is_in_tags = !parsed.has_body && !parsed.tags.is_empty();
            // A fault in the text itself is an error even in prose.
            let fault = match is_cut || text[..end].trim_end().len() > MAX_PDN_GAME_BYTES {
                true => Some((0, over_limit("the game", MAX_PDN_GAME_BYTES))),
                false => self.input.find_undecoded(end),
            };
            let game = match fault {
                _ if self.is_in_long_game => None,
                Some((offset, cause)) => Some(Err(self.refuse(offset, cause))),
                None => is_game.then(|| self.resolve(&parsed)),
            };
            let has_words = parsed.has_body || is_in_tags || parsed.result.is_some();
            let is_first = self.games == 0 && self.prose.is_none() && !self.is_in_long_game;
            if game.is_none() && has_words && is_first {
                self.prose = Some(self.resolve(&parsed));
            }
            self.input.consume(end);
            self.is_in_long_game = is_cut;
            if is_cut {
                // A stand-in for the part dropped, so that the rest is parsed as one game.
                self.input.buffer += if is_in_tags { "[Cut \"" } else { "cut " };
            }
            if let Some(game) = game {
                self.games += u64::from(is_game);
                self.prose = None;
                return game.map(Some);
            }
        }
    }

    fn resolve(&self, parsed: &ParsedGame<'_>) -> Result<Game> {
        resolve(parsed, self.rules).map_err(|(offset, error)| match error.kind() {
            ErrorKind::OutOfMemory => error,
            _ => self.refuse(offset, error),
        })
    }

    fn refuse(&self, offset: usize, cause: impl fmt::Display) -> Error {
        let text = self.input.text();
        let line = self.input.line_at(text.len() - text[offset..].trim_start().len());
        ErrorKind::Record.because(cause).in_game(self.games + 1, Some(line))
    }
}

impl Game {
    /// Reads a text that has exactly one game of PDN, as a [`Reader`] does.
    ///
    /// # Errors
    ///
    /// Those of a `Reader`, or [`ErrorKind::Record`] if the text has no game or several.
    pub fn from_pdn(text: &str, rules: Option<&str>) -> Result<Self> {
        let rules = rules.map(read_rules).transpose()?;
        let mut reader = Reader { rules, ..Reader::new(text.as_bytes()) };
        let cause = match (reader.next().transpose()?, reader.next()) {
            (Some(game), None) => return Ok(game),
            (None, _) => "the text has no game of PDN",
            _ => "the text has more than one game, so read it as a file",
        };
        Err(ErrorKind::Record.because(cause))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        let game = self.read().transpose()?;
        if let Err(ErrorKind::Io | ErrorKind::OutOfMemory) = game.as_ref().map_err(Error::kind) {
            *self = Self::new(io::empty());
        }
        Some(game)
    }
}
