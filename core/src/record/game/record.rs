//! The saved game: one JSON object, the same from every language.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::{Game, check_tag_count};
use crate::model::{Position, read_position};
use crate::record::json::{Format, VERSION, in_record};
use crate::support::text::quote;
use crate::support::{ErrorKind, Result};

pub(super) const FORMAT: Format = Format { name: "papan-game", noun: "saved game" };

/// The version is of any type, so that it can be passed over where it has been checked already.
#[derive(Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
pub(super) struct Record<Version> {
    format: String,
    version: Version,
    rules: String,
    start: String,
    moves: MoveTexts,
    #[serde(default)]
    tags: Tags,
}

impl<Version> Record<Version> {
    pub(super) fn replay<P: Position>(self) -> Result<Game<P>> {
        let rules = P::from_rules(&self.rules)
            .map_err(|error| in_record(error, "the rules of the saved game"))?;
        let start = read_position(rules, &self.start, true)
            .map_err(|error| in_record(error, "the start of the saved game"))?;
        let no_memory = || ErrorKind::OutOfMemory.because("no memory for the saved game's moves");
        let (mut game, moves) = (Game::new(start), self.moves.0.ok_or_else(no_memory)?);
        for (number, text) in (1..).zip(moves.split_terminator(MoveTexts::END)) {
            game.apply_move(text)
                .map_err(|error| in_record(error, format!("move {number} of the saved game")))?;
        }
        *game.tags_mut() = self.tags.0;
        Ok(game)
    }
}

/// The moves end to end in one string: a `Vec<String>` would cost over 50 bytes a move.
/// It is `None` if memory ran out.
struct MoveTexts(Option<String>);

impl MoveTexts {
    /// Readers take it for a space, so one inside a move can become a space with no loss.
    const END: char = '\n';
}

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
                all.extend(text.chars().map(|c| if c == Self::END { ' ' } else { c }));
                all.push(Self::END);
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
            let named =
                |error| de::Error::custom(format_args!("the tag {}: {error}", quote(&name)));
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
        check_tag_count(self.tags().len()).map_err(serde::ser::Error::custom)?;
        let mut record = serializer.serialize_struct("Game", 6)?;
        record.serialize_field("format", FORMAT.name)?;
        record.serialize_field("version", &VERSION)?;
        record.serialize_field("rules", &self.position.rules())?;
        record.serialize_field("start", &self.start().to_string())?;
        record.serialize_field("moves", &Moves(self))?;
        record.serialize_field("tags", self.tags())?;
        record.end()
    }
}

impl<'de, P: Position> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Record::<u64>::deserialize(deserializer)?;
        let checked = FORMAT.check(Some(&record.format), Some(record.version as f64));
        checked.and_then(|()| record.replay()).map_err(de::Error::custom)
    }
}
