//! The saved game: one JSON object, the same from every language.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serializer};
use serde::{Deserialize, Serialize};

use super::{Game, check_tag_count};
use crate::model::{Position, read_position};
use crate::record::json::{self, Format, in_record};
use crate::record::pdn::movetext::{self, Style};
use crate::record::pdn::play_list;
use crate::support::limits::MAX_RECORD_BYTES;
use crate::support::text::{long_text, over_limit, quote};
use crate::support::{ErrorKind, Result, no_memory};
#[cfg(feature = "files")]
use {crate::support::Error, crate::support::files, std::io::Read, std::path::Path};

/// Version 2 adds `movetext` and `declared`. Only a game that needs one has them, so that an older
/// papan refuses just the games of which it would lose something.
const FORMAT: Format = Format { name: "papan-game", noun: "saved game", version: 2 };

impl<P: Position> Game<P> {
    /// The saved game: its rules, start, moves, tags and annotations as one JSON object.
    ///
    /// ```
    /// use papan::Game;
    ///
    /// let mut game = Game::from_rules("apit")?;
    /// game.play("a3-a5")?;
    /// game.tags_mut().insert("Site".into(), "Melaka".into());
    /// assert_eq!(Game::from_json(&game.to_json()?)?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over the [limits](crate::limits), as it could not be read again, or if memory
    /// runs out.
    pub fn to_json(&self) -> Result<String> {
        let json = self.record().and_then(|record| json::write(&record, MAX_RECORD_BYTES));
        json.map_err(|error| error.within("cannot save the game"))
    }

    /// Reads a saved game, replaying and checking every move. Unknown keys are passed over.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`](crate::ErrorKind::Record) if the text is not a valid saved game, or if
    /// memory runs out.
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len())?;
        FORMAT.read::<Record<f64, MoveTexts, Tags>>(text)?.replay(|version| version)
    }

    fn record(&self) -> Result<Record<u64, Moves<'_, P>, &BTreeMap<String, String>>> {
        check_tag_count(self.tags().len()).map_err(|cause| ErrorKind::Record.because(cause))?;
        let write = |text: &mut _| movetext::write(text, self, Style::Exact, "");
        let movetext = self.is_annotated().then(|| long_text("the JSON", MAX_RECORD_BYTES, write));
        let declared = self
            .declared
            .map(|it| Declared { winner: it.winner(), reason: it.reason().name().into() });
        let (version, movetext, declared) = match (movetext.transpose()?, declared) {
            (None, None) => (1, None, None),
            (movetext, declared) => (2, Some(movetext.unwrap_or_default()), Some(declared)),
        };
        let (format, rules) = (FORMAT.name.into(), self.position.rules());
        let (start, moves, tags) = (self.start().to_string(), Moves(self), self.tags());
        Ok(Record { format, version, rules, start, moves, tags, movetext, declared })
    }
}

#[cfg(feature = "files")]
impl<P: Position> Game<P> {
    /// Writes the [saved game](Self::to_json) to a file. If that fails, any old file is left whole.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("game.json");
    /// let game = papan::Game::from_rules("apit")?;
    /// game.save(&path)?;
    /// assert_eq!(papan::Game::load(&path)?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `to_json`, or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (json, mut file) = (self.to_json()?, files::Output::create(path.as_ref())?);
        file.write_line(&json).and_then(|()| file.finish())
    }

    /// Reads a saved game from a file, in UTF-8 or as its byte-order mark says.
    ///
    /// # Errors
    ///
    /// Those of [`from_json`](Self::from_json), or if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(files::open(path.as_ref())?).map_err(|error| match error.kind() {
            ErrorKind::Io => error.within(files::quoted(path.as_ref())),
            _ => error,
        })
    }

    /// Reads a saved game as [`load`](Self::load) does, from all that is left of any source.
    ///
    /// ```
    /// let game = papan::Game::from_rules("apit")?;
    /// assert_eq!(papan::Game::read(game.to_json()?.as_bytes())?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `load`.
    pub fn read(source: impl Read) -> Result<Self> {
        let cannot_read = |error| Error::io(error).within("cannot read the game");
        // A last line break does not count toward the limit.
        let (mut bytes, most) = (Vec::new(), MAX_RECORD_BYTES + "\r\n".len());
        source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
        check_size(bytes.len().saturating_sub(2))?;
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let line = 1 + text.split('\u{fffd}').next().unwrap_or("").matches('\n').count();
            let name = encoding.name();
            let cause = format!("line {line} of the saved game is not {name}; save it as UTF-8");
            return Err(ErrorKind::Record.because(cause));
        }
        Self::from_json(text.trim_ascii_end())
    }
}

fn check_size(bytes: usize) -> Result<()> {
    let over = || ErrorKind::Record.because(over_limit("the JSON", MAX_RECORD_BYTES));
    if bytes <= MAX_RECORD_BYTES { Ok(()) } else { Err(over()) }
}

/// JSON's version is read as a float, as some programs rewrite 1 as `1.0`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
struct Record<Version, Moves, Tags> {
    format: String,
    version: Version,
    rules: String,
    start: String,
    moves: Moves,
    #[serde(default)]
    tags: Tags,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    movetext: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    declared: Option<Option<Declared>>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "the winner and the reason of a declared result")]
struct Declared {
    winner: Option<usize>,
    reason: String,
}

impl<Version> Record<Version, MoveTexts, Tags> {
    fn replay<P: Position>(self, to_float: fn(Version) -> f64) -> Result<Game<P>> {
        let version = to_float(self.version);
        FORMAT.check(Some(&self.format), Some(version))?;
        let bad = |error, part: &str| in_record(error, format_args!("{part} of the saved game"));
        let rules = P::from_rules(&self.rules).map_err(|error| bad(error, "the rules"))?;
        let start = read_position(rules, &self.start, true);
        let mut game = Game::new(start.map_err(|error| bad(error, "the start"))?);
        let moves = self.moves.0.ok_or_else(|| no_memory("the saved game's moves"))?;
        for (number, text) in (1..).zip(moves.split_terminator('\n')) {
            game.apply_move(text).map_err(|error| bad(error, &format!("move {number}")))?;
        }
        if let Some(movetext) = self.movetext.filter(|text| version > 1.0 && !text.is_empty()) {
            let mut annotated = Game::new(*game.start());
            let played = play_list(&mut annotated, &movetext, Style::Exact);
            played.map_err(|fault| bad(fault.error, "the movetext"))?;
            if annotated.actions() != game.actions() {
                return Err(bad(ErrorKind::Record.because("it has other moves"), "the movetext"));
            }
            game = annotated;
        }
        if let Some(Declared { winner, reason }) = self.declared.flatten().filter(|_| version > 1.0)
        {
            let declared = reason.parse().and_then(|reason| game.declare(winner, reason));
            declared.map_err(|error| bad(error, "the declared result"))?;
        }
        *game.tags_mut() = self.tags.0;
        Ok(game)
    }
}

/// The moves, one to a line: a `Vec<String>` would cost over 50 bytes a move. It is `None` if
/// memory ran out.
struct MoveTexts(Option<String>);

impl<'de> Deserialize<'de> for MoveTexts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Some(String::new())))
    }
}

impl<'de> Visitor<'de> for MoveTexts {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut moves: A) -> Result<Self, A::Error> {
        while let Some(text) = moves.next_element::<String>()? {
            self.0.take_if(|all| all.try_reserve(text.len() + 1).is_err());
            if let Some(all) = &mut self.0 {
                // Within a move, a line break is only a space.
                all.extend([&text.replace('\n', " "), "\n"]);
            }
        }
        Ok(self)
    }
}

/// Counted as they are read, as each costs far more memory than its text.
#[derive(Default)]
struct Tags(BTreeMap<String, String>);

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Tags {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of tags")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut tags: A) -> Result<Self, A::Error> {
        while let Some(name) = tags.next_key::<String>()? {
            let named = |error| de::Error::custom(format!("the tag {}: {error}", quote(&name)));
            let value = tags.next_value().map_err(named)?;
            self.0.insert(name, value);
            check_tag_count(self.0.len()).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}

struct Moves<'a, P: Position>(&'a Game<P>);

impl<P: Position> Serialize for Moves<'_, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.history())
    }
}

impl<P: Position> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, P: Position> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields =
            &["format", "version", "rules", "start", "moves", "tags", "movetext", "declared"];
        let record = deserializer.deserialize_struct("Game", fields, RecordVisitor)?;
        record.replay(|version| version as f64).map_err(de::Error::custom)
    }
}

/// In a format that does not name its fields, only the version says how many there are.
struct RecordVisitor;

impl<'de> Visitor<'de> for RecordVisitor {
    type Value = Record<u64, MoveTexts, Tags>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Record::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (format, version, rules, start, moves, tags) =
            Deserialize::deserialize(SeqAccessDeserializer::new(&mut fields))?;
        let (movetext, declared) = match version {
            ..=1 => (None, None),
            _ => Deserialize::deserialize(SeqAccessDeserializer::new(&mut fields))?,
        };
        Ok(Record { format, version, rules, start, moves, tags, movetext, declared })
    }
}
