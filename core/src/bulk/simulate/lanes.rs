//! Keeps a game's lanes full of random games, until too few are left.

use super::random::Chunk;
use crate::model::{GameState, LANES, LaneSet, LaneVisitor, Lanes, Samplers};
use crate::support::{Cpu, Result, Rng, enter};

/// Empty lanes cost time too, so fewer games than this are played one by one.
pub(super) const FEWEST_LANES: usize = 20;
const STEPS_PER_REPORT: u32 = 1 << 10;

impl<G: GameState, C: Cpu> LaneVisitor<G> for &mut Chunk<'_, '_, G, C> {
    fn visit(self, lanes: &mut impl Lanes<G>) -> Result<()> {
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
            let is_emptying = samplers.occupied.len() < FEWEST_LANES;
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
