//! The legal moves of draughts, and making one.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::lanes::DraughtsLanes;
use super::{Bitboard, Choice, Draughts, Variant};
use crate::games::grid::GridSquare;
use crate::model::{Action, ActionList, Cursor, LaneVisitor, Moves, Side};
use crate::support::{Cpu, Rng};

impl<V: Variant> Moves for Draughts<V> {
    #[inline(always)]
    fn list_moves(&self, actions: &mut ActionList) {
        self.for_each_move(
            #[inline(always)]
            |from, to| actions.push(self.action(from, to)),
        );
        if self.pieces.side == Side::Black {
            actions.0.reverse();
        }
    }

    #[inline(always)]
    fn mark_moves(&self, mask: &mut [bool]) {
        self.write_mask(mask);
    }

    #[inline(always)]
    fn allows(&self, action: Action) -> bool {
        let Some((from, to)) = self.grid().ends(self.pieces.side, action) else { return false };
        let capturers = self.capturers();
        if self.is_halted() {
            false
        } else if capturers.is_empty() {
            self.pieces.ours.contains(from) && self.steps(from).contains(to)
        } else if !capturers.contains(from) || !self.jumps(from).contains(to) {
            false
        } else {
            self.ruleset().choice == Choice::Free || self.longest_from(capturers, from).contains(to)
        }
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        let (from, to) = self.ends(action);
        self.move_piece(from, to);
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor {
        let capturers = self.capturers();
        let movers = match capturers.is_empty() {
            _ if self.is_halted() => Bitboard::<V>::EMPTY,
            true => self.steppers() | (self.pieces.ours & self.long_kings()),
            false => capturers,
        };
        Cursor { movers: movers.0.into(), is_capture: !capturers.is_empty(), ..Cursor::default() }
    }

    #[inline(always)]
    fn play_next(&mut self, cursor: &mut Cursor) -> Option<Action> {
        let is_capture = cursor.is_capture;
        let (from, to) = cursor.next_ends(
            self.pieces.side,
            #[inline(always)]
            |from| match self.ruleset().choice {
                _ if !is_capture => self.steps(from),
                Choice::Free => self.jumps(from),
                Choice::Most => self.longest_from(self.capturers(), from),
            },
        )?;
        let action = self.action(from, to);
        if is_capture {
            self.move_piece(from, to)
        } else {
            self.step_piece(from, to)
        }
        Some(action)
    }

    #[inline(always)]
    fn sample(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.sample_ends(rng, cpu).map(|(from, to)| self.action(from, to))
    }

    #[inline(always)]
    fn play_sample(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some((from, to)) = self.sample_ends(rng, cpu) else { return false };
        self.move_piece(from, to);
        true
    }

    #[inline(always)]
    fn visit_lanes(&self, visitor: impl LaneVisitor) {
        // Loops over wider bitboards are not vectorised, and are slower than the plain rules.
        if const { size_of::<Bitboard<V>>() <= size_of::<u64>() } {
            visitor.visit(DraughtsLanes::new(*self));
        }
    }

    #[inline(always)]
    fn count_moves(&self, _: impl Cpu) -> Option<u32> {
        self.count_single_hops()
    }

    fn list_chains(&self, visit: &mut dyn FnMut(&[Action])) {
        self.for_each_chain(self.pieces.ours, self.ruleset().choice, &mut |hops, _| visit(hops));
    }

    fn is_irreversible(&self, action: Action) -> bool {
        let (from, to) = self.ends(action);
        !self.pieces.kings.contains(from) || !self.victims(from, to).is_empty()
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }
}

impl<V: Variant> Draughts<V> {
    #[inline(always)]
    pub(super) fn is_halted(&self) -> bool {
        self.pieces.is_halted(self.ruleset().quiet_limit)
    }

    /// The pieces that can capture now.
    #[inline(always)]
    pub(super) fn capturers(&self) -> Bitboard<V> {
        if let Some(jumper) = self.pieces.jumper {
            return jumper.bitboard();
        }
        let mut found = Self::origins(self.short_jumps(self.pieces.ours & !self.long_kings()), 2);
        for king in self.pieces.ours & self.long_kings() {
            found |= if self.long_jumps(king).is_empty() {
                Bitboard::<V>::EMPTY
            } else {
                king.bitboard()
            };
        }
        found
    }

    /// The pieces that have an empty square next to them to step to.
    #[inline(always)]
    fn steppers(&self) -> Bitboard<V> {
        Self::origins(self.short_steps(self.pieces.ours), 1)
    }

    #[inline]
    pub(super) fn can_move(&self) -> bool {
        !self.steppers().is_empty()
            || !self.capturers().is_empty()
            || (self.pieces.ours & self.long_kings()).any(|king| !self.steps(king).is_empty())
    }

    /// Visits the legal moves, by from and then to.
    #[inline(always)]
    pub(super) fn for_each_move(&self, mut visit: impl FnMut(V::Square, V::Square)) {
        if self.is_halted() {
            return;
        }
        let (mut movers, mut longest) = (self.capturers(), ArrayVec::new());
        let is_capture = !movers.is_empty();
        if !is_capture {
            movers = self.steppers() | (self.pieces.ours & self.long_kings());
        } else if self.ruleset().choice == Choice::Most {
            movers = self.keep_longest(movers, &mut longest);
        }
        for (index, from) in movers.enumerate() {
            let targets = match is_capture {
                true => longest.get(index).copied().unwrap_or_else(
                    #[inline(always)]
                    || self.jumps(from),
                ),
                false => self.steps(from),
            };
            for to in targets {
                visit(from, to);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn victims(&self, from: V::Square, to: V::Square) -> Bitboard<V> {
        self.grid().between(from, to) & self.pieces.theirs
    }

    /// Takes a piece from one of these two squares to the other.
    #[inline(always)]
    pub(super) fn shift(&mut self, ends: Bitboard<V>) {
        let is_king = self.pieces.kings.intersects(ends);
        self.pieces.ours ^= ends;
        self.pieces.kings ^= select_unpredictable(is_king, ends, Bitboard::<V>::EMPTY);
    }

    /// Moves a piece and marks the pieces that it takes, which it returns. The turn is left open.
    #[inline(always)]
    pub(super) fn hop(&mut self, from: V::Square, to: V::Square) -> Bitboard<V> {
        let victims = self.victims(from, to);
        self.shift(from.bitboard() | to.bitboard());
        self.pieces.mark_taken(victims);
        victims
    }

    /// Crowns a man that has come to rest on the far rank, and lifts the pieces taken.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, last: Bitboard<V>, taken: Bitboard<V>) {
        let is_quiet = taken.is_empty() & self.pieces.kings.intersects(last);
        let crowned = last & self.grid().far_rank(self.pieces.side);
        self.pieces.kings = (self.pieces.kings | crowned) & !taken;
        self.pieces.end_turn(taken, is_quiet, self.ruleset().quiet_limit);
        self.pieces.jumper = None;
    }

    /// [`move_piece`](Self::move_piece) for a move that is known to capture nothing.
    #[inline(always)]
    pub(super) fn step_piece(&mut self, from: V::Square, to: V::Square) {
        self.shift(from.bitboard() | to.bitboard());
        self.end_turn(to.bitboard(), Bitboard::<V>::EMPTY);
    }

    #[inline(always)]
    pub(super) fn move_piece(&mut self, from: V::Square, to: V::Square) {
        if !self.hop(from, to).is_empty() && !self.jumps(to).is_empty() {
            (self.pieces.jumper, self.pieces.quiet) = (Some(to), 0);
        } else {
            self.end_turn(to.bitboard(), self.pieces.taken());
        }
    }
}
