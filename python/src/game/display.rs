//! A game as text, as a picture, and as a replay.

use papan::Position;
use papan::limits::MAX_ARROWS;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::Game;
use super::record::BYTES_PER_MOVE;
use crate::convert::{self, Count};
use crate::errors::OrRaise;
use crate::interrupt::abandonable;
use crate::values;
use crate::whole_move::move_text;

#[pymethods]
impl Game {
    /// The board as an SVG picture, with whose move it is, the last move and any result.
    ///
    /// `flipped` turns the board half round. `arrows` are moves to point out: texts, whether they are
    /// legal or not, WholeMoves, or legal actions.
    #[pyo3(signature = (flipped = false, arrows = None))]
    fn svg(
        &self,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] flipped: bool,
        arrows: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let text = |arrow: &Bound<'_, PyAny>| match move_text(arrow)? {
            Some(text) => Ok(text),
            None => {
                let text = self.current().to_move(convert::action(arrow)?).or_raise()?;
                convert::text(&PyString::new(arrow.py(), &text))
            }
        };
        let mut texts = Vec::new();
        if let Some(arrows) = arrows {
            texts.extend(move_text(arrows)?);
            if texts.is_empty() {
                let each = arrows.try_iter()?.take(MAX_ARROWS + 1).map(|arrow| text(&arrow?));
                texts = each.collect::<PyResult<_>>()?;
            }
        }
        let texts: Vec<&str> = texts.iter().map(|text| &**text).collect();
        let picture = self.game.with(|game| game.picture());
        Ok(picture.with_flipped(flipped).with_arrows(&texts).or_raise()?.svg())
    }

    /// The game as a page, with moves to click: a str of self-contained HTML, which a notebook shows.
    ///
    /// A game with more than `max_frames` positions shows evenly spaced ones, and says so.
    #[pyo3(signature = (max_frames = Count(500)), text_signature = "($self, max_frames=500)")]
    fn replay<'py>(&self, py: Python<'py>, max_frames: Count) -> PyResult<Bound<'py, PyAny>> {
        let (game, max_frames) = (self.tagged(py)?, max_frames.named("max_frames")?);
        /// About what a frame takes.
        const FRAME_BYTES: usize = 8000;
        let moves = game.num_moves();
        let size = moves * BYTES_PER_MOVE + moves.min(max_frames) * FRAME_BYTES;
        let html = abandonable(py, size, move || game.replay(max_frames))?.or_raise()?;
        values::make(py, "Replay", (convert::long_str(py, &html)?,))
    }

    /// The picture, for a notebook.
    fn _repr_svg_(&self) -> String {
        self.game.with(|game| game.svg())
    }

    fn __str__(&self) -> String {
        self.game.with(|game| game.to_string())
    }

    fn __repr__(&self) -> String {
        let (position, moves) = self.game.with(|game| (*game.position(), game.num_moves()));
        format!("<papan.Game {} at '{position}', move {moves}>", position.rules())
    }
}
