//! Reading games one by one.

use std::fmt;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use super::parser::Draft;
use super::decode::{Lines, Poll};
use super::options::Options;
use super::lexer::Scanner;
use super::{encoding, resolve};
use crate::record::Game;
use crate::support::files::open;
use crate::support::{ErrorKind, Progress, Result};

/// The games of a PDN file, read one at a time, in UTF-8, UTF-16, Latin-1 or a
/// [named encoding](Self::with_encoding).
///
/// A bad game is an error of the kind [`ErrorKind::Record`] with its number, line and move, and the
/// games after it still follow. The rules are those [given](Self::with_rules), or else those of a
/// `Rules` tag, or else those of `GameType` 20 (international), 21 (English), 26 (Brazilian) or
/// 27 (Canadian) with no quiet limit.
///
/// ```
/// let text = "[GameType \"21\"] 1. 11-18 *\n[GameType \"21\"] 1. 11-15 *";
/// let mut reader = papan::pdn::Reader::new(text.as_bytes());
/// assert!(reader.next().unwrap().is_err());
/// assert!(reader.next().unwrap()?.history().eq(["f6-e5"]));
/// # Ok::<(), papan::Error>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    options: Option<Options>,
    games: u64,
    /// The game whose moves were being played when the work was stopped.
    stopped: Option<Draft>,
}

impl<'a> Reader<'a> {
    /// Reads from anything, such as the bytes of a text. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let scanner = Scanner::new(Lines::new(Box::new(source)));
        Self { scanner, options: None, games: 0, stopped: None }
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
        Ok(Self { options: Some(rules.parse()?), ..self })
    }

    /// Reads the bytes in a named encoding, with no guess. A byte-order mark outranks it, and bytes
    /// that it does not have become U+FFFD.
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
        self.scanner.lines.set_encoding(encoding::named(label)?)?;
        Ok(self)
    }

    /// [`next`](Iterator::next) with a callback, which is told the lines read and can stop the work.
    /// The call after that goes on with the same game.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut reader = papan::pdn::Reader::new(&b"[GameType \"21\"] 1. 11-15 *"[..]);
    /// let error = reader.next_with_progress(|_| ControlFlow::Break(())).unwrap().unwrap_err();
    /// assert_eq!(error.kind(), papan::ErrorKind::Stopped);
    /// assert_eq!(reader.next().unwrap()?.num_moves(), 1);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] for a bad game, and [`ErrorKind::Stopped`]. After [`ErrorKind::Io`] or
    /// [`ErrorKind::OutOfMemory`] there are no more games.
    pub fn next_with_progress(
        &mut self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Result<Game>> {
        let mut poll = |lines| progress(Progress::new(lines, None));
        let game = self.read(&mut poll).transpose()?;
        Some(game.inspect_err(|error| {
            if !matches!(error.kind(), ErrorKind::Record | ErrorKind::Stopped) {
                self.scanner.close();
            }
        }))
    }

    fn read(&mut self, poll: Poll<'_>) -> Result<Option<Game>> {
        if self.stopped.is_none() {
            self.stopped = self.scanner.next(poll)?;
            self.games += u64::from(self.stopped.is_some());
        }
        let Some(draft) = self.stopped.take() else { return Ok(None) };
        let lines = self.scanner.lines.count();
        match resolve::game(&draft, self.games, self.options, &mut |_| poll(lines)) {
            Ok(mut game) => draft.move_tags(game.tags_mut()).map(|()| Some(game)),
            Err(error) => {
                self.stopped = (error.kind() == ErrorKind::Stopped).then_some(draft);
                Err(error)
            }
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        self.next_with_progress(|_| ControlFlow::Continue(()))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}
