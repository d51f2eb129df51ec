//! `papan.WholeMove`.

use std::sync::OnceLock;

use papan::Action;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::{convert, values};

/// A chain of captures to its end, or any other single move. Give it to `Game.apply_whole`.
#[pyclass(module = "papan", frozen)]
pub struct WholeMove(Source);

enum Source {
    /// Its text and captures are worked out only if they are asked for.
    Listed(papan::WholeMove),
    /// From the constructor or a pickle. A pickle may make it empty, and then set its fields.
    Constructed(OnceLock<Box<Fields>>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Fields {
    actions: Vec<Action>,
    text: String,
    captured: Vec<Py<PyAny>>,
}

impl From<papan::WholeMove> for WholeMove {
    #[inline]
    fn from(listed: papan::WholeMove) -> Self {
        Self(Source::Listed(listed))
    }
}

impl WholeMove {
    #[inline]
    pub fn listed(&self) -> Option<&papan::WholeMove> {
        if let Source::Listed(listed) = &self.0 { Some(listed) } else { None }
    }

    fn given(&self) -> PyResult<&Fields> {
        let fields = if let Source::Constructed(fields) = &self.0 { fields.get() } else { None };
        fields.map(|fields| &**fields).ok_or_else(incomplete)
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.actions()?, self.text()?, self.captured(py)?).into_pyobject(py)
    }
}

fn incomplete() -> PyErr {
    PyTypeError::new_err("a WholeMove needs its actions, text and captured, once")
}

/// The text of a str or of a WholeMove, or `None` for anything else.
pub fn move_text(given: &Bound<'_, PyAny>) -> PyResult<Option<PyBackedStr>> {
    match given.cast::<WholeMove>() {
        Ok(whole) => convert::text(&PyString::new(given.py(), whole.get().text()?)).map(Some),
        Err(_) => given.cast::<PyString>().ok().map(convert::text).transpose(),
    }
}

#[pymethods]
impl WholeMove {
    #[new]
    #[pyo3(signature = (actions = None, text = None, captured = None))]
    fn new(
        actions: Option<Vec<Action>>,
        text: Option<String>,
        captured: Option<Vec<Py<PyAny>>>,
    ) -> PyResult<Self> {
        Ok(Self(Source::Constructed(match (actions, text, captured) {
            (Some(actions), Some(text), Some(captured)) => {
                Box::new(Fields { actions, text, captured }).into()
            }
            (None, None, None) => OnceLock::new(),
            _ => return Err(incomplete()),
        })))
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str) {
        ("actions", "text", "captured")
    }

    /// Its hops, or its one action.
    #[getter]
    fn actions(&self) -> PyResult<&[Action]> {
        self.listed().map_or_else(|| Ok(&self.given()?.actions[..]), |listed| Ok(listed.actions()))
    }

    /// Such as "c3xe5xg7", with every square that a chain lands on.
    #[getter]
    fn text(&self) -> PyResult<&str> {
        self.listed().map_or_else(|| Ok(&self.given()?.text[..]), |listed| Ok(listed.text()))
    }

    /// The Places of the pieces that it takes or hits, in order, or the holes that it empties.
    #[getter]
    fn captured<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Some(listed) = self.listed() else { return PyList::new(py, &self.given()?.captured) };
        convert::long_list(py, listed.captured().iter().map(|&at| values::place(py, at)))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        match (self.listed(), other.listed()) {
            (Some(listed), Some(other)) => Ok(listed == other),
            _ => self.fields(py)?.eq(other.fields(py)?),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyTuple::new(py, self.actions()?)?.hash()
    }

    fn __str__(&self) -> PyResult<&str> {
        self.text()
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(py, "WholeMove(actions={!r}, text={!r}, captured={!r})")
            .call_method1("format", self.fields(py)?)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), self.fields(py)?))
    }

    /// Saved pickles may hold the fields as a dict, so it must stay.
    fn __setstate__(&self, state: Fields) -> PyResult<()> {
        let Source::Constructed(fields) = &self.0 else { return Err(incomplete()) };
        fields.set(state.into()).map_err(|_| incomplete())
    }
}
