//! Many random games played side by side, so that they share vector instructions and branches.
//!
//! A move is made in stages, each a short loop over the lanes. The compiler vectorises a loop over
//! all of them if it has no table and no branch on a game, and the processor overlaps the others.

use derive_more::{BitAnd, BitOr, Not};

use crate::support::{Cpu, Result, Rng};

pub(crate) const LANES: usize = 32;

/// A game in each lane, all under the same options. Every lane is set before the first step.
pub(crate) trait Lanes<G> {
    /// Empty lanes cost time too, so fewer games than this are faster one by one.
    const FEWEST: usize;

    /// It is asked only between moves.
    fn get(&self, lane: usize) -> G;

    /// The position is not over.
    fn set(&mut self, lane: usize, position: G);

    /// Plays on in the active lanes just as `play_sample` would, and stops those that it finds to be
    /// over. Returns the lanes whose move is not yet complete.
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet;
}

/// Work that is compiled for each game's lanes.
pub(crate) trait LaneVisitor<G> {
    fn visit<L: Lanes<G>>(self, lanes: &mut L) -> Result<()>;
}

/// Each lane's generator, and how much longer it may play.
pub(crate) struct Samplers {
    pub(crate) rngs: [Rng; LANES],
    pub(crate) moves_left: [u64; LANES],
    /// The lanes whose games are wanted, and those of them that may begin a move.
    pub(crate) occupied: LaneSet,
    pub(crate) active: LaneSet,
}

impl Samplers {
    pub(crate) fn start(&mut self, lane: usize, rng: Rng, moves: u64) {
        (self.rngs[lane], self.moves_left[lane]) = (rng, moves);
        self.occupied.insert_if(lane, true);
        self.active.insert_if(lane, true);
    }

    /// Counts a move in each of these lanes, and gives its next random number.
    #[inline(always)]
    pub(crate) fn next_numbers(&mut self, lanes: LaneSet) -> [u64; LANES] {
        let (mut numbers, mut spent) = ([0; LANES], LaneSet::default());
        for (lane, number) in numbers.iter_mut().enumerate() {
            *number = self.rngs[lane].next_if(lanes.contains(lane));
            self.moves_left[lane] -= u64::from(lanes.contains(lane));
            spent.insert_if(lane, self.moves_left[lane] == 0);
        }
        self.stop(spent);
        numbers
    }

    /// Counts a move in each of these lanes, and gives what [`Rng::below`] would.
    #[inline(always)]
    pub(crate) fn below(&mut self, lanes: LaneSet, bounds: &[u32; LANES]) -> [u32; LANES] {
        let (numbers, mut scaled) = (self.next_numbers(lanes), [0; LANES]);
        for lane in 0..LANES {
            scaled[lane] = Rng::scale(numbers[lane], bounds[lane]);
        }
        scaled
    }

    #[inline(always)]
    pub(crate) fn stop(&mut self, lanes: LaneSet) {
        self.active = self.active & !lanes;
    }
}

/// A loop over a set of lanes replaces a branch in each of them, which would often be mispredicted.
#[derive(Clone, Copy, Default, BitAnd, BitOr, Not)]
pub(crate) struct LaneSet(pub(crate) u32);

impl LaneSet {
    #[inline(always)]
    pub(crate) fn insert_if(&mut self, lane: usize, condition: bool) {
        self.0 |= u32::from(condition) << lane;
    }

    #[inline(always)]
    pub(crate) fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
