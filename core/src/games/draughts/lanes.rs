//! Random games side by side. Each stage of a move is a loop over the lanes that need it, so the
//! branches in it are predicted.

use super::{Draughts, Variant};
use crate::games::grid::GridSquare;
use crate::model::{LANES, LaneSet, Lanes, Position, Samplers};
use crate::support::Cpu;

pub(super) struct DraughtsLanes<V: Variant>([Draughts<V>; LANES]);

impl<V: Variant> DraughtsLanes<V> {
    pub(super) fn new(start: Draughts<V>) -> Self {
        Self([start; LANES])
    }
}

impl<V: Variant> Lanes for DraughtsLanes<V> {
    type Position = Draughts<V>;

    fn get(&self, lane: usize) -> Draughts<V> {
        self.0[lane]
    }

    fn set(&mut self, lane: usize, position: Draughts<V>) {
        self.0[lane] = position;
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        // By the long-range kings that may move: none, one, more, or one inside its chain.
        let mut kinds = [LaneSet::default(); 4];
        for lane in samplers.active {
            let (position, kings) = (&self.0[lane], self.0[lane].candidates().1.len());
            let kind = kings.min(2) + 2 * u32::from(position.is_mid_chain() & (kings != 0));
            kinds[kind as usize % 4].insert_if(lane, true);
        }

        let mut landings = [V::Square::from_bit(0); LANES];
        let [mut moved, mut captured, mut is_long, mut goes_on] = [LaneSet::default(); 4];
        for kind in kinds {
            for lane in kind {
                let position = &mut self.0[lane];
                let Some((from, to)) = position.sample_ends(&mut samplers.rngs[lane], cpu) else {
                    samplers.stop(lane);
                    continue;
                };
                samplers.count_move(lane);
                landings[lane] = to;
                moved.insert_if(lane, true);
                is_long.insert_if(lane, position.long_kings().contains(from));
                captured.insert_if(lane, !position.hop(from, to).is_empty());
            }
        }
        for lane in captured & is_long {
            goes_on.insert_if(lane, !self.0[lane].long_jumps(landings[lane]).is_empty());
        }
        for lane in captured & !is_long {
            let jumps = self.0[lane].short_jumps(landings[lane].bitboard());
            goes_on.insert_if(lane, !Draughts::<V>::union(jumps).is_empty());
        }
        for lane in goes_on {
            self.0[lane].go_on_from(landings[lane]);
        }
        for lane in moved & !goes_on {
            let position = &mut self.0[lane];
            position.end_turn(landings[lane], position.pieces.taken());
        }
        LaneSet::default()
    }
}
