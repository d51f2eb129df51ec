//! The inner loop of random play.

use arrayvec::ArrayVec;

use super::lanes::{FEWEST_LANES, LaneRun};
use super::{Plan, Results};
use crate::bulk::Worker;
use crate::model::{GameState, Position};
use crate::support::{Cpu, Result, Rng, enter};

/// Each move waits on the one before it, so games take turns to keep the core busy. More than
/// two were no faster.
const INTERLEAVED: usize = 2;
const MOVES_PER_REPORT: i32 = 1 << 15;
/// Finding the longest chain in draughts can take milliseconds, so a hop counts as many moves.
const MOVES_PER_HOP: i32 = 1 << 10;

/// A game under way, and its index in its chunk.
pub(super) struct Playout<G> {
    pub(super) position: G,
    pub(super) rng: Rng,
    pub(super) moves: u64,
    pub(super) index: usize,
}

/// Some random games, for one thread to play.
pub(super) struct Chunk<'a, 'b> {
    pub(super) plan: &'a Plan,
    /// The index of the first in the simulation.
    pub(super) first: usize,
    pub(super) results: &'a mut Results,
    pub(super) worker: &'a mut Worker<'b>,
    /// The threads' shared count is too slow to add to for every game.
    pub(super) unreported: usize,
}

impl Chunk<'_, '_> {
    pub(super) fn len(&self) -> usize {
        self.results.winners().len()
    }

    #[inline]
    pub(super) fn record<P: Position>(&mut self, index: usize, last: &P, moves: u64) {
        self.results.record(index, last, moves);
        self.unreported += 1;
    }

    pub(super) fn report(&mut self) -> Result<()> {
        self.worker.report(std::mem::take(&mut self.unreported))
    }

    pub(super) fn play<G: GameState>(&mut self, start: G, cpu: impl Cpu) -> Result<()> {
        if self.len() >= FEWEST_LANES && cpu.has_vectors() && !start.is_over() {
            let mut run = LaneRun { chunk: self, cpu, result: None };
            start.visit_lanes(&mut run);
            if let Some(result) = run.result {
                return result;
            }
        }
        let (plan, first) = (self.plan, self.first);
        let playout =
            |index| Playout { position: start, rng: plan.rng(first + index), moves: 0, index };
        self.finish(&mut (0..self.len()).map(playout), cpu)
    }

    /// Plays a few games to their ends, one move at a time.
    pub(super) fn finish<G: GameState>(
        &mut self,
        waiting: &mut dyn Iterator<Item = Playout<G>>,
        cpu: impl Cpu,
    ) -> Result<()> {
        let mut games: ArrayVec<_, INTERLEAVED> = waiting.take(INTERLEAVED).collect();
        let (max_moves, mut until_report) = (self.plan.max_moves, MOVES_PER_REPORT);
        while !games.is_empty() {
            match enter!(cpu, advance(&mut games, max_moves, &mut until_report, cpu),) {
                Some(ended) => {
                    let game = games.swap_remove(ended);
                    self.record(game.index, &game.position, game.moves);
                    games.extend(waiting.next());
                }
                None => {
                    until_report = MOVES_PER_REPORT;
                    self.report()?;
                }
            }
        }
        self.report()
    }
}

/// Plays a move in each game in turn, until a game ends or a report is due. Returns the number of
/// the game that ended.
#[inline(always)]
fn advance<G: GameState>(
    games: &mut [Playout<G>],
    max_moves: u64,
    until_report: &mut i32,
    cpu: impl Cpu,
) -> Option<usize> {
    while *until_report > 0 {
        for (number, game) in games.iter_mut().enumerate() {
            if game.moves == max_moves || !game.position.play_sample(&mut game.rng, cpu) {
                return Some(number);
            }
            game.moves += 1;
            *until_report -= 1 + MOVES_PER_HOP * i32::from(game.position.is_mid_chain());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulk::Runner;
    use crate::model::{Dispatch, Visitor};
    use crate::support::Portable;
    use crate::{AnyPosition, Simulation};

    struct Compare;

    impl Visitor for Compare {
        type Output = ();

        fn visit<G: GameState>(self, &start: &G) {
            let simulation = Simulation::new(start).with_games(50).with_max_moves(2000);
            let mut portable = Results::blank(50, start.num_players(), false).unwrap();
            let (plan, results) = (&simulation.plan, &mut portable);
            let played = Runner::new(50).run_here(&(), |worker| {
                Chunk { plan, first: 0, results, worker, unreported: 0 }.play(start, Portable)
            });
            assert_eq!(played, Ok(()));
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
