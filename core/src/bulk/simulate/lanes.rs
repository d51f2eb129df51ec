//! Keeps a game's lanes full of random games, until too few are left.

use arrayvec::ArrayVec;

use super::random::{Chunk, Playout};
use crate::model::{LANES, LaneSet, LaneVisitor, Lanes, Samplers};
use crate::support::{Cpu, Result, Rng, enter};

/// Empty lanes cost time too, so fewer games than this are played one by one.
pub(super) const FEWEST_LANES: usize = 20;
const STEPS_PER_REPORT: u32 = 1 << 10;

pub(super) struct LaneRun<'a, 'b, 'c, C> {
    pub(super) chunk: &'a mut Chunk<'b, 'c>,
    pub(super) cpu: C,
    /// `None` if the game has no lanes.
    pub(super) result: Option<Result<()>>,
}

impl<C: Cpu> LaneVisitor for &mut LaneRun<'_, '_, '_, C> {
    fn visit(self, mut lanes: impl Lanes) {
        self.result = Some(self.play(&mut lanes));
    }
}

impl<C: Cpu> LaneRun<'_, '_, '_, C> {
    fn play(&mut self, lanes: &mut impl Lanes) -> Result<()> {
        let (plan, cpu, start) = (self.chunk.plan, self.cpu, lanes.get(0));
        let (none, rngs) = (LaneSet::default(), [const { Rng::new(0) }; LANES]);
        let mut samplers = Samplers { rngs, moves_left: [0; LANES], occupied: none, active: none };
        let (mut waiting, mut indices) = (0..self.chunk.len(), [0; LANES]);
        let (mut unfinished, mut steps) = (ArrayVec::<_, LANES>::new(), STEPS_PER_REPORT);
        loop {
            for (lane, index) in (!samplers.occupied).zip(&mut waiting) {
                lanes.set(lane, start);
                samplers.start(lane, plan.rng(self.chunk.first + index), plan.max_moves);
                indices[lane] = index;
            }
            let is_emptying = samplers.occupied.len() < FEWEST_LANES;
            if samplers.occupied.is_empty() {
                return self.chunk.finish(&mut unfinished.into_iter(), cpu);
            } else if is_emptying {
                samplers.active = none;
            }

            let stopped = enter!(cpu, advance(lanes, &mut samplers, &mut steps, cpu),);
            samplers.occupied = samplers.occupied & !stopped;
            for lane in stopped {
                let (position, index) = (lanes.get(lane), indices[lane]);
                let moves = plan.max_moves - samplers.moves_left[lane];
                if is_emptying {
                    let rng = samplers.rngs[lane].clone();
                    unfinished.push(Playout { position, rng, moves, index });
                } else {
                    self.chunk.record(index, &position, moves);
                }
            }
            if steps == 0 {
                steps = STEPS_PER_REPORT;
                self.chunk.report()?;
            }
        }
    }
}

/// Plays until some lanes have stopped, and returns them, or until the steps run out.
#[inline(always)]
fn advance(
    lanes: &mut impl Lanes,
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
