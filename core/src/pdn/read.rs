//! Reading games one by one.

use std::fmt::{self, Display};
use std::io::Read;
use std::path::Path;

use super::lines::Lines;
use super::scan::{Draft, Scanner};
use super::{encoding, rules};
use crate::dam::{Dam, Options};
use crate::error::{Error, ErrorKind, Result};
use crate::files::open;
use crate::game::Game;
use crate::position::{Rules, read_with};

/// The games of a PDN file, read one at a time, in UTF-8, UTF-16 or Latin-1.
///
/// A bad game is an error of the kind [`ErrorKind::Record`] with its number, line and move, and the
/// games after it still follow. The rules are those [given](Self::with_rules), or else those of a
/// `Rules` tag, or else those of `GameType` 21 (English) or 26 (Brazilian) with no quiet limit.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    options: Option<Options>,
    games: u64,
}

impl<'a> Reader<'a> {
    /// Reads from anything, such as the bytes of a text. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self { scanner: Scanner::new(Lines::new(Box::new(source))), options: None, games: 0 }
    }

    /// Reads from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open(path.as_ref()).map(Self::new)
    }

    /// Plays every game under a rules string for dam, whatever its tags say.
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

    fn fault(&self, line: u64, cause: impl Display) -> Error {
        ErrorKind::Record.because(format_args!("game {}, line {line}: {cause}", self.games))
    }

    fn play(&self, draft: Draft) -> Result<Game> {
        if let Some((line, cause)) = &draft.fault {
            return Err(self.fault(*line, cause));
        }
        let options = rules::options(self.options, &draft);
        let mut start = Dam::new(
            options
                .map_err(|(line, cause)| self.fault(line.unwrap_or(draft.first_line()), cause))?,
        );
        if let Some(fen) = draft.tag("FEN").filter(|tag| !tag.value.trim().is_empty()) {
            start = read_with(&fen.value, |text| start.read_set_up(text))
                .map_err(|error| self.fault(fen.line, error))?;
        }

        let mut game = Game::new(start.into());
        game.play_list(&draft.moves, |_| std::ops::ControlFlow::Continue(())).map_err(
            |(error, number, word)| {
                let before = &draft.moves[..word.as_ptr().addr() - draft.moves.as_ptr().addr()];
                let line = draft.lines[before.matches('\n').count() - 1];
                match error.kind() {
                    ErrorKind::OutOfMemory => error,
                    _ => self.fault(line, format_args!("move {number}: {error}")),
                }
            },
        )?;

        let unsaid = draft.result.filter(|&result| result != "*" && draft.tag("Result").is_none());
        game.tags_mut().extend(unsaid.map(|result| ("Result".into(), result.into())));
        game.tags_mut().extend(draft.tags.into_iter().map(|tag| (tag.name, tag.value)));
        Ok(game)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Game>;

    fn next(&mut self) -> Option<Result<Game>> {
        let draft = self.scanner.next().transpose()?;
        self.games += 1;
        Some(draft.and_then(|draft| self.play(draft)))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}
