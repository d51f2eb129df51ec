//! `papan.SimultaneousStart`.

use papan::Action;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::convert::{self, Count};
use crate::errors::{Error, OrRaise};
use crate::game::{Game, start_position};
use crate::lock::Lock;
use crate::{boards, values};

/// The start of a round of chongkak in which both players sow at once, a counter each in a tick.
///
/// `rules` is a rules string, with any `position` and options as for Game, or a Game to go on from.
///
///     start = papan.SimultaneousStart("chongkak(preset=malaysian)")
///     ticks = start.pick("c", "a")
///
/// Go on picking until there are no `choosers`, and then play `start.game()`. It can be copied and
/// pickled.
#[pyclass(module = "papan", frozen, eq)]
#[derive(PartialEq)]
pub struct SimultaneousStart(Lock<papan::SimultaneousStart>);

fn read_player(player: Count) -> PyResult<usize> {
    let bad = || Error::new_err(format!("the player must be 0 or 1, not {player}"));
    (0..2).find(|&known| known as i128 == player.0).ok_or_else(bad)
}

impl SimultaneousStart {
    fn hole(&self, given: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Action>> {
        let read = |given: &Bound<'_, PyAny>| match given.cast::<PyString>() {
            Ok(text) => convert::text(text)
                .and_then(|text| self.0.with(|start| start.to_action(&text)).or_raise()),
            Err(_) => convert::action(given),
        };
        given.map(read).transpose()
    }
}

#[pymethods]
impl SimultaneousStart {
    #[new]
    #[pyo3(signature = (rules, position = None, **options))]
    fn new(
        rules: &Bound<'_, PyAny>,
        position: Option<&Bound<'_, PyString>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let start = papan::SimultaneousStart::new(start_position(rules, position, options)?);
        Ok(Self(Lock::new(start.or_raise()?)))
    }

    /// The players who must pick now. The list is empty when the start is over.
    #[getter]
    fn choosers(&self) -> Vec<usize> {
        self.0.with(|start| start.choosers().to_vec())
    }

    /// The holes that a player may pick, from 0 for a. One who is not choosing has none.
    fn legal_actions(&self, player: Count) -> PyResult<Vec<Action>> {
        read_player(player).map(|player| self.0.with(|start| start.legal_actions(player)))
    }

    /// The letters of those holes.
    fn legal_moves(&self, player: Count) -> PyResult<Vec<String>> {
        read_player(player).map(|player| self.0.with(|start| start.legal_moves(player)))
    }

    /// Lift a hole for player 0 and one for player 1, with None for one who is not choosing.
    ///
    /// A hole is a letter or an action. It sows until someone must pick again or the start is over,
    /// and returns a list of Events for each tick. The first tick's begin with the lifts.
    fn pick<'py>(
        &self,
        py: Python<'py>,
        first: Option<&Bound<'py, PyAny>>,
        second: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Vec<Bound<'py, PyAny>>>> {
        let holes = [self.hole(first)?, self.hole(second)?];
        let ticks = self.0.with(|start| start.pick(holes)).or_raise()?;
        let convert =
            |tick: Vec<_>| tick.into_iter().map(|event| values::event(py, event)).collect();
        ticks.into_iter().map(convert).collect()
    }

    /// The holes and stores as they stand, without the counters in hand.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        boards::chongkak_board(py, self.0.with(|start| start.board()))
    }

    /// The counters in each player's hand.
    #[getter]
    fn hands(&self) -> [u32; 2] {
        self.0.with(|start| start.hands())
    }

    /// The board and the hands as an SVG picture: now, or after a tick of the last pick, from 0.
    #[pyo3(signature = (tick = None, flipped = false))]
    fn svg(
        &self,
        tick: Option<Count>,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] flipped: bool,
    ) -> PyResult<String> {
        let tick = tick.map(|tick| tick.named("the tick")).transpose()?;
        self.0.with(|start| start.svg(tick, flipped)).or_raise()
    }

    /// A new Game from where the start has ended, with the picks in its tag Picks, as "c/a -/f".
    ///
    /// While someone has yet to pick, it raises IllegalMoveError.
    fn game(&self) -> PyResult<Game> {
        self.0.with(|start| start.game()).or_raise().map(Game::from)
    }

    /// The picture, for a notebook.
    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, false)
    }

    fn __str__(&self) -> String {
        self.0.with(|start| start.to_string())
    }

    fn __repr__(&self) -> String {
        format!("<papan.SimultaneousStart with choosers {:?}>", self.choosers())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (start, picks) = self.0.with(|start| (*start.start(), start.picks().to_vec()));
        (py.get_type::<Self>(), (Game::from(papan::Game::new(start.into())),), picks)
            .into_pyobject(py)
    }

    #[pyo3(signature = (picks, /))]
    fn __setstate__(&self, picks: Vec<[Option<Action>; 2]>) -> PyResult<()> {
        self.0
            .with(|start| picks.into_iter().try_for_each(|holes| start.pick(holes).map(drop)))
            .or_raise()
    }
}
