//! Games in which some players are agents.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Plan;
use super::queue::Chunk;
use crate::bulk::add_to_hash;
use crate::model::{Action, Position};
use crate::search::{Agent, AnyAgent, Searcher};
use crate::support::{ErrorKind, Poll, Result, Rng};

/// Who plays each seat, if that has been said.
#[derive(Clone, Debug, Default)]
pub(super) struct Players(pub(super) Option<Vec<Option<AnyAgent>>>);

impl Players {
    pub(super) fn are_all_random(&self) -> bool {
        self.0.iter().flatten().all(Option::is_none)
    }

    pub(super) fn check<P: Position>(&self, start: &P) -> Result<()> {
        let Some(agents) = &self.0 else { return Ok(()) };
        ErrorKind::check_length(
            "agents, with one for each player,",
            agents.len(),
            start.num_players(),
        )?;
        if agents.iter().flatten().any(AnyAgent::is_timed) {
            let cause =
                "an agent's budget must be in work and not in seconds, so that the results repeat";
            return Err(ErrorKind::Argument.because(cause));
        }
        agents.iter().flatten().try_for_each(|agent| agent.check_game(start))
    }

    /// The action after `moves` others, or `None` if the game is over.
    pub(super) fn next<P: Position>(
        &self,
        position: &P,
        rng: &mut Rng,
        moves: u64,
        poll: Poll<'_>,
    ) -> ControlFlow<(), Option<Action>> {
        if moves.is_multiple_of(1 << 14) {
            poll()?;
        }
        match self.0.as_ref().and_then(|agents| agents[position.player()]) {
            Some(agent) if !position.is_chance() && !position.is_over() => {
                // With the checks made, only a stop can fail.
                let chosen =
                    agent.salted(rng.next_u64()).choose_with_progress(position, |_| poll());
                chosen.map_or(Break(()), |action| Continue(Some(action)))
            }
            _ => Continue(position.random_action(rng)),
        }
    }
}

pub(super) fn play<P: Position>(
    start: P,
    plan: &Plan,
    chunk: &mut Chunk<'_>,
    poll: Poll<'_>,
) -> ControlFlow<()> {
    for index in 0..chunk.len() {
        let (mut position, mut rng, mut moves) = (start, plan.rng(chunk.first + index), 0);
        while moves < plan.max_moves
            && let Some(action) = plan.players.next(&position, &mut rng, moves, poll)?
        {
            position.apply_unchecked(action);
            chunk.hashes[index] = add_to_hash(chunk.hashes[index], action);
            moves += 1;
        }
        chunk.record(index, &position, moves);
        chunk.report();
    }
    Continue(())
}
