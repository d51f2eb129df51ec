//! Writing games.

use std::borrow::Borrow;
use std::fmt;
use std::io::Write;
use std::path::Path;

use super::game_type::board_size;
use super::{write_moves, write_tags};
use crate::games::AnyPosition;
use crate::model::Position;
use crate::record::Game;
use crate::support::files::Replacement;
use crate::support::limits::MAX_PDN_GAME_BYTES;
use crate::support::{Error, ErrorKind, Result};

/// One game of dam or dam haji as PDN, with its tags, ending in a line break.
///
/// `Rules`, `GameType`, `SetUp` and `FEN` are written from the game itself. The squares are
/// written as its `GameType` has them, or with none as the game's own texts do.
///
/// ```
/// let mut game = papan::Game::from_rules("dam(preset=english)")?;
/// game.play("f6-e5 c3-d4")?;
/// assert!(papan::pdn::to_string(&game)?.ends_with("1. 11-15 22-18 *\n"));
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Record`] if the game is not draughts, is over a [limit](crate::limits), or has something
/// that PDN would lose, such as a line break in a tag, or a `FEN`, `GameType` or `Rules` tag that
/// contradicts it; or [`ErrorKind::OutOfMemory`].
pub fn to_string(game: &Game<impl Position + Into<AnyPosition>>) -> Result<String> {
    let start = (*game.start()).into();
    board_size(start).map_err(|cause| ErrorKind::Record.because(cause))?;
    let (mut text, rules) = (String::new(), AnyPosition::from_rules(&start.rules())?);
    write_tags::write(&mut text, rules, start, game)?;
    append(&mut text, &["\n"])?;
    write_moves::write(&mut text, rules, start, game.actions())?;
    Ok(text)
}

/// Adds to the text of a game, up to the most that can be read again.
pub(super) fn append(text: &mut String, parts: &[&str]) -> Result<()> {
    let length = parts.iter().map(|part| part.len()).sum();
    if text.len() + length > MAX_PDN_GAME_BYTES {
        let cause = format!("the game is over the limit of {MAX_PDN_GAME_BYTES} bytes");
        return Err(ErrorKind::Record.because(cause));
    }
    let room = text.try_reserve(length);
    room.map_err(|_| ErrorKind::OutOfMemory.because("no memory for a game in PDN"))?;
    text.extend(parts.iter().copied());
    Ok(())
}

/// Writes games to a file in UTF-8. If that fails, any old file is left whole.
///
/// ```no_run
/// let games = [papan::Game::from_rules("dam")?, papan::Game::from_rules("dam(king=flying)")?];
/// papan::pdn::write("games.pdn", games)?;
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Writer::write`] and [`Writer::finish`], which refuses to write no games.
pub fn write<P: Position + Into<AnyPosition>>(
    path: impl AsRef<Path>,
    games: impl IntoIterator<Item: Borrow<Game<P>>>,
) -> Result<()> {
    let mut writer = Writer::create(path)?;
    games.into_iter().try_for_each(|game| writer.write(game.borrow()))?;
    writer.finish()
}

/// Writes games one at a time. Any old file stays whole until [`finish`](Self::finish).
///
/// ```no_run
/// let mut writer = papan::pdn::Writer::create("good.pdn")?;
/// for game in papan::pdn::Reader::open("all.pdn")?.flatten() {
///     writer.write(&game)?;
/// }
/// writer.finish()?;
/// # Ok::<(), papan::Error>(())
/// ```
#[must_use = "nothing is saved until it is finished"]
pub struct Writer<'a> {
    sink: Sink<'a>,
    /// Those given, whether or not they could be written.
    games: u64,
    is_empty: bool,
}

enum Sink<'a> {
    File(Replacement),
    Stream(Box<dyn Write + Send + 'a>),
}

impl<'a> Writer<'a> {
    /// Writes to anything, a whole game at a time.
    pub fn new(sink: impl Write + Send + 'a) -> Self {
        Self { sink: Sink::Stream(Box::new(sink)), games: 0, is_empty: true }
    }

    /// Begins a file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if the file, or its folder, cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let sink = Sink::File(Replacement::create(path.as_ref())?);
        Ok(Self { sink, games: 0, is_empty: true })
    }

    /// Adds a game, as [`to_string`] writes it.
    ///
    /// # Errors
    ///
    /// Those of [`to_string`], with the game's number, or [`ErrorKind::Io`].
    pub fn write(&mut self, game: &Game<impl Position + Into<AnyPosition>>) -> Result<()> {
        self.games += 1;
        let text = to_string(game).map_err(|error| error.in_game(self.games, None))? + "\n";
        self.is_empty = false;
        match &mut self.sink {
            Sink::File(file) => file.write(&text),
            Sink::Stream(stream) => stream.write_all(text.as_bytes()).map_err(unwritable),
        }
    }

    /// Puts the file in its place, or flushes the stream.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] if no game has been written, or [`ErrorKind::Io`]. Then any old file is
    /// left whole.
    pub fn finish(self) -> Result<()> {
        if self.is_empty {
            let cause = "there are no games to write, and a PDN file has at least one";
            return Err(ErrorKind::Record.because(cause));
        }
        match self.sink {
            Sink::File(file) => file.finish(),
            Sink::Stream(mut stream) => stream.flush().map_err(unwritable),
        }
    }
}

fn unwritable(error: std::io::Error) -> Error {
    Error::io(error).within("cannot write the PDN")
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("games", &self.games).finish_non_exhaustive()
    }
}
