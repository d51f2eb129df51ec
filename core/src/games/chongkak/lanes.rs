//! Random games side by side, one in each byte of a vector, so that no branch depends on a game.
//! It restates the sowing of `moves.rs`, and leaves the end of a round to it.

use super::moves::counters;
use super::position::MAX_HOLES;
use super::{Capture, Chongkak, Lap, Options, Relay, RoundEnd, Stores};
use crate::model::{BySide, LANES, LaneSet, Lanes, Position, Samplers, Side};
use crate::support::{Cpu, Vector};

/// A lane whose move ends in fewer lifts waits for the others.
const LIFTS_PER_STEP: usize = 3;
const MAX_CELLS: usize = 2 * MAX_HOLES + 1;
/// Past every cell.
const NOWHERE: u8 = 100;

type Bytes = [u8; LANES];

/// Each cell's own number, in every lane.
static NUMBERS: [Bytes; MAX_CELLS] = {
    let (mut numbers, mut cell) = ([[0; LANES]; MAX_CELLS], 0);
    while cell < MAX_CELLS {
        numbers[cell] = [cell as u8; LANES];
        cell += 1;
    }
    numbers
};

#[repr(C, align(32))]
pub(super) struct ChongkakLanes {
    /// The cells of each lane's ring. Those that are not holes are sown too, and never read.
    cells: [Bytes; MAX_CELLS],
    /// The counters in White's store. Black's has all that are nowhere else.
    white_stored: Bytes,
    store_cells: BySide<Bytes>,
    facing_sum: Bytes,
    /// A mask of the lanes in which Black moves.
    black_moves: Bytes,
    /// A mask of the lanes in the middle of a move, the cell that each lifts next, and its counters.
    is_sowing: Bytes,
    from: Bytes,
    hand: Bytes,
    /// A mask of the lanes whose move has passed the mover's store.
    has_lapped: Bytes,
    /// Each game as it stood when it was set.
    positions: [Chongkak; LANES],
    options: Options,
}

impl Lanes for ChongkakLanes {
    type Position = Chongkak;

    #[inline(always)]
    fn get(&self, lane: usize) -> Chongkak {
        let mut position = self.positions[lane];
        let (ring, mut cells, mut total) = (&mut position.ring, [0; 32], 0_u8);
        for (count, bytes) in cells.iter_mut().zip(&self.cells).take(ring.store(Side::Black)) {
            *count = bytes[lane];
        }
        cells[ring.store(Side::White)] = self.white_stored[lane];
        cells.iter().for_each(|&count| total = total.wrapping_add(count));
        cells[ring.store(Side::Black)] = counters(self.options) - total;
        ring.cells = cells;
        position.side = Side::of((self.black_moves[lane] != 0).into());
        position
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, position: Chongkak) {
        for (bytes, count) in self.cells.iter_mut().zip(position.ring.cells) {
            bytes[lane] = count;
        }
        for side in Side::BOTH {
            self.store_cells[side][lane] = position.ring.store(side) as u8;
        }
        self.white_stored[lane] = position.stored(Side::White);
        self.facing_sum[lane] = position.ring.facing(0) as u8;
        self.black_moves[lane] = (position.side as u8).wrapping_neg();
        self.positions[lane] = position;
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let ended_rounds = self.begin_moves(samplers, cpu);
        let were_sowing = Vector::new(self.is_sowing, cpu);
        let lifts = if self.options.relay() == Relay::On { LIFTS_PER_STEP } else { 1 };
        for _ in 0..lifts {
            self.lift(cpu);
        }
        let is_sowing = Vector::new(self.is_sowing, cpu);
        self.end_moves(were_sowing.unless(is_sowing), cpu);

        let mut over = LaneSet::default();
        for lane in ended_rounds & samplers.occupied {
            let mut position = self.get(lane);
            position.end_round(cpu);
            self.set(lane, position);
            over.insert_if(lane, position.is_over());
        }
        samplers.stop(over);
        // Whether a move has ended the round is seen only in the next step.
        LaneSet(were_sowing.bits())
    }
}

impl ChongkakLanes {
    pub(super) fn new(start: Chongkak) -> Self {
        let zeros = [0; LANES];
        let mut lanes = Self {
            cells: [zeros; MAX_CELLS],
            white_stored: zeros,
            store_cells: BySide([zeros; 2]),
            facing_sum: zeros,
            black_moves: zeros,
            is_sowing: zeros,
            from: zeros,
            hand: zeros,
            has_lapped: zeros,
            positions: [start; LANES],
            options: start.options,
        };
        (0..LANES).for_each(|lane| lanes.set(lane, start));
        lanes
    }

    /// Every cell that may be a hole, with its number.
    #[inline(always)]
    fn cells<C: Cpu>(&mut self, cpu: C) -> impl Iterator<Item = (&mut Bytes, Vector<C>)> {
        let numbers = NUMBERS.iter().map(move |&number| Vector::new(number, cpu));
        self.cells.iter_mut().zip(numbers).take(2 * usize::from(self.options.holes()) + 1)
    }

    /// Samples a hole in each active lane that is between moves, unless its round is over.
    /// Returns the lanes whose round is.
    #[inline(always)]
    fn begin_moves(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let (load, zero) = (|bytes| Vector::new(bytes, cpu), Vector::splat(0, cpu));
        let [white_store, black_store] = self.store_cells.0.map(load);
        let (mut black_moves, was_sowing) = (load(self.black_moves), load(self.is_sowing));

        // How many holes hold counters: up to each cell, in all, and in White's row.
        let (mut running, mut filled, mut white) = ([zero; MAX_CELLS], zero, zero);
        for ((cell, number), running) in self.cells(cpu).zip(&mut running) {
            let is_hole = black_store.exceeds(number).unless(white_store.equals(number));
            let is_filled = is_hole.unless(load(*cell).equals(zero));
            filled = filled - is_filled;
            white = white - (is_filled & white_store.exceeds(number));
            *running = filled;
        }
        let black = filled - white;
        let own = black_moves.select(black, white);
        let is_round_over = match self.options.round_end() {
            RoundEnd::EitherEmpty => white.min(black).equals(zero),
            RoundEnd::MoverEmpty => own.equals(zero),
            RoundEnd::BothEmpty => {
                let is_over = filled.equals(zero);
                black_moves = black_moves ^ own.equals(zero).unless(is_over | was_sowing);
                is_over
            }
        };
        let ended_rounds = LaneSet(is_round_over.unless(was_sowing).bits());
        let moving = samplers.active & !LaneSet((was_sowing | is_round_over).bits());
        let (choices, mut picks) = (black_moves.select(black, white).bytes, [0; LANES]);
        let numbers = samplers.below(moving, &choices.map(u32::from));
        for lane in 0..LANES {
            picks[lane] = if moving.contains(lane) { numbers[lane] as u8 } else { u8::MAX };
        }

        let begins = !zero.exceeds(load(picks));
        let (pick, mut from, mut hand) = (load(picks) + (black_moves & white), zero, zero);
        let mut is_past = zero;
        for ((cell, _), running) in self.cells(cpu).zip(running) {
            hand = is_past.select(hand, load(*cell));
            is_past = running.exceeds(pick);
            from = from - !is_past;
        }
        self.from = begins.select(from, load(self.from)).bytes;
        self.hand = begins.select(hand, load(self.hand)).bytes;
        self.has_lapped = load(self.has_lapped).unless(begins).bytes;
        (self.is_sowing, self.black_moves) = ((was_sowing | begins).bytes, black_moves.bytes);
        ended_rounds
    }

    /// Sows one handful in each lane that is in the middle of a move.
    #[inline(always)]
    fn lift(&mut self, cpu: impl Cpu) {
        let (load, all) = (|bytes| Vector::new(bytes, cpu), |byte| Vector::splat(byte, cpu));
        let [white_store, black_store] = self.store_cells.0.map(load);
        let (black_moves, is_sowing) = (load(self.black_moves), load(self.is_sowing));
        let (lap, unsown) = match self.options.stores() {
            Stores::Own => (black_store, black_moves.select(white_store, black_store)),
            Stores::Both => (black_store + all(1), all(NOWHERE)),
        };

        // Whole laps come off the hand first, so that no sum overflows.
        let (from, mut hand, mut laps) = (load(self.from), load(self.hand) & is_sowing, all(0));
        loop {
            let is_lap = hand.min(lap).equals(lap);
            (hand, laps) = (hand - (lap & is_lap), laps - is_lap);
            if hand.min(lap).equals(lap).bits() == 0 {
                break;
            }
        }
        // A place is a cell counted without the unsown store.
        let place = from + from.exceeds(unsown) + hand;
        let wraps = !lap.exceeds(place);
        let (place, laps) = (place - (lap & wraps), laps - wraps);
        let to = is_sowing.select(place - !unsown.exceeds(place), from);
        let laps = laps & is_sowing;
        let sown = |cell: Vector<_>| laps + cell.exceeds(to) - cell.exceeds(from);

        let lifted = is_sowing.select(from, all(NOWHERE));
        for (cell, number) in self.cells(cpu) {
            let count = load(*cell).unless(number.equals(lifted)) + sown(number);
            hand = number.exceeds(to).select(hand, count);
            *cell = count.bytes;
        }
        let stored = sown(white_store).unless(white_store.equals(unsown));
        self.white_stored = (load(self.white_stored) + stored).bytes;
        let banked = sown(black_moves.select(black_store, white_store));
        self.has_lapped = (load(self.has_lapped) | !banked.equals(all(0))).bytes;

        let stops = hand.equals(all(1)) | to.equals(white_store) | to.equals(black_store);
        let relays = self.options.relay() == Relay::On;
        self.is_sowing = if relays { is_sowing.unless(stops) } else { all(0) }.bytes;
        (self.from, self.hand) = (to.bytes, hand.bytes);
    }

    /// Makes the capture and passes the turn, in the lanes whose sowing has just `ended`.
    #[inline(always)]
    fn end_moves<C: Cpu>(&mut self, ended: Vector<C>, cpu: C) {
        let (load, all) = (|bytes| Vector::new(bytes, cpu), |byte| Vector::splat(byte, cpu));
        let [white_store, black_store] = self.store_cells.0.map(load);
        let (black_moves, last) = (load(self.black_moves), load(self.from));
        let is_hole_of = |is_black: Vector<C>, cell: Vector<C>| {
            let is_past_first = cell.exceeds(is_black.select(white_store, all(u8::MAX)));
            is_past_first & is_black.select(black_store, white_store).exceeds(cell)
        };

        let mut captures = ended & is_hole_of(black_moves, last) & load(self.hand).equals(all(1));
        if self.options.lap() == Lap::Required {
            captures = captures & load(self.has_lapped);
        }
        let facing = load(self.facing_sum) - last;
        let mut won = self.take(facing, captures & is_hole_of(!black_moves, facing), cpu);
        match self.options.capture() {
            Capture::Opposite => {}
            Capture::WithLast => won = won + self.take(last, !won.equals(all(0)), cpu),
            Capture::Always => won = won + self.take(last, captures, cpu),
        }
        self.white_stored = (load(self.white_stored) + won.unless(black_moves)).bytes;
        let moves_again = last.equals(black_moves.select(black_store, white_store));
        self.black_moves = (black_moves ^ ended.unless(moves_again)).bytes;
    }

    /// Empties a hole in each lane of a mask, and returns what was there.
    #[inline(always)]
    fn take<C: Cpu>(&mut self, hole: Vector<C>, mask: Vector<C>, cpu: C) -> Vector<C> {
        let hole = mask.select(hole, Vector::splat(NOWHERE, cpu));
        let mut taken = Vector::splat(0, cpu);
        for (cell, number) in self.cells(cpu) {
            let (count, is_hole) = (Vector::new(*cell, cpu), number.equals(hole));
            (taken, *cell) = (taken | (count & is_hole), count.unless(is_hole).bytes);
        }
        taken
    }
}
