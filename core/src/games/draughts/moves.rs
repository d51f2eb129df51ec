//! How dam's pieces move and capture.

use std::hint::select_unpredictable;

use super::{Choice, Dam, King, MenCapture};
use crate::games::grid::{DARK, DIAGONAL, Pairs, each_way};
use crate::model::{Side, Square, Squares};

pub(super) const NUM_ACTIONS: usize = 280;
pub(super) static PAIRS: Pairs<NUM_ACTIONS> = Pairs::new(DARK, DIAGONAL);

/// A piece on the edge has no square behind it, so only these can be taken.
const INNER: u64 = 0x007e_7e7e_7e7e_7e00;

#[inline(always)]
pub(super) const fn far_rank(side: Side) -> u64 {
    [0xff << 56, 0xff][side.player()]
}

#[inline(always)]
pub(super) fn union([a, b, c, d]: [u64; 4]) -> u64 {
    a | b | c | d
}

/// What the rules ask of the player in this position.
#[derive(Clone, Copy)]
pub(super) struct Duty {
    /// Every piece with a legal move, and perhaps some with none.
    pub(super) movers: u64,
    pub(super) capture: bool,
    /// Under `choice=most`, how many more pieces the turn must take. Otherwise 0.
    pub(super) quota: u32,
}

impl Dam {
    #[inline(always)]
    fn empty(&self) -> u64 {
        DARK & !self.pieces.occupied()
    }

    #[inline(always)]
    fn prey(&self) -> u64 {
        self.pieces.theirs & !self.taken
    }

    /// The kings that go further than a man. All other pieces are called near.
    #[inline(always)]
    pub(super) fn long_kings(&self) -> u64 {
        if self.options.king() == King::Short { 0 } else { self.kings }
    }

    /// One step in each direction, the two forward ones first, as a left rotation of a bitboard.
    /// A step off the side lands on a light square, and so is lost among the dark ones.
    #[inline(always)]
    pub(super) fn ways(&self) -> &'static [u32; 4] {
        &[[7, 9, 64 - 7, 64 - 9], [64 - 7, 64 - 9, 7, 9]][self.side().player()]
    }

    /// Where these near pieces can step to, in each of the [`ways`](Self::ways).
    #[inline(always)]
    pub(super) fn near_steps(&self, near: u64) -> [u64; 4] {
        // No step may wrap round the top or bottom.
        let ahead = near & !far_rank(self.side());
        let behind = near & self.kings & !far_rank(self.side().other());
        let (ways, empty) = (self.ways(), self.empty());
        let step = |pieces: u64, way: usize| pieces.rotate_left(ways[way]) & empty;
        [step(ahead, 0), step(ahead, 1), step(behind, 2), step(behind, 3)]
    }

    /// Where these near pieces can land by capturing, in each of the [`ways`](Self::ways).
    #[inline(always)]
    pub(super) fn near_jumps(&self, near: u64) -> [u64; 4] {
        self.jumps_of(near, near & self.kings)
    }

    /// [`near_jumps`](Self::near_jumps) for pieces on these squares, of which `kings` are kings.
    #[inline(always)]
    pub(super) fn jumps_of(&self, near: u64, kings: u64) -> [u64; 4] {
        let behind = if self.options.men_capture() == MenCapture::Any { near } else { kings };
        let (ways, empty, prey) = (self.ways(), self.empty(), self.prey() & INNER);
        let jump = |pieces: u64, way: usize| {
            (pieces.rotate_left(ways[way]) & prey).rotate_left(ways[way]) & empty
        };
        [jump(near, 0), jump(near, 1), jump(behind, 2), jump(behind, 3)]
    }

    /// The pieces that these landings are reached from, `distance` squares away.
    #[inline(always)]
    fn origins(&self, landings: [u64; 4], distance: u32) -> u64 {
        let origin = |way: usize| landings[way].rotate_right(self.ways()[way] * distance);
        origin(0) | origin(1) | origin(2) | origin(3)
    }

    /// Where the long king on `from` can land by capturing.
    #[inline(always)]
    pub(super) fn long_jumps(&self, from: Square) -> u64 {
        let (prey, occupied) = (self.prey(), self.pieces.occupied());
        if self.options.king() == King::Flying {
            return each_way!(DIAGONAL, way => {
                let met = way.first(from, occupied);
                select_unpredictable(prey & met.bit() == 0, 0, way.before(met, occupied))
            });
        }
        let landings = each_way!(DIAGONAL, way => way.beyond(from, prey)) & !occupied;
        if self.taken == 0 {
            landings
        } else {
            landings & !each_way!(DIAGONAL, way => way.beyond(from, self.taken))
        }
    }

    /// Where the long king on `from` can go when nothing can be captured.
    #[inline(always)]
    pub(super) fn long_steps(&self, from: Square) -> u64 {
        let occupied = self.pieces.occupied();
        if self.options.king() == King::Leaping {
            // No empty square lies behind an enemy piece, or there would be a capture.
            PAIRS.lines(from) & !occupied
        } else {
            each_way!(DIAGONAL, way => way.before(from, occupied))
        }
    }

    /// Where the piece on `from` can land by capturing.
    #[inline(always)]
    pub(super) fn jumps(&self, from: Square) -> u64 {
        if self.long_kings() & from.bit() == 0 {
            union(self.near_jumps(from.bit()))
        } else {
            self.long_jumps(from)
        }
    }

    /// Where the piece on `from` can go when nothing can be captured.
    #[inline(always)]
    fn steps(&self, from: Square) -> u64 {
        if self.long_kings() & from.bit() == 0 {
            union(self.near_steps(from.bit()))
        } else {
            self.long_steps(from)
        }
    }

    /// The pieces that can capture now.
    #[inline(always)]
    pub(super) fn capturers(&self) -> u64 {
        if self.jumper != 0 {
            return self.jumper;
        }
        let mut found = self.origins(self.near_jumps(self.pieces.ours & !self.long_kings()), 2);
        for king in Squares(self.pieces.ours & self.long_kings()) {
            found |= if self.long_jumps(king) == 0 { 0 } else { king.bit() };
        }
        found
    }

    /// The pieces that have an empty square next to them to step to.
    #[inline(always)]
    fn steppers(&self) -> u64 {
        self.origins(self.near_steps(self.pieces.ours), 1)
    }

    #[inline]
    pub(super) fn can_move(&self) -> bool {
        self.steppers() != 0
            || self.capturers() != 0
            || Squares(self.pieces.ours & self.long_kings()).any(|king| self.steps(king) != 0)
    }

    #[inline(always)]
    pub(super) fn duty(&self) -> Duty {
        if self.pieces.is_halted(self.options.quiet_limit()) {
            return Duty { movers: 0, capture: false, quota: 0 };
        }
        match self.capturers() {
            0 => {
                let movers = self.steppers() | (self.pieces.ours & self.long_kings());
                Duty { movers, capture: false, quota: 0 }
            }
            movers if self.options.choice() == Choice::Most => {
                let quota = Squares(movers).map(|from| self.longest_chain(from)).fold(0, u32::max);
                Duty { movers, capture: true, quota }
            }
            movers => Duty { movers, capture: true, quota: 0 },
        }
    }

    /// The legal landings of one of the duty's movers.
    #[inline(always)]
    pub(super) fn targets(&self, from: Square, duty: Duty) -> u64 {
        if !duty.capture {
            self.steps(from)
        } else if duty.quota <= 1 {
            self.jumps(from)
        } else {
            let best = Squares(self.jumps(from)).filter(|&to| self.haul(from, to) == duty.quota);
            best.fold(0, |all, to| all | to.bit())
        }
    }

    /// The most pieces that the piece on `from` can still take in this turn.
    fn longest_chain(&self, from: Square) -> u32 {
        let ceiling = (self.prey() & INNER).count_ones();
        let mut most = 0;
        for to in Squares(self.jumps(from)) {
            most = most.max(self.haul(from, to));
            if most == ceiling {
                break;
            }
        }
        most
    }

    /// The most pieces that a chain starting with this hop takes.
    fn haul(&self, from: Square, to: Square) -> u32 {
        let mut next = *self;
        next.carry(from, to).count_ones() + next.longest_chain(to)
    }

    #[inline(always)]
    pub(super) fn victims(&self, from: Square, to: Square) -> u64 {
        PAIRS.between(from, to) & self.pieces.theirs
    }

    #[inline(always)]
    fn shift(&mut self, from: Square, to: Square) {
        let ends = from.bit() | to.bit();
        self.pieces.ours ^= ends;
        self.kings ^= select_unpredictable(self.kings & from.bit() == 0, 0, ends);
    }

    /// Moves a piece and marks the pieces that it takes, which it returns. The turn is left open.
    #[inline(always)]
    fn carry(&mut self, from: Square, to: Square) -> u64 {
        let victims = self.victims(from, to);
        self.shift(from, to);
        self.taken |= victims;
        victims
    }

    /// Crowns a man that has come to rest on the far rank, and lifts the pieces taken.
    #[inline(always)]
    fn end_turn(&mut self, last: Square, taken: u64) {
        let is_quiet = (taken == 0) & (self.kings & last.bit() != 0);
        self.kings = (self.kings | (last.bit() & far_rank(self.side()))) & !taken;
        self.pieces.end_turn(taken, is_quiet, self.options.quiet_limit());
        (self.jumper, self.taken) = (0, 0);
    }

    /// [`move_piece`](Self::move_piece) for a move that is known to capture nothing.
    #[inline(always)]
    pub(super) fn step_piece(&mut self, from: Square, to: Square) {
        self.shift(from, to);
        self.end_turn(to, 0);
    }

    #[inline(always)]
    pub(super) fn move_piece(&mut self, from: Square, to: Square) {
        if self.carry(from, to) != 0 && self.jumps(to) != 0 {
            self.jumper = to.bit();
            self.pieces.quiet = 0;
        } else {
            self.end_turn(to, self.taken);
        }
    }
}
