//! `papan.Batch`.

use std::ffi::CString;
use std::mem;
use std::sync::{Arc, OnceLock};

use numpy::Element;
use papan::{AnyPosition, Position, Slot};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use crate::arrays::{self, written};
use crate::convert::{Count, long_str};
use crate::errors::OrRaise;
use crate::game::{Game, start_position};
use crate::lock::DetachedLock;

/// Many games, each moved once by every `step`, with their state as NumPy arrays.
///
/// `rules` is a rules string, with any `position` and options as for Game, or a Game to start from.
/// The batch throws the shells itself, and restarts a game as soon as it ends or reaches
/// `max_moves`, which counts throws. `threads=None` uses every core.
///
///     batch = papan.Batch("dam", size=1024)
///     batch.step(batch.random_actions())
///
/// `observation`, `action_mask` and `player` are of the game now in each slot, maybe a new one.
/// `rewards`, `terminated`, `truncated`, `final_observation` and `final_player` are of the game just
/// stepped. Each step gives new arrays, so those that you keep are never overwritten. They are
/// read-only: copy one to write into it.
/// A copy or a pickle keeps the games and the random state, so training can resume from it.
#[pyclass(module = "papan", frozen)]
pub struct Batch {
    start: AnyPosition,
    size: usize,
    state: DetachedLock<State>,
}

struct State {
    batch: papan::Batch,
    seed: u64,
    arrays: Arrays,
}

/// The arrays of one step, each made when first asked for. Dropping one can run Python code, so
/// they are taken out of the lock first.
type Arrays = Arc<[OnceLock<Py<PyAny>>; 8]>;

enum Array {
    Observation,
    ActionMask,
    Player,
    Rewards,
    Terminated,
    Truncated,
    FinalObservation,
    FinalPlayer,
}

impl Batch {
    fn wrap(batch: papan::Batch, seed: u64) -> Self {
        let (start, size) = (*batch.start(), batch.slots().len());
        Self {
            start,
            size,
            state: DetachedLock::new(State { batch, seed, arrays: Arrays::default() }),
        }
    }

    fn rows<'py, T: Element>(
        &self,
        py: Python<'py>,
        array: Array,
        row: &[usize],
        write: impl FnOnce(&papan::Batch, &mut [T]) -> papan::Result<()> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (mut arrays, index) =
            (self.state.with(py, |state| state.arrays.clone()), array as usize);
        if arrays[index].get().is_none() {
            let made = written(py, &[&[self.size], row], |out| {
                // It belongs to the step that it was written at, which may be a later one.
                let write =
                    |state: &mut State| write(&state.batch, out).map(|()| state.arrays.clone());
                arrays = self.state.with(py, write).or_raise()?;
                Ok(())
            })?;
            // It is handed out again until the next step.
            _ = arrays[index].set(arrays::read_only(made)?.unbind());
        }
        Ok(arrays[index].wait().bind(py).clone())
    }

    fn each_slot<'py, T: Element>(
        &self,
        py: Python<'py>,
        array: Array,
        value: impl Fn(&Slot<AnyPosition>) -> T + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.rows(py, array, &[], move |batch, out| {
            fill(out, batch.slots().iter().map(value));
            Ok(())
        })
    }
}

fn fill<T>(out: &mut [T], items: impl Iterator<Item = T>) {
    out.iter_mut().zip(items).for_each(|(place, item)| *place = item);
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (rules, size = Count(1024), seed = Count(1), max_moves = Count(10_000), threads = Some(Count(1)), *, position = None, **options),
        text_signature = "(rules, size=1024, seed=1, max_moves=10000, threads=1, *, position=None, **options)"
    )]
    fn new(
        rules: &Bound<'_, PyAny>,
        size: Count,
        seed: Count,
        max_moves: Count,
        threads: Option<Count>,
        position: Option<&Bound<'_, PyString>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (start, seed) = (start_position(rules, position, options)?, seed.named("the seed")?);
        let max_moves = max_moves.named("max_moves")?;
        let mut batch = papan::Batch::new(start, size.named("size")?, seed).or_raise()?;
        batch.set_max_moves(max_moves).or_raise()?;
        batch
            .set_threads(threads.map(|threads| threads.named("threads")).transpose()?)
            .or_raise()?;
        let py = rules.py();
        if py.detach(|| batch.is_mostly_truncated()) {
            let name = start.info().name();
            let message = CString::new(format!(
                "{name} with no round limit hardly ever ends within max_moves, so there will be \
                 almost no rewards; set rounds, as in {name}(rounds=1)"
            ))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
        }
        Ok(Self::wrap(batch, seed))
    }

    /// The canonical rules string.
    #[getter]
    fn rules(&self) -> String {
        self.start.rules()
    }

    /// How many games there are.
    #[getter]
    fn size(&self) -> usize {
        self.size
    }

    /// How many players each game has.
    #[getter]
    fn num_players(&self) -> usize {
        self.start.num_players()
    }

    /// How many action numbers there are.
    #[getter]
    fn num_actions(&self) -> usize {
        self.start.num_actions()
    }

    /// The shape of one slot's observation.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.start.observation_shape())
    }

    /// The bounds of one slot's observation, as a Game gives them.
    #[getter]
    fn observation_bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let bounds = self.start.observation_bounds();
        arrays::read_only(arrays::copied(py, &[&self.start.observation_shape()], &bounds)?)
    }

    /// Each slot's observation, as its player to move sees it: uint8.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let shape = self.start.observation_shape();
        self.rows(py, Array::Observation, &shape, papan::Batch::write_observations)
    }

    /// Which actions are legal in each slot: bool, of shape (size, num_actions).
    #[getter]
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.rows(py, Array::ActionMask, &[self.num_actions()], papan::Batch::write_action_masks)
    }

    /// The player to move in each slot: int64.
    #[getter]
    fn player<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_slot(py, Array::Player, |slot| slot.position().player() as i64)
    }

    /// The returns of each game that the last step ended, or else 0: float32, (size, num_players).
    #[getter]
    fn rewards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.rows(py, Array::Rewards, &[self.num_players()], papan::Batch::write_rewards)
    }

    /// Whether the last step ended each game by the rules.
    #[getter]
    fn terminated<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_slot(py, Array::Terminated, Slot::is_terminated)
    }

    /// Whether the last step cut each game off at `max_moves`.
    #[getter]
    fn truncated<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_slot(py, Array::Truncated, Slot::is_truncated)
    }

    /// The observation of each game just stepped, as `final_player` sees it. It differs from
    /// `observation` only where a new game has begun.
    #[getter]
    fn final_observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let shape = self.start.observation_shape();
        self.rows(py, Array::FinalObservation, &shape, papan::Batch::write_final_observations)
    }

    /// The player to move in each game just stepped, as if play went on: int64.
    #[getter]
    fn final_player<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_slot(py, Array::FinalPlayer, |slot| slot.final_position().player() as i64)
    }

    /// Play one action in each slot. If any is illegal, the error names its slot and none is played.
    ///
    /// `actions` is a sequence or an array of ints. It releases the GIL.
    fn step(&self, py: Python<'_>, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let (actions, fresh) = (arrays::actions(actions)?, Arrays::default());
        let step = |state: &mut State| {
            state.batch.step(&actions).map(|()| mem::replace(&mut state.arrays, fresh))
        };
        self.state.detached(py, step).map(drop).or_raise()
    }

    /// A uniformly random legal action for each slot: int64. They are not played.
    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut actions = arrays::room_for_actions(self.size)?;
        actions.resize(self.size, 0);
        written(py, &[&[self.size]], |out| {
            self.state
                .with(py, |state| state.batch.write_random_actions(&mut actions))
                .or_raise()?;
            fill(out, actions.into_iter().map(i64::from));
            Ok(())
        })
    }

    /// Start every game again, as in a new batch with this seed. Left out, it is the last seed.
    #[pyo3(signature = (seed = None))]
    fn reset(&self, py: Python<'_>, seed: Option<Count>) -> PyResult<()> {
        let seed = seed.map(|seed| seed.named("the seed")).transpose()?;
        drop(self.state.with(py, |state| {
            state.seed = seed.unwrap_or(state.seed);
            state.batch.reset(state.seed);
            mem::take(&mut state.arrays)
        }));
        Ok(())
    }

    /// A copy of the game now in a slot, with its history.
    fn game(&self, py: Python<'_>, index: Count) -> PyResult<Game> {
        let index = index.index("the slot", self.size)?;
        self.state.with(py, |state| state.batch.game(index)).or_raise().map(Game::from)
    }

    /// An independent copy, which will go on exactly as this batch will.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let copy =
            |state: &mut State| state.batch.try_clone().map(|copy| Self::wrap(copy, state.seed));
        self.state.detached(py, copy).or_raise()
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(py)
    }

    /// Pickles name it, so it must stay.
    #[classmethod]
    fn _resume(class: &Bound<'_, PyType>, json: &str, seed: u64) -> PyResult<Self> {
        Ok(Self::wrap(class.py().detach(|| papan::Batch::from_json(json)).or_raise()?, seed))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (json, seed) = self.state.detached(py, |state| (state.batch.to_json(), state.seed));
        let arguments = (long_str(py, &json.or_raise()?)?, seed);
        (py.get_type::<Self>().getattr("_resume")?, arguments).into_pyobject(py)
    }

    fn __len__(&self) -> usize {
        self.size
    }

    fn __repr__(&self) -> String {
        format!("<papan.Batch of {} games of {}>", self.size, self.rules())
    }
}
