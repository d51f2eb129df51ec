//! A batch as JSON text, so that training can resume.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Batch, Slot};
use crate::model::{Action, Position, read_position};
use crate::record::json::{self, Format, in_record};
use crate::support::{ErrorKind, Result, Rng, reserved};

const FORMAT: Format = Format { name: "papan-batch", noun: "saved batch", version: 1 };

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    format: String,
    version: u64,
    rules: String,
    start: String,
    max_moves: u64,
    threads: Option<usize>,
    slots: Vec<SavedSlot<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SavedSlot<'a> {
    actions: Cow<'a, [Action]>,
    replaced: Option<String>,
    shells: u64,
    chooser: u64,
}

impl<P: Position> Batch<P> {
    /// The batch as one JSON object, with its settings, its games and its random state.
    ///
    /// ```
    /// use papan::{Batch, Pacheh};
    ///
    /// let mut batch = Batch::new(Pacheh::default(), 8, 1)?;
    /// let mut resumed = Batch::<Pacheh>::from_json(&batch.to_json()?)?;
    /// assert!(resumed.random_actions().eq(batch.random_actions()));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn to_json(&self) -> Result<String> {
        let mut slots = reserved(self.slots.len(), "a saved batch")?;
        slots.extend(self.slots.iter().map(|slot| SavedSlot {
            actions: Cow::from(&slot.actions),
            replaced: slot.replaced.map(|last| last.to_string()),
            shells: slot.shells.state(),
            chooser: slot.chooser.state(),
        }));
        let saved = Saved {
            format: FORMAT.name.into(),
            version: FORMAT.version.into(),
            rules: self.start.rules(),
            start: self.start.to_string(),
            max_moves: self.max_moves,
            threads: self.wanted_threads,
            slots,
        };
        json::write(&saved, usize::MAX).map_err(|error| error.within("cannot save the batch"))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, replaying and checking every move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Record`] if the text is not a valid saved batch, or [`ErrorKind::OutOfMemory`].
    pub fn from_json(text: &str) -> Result<Self> {
        Self::resume(FORMAT.read(text)?).map_err(|error| in_record(error, "in the saved batch"))
    }

    fn resume(saved: Saved<'_>) -> Result<Self> {
        let start = read_position(P::from_rules(&saved.rules)?, &saved.start, true)?;
        let mut batch = Self::new(start, saved.slots.len(), 0)?;
        batch.set_max_moves(saved.max_moves)?;
        batch.set_threads(saved.threads)?;
        for (index, (slot, saved)) in batch.slots.iter_mut().zip(saved.slots).enumerate() {
            *slot =
                saved.resume(start).map_err(|error| error.within(format_args!("slot {index}")))?;
        }
        Ok(batch)
    }
}

impl SavedSlot<'_> {
    fn resume<P: Position>(self, start: P) -> Result<Slot<P>> {
        let position =
            self.actions.iter().try_fold(start, |position, &action| position.after(action))?;
        if position.is_over() || position.is_chance() {
            return Err(ErrorKind::Record.because("no move is due"));
        }
        Ok(Slot {
            position,
            replaced: self.replaced.map(|text| read_position(start, &text, true)).transpose()?,
            actions: self.actions.into_owned(),
            shells: Rng::new(self.shells),
            chooser: Rng::new(self.chooser),
        })
    }
}
