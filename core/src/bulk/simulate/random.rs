//! The inner loop of random play.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::Plan;
use super::lanes::{FEWEST_LANES, LaneRun};
use super::queue::Chunk;
use crate::model::Position;
use crate::support::{Cpu, Poll, Rng};

/// Each move waits on the one before it, so games take turns to keep the core busy. More than
/// two were no faster.
const INTERLEAVED: usize = 2;
const ROUNDS_PER_POLL: u32 = 1 << 14;

/// A game under way, and its index in its chunk.
pub(super) struct Playout<P> {
    pub(super) position: P,
    pub(super) rng: Rng,
    pub(super) moves: u64,
    pub(super) index: usize,
}

pub(super) fn play<P: Position, C: Cpu>(
    start: P,
    plan: &Plan,
    chunk: &mut Chunk<'_>,
    poll: Poll<'_>,
    cpu: C,
) -> ControlFlow<()> {
    if chunk.len() >= FEWEST_LANES && cpu.has_vectors() && !start.is_over() {
        let mut run = LaneRun { plan, chunk, poll, cpu, flow: None };
        start.visit_lanes(&mut run);
        if let Some(flow) = run.flow {
            return flow;
        }
    }
    let first = chunk.first;
    let games = (0..chunk.len()).map(|index| Playout {
        position: start,
        rng: plan.rng(first + index),
        moves: 0,
        index,
    });
    finish(&mut { games }, plan, chunk, poll, cpu)
}

/// Plays a few games to their ends, one move at a time.
pub(super) fn finish<P: Position>(
    waiting: &mut dyn Iterator<Item = Playout<P>>,
    plan: &Plan,
    chunk: &mut Chunk<'_>,
    poll: Poll<'_>,
    cpu: impl Cpu,
) -> ControlFlow<()> {
    let mut games: ArrayVec<_, INTERLEAVED> = waiting.take(INTERLEAVED).collect();
    let mut rounds = ROUNDS_PER_POLL;
    while !games.is_empty() {
        match cpu.enter(
            #[inline(always)]
            || advance(&mut games, plan.max_moves, &mut rounds, cpu),
        ) {
            Some(ended) => {
                let game = games.swap_remove(ended);
                chunk.record(game.index, &game.position, game.moves);
                games.extend(waiting.next());
            }
            None => {
                rounds = ROUNDS_PER_POLL;
                chunk.report();
                poll()?;
            }
        }
    }
    chunk.report();
    poll()
}

/// Plays a move in each game in turn, until a game ends or the rounds run out. Returns the
/// number of the game that ended.
#[inline(always)]
fn advance<P: Position>(
    games: &mut [Playout<P>],
    max_moves: u64,
    rounds: &mut u32,
    cpu: impl Cpu,
) -> Option<usize> {
    while *rounds > 0 {
        *rounds -= 1;
        for (number, game) in games.iter_mut().enumerate() {
            if game.moves == max_moves || !game.position.play_sample(&mut game.rng, cpu) {
                return Some(number);
            }
            game.moves += 1;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::queue::Queue;
    use super::*;
    use crate::model::{Rules, Visitor};
    use crate::support::Portable;
    use crate::{AnyPosition, Results, Simulation};

    struct Compare;

    impl Visitor for Compare {
        type Output = ();

        fn visit<P: Position>(self, start: P) {
            let simulation = Simulation::new(start).with_games(50).with_max_moves(2000);
            let mut portable = Results::blank(50, start.num_players(), false).unwrap();
            let (queue, mut poll) = (Queue::new(&mut portable, 1), || ControlFlow::Continue(()));
            _ = play(start, &simulation.plan, &mut queue.take().unwrap(), &mut poll, Portable);
            assert_eq!(portable, simulation.run().unwrap());
        }
    }

    #[test]
    fn the_portable_path_plays_the_same_games() {
        for game in crate::games() {
            for preset in game.presets() {
                let rules = format!("{}(preset={})", game.name(), preset.name());
                AnyPosition::from_rules(&rules).unwrap().dispatch(Compare);
            }
        }
    }
}
