//! Two sides' pieces, the turn and the quiet count, and the endings that follow from them.

use std::hint::select_unpredictable;

use super::{Bitboard, Grid, GridSquare};
use crate::model::{BySide, Outcome, Reason, Refusal, Side, Square};

/// A piece that is taken but not yet lifted is marked in both `ours` and `theirs`.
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

    /// One or the other, field by field, so that it takes no branch.
    #[inline(always)]
    pub(crate) fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self {
            ours: select_unpredictable(condition, yes.ours, no.ours),
            theirs: select_unpredictable(condition, yes.theirs, no.theirs),
            kings: select_unpredictable(condition, yes.kings, no.kings),
            jumper: select_unpredictable(condition, yes.jumper, no.jumper),
            side: select_unpredictable(condition, yes.side, no.side),
            quiet: select_unpredictable(condition, yes.quiet, no.quiet),
        }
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

    #[inline(always)]
    pub(crate) fn mark_taken(&mut self, victims: Bitboard<S>) {
        self.ours |= victims;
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

    /// Whether the game is over even if the side to move has somewhere to go.
    #[inline(always)]
    pub(crate) fn is_halted(&self, limit: u16) -> bool {
        self.theirs.is_empty() | ((self.quiet == limit) & (limit != 0))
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
        if self.theirs.is_empty() {
            Some(Outcome::win(mover, Reason::NoPieces))
        } else if self.ours.is_empty() {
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
    pub(crate) fn check_ends(&self, grid: &Grid<S>, from: S, to: S) -> Result<(), Refusal> {
        let (side, source, target) = (self.side, grid.place(from), grid.place(to));
        if !self.of(side).contains(from) {
            Err(Refusal(
                "not_your_piece",
                format!("{side} is to move, and has no piece on {source}"),
            ))
        } else if self.occupied().contains(to) {
            Err(Refusal("occupied", format!("{target} is not empty")))
        } else {
            Ok(())
        }
    }
}
