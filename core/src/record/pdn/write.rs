//! Writing games.

use std::borrow::Borrow;
use std::io::Write;
use std::path::Path;

use super::movetext::{self, Style};
use super::write_tags;
use crate::games::AnyPosition;
use crate::model::Position;
use crate::record::Game;
use crate::support::files::Output;
use crate::support::limits::MAX_PDN_GAME_BYTES;
use crate::support::text::long_text;
use crate::support::{ErrorKind, Result};

/// One game of dam or dam haji as PDN, with its tags and annotations, ending in a line break.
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
    let start: AnyPosition = (*game.start()).into();
    let rules = AnyPosition::from_rules(&start.rules())?;
    long_text("the game", MAX_PDN_GAME_BYTES, |text| {
        write_tags::write(text, rules, start, game)?;
        // PDN 3.0 ends every game so, and has its result only in the tag.
        movetext::write(text, game, Style::Whole, "*").and_then(|()| writeln!(text))
    })
}

impl<P: Position + Into<AnyPosition>> Game<P> {
    /// The game as [`pdn::to_string`](to_string) writes it.
    ///
    /// # Errors
    ///
    /// Those of that function.
    pub fn to_pdn(&self) -> Result<String> {
        to_string(self)
    }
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
#[derive(derive_more::Debug)]
#[debug("Writer {{ games: {games}, .. }}")]
pub struct Writer<'a> {
    output: Output<'a>,
    /// Those given, whether or not they could be written.
    games: u64,
    is_empty: bool,
}

impl<'a> Writer<'a> {
    /// Writes to anything, a whole game at a time.
    pub fn new(sink: impl Write + Send + 'a) -> Self {
        Self { output: Output::stream(sink, "the PDN"), games: 0, is_empty: true }
    }

    /// Begins a file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if the file, or its folder, cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { output: Output::create(path.as_ref())?, games: 0, is_empty: true })
    }

    /// Adds a game, as [`to_string`] writes it.
    ///
    /// # Errors
    ///
    /// Those of [`to_string`], with the game's number, or [`ErrorKind::Io`].
    pub fn write(&mut self, game: &Game<impl Position + Into<AnyPosition>>) -> Result<()> {
        self.games += 1;
        let text = to_string(game).map_err(|error| error.in_game(self.games, None))?;
        self.is_empty = false;
        self.output.write_line(&text)
    }

    /// Puts the file in its place, or flushes the stream.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] if no game has been written, or [`ErrorKind::Io`]. Then any old file is
    /// left whole.
    pub fn finish(self) -> Result<()> {
        let cause = "there are no games to write, and a PDN file has at least one";
        if self.is_empty { Err(ErrorKind::Record.because(cause)) } else { self.output.finish() }
    }
}
