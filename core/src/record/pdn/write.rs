//! Writing games.

use std::borrow::Borrow;
use std::path::Path;

use super::game_type::GameType;
use super::memory::append;
use super::options::{Options, not_draughts};
use super::{write_moves, write_tags};
use crate::games::AnyPosition;
use crate::model::Position;
use crate::record::Game;
use crate::support::files::Replacement;
use crate::support::{ErrorKind, Result};

/// One game of dam or dam haji as PDN, with its tags, ending in a line break.
///
/// `Rules`, `GameType`, `SetUp` and `FEN` are written from the game itself. Dam haji, and English
/// games that Black starts, use square numbers, and others the squares' names.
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
/// that PDN would lose, such as a line break in a tag; or [`ErrorKind::OutOfMemory`].
pub fn to_string(game: &Game<impl Position + Into<AnyPosition>>) -> Result<String> {
    let start = (*game.start()).into();
    let options =
        Options::of(start).ok_or_else(|| ErrorKind::Record.because(not_draughts(start)))?;
    let (mut text, game_type) = (String::new(), GameType::of(options));
    write_tags::write(&mut text, options, game_type, game)?;
    append(&mut text, &["\n"])?;
    write_moves::write(&mut text, options, game_type, start, game.actions())?;
    Ok(text)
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
/// Those of [`to_string`], with the game's number, or [`ErrorKind::Io`].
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
#[derive(Debug)]
#[must_use = "nothing is saved until it is finished"]
pub struct Writer {
    file: Replacement,
    games: u64,
}

impl Writer {
    /// Begins a file.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if the file, or its folder, cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Replacement::create(path.as_ref()).map(|file| Self { file, games: 0 })
    }

    /// Adds a game, as [`to_string`] writes it.
    ///
    /// # Errors
    ///
    /// Those of [`to_string`], with the game's number, or [`ErrorKind::Io`].
    pub fn write(&mut self, game: &Game<impl Position + Into<AnyPosition>>) -> Result<()> {
        self.games += 1;
        let text = to_string(game).map_err(|error| error.in_game(self.games, None))?;
        self.file.write(&text)?;
        self.file.write("\n")
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`], and then any old file is left whole.
    pub fn finish(self) -> Result<()> {
        self.file.finish()
    }
}
