//! The inner loops of random play: in lanes, and a game at a time.

use super::{Plan, Results};
use crate::bulk::Worker;
use crate::model::{GameState, LANES, LaneSet, LaneVisitor, Lanes, Samplers};
use crate::support::{Cpu, HAS_VECTORS, Result, Rng, enter};

const STEPS_PER_REPORT: u32 = 1 << 10;
const MOVES_PER_REPORT: u32 = 1 << 15;
/// Finding the longest chain in draughts can take milliseconds, so a hop counts as many moves.
const MOVES_PER_HOP: u32 = 1 << 10;

/// Plays the games that `results` has room for, from the simulation's game `first` on.
pub(super) fn play<G: GameState>(
    plan: &Plan,
    start: G,
    first: usize,
    results: &mut Results,
    worker: &mut Worker<'_>,
    cpu: impl Cpu,
) -> Result<()> {
    let mut chunk = Chunk { plan, start, first, results, worker, cpu, games: 0, moves: 0 };
    match (HAS_VECTORS && !start.is_over()).then(|| start.visit_lanes(&mut chunk)).flatten() {
        Some(played) => played,
        None => {
            (0..chunk.len()).try_for_each(|at| chunk.finish(at, start, plan.rng(first + at), 0))
        }
    }?;
    chunk.report()
}

/// Some random games, for one thread to play.
struct Chunk<'a, 'b, G, C> {
    plan: &'a Plan,
    start: G,
    first: usize,
    results: &'a mut Results,
    worker: &'a mut Worker<'b>,
    cpu: C,
    /// Since the last report. The threads' shared count is too slow to add to for every game.
    games: usize,
    moves: u32,
}

impl<G: GameState, C: Cpu> Chunk<'_, '_, G, C> {
    fn len(&self) -> usize {
        self.results.winners().len()
    }

    fn record(&mut self, index: usize, last: &G, moves: u64) {
        self.results.record(index, last, moves);
        self.games += 1;
    }

    fn report(&mut self) -> Result<()> {
        self.moves = 0;
        self.worker.report(std::mem::take(&mut self.games))
    }

    /// Plays one game to its end, from a position that some `moves` have led to.
    fn finish(&mut self, index: usize, mut at: G, mut rng: Rng, mut moves: u64) -> Result<()> {
        let (max_moves, cpu) = (self.plan.max_moves, self.cpu);
        enter!(cpu, {
            while moves < max_moves && at.play_sample(rng.next_u64(), cpu) {
                moves += 1;
                self.moves += 1 + MOVES_PER_HOP * u32::from(at.is_mid_chain());
                if self.moves >= MOVES_PER_REPORT {
                    self.report()?;
                }
            }
            self.record(index, &at, moves);
            Ok(())
        })
    }
}

/// Keeps the lanes full, until too few games are left.
impl<G: GameState, C: Cpu> LaneVisitor<G> for &mut Chunk<'_, '_, G, C> {
    fn visit<L: Lanes<G>>(self, lanes: &mut L) -> Result<()> {
        let Chunk { plan, start, first, cpu, .. } = *self;
        let (none, rngs) = (LaneSet::default(), [const { Rng::new(0) }; LANES]);
        let mut samplers = Samplers { rngs, moves_left: [0; LANES], occupied: none, active: none };
        let (mut waiting, mut indices, mut steps) = (0..self.len(), [0; LANES], STEPS_PER_REPORT);
        (0..LANES).for_each(|lane| lanes.set(lane, start));
        loop {
            for (lane, index) in (!samplers.occupied).zip(&mut waiting) {
                lanes.set(lane, start);
                samplers.start(lane, plan.rng(first + index), plan.max_moves);
                indices[lane] = index;
            }
            let is_emptying = samplers.occupied.len() < L::FEWEST;
            if samplers.occupied.is_empty() {
                return Ok(());
            } else if is_emptying {
                samplers.active = none;
            }

            let stopped = enter!(cpu, advance(lanes, &mut samplers, &mut steps, cpu));
            samplers.occupied = samplers.occupied & !stopped;
            for lane in stopped {
                let (position, index) = (lanes.get(lane), indices[lane]);
                let moves = plan.max_moves - samplers.moves_left[lane];
                match is_emptying {
                    true => self.finish(index, position, samplers.rngs[lane].clone(), moves)?,
                    false => self.record(index, &position, moves),
                }
            }
            if steps == 0 {
                steps = STEPS_PER_REPORT;
                self.report()?;
            }
        }
    }
}

/// Plays until some lanes have stopped, and returns them, or until the steps run out.
#[inline(always)]
fn advance<G>(
    lanes: &mut impl Lanes<G>,
    samplers: &mut Samplers,
    steps: &mut u32,
    cpu: impl Cpu,
) -> LaneSet {
    loop {
        let busy = lanes.step(samplers, cpu);
        let stopped = samplers.occupied & !(samplers.active | busy);
        *steps -= 1;
        if !stopped.is_empty() || *steps == 0 {
            return stopped;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulk::Runner;
    use crate::model::{Dispatch, Position, Visitor};
    use crate::support::Portable;
    use crate::{AnyPosition, Simulation};

    struct Compare;

    impl Visitor for Compare {
        type Output = ();

        fn visit<G: GameState>(self, &start: &G) {
            let simulation = Simulation::new(start).with_games(50).with_max_moves(2000);
            let mut portable = Results::blank(50, start.num_players(), false).unwrap();
            let (plan, results) = (&simulation.plan, &mut portable);
            let played = Runner::new(50)
                .run_here(&(), |worker| play(plan, start, 0, results, worker, Portable));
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
