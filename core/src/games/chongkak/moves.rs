//! A chongkak move, from the first lift to the laying out of the next round.

use std::hint::select_unpredictable;

use super::lanes::ChongkakLanes;
use super::ring::{NOWHERE, Ring};
use super::{Capture, Chongkak, Lap, Opener, Options, Relay, RoundEnd, Stores};
use crate::model::{Action, BySide, LaneVisitor, MoveSet, Moves, Outcome, Reason, Side};
use crate::support::{Cpu, Result, enter, with_best_cpu};

/// Is told the stages of a move. With `()`, which ignores them, they compile to nothing.
pub(crate) trait Listener {
    #[inline(always)]
    fn lifted(&mut self, _cell: usize, _hand: usize) {}

    /// The count may be 0.
    #[inline(always)]
    fn captured(&mut self, _cell: usize, _count: u8) {}

    #[inline(always)]
    fn passed_over(&mut self, _side: Side) {}

    #[inline(always)]
    fn round_ends(&mut self, _ring: &Ring) {}
}

impl Listener for () {}

/// Each player fills as many holes as they can, and stores the surplus.
#[inline(always)]
pub(super) fn lay_out(options: Options, owned: BySide<u8>, cpu: impl Cpu) -> Ring {
    let open = BySide::from_fn(|side| (owned[side] / options.seeds()).min(options.holes()));
    let surplus = BySide::from_fn(|side| owned[side] - open[side] * options.seeds());
    Ring::new(options, open, options.seeds(), surplus, cpu)
}

/// How many counters the game has.
#[inline(always)]
pub(crate) fn counters(options: Options) -> u8 {
    2 * options.holes() * options.seeds()
}

/// A bit for the cell of each hole that can be lifted.
pub(crate) struct Holes(pub(crate) u32);

impl Holes {
    /// From the highest down, which is the order of the actions.
    #[inline(always)]
    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = u8> + use<> {
        let mut rest = self.0;
        (0..self.len()).map(move |_| {
            let cell = (rest | 1).ilog2();
            rest ^= 1 << cell;
            cell as u8
        })
    }
}

impl MoveSet<usize> for Holes {
    #[inline(always)]
    fn len(&self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    fn nth(&self, n: u32, cpu: impl Cpu) -> usize {
        cpu.nth_bit(self.0.into(), n).trailing_zeros() as usize
    }

    #[inline(always)]
    fn contains(&self, cell: usize) -> bool {
        self.0 >> cell & 1 != 0
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        // `Iterator::for_each` might not be inlined, and `visit` would then lose AVX2.
        for cell in self.cells() {
            visit(cell.into());
        }
    }
}

impl Moves for Chongkak {
    /// The cell that is lifted.
    type Move = usize;

    #[inline(always)]
    fn legal(&self, cpu: impl Cpu) -> impl MoveSet<usize> {
        Holes(self.ring.filled(self.side, cpu))
    }

    #[inline(always)]
    fn play(&mut self, cell: usize, cpu: impl Cpu) {
        self.sow_from(cell, cpu, &mut ());
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<usize> {
        self.ring.cell(self.side, action.into())
    }

    #[inline(always)]
    fn encode(&self, cell: usize) -> Action {
        self.ring.hole(self.side, cell) as Action
    }

    /// Sowing gains enough from wide vectors to pay for choosing them.
    #[inline]
    fn play_action(&mut self, action: Action) {
        let cell = self.decode(action).expect("a legal hole is open");
        with_best_cpu!(|cpu| self.play(cell, cpu));
    }

    #[inline(always)]
    fn mark_actions(&self, mask: &mut [bool], _: impl Cpu) {
        let [counters, _] = self.ring.by_hole(self.side);
        mask.iter_mut().zip(counters).for_each(|(flag, count)| *flag = count != 0);
    }

    fn visit_lanes(&self, visitor: impl LaneVisitor<Self>) -> Option<Result<()>> {
        Some(visitor.visit(&mut ChongkakLanes::default()))
    }
}

impl Chongkak {
    /// The side whose store the mover passes over.
    #[inline(always)]
    pub(super) fn unsown(&self) -> Option<Side> {
        (self.options.stores() == Stores::Own).then_some(self.side.other())
    }

    /// The cells that the mover's hand goes on to, without end.
    pub(super) fn cells_after(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let skipped = self.unsown().map(|side| self.ring.store(side));
        (0..self.ring.len()).cycle().skip(cell + 1).filter(move |&cell| Some(cell) != skipped)
    }

    #[inline(always)]
    pub(super) fn sow_from(&mut self, cell: usize, cpu: impl Cpu, listener: &mut impl Listener) {
        self.sow_and_capture(cell, cpu, listener);
        self.end_round_if_over(cpu, listener);
    }

    #[inline(always)]
    pub(super) fn end_round_if_over(&mut self, cpu: impl Cpu, listener: &mut impl Listener) {
        if self.is_round_over(cpu) {
            listener.round_ends(&self.ring);
            enter!(cpu, self.end_round(cpu));
        }
    }

    #[inline(always)]
    pub(crate) fn is_round_over(&self, cpu: impl Cpu) -> bool {
        match self.options.round_end() {
            RoundEnd::EitherEmpty => {
                self.ring.filled(Side::White, cpu).min(self.ring.filled(Side::Black, cpu)) == 0
            }
            // Under `both_empty`, a player with counters has already been given the move.
            RoundEnd::MoverEmpty | RoundEnd::BothEmpty => self.ring.filled(self.side, cpu) == 0,
        }
    }

    /// All of a move but the end of the round.
    #[inline(always)]
    pub(crate) fn sow_and_capture(
        &mut self,
        cell: usize,
        cpu: impl Cpu,
        listener: &mut impl Listener,
    ) {
        let (mover, relays) = (self.side, self.options.relay() == Relay::On);
        let stored_before = self.stored(mover);
        let lifted = |cell, hand| listener.lifted(cell, hand);
        // Two copies of the loop, so that neither tests the option.
        let last = match self.unsown() {
            None => self.ring.sow(cell, None, relays, cpu, lifted),
            Some(other) => self.ring.sow(cell, Some(other), relays, cpu, lifted),
        };
        self.side = select_unpredictable(last == self.ring.store(mover), mover, mover.other());

        let mut captures = self.ring.is_hole_of(mover, last);
        if !relays {
            captures &= self.ring.get(last) == 1;
        }
        if self.options.lap() == Lap::Required {
            captures &= self.stored(mover) != stored_before;
        }
        self.capture(mover, last, self.ring.facing(last), captures, cpu, listener);
        self.pass_over_empty_row(cpu, listener);
    }

    #[inline(always)]
    pub(super) fn pass_over_empty_row(&mut self, cpu: impl Cpu, listener: &mut impl Listener) {
        if self.options.round_end() == RoundEnd::BothEmpty
            && self.ring.filled(self.side, cpu) == 0
            && self.ring.filled(self.side.other(), cpu) != 0
        {
            listener.passed_over(self.side);
            self.side = self.side.other();
        }
    }

    /// Whether a move `captures` cannot be predicted, so one that does not takes from `NOWHERE`.
    #[inline(always)]
    pub(super) fn capture(
        &mut self,
        mover: Side,
        last: usize,
        facing: usize,
        captures: bool,
        cpu: impl Cpu,
        listener: &mut impl Listener,
    ) {
        let is_open = self.ring.is_hole_of(mover.other(), facing);
        let facing = select_unpredictable(captures & is_open, facing, NOWHERE);
        let won = self.ring.bank(facing, mover, cpu);
        listener.captured(facing, won);
        let banks_last = match self.options.capture() {
            Capture::Opposite => return,
            Capture::WithLast => won != 0,
            Capture::Always => captures,
        };
        let own = select_unpredictable(banks_last, last, NOWHERE);
        listener.captured(own, self.ring.bank(own, mover, cpu));
    }

    #[inline(always)]
    pub(super) fn end_round(&mut self, cpu: impl Cpu) {
        let owned = self.owned();
        if self.match_outcome(owned).is_some() {
            let open = BySide::from_fn(|side| self.ring.row(side).len() as u8);
            self.ring = Ring::new(self.options, open, 0, owned, cpu);
            return;
        }
        self.ring = lay_out(self.options, owned, cpu);
        self.round = self.round.saturating_add(1);
        let BySide([first, second]) = owned;
        if first != second {
            let leader_opens = self.options.opener() == Opener::Leader;
            self.side = Side::of(((second > first) == leader_opens).into());
        }
    }

    /// Each side's row and store together.
    #[inline(always)]
    pub(super) fn owned(&self) -> BySide<u8> {
        let first = self.ring.first_share();
        BySide([first, counters(self.options) - first])
    }

    #[inline(always)]
    pub(crate) fn stored(&self, side: Side) -> u8 {
        self.ring.get(self.ring.store(side))
    }

    /// How the match ends, if it does, when this round ends with the counters so shared.
    #[inline(always)]
    pub(super) fn match_outcome(&self, BySide(owned): BySide<u8>) -> Option<Outcome> {
        let reason = if owned[0].min(owned[1]) < self.options.seeds() {
            Reason::CannotFill
        } else if self.round == self.options.rounds() {
            Reason::RoundLimit
        } else {
            return None;
        };
        Some(Outcome::by_score(owned.map(u32::from), reason))
    }
}
