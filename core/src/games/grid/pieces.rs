//! Two sides' pieces, the turn and the quiet count, and the endings that follow from them.

use super::{Side, Square};
use crate::model::{Outcome, Reason};
use crate::support::{Cause, require};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    /// The pieces of the side to move.
    pub(crate) ours: u64,
    pub(crate) theirs: u64,
    pub(crate) side: Side,
    pub(crate) quiet: u16,
}

impl Pieces {
    pub(crate) fn new(by_side: [u64; 2], side: Side, quiet: u16) -> Self {
        Self { ours: by_side[side.player()], theirs: by_side[side.other().player()], side, quiet }
    }

    #[inline]
    pub(crate) fn of(&self, side: Side) -> u64 {
        if side == self.side { self.ours } else { self.theirs }
    }

    #[inline]
    pub(crate) fn by_side(&self) -> [u64; 2] {
        Side::BOTH.map(|side| self.of(side))
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u64 {
        self.ours | self.theirs
    }

    pub(crate) fn side_at(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side) & square.bit() != 0)
    }

    #[inline]
    pub(crate) fn counts(&self) -> [u32; 2] {
        self.by_side().map(u64::count_ones)
    }

    /// Lifts the pieces taken, counts a quiet move or starts afresh, and hands the turn over.
    #[inline(always)]
    pub(crate) fn end_turn(&mut self, taken: u64, is_quiet: bool, limit: u16) {
        self.quiet = if is_quiet & (limit != 0) { self.quiet + 1 } else { 0 };
        (self.ours, self.theirs) = (self.theirs & !taken, self.ours);
        self.side = self.side.other();
    }

    /// Whether the game is over even if the side to move has somewhere to go.
    #[inline(always)]
    pub(crate) fn is_halted(&self, limit: u16) -> bool {
        self.theirs == 0 || (self.quiet == limit && limit != 0)
    }

    /// The endings, in the order that the rules test them.
    #[inline]
    pub(crate) fn outcome(
        &self,
        can_move: bool,
        limit: u16,
        count_at_limit: bool,
    ) -> Option<Outcome> {
        let (mover, other) = (self.side.player(), self.side.other().player());
        if self.theirs == 0 {
            Some(Outcome::win(mover, Reason::NoPieces))
        } else if self.ours == 0 {
            Some(Outcome::win(other, Reason::NoPieces))
        } else if !can_move {
            Some(Outcome::win(other, Reason::NoMoves))
        } else if !self.is_halted(limit) {
            None
        } else if count_at_limit {
            Some(Outcome::by_score(self.counts(), Reason::QuietLimit))
        } else {
            Some(Outcome::draw(Reason::QuietLimit))
        }
    }

    /// What any move needs: a piece of the mover's to lift, and an empty square to put it on.
    pub(crate) fn check_ends(&self, from: Square, to: Square) -> Result<(), Cause> {
        require!(
            self.ours & from.bit() != 0,
            "{} is to move, and has no piece on {from}",
            self.side
        );
        require!(self.occupied() & to.bit() == 0, "{to} is not empty");
        Ok(())
    }
}
