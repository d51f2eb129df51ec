//! The saved game: one JSON object, the same from every language.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::Game;
use crate::error::{Error, ErrorKind, Result};
use crate::position::Position;
use crate::text::quote;

const FORMAT: &str = "papan-game";
const VERSION: u64 = 1;

impl<P: Position> Game<P> {
    /// The saved game: its rules, start, moves and tags as one JSON object.
    ///
    /// ```
    /// use papan::Game;
    ///
    /// let mut game = Game::from_rules("apit")?;
    /// game.play("a3-a5")?;
    /// game.tags_mut().insert("Site".into(), "Melaka".into());
    /// assert_eq!(Game::from_json(&game.to_json())?, game);
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record holds only strings and a number")
    }

    /// Reads a saved game, replaying and checking every move. Unknown keys are passed over.
    pub fn from_json(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        // A newer version may have any shape, so the label is judged before the rest is read.
        let label: Label = serde_json::from_str(text).map_err(malformed)?;
        label.check()?;
        serde_json::from_str::<Record>(text).map_err(malformed)?.replay()
    }
}

fn malformed(error: serde_json::Error) -> Error {
    // serde quotes an unexpected string whole, however long it is.
    const HALF: usize = 80;
    let mut cause = error.to_string();
    let head = cause.char_indices().nth(HALF).map(|(at, _)| at);
    let tail = cause.char_indices().nth_back(HALF).map(|(at, _)| at);
    if let (Some(head), Some(tail)) = (head, tail)
        && head < tail
    {
        cause.replace_range(head..tail, "...");
    }
    ErrorKind::Record.because(cause).within("not a saved game")
}

#[derive(Default)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

impl Label {
    fn check(&self) -> Result<()> {
        let cause = match (self.format.as_deref(), self.version) {
            (Some(FORMAT), Some(VERSION)) => return Ok(()),
            (None, _) => "not a saved game: it has no \"format\"".into(),
            (Some(FORMAT), None) => "the saved game has no \"version\"".into(),
            (Some(FORMAT), Some(version)) if version > VERSION => format!(
                "the saved game has version {version}, and this papan reads up to version \
                 {VERSION}; a newer papan is needed"
            ),
            (Some(FORMAT), Some(version)) => format!("saved games have no version {version}"),
            (Some(other), _) => {
                format!("not a saved game: its format is {}, not {FORMAT:?}", quote(other))
            }
        };
        Err(ErrorKind::Record.because(cause))
    }
}

// Not derived, as that would also take an array, and give a baffling error for a list of games.
impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Label {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "format" => self.format = map.next_value()?,
                "version" => self.version = map.next_value()?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
struct Record {
    format: String,
    version: u64,
    rules: String,
    start: String,
    moves: MoveTexts,
    #[serde(default)]
    tags: BTreeMap<String, String>,
}

impl Record {
    fn replay<P: Position>(self) -> Result<Game<P>> {
        let in_record = |error: Error, place: fmt::Arguments<'_>| match error.kind() {
            ErrorKind::OutOfMemory => error,
            _ => ErrorKind::Record.because(error).within(format_args!("{place} of the saved game")),
        };
        Label { format: Some(self.format), version: Some(self.version) }.check()?;
        let rules =
            P::from_rules(&self.rules).map_err(|e| in_record(e, format_args!("the rules")))?;
        let start = rules.with_text(&self.start);
        let mut game = Game::new(start.map_err(|e| in_record(e, format_args!("the start")))?);
        for (number, text) in (1_u64..).zip(self.moves.0.split_terminator(MoveTexts::END)) {
            game.apply_move(text).map_err(|e| in_record(e, format_args!("move {number}")))?;
        }
        game.tags = self.tags;
        Ok(game)
    }
}

/// The moves end to end in one string: a `Vec<String>` would cost over 50 bytes a move.
struct MoveTexts(String);

impl MoveTexts {
    /// Readers take it for a space, so one inside a move can become a space with no loss.
    const END: char = '\n';
}

impl<'de> Deserialize<'de> for MoveTexts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for MoveTexts {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut moves: A) -> Result<Self, A::Error> {
        while let Some(text) = moves.next_element::<String>()? {
            self.0
                .extend(text.chars().map(|letter| if letter == Self::END { ' ' } else { letter }));
            self.0.push(Self::END);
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
        let mut record = serializer.serialize_struct("Game", 6)?;
        record.serialize_field("format", FORMAT)?;
        record.serialize_field("version", &VERSION)?;
        record.serialize_field("rules", &self.position.rules())?;
        record.serialize_field("start", &self.start().to_string())?;
        record.serialize_field("moves", &Moves(self))?;
        record.serialize_field("tags", &self.tags)?;
        record.end()
    }
}

impl<'de, P: Position> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.replay().map_err(de::Error::custom)
    }
}
