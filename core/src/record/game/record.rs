//! The saved game: one JSON object, the same from every language.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::{Game, check_tag_count, report};
use crate::model::{Position, read_position};
use crate::support::text::quote;
use crate::support::{Error, ErrorKind, Progress, Result};

pub(super) const FORMAT: &str = "papan-game";
pub(super) const WHAT: &str = "saved game";
const VERSION: u64 = 1;

#[derive(Default)]
pub(crate) struct Label {
    format: Option<String>,
    version: Option<u64>,
}

impl Label {
    /// A newer version may have any shape, so the label is judged before the rest is read. It returns
    /// the text without any byte-order mark.
    pub(crate) fn check_json<'a>(text: &'a str, format: &str, what: &str) -> Result<&'a str> {
        let text = text.trim_start_matches('\u{feff}');
        let label: Self = serde_json::from_str(text).map_err(|error| malformed(error, what))?;
        label.check(format, what).map(|()| text)
    }

    fn check(&self, format: &str, what: &str) -> Result<()> {
        let cause = match (self.format.as_deref(), self.version) {
            (None, _) => format!("not a {what}: it has no \"format\""),
            (Some(other), _) if other != format => {
                format!("not a {what}: its format is {}, not {format:?}", quote(other))
            }
            (_, Some(VERSION)) => return Ok(()),
            (_, None) => format!("the {what} has no \"version\""),
            (_, Some(version)) if version > VERSION => format!(
                "the {what} has version {version}, and this papan reads up to version \
                 {VERSION}; a newer papan is needed"
            ),
            (_, Some(version)) => format!("a {what} can have no version {version}"),
        };
        Err(ErrorKind::Record.because(cause))
    }
}

pub(crate) fn malformed(error: serde_json::Error, what: &str) -> Error {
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
    ErrorKind::Record.because(cause).within(format_args!("not a {what}"))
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
                "version" => self.version = Some(map.next_value::<Version>()?.0),
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}

/// A whole number, which some programs rewrite as `1.0`.
struct Version(u64);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_u64(Self(0))
    }
}

impl Visitor<'_> for Version {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number for the version")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number))
    }

    // Some formats have only signed integers.
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if number == number as u32 as f64 {
            return Ok(Self(number as u64));
        }
        Err(E::custom(format_args!("the version must be a whole number, not {number:?}")))
    }
}

#[derive(Deserialize)]
#[serde(rename = "Game", expecting = "a saved game")]
pub(super) struct Record {
    format: String,
    version: Version,
    rules: String,
    start: String,
    moves: MoveTexts,
    #[serde(default)]
    tags: Tags,
}

impl Record {
    pub(super) fn replay<P: Position>(
        self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Game<P>> {
        let in_record = |error: Error, place: fmt::Arguments<'_>| match error.kind() {
            ErrorKind::OutOfMemory => error,
            _ => ErrorKind::Record.because(error).within(format_args!("{place} of the saved game")),
        };
        Label { format: Some(self.format), version: Some(self.version.0) }.check(FORMAT, WHAT)?;
        let rules =
            P::from_rules(&self.rules).map_err(|e| in_record(e, format_args!("the rules")))?;
        let start = read_position(rules, &self.start, true);
        let mut game = Game::new(start.map_err(|e| in_record(e, format_args!("the start")))?);
        for (number, text) in (1..).zip(self.moves.0.split_terminator(MoveTexts::END)) {
            report(&mut progress, number, None)?;
            game.apply_move(text).map_err(|e| in_record(e, format_args!("move {number}")))?;
        }
        game.tags = self.tags.0;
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
        check_tag_count(self.tags.len()).map_err(serde::ser::Error::custom)?;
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
        Record::deserialize(deserializer)?
            .replay(|_| ControlFlow::Continue(()))
            .map_err(de::Error::custom)
    }
}
