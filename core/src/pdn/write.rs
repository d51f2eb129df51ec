//! Writing games.

use std::borrow::Borrow;
use std::path::Path;

use super::{RESULTS, rules, tag};
use crate::any::AnyPosition;
use crate::board::with_numbers;
use crate::dam::Dam;
use crate::error::{Cause, ErrorKind, Result, require};
use crate::files::Replacement;
use crate::game::{Game, check_tag_count};
use crate::limits::MAX_PDN_GAME_BYTES;
use crate::list::{Action, ActionList};
use crate::position::{Position, Rules};

const LINE_WIDTH: usize = 79;
/// The tags that the standard puts first, in its order.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// One game of dam as PDN, with its tags, ending in a line break.
///
/// `Rules`, `GameType`, `SetUp` and `FEN` are written from the game itself. English games use square
/// numbers, and others the squares' names. A tag that PDN cannot hold is refused.
pub fn to_string(game: &Game<impl Position + Into<AnyPosition>>) -> Result<String> {
    let text = match (*game.start()).into() {
        AnyPosition::Dam(start) => text(start, game),
        other => Err(format!("PDN holds only dam, not {}", other.info().name())),
    };
    text.map_err(|cause| ErrorKind::Record.because(cause))
}

/// Writes games to a file in UTF-8. If that fails, any old file is left whole.
pub fn write<P: Position + Into<AnyPosition>>(
    path: impl AsRef<Path>,
    games: impl IntoIterator<Item: Borrow<Game<P>>>,
) -> Result<()> {
    let mut writer = Writer::create(path)?;
    games.into_iter().try_for_each(|game| writer.write(game.borrow()))?;
    writer.finish()
}

/// Writes games one at a time. Any old file stays whole until [`finish`](Self::finish).
#[derive(Debug)]
#[must_use = "nothing is saved until it is finished"]
pub struct Writer {
    file: Replacement,
    games: u64,
}

impl Writer {
    /// Begins a file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Replacement::create(path.as_ref()).map(|file| Self { file, games: 0 })
    }

    /// Adds a game, as [`to_string`] writes it.
    pub fn write(&mut self, game: &Game<impl Position + Into<AnyPosition>>) -> Result<()> {
        self.games += 1;
        let text =
            to_string(game).map_err(|error| error.within(format_args!("game {}", self.games)))?;
        self.file.write(&(text + "\n"))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.file.finish()
    }
}

fn text(start: Dam, game: &Game<impl Position>) -> Result<String, Cause> {
    let game_type = rules::game_type(&start);
    let notation = |text: String| if game_type == Some(21) { with_numbers(&text) } else { text };
    let (usual, tags) = (Dam::new(start.options()), game.tags());
    // The first number of a result is that of the side that usually starts.
    let played = match game.position().outcome().map(|outcome| outcome.winner()) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(winner)) => ["0-1", "1-0"][usize::from(winner == usual.player())],
    };
    let result =
        tags.get("Result").map(String::as_str).filter(|&said| said != "*").unwrap_or(played);
    if let Some(foreign) =
        tags.iter().find(|tag| tag.0.eq_ignore_ascii_case("Rules") && !rules::is_ours(tag.1))
    {
        return Err(format!(
            "the tag {} would be lost, as papan writes its own; rename it",
            foreign.0
        ));
    }

    let mut header: Vec<_> =
        ROSTER.iter().filter_map(|&name| Some((name, tags.get(name)?.clone()))).collect();
    header.push(("Result", result.into()));
    header.extend(game_type.map(|number| ("GameType", number.to_string())));
    header.push(("Rules", start.rules()));
    if start != usual {
        header.extend([("SetUp", "1".into()), ("FEN", notation(start.to_string()))]);
    }
    let is_written = |name: &str| {
        let is_ours = ["GameType", "Rules", "SetUp", "FEN"]
            .iter()
            .any(|ours| ours.eq_ignore_ascii_case(name));
        is_ours || name == "Result" || ROSTER.contains(&name)
    };
    header.extend(
        tags.iter().filter(|tag| !is_written(tag.0)).map(|(name, value)| (&**name, value.clone())),
    );
    check_tag_count(header.len())?;

    let mut text = header
        .iter()
        .map(|(name, value)| tag::write(name, value))
        .collect::<Result<String, _>>()?
        + "\n";
    let mut line_start = text.len();
    let mut add = |word: &str| {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        }
        text.extend([if text.len() == line_start { "" } else { " " }, word]);
        require!(
            text.len() < MAX_PDN_GAME_BYTES,
            "the game is over the limit of {MAX_PDN_GAME_BYTES} bytes"
        );
        Ok(())
    };
    let (mut position, mut actions, mut number) = (start, game.actions(), 0);
    while !actions.is_empty() {
        let label = match (position.player() == usual.player(), number) {
            (true, _) => format!("{}. ", number + 1),
            (false, 0) => "1... ".into(),
            (false, _) => String::new(),
        };
        number += usize::from(!label.is_empty());
        add(&(label + &notation(turn(&mut position, &mut actions)?)))?;
    }
    add(if RESULTS.contains(&result) { result } else { played })?;
    Ok(text + "\n")
}

/// Plays one turn from the front of `actions`, and writes it with every square of its chain.
fn turn(position: &mut Dam, actions: &mut &[Action]) -> Result<String, Cause> {
    let (before, mut word) = (*position, String::new());
    while let Some(&hop) = actions.split_off_first() {
        word += &position.write_move(hop)[if word.is_empty() { 0 } else { 2 }..];
        position.apply_unchecked(hop);
        if !position.is_mid_chain() {
            return Ok(word);
        }
    }
    // The game stops inside a chain, and one hop could be taken for the ends of a whole one.
    let mut read = ActionList::new();
    let is_clear =
        before.read_list_word(&word, "", &mut read).is_ok() && read.len() == word.len() / 3;
    require!(is_clear, "the game stops inside a chain, and {word} would be read as a whole one");
    Ok(word)
}
