//! The rules, the board, the turn and the result.

use papan::Position;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::Game;
use crate::convert::{self, Count};
use crate::errors::OrRaise;
use crate::outcome::Outcome;
use crate::{boards, values};

#[pymethods]
impl Game {
    /// The canonical rules string: the game's name and its options.
    #[getter]
    fn rules(&self) -> String {
        self.current().rules()
    }

    /// The game's name: "chongkak", "dam", "apit", "pacheh" or "dam_haji".
    #[getter]
    fn name(&self) -> &'static str {
        self.current().info().name()
    }

    /// The value of every option, as a new dict.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        values::options(py, &self.current())
    }

    /// A copy of the state now, as the game's own class: ChongkakBoard, DamBoard and so on.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        boards::board(py, &self.current())
    }

    /// The canonical text of the position now.
    #[getter]
    fn position(&self) -> String {
        self.current().to_string()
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
        self.game.with(|game| game.position().player())
    }

    /// Whether a throw comes next, and not a choice.
    #[getter]
    fn is_chance(&self) -> bool {
        self.game.with(|game| game.position_in_play().is_ok_and(Position::is_chance))
    }

    /// Whether a chain of captures in draughts has begun and must go on.
    #[getter]
    fn is_mid_chain(&self) -> bool {
        self.current().is_mid_chain()
    }

    /// Whether the rules of draughts compel a capture now.
    #[getter]
    fn must_capture(&self) -> bool {
        self.in_play().is_ok_and(|position| position.must_capture())
    }

    /// Whether the game has ended, by its rules or by `declare`.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.with(|game| game.is_over())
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

    /// Each player's counters (chongkak), pieces (draughts and apit) or pieces home (pacheh).
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.current().scores().to_vec()
    }

    /// 1 for the winner and -1 shared among the others. All are 0 before the end and in a draw.
    #[getter]
    fn returns(&self) -> Vec<f64> {
        self.game.with(|game| game.returns()).to_vec()
    }

    /// The result, or None before the end.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.game.with(|game| game.outcome()).map(Outcome::from)
    }

    /// End the game from outside its rules. `winner` is a player, or None for a draw.
    ///
    /// `reason` is "resignation", "agreement", "repetition", "time" or "forfeit". The game is then
    /// over, with no legal moves, and pictures, saved games and PDN show it. After the end it raises
    /// IllegalMoveError.
    fn declare(
        &self,
        py: Python<'_>,
        winner: Option<Count>,
        reason: &Bound<'_, PyString>,
    ) -> PyResult<()> {
        let winner = winner.map(|winner| winner.named("a winner other than None")).transpose()?;
        let reason = convert::text(reason)?.parse().or_raise()?;
        self.change(py, |game| game.declare(winner, reason))?.or_raise()
    }

    /// Lift a declared result, if there is one, and the tags of a result with it. An undo lifts it too.
    fn resume(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |game| game.resume())
    }
}
