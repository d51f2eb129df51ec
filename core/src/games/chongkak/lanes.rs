//! Random games side by side, one in each byte of a vector, so that no branch depends on a game.
//! It restates the sowing of `moves.rs`, and leaves the end of a round to it.

use super::moves::counters;
use super::position::MAX_HOLES;
use super::{Capture, Chongkak, Lap, Options, Relay, RoundEnd, Stores};
use crate::model::{LANES, LaneSet, Lanes, Position, Samplers, Side};
use crate::support::{Cpu, Vector};

/// A lane whose move ends in fewer lifts waits for the others.
const LIFTS_PER_STEP: usize = 3;
const MAX_CELLS: usize = 2 * MAX_HOLES + 1;
const ZERO: Vector = Vector::splat(0);
const ONE: Vector = Vector::splat(1);
/// Past every cell.
const NOWHERE: Vector = Vector::splat(100);

/// Each cell's own number, in every lane.
static NUMBERS: [Vector; MAX_CELLS] = {
    let (mut numbers, mut cell) = ([ZERO; MAX_CELLS], 0);
    while cell < MAX_CELLS {
        numbers[cell] = Vector::splat(cell as u8);
        cell += 1;
    }
    numbers
};

#[derive(Default)]
pub(super) struct ChongkakLanes {
    /// The cells of each lane's ring. Those that are not holes are sown too, and never read.
    cells: [Vector; MAX_CELLS],
    /// The counters in White's store. Black's has all that are nowhere else.
    white_stored: Vector,
    /// The cell of each side's store.
    stores: [Vector; 2],
    facing_sum: Vector,
    /// A mask of the lanes in which Black moves.
    black_moves: Vector,
    /// A mask of the lanes in the middle of a move, the cell that each lifts next, and its counters.
    is_sowing: Vector,
    from: Vector,
    hand: Vector,
    /// A mask of the lanes whose move has passed the mover's store.
    has_lapped: Vector,
    /// Each game as it stood when it was set.
    positions: [Chongkak; LANES],
    options: Options,
}

#[inline(always)]
fn lanes_of(mask: Vector, cpu: impl Cpu) -> LaneSet {
    LaneSet(cpu.nonzero_bytes(&mask.0))
}

impl Lanes<Chongkak> for ChongkakLanes {
    const FEWEST: usize = 7;

    #[inline(always)]
    fn get(&self, lane: usize) -> Chongkak {
        let mut position = self.positions[lane];
        let (ring, mut cells, mut total) = (&mut position.ring, [0; 32], 0_u8);
        for (count, lanes) in cells.iter_mut().zip(&self.cells).take(ring.store(Side::Black)) {
            *count = lanes.0[lane];
        }
        cells[ring.store(Side::White)] = self.white_stored.0[lane];
        cells.iter().for_each(|&count| total = total.wrapping_add(count));
        cells[ring.store(Side::Black)] = counters(self.options) - total;
        ring.cells = cells;
        position.side = Side::of((self.black_moves.0[lane] != 0).into());
        position
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, position: Chongkak) {
        for (lanes, count) in self.cells.iter_mut().zip(position.ring.cells) {
            lanes.0[lane] = count;
        }
        for side in Side::BOTH {
            self.stores[side.player()].0[lane] = position.ring.store(side) as u8;
        }
        self.white_stored.0[lane] = position.stored(Side::White);
        self.facing_sum.0[lane] = position.ring.facing(0) as u8;
        self.black_moves.0[lane] = (position.side as u8).wrapping_neg();
        (self.positions[lane], self.options) = (position, position.options);
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let ended_rounds = self.begin_moves(samplers, cpu);
        let were_sowing = self.is_sowing;
        let lifts = if self.options.relay() == Relay::On { LIFTS_PER_STEP } else { 1 };
        for _ in 0..lifts {
            self.lift(cpu);
        }
        self.end_moves(were_sowing & !self.is_sowing);

        let mut over = LaneSet::default();
        for lane in ended_rounds & samplers.occupied {
            let mut position = self.get(lane);
            position.end_round(cpu);
            self.set(lane, position);
            over.insert_if(lane, position.is_over());
        }
        samplers.stop(over);
        // Whether a move has ended the round is seen only in the next step.
        lanes_of(were_sowing, cpu)
    }
}

impl ChongkakLanes {
    /// Every cell that may be a hole, with its number.
    #[inline(always)]
    fn cells(&mut self) -> impl Iterator<Item = (&mut Vector, &'static Vector)> {
        self.cells.iter_mut().zip(&NUMBERS).take(2 * usize::from(self.options.holes()) + 1)
    }

    /// Samples a hole in each active lane that is between moves, unless its round is over.
    /// Returns the lanes whose round is.
    #[inline(always)]
    fn begin_moves(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let Self { stores: [white_store, black_store], mut black_moves, is_sowing, .. } = *self;

        // How many holes hold counters: up to each cell, in all, and in White's row.
        let (mut running, mut filled, mut white) = ([ZERO; MAX_CELLS], ZERO, ZERO);
        for ((cell, &number), running) in self.cells().zip(&mut running) {
            let is_hole = black_store.exceeds(number) & !white_store.equals(number);
            let is_filled = is_hole & !cell.equals(ZERO);
            filled = filled - is_filled;
            white = white - (is_filled & white_store.exceeds(number));
            *running = filled;
        }
        let black = filled - white;
        let own = black_moves.select(black, white);
        let is_round_over = match self.options.round_end() {
            RoundEnd::EitherEmpty => white.min(black).equals(ZERO),
            RoundEnd::MoverEmpty => own.equals(ZERO),
            RoundEnd::BothEmpty => {
                let is_over = filled.equals(ZERO);
                black_moves = black_moves ^ (own.equals(ZERO) & !(is_over | is_sowing));
                is_over
            }
        };
        let moving = samplers.active & !lanes_of(is_sowing | is_round_over, cpu);
        let (choices, mut picks) = (black_moves.select(black, white), ZERO);
        let numbers = samplers.below(moving, &choices.0.map(u32::from));
        for (lane, pick) in picks.0.iter_mut().enumerate() {
            *pick = if moving.contains(lane) { numbers[lane] as u8 } else { u8::MAX };
        }

        let (begins, pick) = (!ZERO.exceeds(picks), picks + (black_moves & white));
        let (mut from, mut hand, mut is_past) = (ZERO, ZERO, ZERO);
        for ((cell, _), running) in self.cells().zip(running) {
            hand = is_past.select(hand, *cell);
            is_past = running.exceeds(pick);
            from = from - !is_past;
        }
        (self.from, self.hand) = (begins.select(from, self.from), begins.select(hand, self.hand));
        self.has_lapped = self.has_lapped & !begins;
        (self.is_sowing, self.black_moves) = (is_sowing | begins, black_moves);
        lanes_of(is_round_over & !is_sowing, cpu)
    }

    /// Sows one handful in each lane that is in the middle of a move.
    #[inline(always)]
    fn lift(&mut self, cpu: impl Cpu) {
        let Self { stores: [white_store, black_store], black_moves, is_sowing, from, .. } = *self;
        let (lap, unsown) = match self.options.stores() {
            Stores::Own => (black_store, black_moves.select(white_store, black_store)),
            Stores::Both => (black_store + ONE, NOWHERE),
        };

        // Whole laps come off the hand first, so that no sum overflows.
        let (mut hand, mut laps) = (self.hand & is_sowing, ZERO);
        loop {
            let is_lap = hand.min(lap).equals(lap);
            (hand, laps) = (hand - (lap & is_lap), laps - is_lap);
            if lanes_of(hand.min(lap).equals(lap), cpu).is_empty() {
                break;
            }
        }
        // A place is a cell counted without the unsown store.
        let place = from + from.exceeds(unsown) + hand;
        let wraps = !lap.exceeds(place);
        let (place, laps) = (place - (lap & wraps), (laps - wraps) & is_sowing);
        let to = is_sowing.select(place - !unsown.exceeds(place), from);

        let lifted = is_sowing.select(from, NOWHERE);
        for (cell, &number) in self.cells() {
            *cell = (*cell & !number.equals(lifted)) + sown(number, [from, to], laps);
            hand = number.exceeds(to).select(hand, *cell);
        }
        let stored = sown(white_store, [from, to], laps) & !white_store.equals(unsown);
        self.white_stored = self.white_stored + stored;
        let banked = sown(black_moves.select(black_store, white_store), [from, to], laps);
        self.has_lapped = self.has_lapped | !banked.equals(ZERO);

        let stops = hand.equals(ONE) | to.equals(white_store) | to.equals(black_store);
        self.is_sowing = if self.options.relay() == Relay::On { is_sowing & !stops } else { ZERO };
        (self.from, self.hand) = (to, hand);
    }

    /// Makes the capture and passes the turn, in the lanes whose sowing has just `ended`.
    #[inline(always)]
    fn end_moves(&mut self, ended: Vector) {
        let Self { stores: [white_store, black_store], black_moves, from: last, .. } = *self;
        let mut captures = ended & self.is_hole_of(black_moves, last) & self.hand.equals(ONE);
        if self.options.lap() == Lap::Required {
            captures = captures & self.has_lapped;
        }
        let facing = self.facing_sum - last;
        let mut won = self.take(facing, captures & self.is_hole_of(!black_moves, facing));
        match self.options.capture() {
            Capture::Opposite => {}
            Capture::WithLast => won = won + self.take(last, !won.equals(ZERO)),
            Capture::Always => won = won + self.take(last, captures),
        }
        self.white_stored = self.white_stored + (won & !black_moves);
        let moves_again = last.equals(black_moves.select(black_store, white_store));
        self.black_moves = black_moves ^ (ended & !moves_again);
    }

    #[inline(always)]
    fn is_hole_of(&self, is_black: Vector, cell: Vector) -> Vector {
        let is_past_first = cell.exceeds(is_black.select(self.stores[0], !ZERO));
        is_past_first & is_black.select(self.stores[1], self.stores[0]).exceeds(cell)
    }

    /// Empties a hole in each lane of a mask, and returns what was there.
    #[inline(always)]
    fn take(&mut self, hole: Vector, mask: Vector) -> Vector {
        let (hole, mut taken) = (mask.select(hole, NOWHERE), ZERO);
        for (cell, number) in self.cells() {
            (taken, *cell) = (taken | (*cell & number.equals(hole)), *cell & !number.equals(hole));
        }
        taken
    }
}

/// The counters that fall in a cell.
#[inline(always)]
fn sown(cell: Vector, [from, to]: [Vector; 2], laps: Vector) -> Vector {
    laps + cell.exceeds(to) - cell.exceeds(from)
}
