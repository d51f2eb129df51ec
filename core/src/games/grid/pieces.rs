//! Two sides' pieces, the turn and the quiet count, and the endings that follow from them.

use std::hint::select_unpredictable;

use super::{Bitboard, Grid, GridSquare};
use crate::model::{BySide, Outcome, Reason, Refusal, Side, Square};

/// A piece that is taken but not yet lifted, or that may be huffed, is marked in both `ours` and `theirs`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pieces<S: GridSquare = Square> {
    /// The pieces of the side to move.
    pub(crate) ours: Bitboard<S>,
    pub(crate) theirs: Bitboard<S>,
    pub(crate) kings: Bitboard<S>,
    /// Inside a chain, the piece that must go on capturing.
    pub(crate) jumper: Option<S>,
    pub(crate) side: Side,
    pub(crate) quiet: u16,
}

impl<S: GridSquare> Pieces<S> {
    pub(crate) fn new(men: BySide<Bitboard<S>>, side: Side) -> Self {
        let (ours, theirs) = (men[side], men[side.other()]);
        Self { ours, theirs, kings: Bitboard::EMPTY, jumper: None, side, quiet: 0 }
    }

    /// A side's pieces, with any of them that are taken.
    #[inline(always)]
    pub(crate) fn of(&self, side: Side) -> Bitboard<S> {
        if side == self.side { self.ours & !self.theirs } else { self.theirs }
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard<S> {
        self.ours | self.theirs
    }

    #[inline(always)]
    pub(crate) fn taken(&self) -> Bitboard<S> {
        self.ours & self.theirs
    }

    /// The piece that must go on, as a set.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> Bitboard<S> {
        self.jumper.map_or(Bitboard::EMPTY, S::bitboard)
    }

    pub(crate) fn side_at(&self, square: S) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side).contains(square))
    }

    #[inline]
    pub(crate) fn counts(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.of(side).len())
    }

    /// Lifts the pieces taken, raises or resets the quiet count, and hands the turn over.
    #[inline(always)]
    pub(crate) fn end_turn(&mut self, taken: Bitboard<S>, is_quiet: bool, limit: u16) {
        self.quiet = if is_quiet & (limit != 0) { self.quiet.wrapping_add(1) } else { 0 };
        (self.ours, self.theirs) = (self.theirs & !taken, self.ours & !taken);
        self.side = self.side.other();
    }

    /// The pieces that may move, if they have somewhere to go. There are none once the other side
    /// has no piece, or the quiet count is at its limit.
    #[inline(always)]
    pub(crate) fn movers(&self, limit: u16) -> Bitboard<S> {
        let movers = select_unpredictable(self.jumper.is_some(), self.jumpers(), self.ours);
        movers.only_if(!self.theirs.is_empty() & ((self.quiet != limit) | (limit == 0)))
    }

    /// The endings, in the order that the rules test them.
    #[inline]
    pub(crate) fn outcome(
        &self,
        can_move: bool,
        limit: u16,
        at_limit: impl FnOnce() -> Outcome,
    ) -> Option<Outcome> {
        let (mover, other) = (self.side.player(), self.side.other().player());
        if self.theirs.is_empty() {
            Some(Outcome::win(mover, Reason::NoPieces))
        } else if self.of(self.side).is_empty() {
            Some(Outcome::win(other, Reason::NoPieces))
        } else if !can_move {
            Some(Outcome::win(other, Reason::NoMoves))
        } else {
            (self.quiet == limit && limit != 0).then(at_limit)
        }
    }

    /// What any move needs: a piece of the mover's to lift, and an empty square to put it on.
    pub(crate) fn check_ends(&self, grid: &Grid<S>, from: S, to: S) -> Result<(), Refusal> {
        let (side, source, target) = (self.side, grid.place(from), grid.place(to));
        if !self.of(side).contains(from) {
            let rule = format!("{side} is to move, and has no piece on {source}");
            Err(Refusal("not_your_piece", rule))
        } else if self.occupied().contains(to) {
            Err(Refusal("occupied", format!("{target} is not empty")))
        } else {
            Ok(())
        }
    }
}
