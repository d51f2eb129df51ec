//! The tags, as a dict that the user changes in place.
//!
//! Until the dict is first asked for, the core's game has the tags. From then on the dict has them,
//! and the core has a copy of the result's, which it takes away and gives back as the moves change.

use std::collections::BTreeMap;
use std::sync::Arc;

use papan::is_result_tag;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{PyTraverseError, PyVisit};

use super::Game;
use crate::convert;
use crate::errors::{OrRaise, RecordError};
use crate::lock::Lock;

type Tags = BTreeMap<String, String>;

impl Game {
    fn dict<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyDict>> {
        Some(self.tags.get()?.with(|dict| dict.clone()).bind(py).clone())
    }

    /// Does short work that may change the moves.
    #[inline]
    pub fn change<R>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut papan::Game) -> R + Send,
    ) -> PyResult<R> {
        self.changing(py, || self.game.with(work))
    }

    /// As [`change`](Self::change), for work that locks the game itself.
    #[inline]
    pub fn changing<R>(&self, py: Python<'_>, work: impl FnOnce() -> R) -> PyResult<R> {
        let Some(dict) = self.dict(py) else { return Ok(work()) };
        let before = result_tags(&dict);
        self.game.with(|game| {
            if *game.tags() != before {
                game.tags_mut().clone_from(&before);
            }
        });
        let result = work();
        let after = self.game.with(|game| (*game.tags() != before).then(|| game.tags().clone()));
        after.map_or(Ok(()), |after| replace(&dict, &before, &after)).map(|()| result)
    }

    /// The game that `derive` makes from this one, with a copy of the tags.
    pub(super) fn derived(
        &self,
        py: Python<'_>,
        derive: impl FnOnce(&papan::Game) -> papan::Result<papan::Game> + Send,
    ) -> PyResult<Self> {
        self.with_tags(py, self.with_notes(py, |game| derive(game))?.or_raise()?)
    }

    /// Gives a copy of the tags to a game that the core has made from this one.
    pub(super) fn with_tags(&self, py: Python<'_>, game: papan::Game) -> PyResult<Self> {
        let game = Self::from(game);
        if let Some(dict) = self.dict(py) {
            let dict = dict.copy()?;
            replace(&dict, &result_tags(&dict), &game.game.with(|game| game.tags().clone()))?;
            game.set_dict(dict);
        }
        Ok(game)
    }

    /// A copy of the core's game with all the tags and annotations, for saving.
    pub fn tagged(&self, py: Python<'_>) -> PyResult<papan::Game> {
        let mut game = self.annotated(py)?;
        if let Some(dict) = self.dict(py) {
            each_tag(&dict, |name, value| game.set_tag(name, value))?;
        }
        Ok(game)
    }

    fn set_dict(&self, dict: Bound<'_, PyDict>) {
        let new = Arc::new(dict.unbind());
        let lock = self.tags.get_or_init(|| Lock::new(new.clone()));
        // Dropping the old one can run Python code, so it is done outside the lock.
        drop(lock.with(|dict| std::mem::replace(dict, new)));
    }
}

/// One that is not text is left out, to be refused when the game is saved.
fn result_tags(dict: &Bound<'_, PyDict>) -> Tags {
    let tag = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name = name.extract::<&str>().ok().filter(|name| is_result_tag(name))?;
        Some((name.into(), value.extract().ok()?))
    };
    dict.iter().filter_map(tag).collect()
}

fn replace(dict: &Bound<'_, PyDict>, old: &Tags, new: &Tags) -> PyResult<()> {
    let py = dict.py();
    old.keys().filter(|name| !new.contains_key(*name)).try_for_each(|name| dict.del_item(name))?;
    new.iter().try_for_each(|(name, value)| {
        dict.set_item(convert::long_str(py, name)?, convert::long_str(py, value)?)
    })
}

/// Checks that each tag is text, and hands it to `take`.
fn each_tag(
    dict: &Bound<'_, PyDict>,
    mut take: impl FnMut(&str, &str) -> papan::Result<()>,
) -> PyResult<()> {
    let string = |value: &Bound<'_, PyAny>, what: &dyn Fn() -> String| {
        let Ok(text) = value.cast::<PyString>() else {
            let given = value.get_type().name()?;
            return Err(RecordError::new_err(format!("{} must be str, not {given}", what())));
        };
        convert::unicode(text, what)
    };
    // A copy, as another thread may change the dict.
    for (name, value) in dict.copy()? {
        let name = string(&name, &|| "the name of a tag".into())?;
        let what = || format!("the tag {:?}", name.chars().take(40).collect::<String>());
        take(&name, &string(&value, &what)?).or_raise()?;
    }
    Ok(())
}

#[pymethods]
impl Game {
    /// Free text that is saved with the game: a dict from str to str, to change in place.
    ///
    /// Result, PlyCount and Termination are there only while the game has the moves that it had
    /// when they were set. If they are set before the first move, they stay as moves are entered.
    #[getter]
    pub(super) fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // Made first, as making it can start the collector, and so let another thread in.
        let dict = PyDict::new(py);
        if let Some(dict) = self.dict(py) {
            return Ok(dict);
        }
        // Lent, as a copy could abort. No Python code runs before they are back.
        let tags = self.game.with(|game| std::mem::take(game.tags_mut()));
        let filled = replace(&dict, &Tags::new(), &tags);
        self.game.with(|game| *game.tags_mut() = tags);
        filled?;
        self.set_dict(dict.clone());
        Ok(dict)
    }

    #[setter]
    fn set_tags(&self, tags: Bound<'_, PyDict>) -> PyResult<()> {
        each_tag(&tags, |_, _| Ok(()))?;
        // A copy, so that one game's moves cannot change another's tags. `|=` sets the same dict.
        if !self.dict(tags.py()).is_some_and(|own| own.is(&tags)) {
            self.set_dict(tags.copy()?);
        }
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.notes.get().map(|dicts| &dicts.comments))?;
        visit.call(self.notes.get().map(|dicts| &dicts.nags))?;
        visit.call(self.tags.get().map(|dict| dict.with(|dict| dict.clone())).as_deref())
    }
}
