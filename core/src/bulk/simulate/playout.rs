//! The inner loop of random play.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::Plan;
use super::queue::Chunk;
use crate::model::Position;
use crate::support::{Cpu, Poll, Rng};

/// Each move waits on the one before it, so games take turns to keep the core busy. More than
/// two were no faster.
const LANES: usize = 2;
const ROUNDS_PER_POLL: u32 = 1 << 14;

struct Lane<P> {
    position: P,
    rng: Rng,
    moves: u64,
    index: usize,
}

pub(super) fn play<P: Position, C: Cpu>(
    start: P,
    plan: &Plan,
    chunk: &mut Chunk<'_>,
    poll: Poll<'_>,
    cpu: C,
) -> ControlFlow<()> {
    let first = chunk.first;
    let mut waiting = (0..chunk.len()).map(|index| Lane {
        position: start,
        rng: plan.rng(first + index),
        moves: 0,
        index,
    });
    let mut lanes: ArrayVec<_, LANES> = waiting.by_ref().take(LANES).collect();
    let mut rounds = ROUNDS_PER_POLL;
    while !lanes.is_empty() {
        match cpu.enter(
            #[inline(always)]
            || advance(&mut lanes, plan.max_moves, &mut rounds, cpu),
        ) {
            Some(ended) => {
                let lane = lanes.swap_remove(ended);
                chunk.record(lane.index, &lane.position, lane.moves);
                lanes.extend(waiting.next());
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

/// Plays a move in each lane in turn, until a game ends or the rounds run out. Returns the lane
/// of the game that ended.
#[inline(always)]
fn advance<P: Position>(
    lanes: &mut [Lane<P>],
    max_moves: u64,
    rounds: &mut u32,
    cpu: impl Cpu,
) -> Option<usize> {
    while *rounds > 0 {
        *rounds -= 1;
        for (number, lane) in lanes.iter_mut().enumerate() {
            if lane.moves == max_moves || !lane.position.play_sample(&mut lane.rng, cpu) {
                return Some(number);
            }
            lane.moves += 1;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::model::Rules;
    use crate::model::Visitor;
    use crate::support::{Portable, with_best_cpu};
    use crate::{AnyPosition, Position, Rng};

    struct Compare;

    impl Visitor for Compare {
        type Output = ();

        fn visit<P: Position>(self, start: P) {
            for seed in 0..50 {
                let (mut portable, mut best) = ((start, Rng::new(seed)), (start, Rng::new(seed)));
                for _ in 0..2000 {
                    let moved = portable.0.play_sample(&mut portable.1, Portable);
                    assert_eq!(with_best_cpu!(cpu => best.0.play_sample(&mut best.1, cpu)), moved);
                    assert_eq!(portable, best);
                }
            }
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
