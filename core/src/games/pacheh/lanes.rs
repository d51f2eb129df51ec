//! Random games side by side: first all their throws, and then all their moves.

use super::Pacheh;
use crate::model::{LANES, LaneSet, Lanes, Samplers};
use crate::support::Cpu;

pub(super) struct PachehLanes([Pacheh; LANES]);

impl PachehLanes {
    pub(super) fn new(start: Pacheh) -> Self {
        Self([start; LANES])
    }
}

impl Lanes for PachehLanes {
    type Position = Pacheh;

    fn get(&self, lane: usize) -> Pacheh {
        self.0[lane]
    }

    fn set(&mut self, lane: usize, position: Pacheh) {
        self.0[lane] = position;
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        for lane in samplers.active {
            let position = &mut self.0[lane];
            if position.throw.is_none() {
                position.sample_throw(samplers.for_move(lane));
            }
        }
        for lane in samplers.active {
            let position = &mut self.0[lane];
            let (Some(throw), mover) = (position.throw, usize::from(position.player) % 4) else { continue };
            position.play_throw(position.sample_piece(throw, samplers.for_move(lane), cpu), throw);
            if position.steps[mover][0] == position.home() {
                samplers.stop(lane);
            }
        }
        LaneSet::default()
    }
}
