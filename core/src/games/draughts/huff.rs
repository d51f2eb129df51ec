//! Declining a capture, and the huff that may follow.
//!
//! The offenders are marked as pieces taken are, but with no chain in progress. A huff is a move
//! from the offender's square to that same square.

use super::moves::Move;
use super::{Capture, Draughts, Variant};
use crate::games::grid::Bitboard;
use crate::model::{Action, Side};

impl<S: Variant> Draughts<S> {
    #[inline(always)]
    pub(super) fn may_decline(&self) -> bool {
        self.ruleset().capture != Capture::Forced && self.pieces.jumper.is_none()
    }

    #[inline(always)]
    pub(super) fn has_huffs(&self) -> bool {
        self.ruleset().capture == Capture::Huff
    }

    #[inline(always)]
    pub(super) fn is_huff_due(&self) -> bool {
        self.may_decline() && !self.pieces.taken().is_empty()
    }

    /// The pieces whose moves are neither captures nor compelled by there being none, and how many
    /// such moves there are. They are the offenders or, where `can_capture`, all the mover's.
    #[inline(never)]
    pub(super) fn decliners(self, can_capture: bool) -> (Bitboard<S>, u32) {
        let own = self.pieces.of(self.pieces.side);
        let pieces = own.only_if(can_capture) | self.pieces.taken().only_if(!own.is_empty());
        (pieces, pieces.map(|from| self.declining_targets(from).len()).sum())
    }

    /// Where one of the [`decliners`](Self::decliners) can go.
    #[inline(never)]
    pub(super) fn declining_targets(self, from: S) -> Bitboard<S> {
        if self.is_huff_due() {
            from.bitboard()
        } else if self.long_kings().contains(from) {
            self.long_steps(from)
        } else {
            Self::landings(self.steppers(from.bitboard()), false)
        }
    }

    pub(super) fn declining(self, decliners: Bitboard<S>) -> impl Iterator<Item = Move<S>> {
        decliners.flat_map(move |from| {
            self.declining_targets(from).map(move |to| self.move_between(from, to))
        })
    }

    #[cold]
    pub(super) fn nth_declining(self, decliners: Bitboard<S>, n: u32) -> Move<S> {
        self.declining(decliners).nth(n as usize).expect("there are more than n moves")
    }

    /// The position after a huff, or after a plain move under `capture=huff`.
    #[inline(never)]
    pub(super) fn after_huff_or_step(mut self, legal: Move<S>) -> Self {
        if self.is_huff_due() {
            self.pieces.ours &= !self.pieces.theirs;
            self.pieces.theirs ^= legal.from;
            self.pieces.kings &= !legal.from;
            return self;
        }
        let mut offenders = self.legal_moves().capturers();
        offenders ^= (legal.from | legal.to).only_if(offenders.intersects(legal.from));
        self.hop(legal);
        self.end_turn(legal.to);
        if !offenders.is_empty() {
            self.pieces.ours |= offenders;
            self.pieces.quiet = 0;
        }
        self
    }

    /// Turns a square's number into the one that it has as the mover sees the board, and back.
    fn seen_number(&self, number: u32) -> u32 {
        let turned = self.grid().squares().len() + 1 - number;
        if self.pieces.side == Side::White { number } else { turned }
    }

    #[cold]
    pub(super) fn huff_action(self, offender: S) -> Action {
        let number = self.seen_number(self.grid().number(offender));
        self.grid().num_actions() as Action + number as Action - 1
    }

    /// The inverse of [`huff_action`](Self::huff_action), for an action past the pairs of squares.
    #[cold]
    pub(super) fn huffed_square(self, action: Action) -> Option<S> {
        let number = u32::from(action) + 1 - self.grid().num_actions() as u32;
        let is_huff = number <= self.grid().squares().len();
        is_huff.then(|| self.grid().numbered(self.seen_number(number).into()))?
    }
}
