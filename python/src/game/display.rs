//! A game as text, as a picture, and as a replay.

use papan::Position;
use pyo3::prelude::*;

use super::Game;
use crate::convert::{self, Count};
use crate::interrupt::interruptible;
use crate::values;

#[pymethods]
impl Game {
    /// The board as an SVG picture, with whose move it is, the last move and any result.
    fn svg(&self) -> String {
        self.game.with(|game| game.svg())
    }

    /// The history with a slider: a str of self-contained HTML, which a notebook shows.
    ///
    /// A game with more than `max_frames` positions shows evenly spaced ones, and says so.
    #[pyo3(signature = (max_frames = Count(500)), text_signature = "($self, max_frames=500)")]
    fn replay<'py>(&self, py: Python<'py>, max_frames: Count) -> PyResult<Bound<'py, PyAny>> {
        let (game, max_frames) = (self.tagged(py)?, max_frames.named("max_frames")?);
        let html = interruptible(py, |progress| game.replay_with_progress(max_frames, progress))?;
        values::make(py, "Replay", (convert::long_str(py, &html)?,))
    }

    /// The picture, for a notebook.
    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.game.with(|game| game.to_string())
    }

    fn __repr__(&self) -> String {
        let (position, moves) = self.game.with(|game| (*game.position(), game.num_moves()));
        format!("<papan.Game {} at '{position}', move {moves}>", position.rules())
    }
}
