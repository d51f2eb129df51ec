//! `papan.Game`.

use std::path::PathBuf;
use std::sync::OnceLock;

use papan::{Action, AnyPosition, Position};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::arrays::written;
use crate::convert::{self, Count};
use crate::errors::{IllegalMoveError, OrRaise, RecordError};
use crate::interrupt::interruptible;
use crate::outcome::Outcome;
use crate::rng::{Rng, with_rng};
use crate::values;

/// A game of chongkak, dam, apit or pacheh, with its history.
///
/// `rules` is a game's name or a rules string, such as "dam(preset=english)". Options given as
/// keywords win over those in it. `position` is a position text to start from.
///
///     game = papan.Game("chongkak", holes=7, rounds=1)
///     game.apply("g")
///     print(game)
///
/// A chongkak match with no `rounds` lasts millions of moves, and under some options for ever.
/// A call that raises has changed nothing. Games are equal when their rules, starts, moves and
/// tags are.
#[pyclass(module = "papan")]
pub struct Game {
    game: papan::Game,
    /// The tags live here, so that `game.tags[name] = value` lasts. It is made on first use.
    tags: OnceLock<Py<PyDict>>,
}

impl Game {
    pub fn wrap(py: Python<'_>, mut game: papan::Game) -> PyResult<Self> {
        let tags = OnceLock::new();
        if !game.tags().is_empty() {
            _ = tags.set(std::mem::take(game.tags_mut()).into_py_dict(py)?.unbind());
        }
        Ok(Self { game, tags })
    }

    #[inline]
    pub fn current(&self) -> &AnyPosition {
        self.game.position()
    }

    fn action(&self, given: &Bound<'_, PyAny>) -> PyResult<Action> {
        given
            .cast::<PyString>()
            .map_or_else(|_| convert::action(given), |text| self.to_action(text))
    }

    /// The core's game with the tags put back, for saving.
    pub fn tagged(&self, py: Python<'_>) -> PyResult<papan::Game> {
        let mut game = self.game.clone();
        *game.tags_mut() = convert::tags(&self.tags(py))?;
        Ok(game)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, position = None, **options))]
    fn new(
        rules: &Bound<'_, PyString>,
        position: Option<&Bound<'_, PyString>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        Self::wrap(rules.py(), papan::Game::new(convert::start(rules, position, options)?))
    }

    /// The canonical rules string: the game's name and its options.
    #[getter]
    fn rules(&self) -> String {
        self.current().rules()
    }

    /// The game's name: "chongkak", "dam", "apit" or "pacheh".
    #[getter]
    fn name(&self) -> &'static str {
        self.current().info().name()
    }

    /// The value of every option, as a new dict.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        values::options(py, self.current())
    }

    /// A copy of the state now: a ChongkakBoard, a DamBoard, an ApitBoard or a PachehBoard.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::board(py, self.current())
    }

    /// The canonical text of the position now.
    #[getter]
    fn position(&self) -> String {
        self.current().to_string()
    }

    /// The canonical text of the position before the first move.
    #[getter]
    fn start(&self) -> String {
        self.game.start().to_string()
    }

    /// How many players there are.
    #[getter]
    fn num_players(&self) -> usize {
        self.current().num_players()
    }

    /// How many action numbers there are for moves. Throws are numbered from here up.
    #[getter]
    fn num_actions(&self) -> usize {
        self.current().num_actions()
    }

    /// The player to move, or at a chance node the player who throws.
    #[getter]
    fn player(&self) -> usize {
        self.current().player()
    }

    /// Whether a throw comes next, and not a choice.
    #[getter]
    fn is_chance(&self) -> bool {
        self.current().is_chance()
    }

    /// Whether a chain of captures in dam has begun and must go on.
    #[getter]
    fn is_mid_chain(&self) -> bool {
        self.current().is_mid_chain()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.current().is_over()
    }

    /// A 64-bit hash of all that decides the future under these options.
    #[getter]
    fn key(&self) -> u64 {
        self.current().key()
    }

    /// The key without the quiet count and the round, to spot repetitions.
    #[getter]
    fn repetition_key(&self) -> u64 {
        self.current().repetition_key()
    }

    /// Each player's counters (chongkak), pieces (dam and apit) or pieces home (pacheh).
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.current().scores().to_vec()
    }

    /// 1 for the winner and -1 shared among the others. All are 0 before the end and in a draw.
    #[getter]
    fn returns(&self) -> Vec<f64> {
        self.current().returns().to_vec()
    }

    /// The result, or None before the end.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.current().outcome().map(Outcome::from)
    }

    /// The texts of the moves and throws so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.game.history())
    }

    /// The actions of the moves and throws so far.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        convert::action_list(py, self.game.actions())
    }

    /// How many moves and throws have been played.
    #[getter]
    fn num_moves(&self) -> usize {
        self.game.num_moves()
    }

    /// The text of the last move or throw, or None at the start.
    #[getter]
    fn last_move(&self) -> Option<String> {
        self.game.last_move()
    }

    /// Free text that is saved with the game: a dict from str to str, to change in place.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        if self.tags.get().is_none() {
            // Made outside the lock, as allocating can run other Python code.
            _ = self.tags.set(PyDict::new(py).unbind());
        }
        self.tags.wait().bind(py).clone()
    }

    #[setter]
    fn set_tags(&mut self, tags: Bound<'_, PyDict>) -> PyResult<()> {
        convert::tags(&tags)?;
        self.tags = tags.unbind().into();
        Ok(())
    }

    /// The moves that the player may choose, as ascending numbers.
    ///
    /// The list is empty after the end, and at a chance node: see `chance_outcomes`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        convert::action_list(py, &self.current().legal_actions())
    }

    /// The texts of the legal actions, in the same order.
    fn legal_moves(&self) -> Vec<String> {
        self.current().legal_moves()
    }

    /// At a chance node, each throw as (action, probability). Elsewhere it is empty.
    fn chance_outcomes(&self) -> Vec<(Action, f64)> {
        self.current().chance_outcomes().to_vec()
    }

    /// The action for the text of a legal move or throw.
    fn to_action(&self, r#move: &Bound<'_, PyString>) -> PyResult<Action> {
        self.current().to_action(&convert::text(r#move)).or_raise()
    }

    /// The text for the action of a legal move or throw.
    fn to_move(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        self.current().to_move(convert::action(action)?).or_raise()
    }

    /// What an action, legal or not, or the text of a legal move stands for.
    fn meaning<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        values::meaning(r#move.py(), self.current().meaning(self.action(r#move)?).or_raise()?)
    }

    /// What a legal move or throw would do, as a list of Events in order. It is not played.
    fn events<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let events = self.current().events(self.action(r#move)?).or_raise()?;
        events.into_iter().map(|event| values::event(r#move.py(), event)).collect()
    }

    /// Play one move or throw, given as an action or as text. In dam, each hop is one move.
    fn apply(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        match r#move.cast::<PyString>() {
            Ok(text) => self.game.apply_move(&convert::text(text)).or_raise(),
            Err(_) => self.game.apply(convert::action(r#move)?).or_raise(),
        }
    }

    /// Take back the last move or throw. At the start it raises IllegalMoveError.
    fn undo(&mut self) -> PyResult<()> {
        self.game.undo().map(drop).or_raise()
    }

    /// Play a move list, such as "1. c3-d4 f6-e5 2. d4xf6": all of it, or on an error none.
    ///
    /// In dam a chain of captures may be written whole, or by its end squares.
    fn play(&mut self, moves: &Bound<'_, PyString>) -> PyResult<()> {
        self.game.play(&convert::text(moves)).or_raise()
    }

    /// A uniformly random move, or a throw at its true odds. It is not played.
    ///
    /// Without an `rng` it draws on Python's `random` module. After the end it raises
    /// IllegalMoveError.
    #[pyo3(signature = (rng = None))]
    fn random_action(&self, py: Python<'_>, rng: Option<&mut Rng>) -> PyResult<Action> {
        with_rng(py, rng, |rng| {
            let action = self.current().random_action(rng);
            action.ok_or_else(|| IllegalMoveError::new_err("there is no action: the game is over"))
        })
    }

    /// Throw the shells at a chance node, play the throw, and return the steps that it is worth.
    #[pyo3(signature = (rng = None))]
    fn throw(&mut self, py: Python<'_>, rng: Option<&mut Rng>) -> PyResult<u32> {
        with_rng(py, rng, |rng| self.game.throw(rng).or_raise())
    }

    /// The shape of an observation, which the options alone decide.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.current().observation_shape())
    }

    /// All that decides later play, as a uint8 array, seen from a player's own seat.
    ///
    /// Left out, the player is the one to move. The manual gives each game's layout.
    #[pyo3(signature = (player = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let player = player.map_or(Ok(self.player()), |player| player.named("the player"))?;
        let position = self.current();
        written(py, &[&position.observation_shape()], |out| position.write_observation(player, out))
    }

    /// A bool array that says, for each number below `num_actions`, whether it is a legal move.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        written(py, &[&[self.num_actions()]], |out| self.current().write_action_mask(out))
    }

    /// An independent copy. With `history=False` it starts here, and is made in constant time.
    #[pyo3(signature = (history = true))]
    fn copy(&self, py: Python<'_>, history: bool) -> PyResult<Self> {
        let game = if history { self.game.clone() } else { self.game.without_history() };
        let tags = self.tags.get().map(|tags| tags.bind(py).copy()).transpose()?;
        Ok(Self { game, tags: tags.map_or_else(OnceLock::new, |tags| tags.unbind().into()) })
    }

    /// Count the sequences of `depth` moves from here. In dam, a whole chain is one move.
    ///
    /// It releases the GIL, and stops on Ctrl-C.
    fn perft(slf: &Bound<'_, Self>, depth: Count) -> PyResult<u64> {
        let depth = depth.named("the perft depth")?;
        let position = *slf.try_borrow()?.current();
        interruptible(slf.py(), |progress| papan::perft_with_progress(&position, depth, progress))
    }

    /// The board as an SVG picture, with whose move it is, the last move and any result.
    fn svg(&self) -> String {
        self.game.svg()
    }

    /// The history with a slider: a str of self-contained HTML, which a notebook shows.
    ///
    /// A game with more than `max_frames` positions shows evenly spaced ones, and says so.
    #[pyo3(signature = (max_frames = Count(500)), text_signature = "($self, max_frames=500)")]
    fn replay<'py>(&self, py: Python<'py>, max_frames: Count) -> PyResult<Bound<'py, PyAny>> {
        let html = self.tagged(py)?.replay(max_frames.named("max_frames")?).or_raise()?;
        values::make(py, "Replay", (html,))
    }

    /// The picture, for a notebook.
    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    /// The saved game: its rules, start, moves and tags as one JSON object.
    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        self.tagged(py)?.to_json().or_raise()
    }

    /// Read a saved game, replaying and checking every move.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Bound<'_, PyString>) -> PyResult<Self> {
        let json = text.to_str().map_err(|error| {
            RecordError::new_err(format!("the saved game is not valid Unicode: {error}"))
        })?;
        Self::wrap(text.py(), papan::Game::from_json(json).or_raise()?)
    }

    /// Write the saved game to a file. If that fails, any old file is left whole.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let game = self.tagged(py)?;
        py.detach(|| game.save(path)).or_raise()
    }

    /// Read a saved game from a file, replaying and checking every move.
    #[classmethod]
    fn load(class: &Bound<'_, PyType>, path: PathBuf) -> PyResult<Self> {
        Self::wrap(class.py(), class.py().detach(|| papan::Game::load(path)).or_raise()?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py)?,)))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py, true)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(py, true)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.game == other.game && self.tags(py).eq(other.tags(py))?)
    }

    fn __str__(&self) -> String {
        self.game.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<papan.Game {} at '{}', move {}>", self.rules(), self.position(), self.num_moves())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.tags.get())
    }
}
