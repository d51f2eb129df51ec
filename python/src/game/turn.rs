//! What an agent is shown of a game that other threads may share, and its turn there.

use papan::limits::MAX_REMEMBERED_MOVES;
use papan::search::{Agent, AnyAgent};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Game;
use crate::convert;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::rng::{Rng, with_rng};

/// A copy with only the moves that an agent remembers, so that a long game costs no more.
fn recent(game: &papan::Game) -> papan::Result<papan::Game> {
    game.position_in_play()?;
    let first = game.num_moves().saturating_sub(MAX_REMEMBERED_MOVES);
    let mut copy = papan::Game::new(game.position_at(first)?);
    copy.play_actions(&game.actions()[first..]).map(|()| copy)
}

impl Game {
    /// The game to search in. It raises if a result has been declared.
    pub fn recent(&self) -> PyResult<papan::Game> {
        self.game.with(|game| recent(game)).or_raise()
    }

    /// Searches on copies outside the locks, and again if another thread has meanwhile moved, or
    /// drawn the same throws. That could go on for ever, so the next throws then come from a
    /// generator of its own, seeded from `rng`.
    pub fn play_turn<'py>(
        &self,
        py: Python<'py>,
        agent: &AnyAgent,
        rng: Option<&Rng>,
    ) -> PyResult<Bound<'py, PyList>> {
        let place = |game: &papan::Game| (*game.position(), game.num_moves());
        let mut own_rng = None;
        loop {
            let (before, (start, copy)) = with_rng(py, rng, |rng| {
                (rng.clone(), self.game.with(|game| (place(game), recent(game))))
            })?;
            let mut copy = copy.or_raise()?;
            let mut after = own_rng.clone().unwrap_or(before.clone());
            let actions = interruptible(py, |progress| {
                agent.with_progress(progress).play_turn(&mut copy, &mut after)
            })?;
            let list = convert::long_list(py, convert::ints(py, &actions).map(Ok))?;
            py.check_signals()?;
            let play = || {
                self.game.with(|game| (place(game) == start).then(|| game.play_actions(&actions)))
            };
            let played = self.changing(py, || {
                match rng.filter(|_| own_rng.is_none() && after != before) {
                    None => Ok(play()),
                    drawn_from => with_rng(py, drawn_from, |rng| {
                        if *rng == before {
                            return Some(play()?.map(|()| *rng = after));
                        }
                        if self.game.with(|game| place(game) == start) {
                            own_rng = Some(papan::Rng::new(rng.next_u64()));
                        }
                        None
                    }),
                }
            })??;
            if let Some(played) = played {
                return played.or_raise().map(|()| list);
            }
        }
    }
}
