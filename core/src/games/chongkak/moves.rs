//! A chongkak move, from the first lift to the laying out of the next round.

use std::hint::select_unpredictable;

use super::lanes::ChongkakLanes;
use super::position::MAX_HOLES;
use super::ring::{NOWHERE, Ring};
use super::{Capture, Chongkak, Lap, Opener, Options, Relay, RoundEnd, Stores};
use crate::model::{
    Action, ActionList, BySide, Cursor, LaneVisitor, Moves, Outcome, Reason, Side, moves_or_throws,
};
use crate::support::{Cpu, Portable, Rng, with_best_cpu};

/// The options by which today's moves differ from the recorded ones.
type Modern = (Relay, Lap, RoundEnd);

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

impl Moves for Chongkak {
    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        let (mut holes, mut count) = ([0; MAX_HOLES + 1], 0);
        for cell in self.ring.row(self.side).rev() {
            holes[count] = self.ring.hole(self.side, cell) as Action;
            count += usize::from(self.ring.get(cell) != 0);
        }
        actions.push_first(count, holes);
    }

    #[inline(always)]
    fn mark_moves(&self, mask: &mut [bool]) {
        let [counters, _] = self.ring.by_hole(self.side);
        mask.iter_mut().zip(&counters).for_each(|(flag, &count)| *flag = count != 0);
    }

    #[inline(always)]
    fn allows(&self, action: Action) -> bool {
        self.ring.cell(self.side, action.into()).is_some_and(|cell| self.ring.get(cell) != 0)
    }

    #[inline]
    fn apply_unchecked(&mut self, action: Action) {
        let cell = self.ring.cell(self.side, action.into()).expect("a legal hole is open");
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.sow_from(cell, cpu, &mut ())));
    }

    #[inline]
    fn cursor(&self) -> Cursor {
        Cursor::over(&moves_or_throws(self))
    }

    #[inline(always)]
    fn sample(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.sample_cell(rng, cpu).map(|cell| self.ring.hole(self.side, cell) as Action)
    }

    #[inline(always)]
    fn play_sample(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some(cell) = self.sample_cell(rng, cpu) else { return false };
        self.sow_from(cell, cpu, &mut ());
        true
    }

    #[inline(always)]
    fn visit_lanes(&self, visitor: impl LaneVisitor) {
        visitor.visit(ChongkakLanes::new(*self));
    }

    #[inline(always)]
    fn count_moves(&self, cpu: impl Cpu) -> Option<u32> {
        Some(self.ring.filled(self.side, cpu).count_ones())
    }

    fn ends_round(&self, action: Action) -> bool {
        let (mut after, cell) = (*self, self.ring.cell(self.side, action.into()));
        after.sow_and_capture(cell.expect("a legal hole is open"), Portable, &mut ());
        after.is_round_over(Portable)
    }

    #[inline]
    fn table_key(&self) -> Option<u64> {
        Some(self.ring.hash(u64::from(self.round) << 1 | self.side as u64))
    }

    fn is_unlimited(&self) -> bool {
        self.options.rounds() == 0
    }

    fn clock(&self) -> u32 {
        if self.options.rounds() == 0 { 0 } else { self.round }
    }
}

impl Chongkak {
    /// The cell of a uniformly random legal hole.
    #[inline(always)]
    fn sample_cell(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<usize> {
        let filled = self.ring.filled(self.side, cpu);
        if filled == 0 {
            return None;
        }
        Some(cpu.nth_bit(filled.into(), rng.below(filled.count_ones())).trailing_zeros() as usize)
    }

    /// The side whose store the mover passes over.
    #[inline(always)]
    pub(super) fn unsown(&self) -> Option<Side> {
        (self.options.stores() == Stores::Own).then_some(self.side.other())
    }

    #[inline(always)]
    pub(super) fn sow_from(&mut self, cell: usize, cpu: impl Cpu, listener: &mut impl Listener) {
        // Two copies of the move, so that the recorded rules test none of these options.
        const RECORDED: Modern = (Relay::On, Lap::Free, RoundEnd::EitherEmpty);
        let is_over = if self.modern() == RECORDED {
            self.sow_under(RECORDED, cell, cpu, listener);
            self.has_empty_row(cpu)
        } else {
            self.sow_and_capture(cell, cpu, listener);
            self.is_round_over(cpu)
        };
        if is_over {
            listener.round_ends(&self.ring);
            cpu.enter(
                #[inline(always)]
                || self.end_round(cpu),
            );
        }
    }

    #[inline(always)]
    pub(crate) fn is_round_over(&self, cpu: impl Cpu) -> bool {
        match self.options.round_end() {
            RoundEnd::EitherEmpty => self.has_empty_row(cpu),
            // Under `both_empty`, a player with counters has already been given the move.
            RoundEnd::MoverEmpty | RoundEnd::BothEmpty => self.ring.filled(self.side, cpu) == 0,
        }
    }

    #[inline(always)]
    fn has_empty_row(&self, cpu: impl Cpu) -> bool {
        self.ring.filled(Side::White, cpu).min(self.ring.filled(Side::Black, cpu)) == 0
    }

    /// All of a move but the end of the round.
    #[inline(always)]
    pub(crate) fn sow_and_capture(
        &mut self,
        cell: usize,
        cpu: impl Cpu,
        listener: &mut impl Listener,
    ) {
        self.sow_under(self.modern(), cell, cpu, listener);
    }

    #[inline(always)]
    fn modern(&self) -> Modern {
        (self.options.relay(), self.options.lap(), self.options.round_end())
    }

    #[inline(always)]
    fn sow_under(
        &mut self,
        (relay, lap, round_end): Modern,
        cell: usize,
        cpu: impl Cpu,
        listener: &mut impl Listener,
    ) {
        let (mover, relays) = (self.side, relay == Relay::On);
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
        if lap == Lap::Required {
            captures &= self.stored(mover) != stored_before;
        }
        self.capture(mover, last, captures, cpu, listener);

        if round_end == RoundEnd::BothEmpty
            && self.ring.filled(self.side, cpu) == 0
            && self.ring.filled(self.side.other(), cpu) != 0
        {
            listener.passed_over(self.side);
            self.side = self.side.other();
        }
    }

    /// Whether a move `captures` cannot be predicted, so one that does not takes from `NOWHERE`.
    #[inline(always)]
    fn capture(
        &mut self,
        mover: Side,
        last: usize,
        captures: bool,
        cpu: impl Cpu,
        listener: &mut impl Listener,
    ) {
        let facing = self.ring.facing(last);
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
            self.ring = Ring::new(
                self.options,
                BySide::from_fn(|side| self.ring.row(side).len() as u8),
                0,
                owned,
                cpu,
            );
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
