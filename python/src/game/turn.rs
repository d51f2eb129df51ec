//! An agent's turn, played on a game that other threads may share.

use papan::search::{Agent, AnyAgent};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Game;
use crate::convert;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::rng::{Rng, with_rng};

impl Game {
    /// Searches on copies outside the locks, and again if another thread has meanwhile moved, or
    /// drawn the same throws.
    pub fn play_turn<'py>(
        &self,
        py: Python<'py>,
        agent: AnyAgent,
        rng: Option<&Rng>,
    ) -> PyResult<Bound<'py, PyList>> {
        loop {
            let before = with_rng(py, rng, |rng| rng.clone())?;
            let (mut copy, mut after) = (papan::Game::new(self.current()), before.clone());
            let actions = interruptible(py, |progress| {
                agent.play_turn_with_progress(&mut copy, &mut after, progress)
            })?;
            let list = convert::long_list(py, convert::ints(py, &actions).map(Ok))?;
            py.check_signals()?;
            let play = || {
                self.game.with(|game| {
                    (game.position() == copy.start()).then(|| game.play_actions(&actions))
                })
            };
            let played = self.changing(py, || match rng.filter(|_| after != before) {
                None => Ok(play()),
                drawn_from => with_rng(py, drawn_from, |rng| {
                    let played = (*rng == before).then(play).flatten()?;
                    Some(played.map(|()| *rng = after))
                }),
            })??;
            if let Some(played) = played {
                return played.or_raise().map(|()| list);
            }
        }
    }
}
