//! The comments and the glyphs, as dicts that the user changes in place.
//!
//! Until a dict is first asked for, the core's game has them. From then on the dicts have them, and
//! the core is given a copy only for work that needs one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList, PyString};

use super::Game;
use crate::convert;
use crate::errors::{OrRaise, RecordError};

pub struct Dicts {
    pub comments: Py<PyDict>,
    pub nags: Py<PyDict>,
}

type Notes = BTreeMap<usize, (Option<PyBackedStr>, Vec<u16>)>;

impl Game {
    fn dicts(&self, py: Python<'_>) -> PyResult<&Dicts> {
        if self.notes.get().is_none() {
            let (comments, nags) = (PyDict::new(py).unbind(), PyDict::new(py).unbind());
            _ = self.notes.set(Dicts { comments, nags });
            self.collect_notes(py)?;
        }
        Ok(self.notes.wait())
    }

    /// Moves into the dicts, if there are any, what the core has been given.
    pub(super) fn collect_notes(&self, py: Python<'_>) -> PyResult<()> {
        let Some(Dicts { comments, nags }) = self.notes.get() else { return Ok(()) };
        let (comments, nags) = (comments.bind(py), nags.bind(py));
        for (n, comment, glyphs) in self.game.with(|game| game.take_notes()) {
            if !comment.is_empty() {
                let new = convert::long_str(py, &comment)?.into_any();
                match comments.get_item(n)? {
                    Some(old) if old.is_truthy()? => {
                        comments.set_item(n, old.add(" ")?.add(new)?)?
                    }
                    _ => comments.set_item(n, new)?,
                }
            }
            if !glyphs.is_empty() {
                let old = nags.get_item(n)?.map_or(Ok(Vec::new()), |old| read_nags(n, &old))?;
                nags.set_item(n, PyList::new(py, [old, glyphs].concat())?)?;
            }
        }
        Ok(())
    }

    /// Follows an undo of these moves.
    pub(super) fn drop_notes(&self, py: Python<'_>, moves: RangeInclusive<usize>) -> PyResult<()> {
        let dicts = self.notes.get().into_iter().flat_map(|dicts| [&dicts.comments, &dicts.nags]);
        for dict in dicts.map(|dict| dict.bind(py)).filter(|dict| !dict.is_empty()) {
            moves.clone().try_for_each(|n| dict.call_method1("pop", (n, py.None())).map(drop))?;
        }
        Ok(())
    }

    /// As [`change`](Self::change), for work that reads the comments and glyphs.
    pub(super) fn with_notes<R>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut papan::Game) -> R + Send,
    ) -> PyResult<R> {
        let Some(dicts) = self.notes.get() else { return self.change(py, work) };
        self.collect_notes(py)?;
        let notes = self.read_notes(dicts.comments.bind(py), dicts.nags.bind(py))?;
        let result = self.change(py, |game| {
            let given = notes.iter().try_for_each(|(&n, (comment, nags))| {
                game.set_comment(n, comment.as_deref().unwrap_or("")).and(game.set_nags(n, nags))
            });
            let result = given.map(|()| work(game));
            drop(game.take_notes());
            result
        });
        result?.or_raise()
    }

    /// Checks the two dicts, and gives what they say.
    fn read_notes(
        &self,
        comments: &Bound<'_, PyDict>,
        nags: &Bound<'_, PyDict>,
    ) -> PyResult<Notes> {
        let (played, mut notes) = (self.game.with(|game| game.num_moves()), Notes::new());
        let place = |name: &str, key: Bound<'_, PyAny>| match key.extract::<usize>() {
            Ok(n) if n <= played => Ok(n),
            _ => {
                let given = key.repr().map(|key| key.to_string()).unwrap_or_default();
                let rule = format!("a number of moves from 0 to {played}");
                Err(RecordError::new_err(format!(
                    "a key of {name} must be {rule}, not {given:.40}"
                )))
            }
        };
        // Copies, as another thread may change the dicts.
        for (key, value) in comments.copy()? {
            let n = place("comments", key)?;
            let Ok(text) = value.cast::<PyString>() else {
                let given = value.get_type().name()?;
                return Err(RecordError::new_err(format!(
                    "comments[{n}] must be str, not {given}"
                )));
            };
            notes.entry(n).or_default().0 =
                Some(convert::unicode(text, || format!("comments[{n}]"))?);
        }
        for (key, value) in nags.copy()? {
            let n = place("nags", key)?;
            notes.entry(n).or_default().1 = read_nags(n, &value)?;
        }
        Ok(notes)
    }
}

fn read_nags(n: usize, value: &Bound<'_, PyAny>) -> PyResult<Vec<u16>> {
    let cause = || format!("nags[{n}] must be a list of numbers from 0 to 65535");
    value.extract().map_err(|_| RecordError::new_err(cause()))
}

fn assign(dict: &Bound<'_, PyDict>, new: Bound<'_, PyDict>) -> PyResult<()> {
    dict.clear();
    dict.update(new.as_mapping())
}

#[pymethods]
impl Game {
    /// The comment after each number of moves: a dict from int to str, to change in place.
    ///
    /// 0 is before the first move. An undo removes those of the moves that it takes back.
    #[getter]
    fn comments(&self, py: Python<'_>) -> PyResult<Py<PyDict>> {
        Ok(self.dicts(py)?.comments.clone_ref(py))
    }

    #[setter]
    fn set_comments(&self, comments: Bound<'_, PyDict>) -> PyResult<()> {
        let py = comments.py();
        self.read_notes(&comments, &PyDict::new(py))?;
        assign(self.dicts(py)?.comments.bind(py), comments.copy()?)
    }

    /// The numeric annotation glyphs on each move, counted from 1: a dict from int to a list of
    /// ints, to change in place. ! is 1, ? is 2, !! is 3, ?? is 4, !? is 5 and ?! is 6.
    #[getter]
    fn nags(&self, py: Python<'_>) -> PyResult<Py<PyDict>> {
        Ok(self.dicts(py)?.nags.clone_ref(py))
    }

    #[setter]
    fn set_nags(&self, nags: Bound<'_, PyDict>) -> PyResult<()> {
        // The lists are copied too, so that two games never share one.
        let (py, copy) = (nags.py(), PyDict::new(nags.py()));
        for (n, (_, glyphs)) in self.read_notes(&PyDict::new(py), &nags)? {
            copy.set_item(n, glyphs)?;
        }
        assign(self.dicts(py)?.nags.bind(py), copy)
    }
}
