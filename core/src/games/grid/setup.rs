//! Checking pieces that come from a text or a board.

use super::notation::light_square;
use super::{Bitboard, Grid, GridSquare, Pieces};
use crate::model::{BySide, Side};
use crate::support::text::in_range;
use crate::support::{Cause, require};

pub(super) const QUIET_COUNT: &str = "the quiet count H";

/// Pieces that are not yet checked. The arrays are by side.
pub(crate) struct Setup<S: GridSquare> {
    pub(crate) side: Side,
    pub(crate) men: [Bitboard<S>; 2],
    pub(crate) kings: [Bitboard<S>; 2],
    pub(crate) jumper: Option<S>,
    pub(crate) taken: Bitboard<S>,
    pub(crate) quiet: u64,
}

impl<S: GridSquare> Setup<S> {
    /// A side may have `most` pieces, and the quiet count may be up to their `limit`. The game has
    /// yet to check how its own pieces may stand.
    pub(crate) fn check(
        self,
        grid: &Grid<S>,
        most: u32,
        limit: impl FnOnce(Pieces<S>) -> u16,
    ) -> Result<Pieces<S>, Cause> {
        let Self { side, men, kings, jumper, taken, quiet } = self;
        let first = |mut squares: Bitboard<S>| squares.next().map(|square| grid.place(square));
        let [white, black] = [men[0] | kings[0], men[1] | kings[1]];
        if let Some(light) = first((white | black) & !grid.squares()) {
            return Err(light_square(light));
        } else if let Some(again) = first((men[0] & kings[0]) | (men[1] & kings[1])) {
            return Err(format!("{again} is listed twice"));
        } else if let Some(shared) = first(white & black) {
            return Err(format!("{shared} is listed for both sides"));
        }
        require!(!(white | black).is_empty(), "the board is empty");
        let mut pieces =
            Pieces { kings: kings[0] | kings[1], ..Pieces::new(BySide([white, black]), side) };
        for (side, count) in Side::BOTH.into_iter().zip(pieces.counts()) {
            require!(count <= most, "{side} has {count} pieces, and {most} is the most");
        }
        if let limit @ 1.. = limit(pieces) {
            pieces.quiet = in_range(QUIET_COUNT, quiet, 0, limit.into())? as u16;
        }

        if let Some(jumper) = jumper {
            let place = grid.place(jumper);
            require!(quiet == 0, "a capture resets the quiet count, so J cannot come with H");
            require!(pieces.ours.contains(jumper), "J is {place}, where {side} has no piece");
            let rule = "X must list the pieces taken so far";
            require!(!taken.is_empty(), "J and X must come together: {rule}");
        }
        let rule = "a declined capture resets the quiet count";
        require!(quiet == 0 || taken.is_empty(), "{rule}, so X cannot come with H");
        if let Some(stray) = first(taken & !pieces.theirs) {
            return Err(format!("X lists {stray}, where {} has no piece", side.other()));
        }
        Ok(Pieces { ours: pieces.ours | taken, jumper, ..pieces })
    }
}
