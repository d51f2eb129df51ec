//! Random games side by side, by the rules of `bulk.rs` and `moves.rs`. Long-range kings need
//! tables, so they have loops of their own, over just the lanes that have any.

use std::hint::select_unpredictable;

use super::{Bitboard, Draughts, Variant};
use crate::games::grid::{GridSquare, Pieces};
use crate::model::{LANES, LaneSet, Lanes, Samplers, Side, scaled};
use crate::support::Cpu;

type Boards<V> = [Bitboard<V>; LANES];

#[repr(C, align(32))]
pub(super) struct DraughtsLanes<V: Variant> {
    ours: Boards<V>,
    theirs: Boards<V>,
    kings: Boards<V>,
    /// The pieces that may move: the jumper inside a chain, and else all of `ours`.
    movers: Boards<V>,
    /// The targets of the short-range movers.
    words: [Boards<V>; 4],
    /// These are as wide as a bitboard, or the loops over them would use narrow vectors.
    quiet: [u64; LANES],
    sides: [u64; LANES],
    options: V,
}

/// How many moves each lane has, and of what kind.
struct Counts {
    short: [u32; LANES],
    all: [u32; LANES],
    captures: LaneSet,
    /// The lanes in which only a search can tell which captures are legal.
    searches: LaneSet,
}

/// Each lane's move. In a lane that makes none, all three are empty.
struct Hops<V: Variant> {
    from: Boards<V>,
    to: Boards<V>,
    victims: Boards<V>,
}

impl<V: Variant> Lanes for DraughtsLanes<V> {
    type Position = Draughts<V>;

    #[inline(always)]
    fn get(&self, lane: usize) -> Draughts<V> {
        let mut position = self.board(lane, self.options);
        let is_mid_chain = !position.pieces.taken().is_empty();
        position.pieces.jumper = is_mid_chain.then(|| self.movers[lane].lowest());
        position
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, position: Draughts<V>) {
        let (short, kings) = position.candidates();
        self.set_board(lane, position.pieces, short | kings);
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let empty = [Bitboard::<V>::EMPTY; LANES];
        let mut hops = Hops { from: empty, to: empty, victims: empty };
        let long_captures = self.sample(&mut hops, samplers, cpu);
        self.play(&hops, long_captures);
        LaneSet::default()
    }
}

impl<V: Variant> DraughtsLanes<V> {
    pub(super) fn new(start: Draughts<V>) -> Self {
        let empty = [Bitboard::<V>::EMPTY; LANES];
        let mut lanes = Self {
            ours: empty,
            theirs: empty,
            kings: empty,
            movers: empty,
            words: [empty; 4],
            quiet: [0; LANES],
            sides: [0; LANES],
            options: start.options,
        };
        (0..LANES).for_each(|lane| lanes.set(lane, start));
        lanes
    }

    /// A lane's position, but for its jumper. A loop that read the options from `self` would not
    /// be vectorised.
    #[inline(always)]
    fn board(&self, lane: usize, options: V) -> Draughts<V> {
        let (ours, theirs, kings) = (self.ours[lane], self.theirs[lane], self.kings[lane]);
        let (side, quiet) = (Side::of((self.sides[lane] != 0).into()), self.quiet[lane] as u16);
        Draughts { pieces: Pieces { ours, theirs, kings, jumper: None, side, quiet }, options }
    }

    #[inline(always)]
    fn set_board(&mut self, lane: usize, pieces: Pieces<V::Square>, movers: Bitboard<V>) {
        (self.ours[lane], self.theirs[lane], self.kings[lane]) =
            (pieces.ours, pieces.theirs, pieces.kings);
        (self.sides[lane], self.quiet[lane], self.movers[lane]) =
            (pieces.side as u64, pieces.quiet.into(), movers);
    }

    #[inline(always)]
    fn long_movers(&self, lane: usize, options: V) -> Bitboard<V> {
        self.movers[lane] & self.board(lane, options).long_kings()
    }

    #[inline(always)]
    fn words(&self, lane: usize) -> [Bitboard<V>; 4] {
        let [a, b, c, d] = &self.words;
        let [b, d] =
            if Draughts::<V>::MERGES { [Bitboard::<V>::EMPTY; 2] } else { [b[lane], d[lane]] };
        [a[lane], b, c[lane], d]
    }

    /// How many steps and how many jumps the long-range kings have in each of these lanes.
    #[inline(always)]
    fn count_long_moves(&self, lanes: LaneSet) -> [[u32; LANES]; 2] {
        let ([mut has_king, mut has_kings], options) = ([LaneSet::default(); 2], self.options);
        for lane in 0..LANES {
            let kings = self.long_movers(lane, options);
            has_king.insert_if(lane, !kings.is_empty());
            has_kings.insert_if(lane, !kings.without_lowest().is_empty());
        }
        let [mut steps, mut jumps] = [[0; LANES]; 2];
        for alike in [has_king & !has_kings, has_kings] {
            for lane in alike & lanes {
                let kings = self.long_movers(lane, options);
                [steps[lane], jumps[lane]] = self.board(lane, options).count_long_moves(kings);
            }
        }
        [steps, jumps]
    }

    /// Also fills `words`, and stops the games that are over.
    #[inline(always)]
    fn count_moves(&mut self, samplers: &mut Samplers) -> Counts {
        let ([long_steps, long_jumps], options) =
            (self.count_long_moves(samplers.active), self.options);
        let [mut captures, mut over, mut searches] = [LaneSet::default(); 3];
        let [mut short_moves, mut moves] = [[0; LANES]; 2];
        for lane in 0..LANES {
            let position = self.board(lane, options);
            let short = self.movers[lane] ^ self.long_movers(lane, options);
            let ((words, is_capture), [a, b, c, d]) =
                (position.short_moves(short, long_jumps[lane] != 0), &mut self.words);
            [a[lane], b[lane], c[lane], d[lane]] = words;
            captures.insert_if(lane, is_capture);
        }
        for (lane, count) in short_moves.iter_mut().enumerate() {
            *count = Draughts::<V>::total(self.words(lane));
        }
        for lane in 0..LANES {
            let (position, is_capture) = (self.board(lane, options), captures.contains(lane));
            moves[lane] = short_moves[lane]
                + select_unpredictable(is_capture, long_jumps[lane], long_steps[lane]);
            over.insert_if(lane, position.is_halted() | (moves[lane] == 0));
            searches.insert_if(lane, position.needs_search(is_capture, moves[lane]));
        }
        samplers.stop(over);
        Counts { short: short_moves, all: moves, captures, searches }
    }

    /// Returns the lanes in which a long-range king may have captured.
    #[inline(always)]
    fn sample(&mut self, hops: &mut Hops<V>, samplers: &mut Samplers, cpu: impl Cpu) -> LaneSet {
        let Counts { short, all, captures, searches } = self.count_moves(samplers);
        let (moving, random) = (samplers.active, samplers.next_numbers(samplers.active));
        let (numbers, mut by_king, options) =
            (scaled(&random, &all), LaneSet::default(), self.options);
        (0..LANES).for_each(|lane| by_king.insert_if(lane, numbers[lane] >= short[lane]));
        let mut record = |lane: usize, (from, to): (V::Square, V::Square), is_short| {
            (hops.from[lane], hops.to[lane]) = (from.bitboard(), to.bitboard());
            let midway = V::Square::from_bit((from.bit() + to.bit()) / 2).bitboard();
            hops.victims[lane] = match is_short {
                true => select_unpredictable(captures.contains(lane), midway, Bitboard::<V>::EMPTY),
                false => self.board(lane, options).victims(from, to),
            };
        };
        for lane in moving & !searches & !by_king {
            let (position, is_capture) = (self.board(lane, options), captures.contains(lane));
            let ends = position.nth_short(numbers[lane], self.words(lane), is_capture, cpu);
            record(lane, ends, true);
        }
        for (lanes, is_capture) in [(!captures, false), (captures, true)] {
            for lane in moving & !searches & by_king & lanes {
                let (number, kings) =
                    (numbers[lane] - short[lane], self.long_movers(lane, options));
                let ends = self.board(lane, options).nth_long(number, kings, is_capture, cpu);
                record(lane, ends, false);
            }
        }
        for lane in moving & searches {
            record(lane, self.get(lane).sample_from_list(random[lane]), false);
        }
        moving & captures & (by_king | searches)
    }

    #[inline(always)]
    fn after_hop(&self, lane: usize, hops: &Hops<V>, options: V) -> Draughts<V> {
        let mut position = self.board(lane, options);
        position.shift(hops.from[lane] | hops.to[lane]);
        position.pieces.mark_taken(hops.victims[lane]);
        position
    }

    #[inline(always)]
    fn play(&mut self, hops: &Hops<V>, long_captures: LaneSet) {
        let (mut chains, options) = (LaneSet::default(), self.options);
        for lane in long_captures {
            chains.insert_if(
                lane,
                !self.after_hop(lane, hops, options).jumps(hops.to[lane].lowest()).is_empty(),
            );
        }
        // Not in place: a store of only some lanes would be masked, which is slow on AMD.
        let [mut ours, mut theirs, mut kings, mut movers] = [[Bitboard::<V>::EMPTY; LANES]; 4];
        for lane in 0..LANES {
            let (open, to) = (self.after_hop(lane, hops, options), hops.to[lane]);
            let jumps = Draughts::<V>::union(open.short_jumps(to & !open.long_kings()));
            chains.insert_if(lane, !hops.victims[lane].is_empty() & !jumps.is_empty());
            (ours[lane], theirs[lane], kings[lane]) =
                (open.pieces.ours, open.pieces.theirs, open.pieces.kings);
            movers[lane] = select_unpredictable(to.is_empty(), self.movers[lane], to);
        }
        for lane in 0..LANES {
            let (mut open, to, goes_on) =
                (self.board(lane, options), hops.to[lane], chains.contains(lane));
            (open.pieces.ours, open.pieces.theirs, open.pieces.kings) =
                (ours[lane], theirs[lane], kings[lane]);
            let (mut ended, stays) = (open, goes_on | to.is_empty());
            ended.end_turn(to, open.pieces.taken());
            open.pieces.quiet = select_unpredictable(goes_on, 0, open.pieces.quiet);
            let pieces = Pieces::select(stays, open.pieces, ended.pieces);
            self.set_board(lane, pieces, select_unpredictable(stays, movers[lane], pieces.ours));
        }
    }
}
