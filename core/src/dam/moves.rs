//! How dam's pieces move and capture.

use super::{Choice, Dam, King, MenCapture};
use crate::board::{DARK, DIAGONAL, Direction, Pairs, Side, Square, Squares};

pub(super) const NUM_ACTIONS: usize = 280;
pub(super) static PAIRS: Pairs<NUM_ACTIONS> = Pairs::new(DARK, DIAGONAL);

/// A piece on the edge has no square behind it, so only these can be taken.
const INNER: u64 = 0x007e_7e7e_7e7e_7e00;

pub(super) const fn far_rank(side: Side) -> u64 {
    match side {
        Side::White => 0xff << 56,
        Side::Black => 0xff,
    }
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
        !self.pieces.occupied()
    }

    #[inline(always)]
    fn prey(&self) -> u64 {
        self.pieces.theirs & !self.taken
    }

    /// The kings that go further than a man.
    #[inline(always)]
    fn long_kings(&self) -> u64 {
        if self.options.king() == King::Short { 0 } else { self.kings }
    }

    #[inline(always)]
    fn is_forward(&self, way: Direction) -> bool {
        matches!(way, Direction::UpLeft | Direction::UpRight) == (self.side() == Side::White)
    }

    /// The pieces that may step one square this way.
    #[inline(always)]
    fn may_step(&self, way: Direction) -> u64 {
        if self.is_forward(way) { u64::MAX } else { self.kings }
    }

    /// The pieces that may jump a neighbour this way.
    #[inline(always)]
    fn may_jump(&self, way: Direction) -> u64 {
        if self.options.men_capture() == MenCapture::Any { u64::MAX } else { self.may_step(way) }
    }

    /// Where the piece on `from` can land by capturing.
    #[inline(always)]
    pub(super) fn jumps(&self, from: Square) -> u64 {
        let (prey, occupied) = (self.prey(), self.pieces.occupied());
        let mut landings = 0;
        if self.long_kings() & from.bit() == 0 {
            for way in DIAGONAL {
                landings |= way.step(way.step(from.bit() & self.may_jump(way)) & prey);
            }
        } else if self.options.king() == King::Leaping {
            for way in DIAGONAL {
                landings |= way.beyond(from, prey) & !way.beyond(from, self.taken);
            }
        } else {
            for way in DIAGONAL {
                let met = way.first(from, occupied);
                landings |= if prey & met.bit() == 0 { 0 } else { way.before(met, occupied) };
            }
        }
        landings & !occupied
    }

    /// Where the piece on `from` can go when nothing can be captured.
    #[inline(always)]
    pub(super) fn steps(&self, from: Square) -> u64 {
        let occupied = self.pieces.occupied();
        let reached = if self.long_kings() & from.bit() == 0 {
            DIAGONAL.iter().fold(0, |all, &way| all | way.step(from.bit() & self.may_step(way)))
        } else if self.options.king() == King::Leaping {
            // No empty square lies behind an enemy piece, or there would be a capture.
            PAIRS.lines(from)
        } else {
            DIAGONAL.iter().fold(0, |all, way| all | way.before(from, occupied))
        };
        reached & !occupied
    }

    /// The pieces that can capture now.
    #[inline(always)]
    fn capturers(&self) -> u64 {
        if self.jumper != 0 {
            return self.jumper;
        }
        let mut found = 0;
        for way in DIAGONAL {
            let back = way.opposite();
            found |= back.step(back.step(self.empty()) & self.prey()) & self.may_jump(way);
        }
        for king in Squares(self.pieces.ours & self.long_kings()) {
            found |= if self.jumps(king) == 0 { 0 } else { king.bit() };
        }
        found & self.pieces.ours
    }

    /// The pieces that have an empty square next to them to step to.
    #[inline(always)]
    fn steppers(&self) -> u64 {
        let free = |way: Direction| way.opposite().step(self.empty()) & self.may_step(way);
        DIAGONAL.iter().fold(0, |all, &way| all | free(way)) & self.pieces.ours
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

    /// Moves a piece and marks the pieces that it takes, which it returns. The turn is left open.
    #[inline(always)]
    fn carry(&mut self, from: Square, to: Square) -> u64 {
        let ends = from.bit() | to.bit();
        let victims = self.victims(from, to);
        self.pieces.ours ^= ends;
        self.kings ^= if self.kings & from.bit() == 0 { 0 } else { ends };
        self.taken |= victims;
        victims
    }

    #[inline(always)]
    pub(super) fn move_piece(&mut self, from: Square, to: Square) {
        let captured = self.carry(from, to) != 0;
        if captured && self.jumps(to) != 0 {
            self.jumper = to.bit();
            self.pieces.quiet = 0;
            return;
        }
        let is_quiet = !captured & (self.kings & to.bit() != 0);
        self.kings = (self.kings | (to.bit() & far_rank(self.side()))) & !self.taken;
        self.pieces.end_turn(self.taken, is_quiet, self.options.quiet_limit());
        (self.jumper, self.taken) = (0, 0);
    }
}
