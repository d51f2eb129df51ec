//! The limit on the quiet count, which `endgame_limit` replaces in an ending.

use super::{Draughts, EndgameLimit, Variant};

/// The moves, of both sides together, that a lone king must last against three pieces or fewer.
const AGAINST_THREE: u16 = 32;
const AGAINST_FEWER: u16 = 10;

impl<S: Variant> Draughts<S> {
    #[inline(always)]
    fn has_endgame_limit(&self) -> bool {
        self.ruleset().endgame_limit == EndgameLimit::On && self.ruleset().quiet_limit != 0
    }

    /// Whether the endgame limit applies: a lone king meets up to three pieces, with a king.
    #[inline(always)]
    pub(super) fn is_ending(&self) -> bool {
        let pieces = &self.pieces;
        !pieces.kings.is_empty()
            && self.has_endgame_limit()
            && pieces.occupied().len() <= 4
            && pieces.counts().contains(&1)
            && pieces.kings.intersects(pieces.of(pieces.side))
            && pieces.kings.intersects(pieces.theirs)
    }

    /// The quiet count that draws the game here, or 0 if none does.
    #[inline(always)]
    pub(super) fn limit(&self) -> u16 {
        match self.is_ending() {
            false => self.ruleset().quiet_limit,
            true if self.pieces.occupied().len() == 4 => AGAINST_THREE,
            true => AGAINST_FEWER,
        }
    }

    /// The highest [`limit`](Self::limit) of any position under these options.
    pub(super) fn highest_limit(&self) -> u16 {
        self.ruleset().quiet_limit.max(if self.has_endgame_limit() { AGAINST_THREE } else { 0 })
    }
}
