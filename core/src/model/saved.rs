//! A position in serde: its rules string and its text.

use serde::{Deserialize, Serialize};

use super::{Position, read_position};
use crate::support::Result;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", expecting = "the rules and text of a position")]
pub(crate) struct SavedPosition {
    rules: String,
    position: String,
}

impl SavedPosition {
    pub(crate) fn of(position: &impl Position) -> Self {
        Self { rules: position.rules(), position: position.to_string() }
    }

    /// It takes a recorded set-up too, as a user can hold one.
    pub(crate) fn read<P: Position>(self) -> Result<P> {
        read_position(P::from_rules(&self.rules)?, &self.position, true)
    }
}

macro_rules! serde_as_text {
    ($position:ty) => {
        impl serde::Serialize for $position {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::model::SavedPosition::of(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $position {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let saved = $crate::model::SavedPosition::deserialize(deserializer)?;
                saved.read().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
