//! The board as a plain value, to edit and to set up.

use super::moves::counters;
use super::ring::Ring;
use super::{Chongkak, Options, Refill, RoundEnd};
use crate::model::{BySide, Side};
use crate::support::text::in_range;
use crate::support::{Cause, Portable, require};

/// The holes and stores of chongkak. The arrays are by player, and the holes from `a` on.
///
/// ```
/// let start = papan::Chongkak::default();
/// let mut board = start.board();
/// (board.holes[0][0], board.stores[0]) = (0, 8);
/// assert_eq!(start.with_board(&board, 1)?.rows()[0].store(), 8);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ChongkakBoard {
    /// The counters in each hole.
    pub holes: [Vec<u32>; 2],
    /// Whether each hole is closed for this round.
    pub closed: [Vec<bool>; 2],
    /// The counters in each store.
    pub stores: [u32; 2],
    /// The round, from 1.
    pub round: u32,
}

impl Chongkak {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> ChongkakBoard {
        let rows = self.rows();
        ChongkakBoard {
            holes: rows.map(|row| row.holes().iter().map(|&count| count.into()).collect()),
            closed: rows
                .map(|row| (0..row.holes().len()).map(|hole| row.is_closed(hole)).collect()),
            stores: rows.map(|row| row.store().into()),
            round: self.round,
        }
    }

    pub(super) fn check_board(&self, board: &ChongkakBoard, player: usize) -> Result<Self, Cause> {
        let options = self.options;
        let open = [board.check_row(options, 0)?, board.check_row(options, 1)?];
        require!(open.contains(&options.holes()), "only one row can have closed holes");
        let total: u32 = board.holes.iter().flatten().chain(&board.stores).sum();
        let wanted = u32::from(counters(options));
        require!(total == wanted, "there are {total} counters, and these rules have {wanted}");

        let stored = BySide(board.stores.map(|count| count as u8));
        let mut ring = Ring::new(options, BySide(open), 0, stored, Portable);
        for side in Side::BOTH {
            for cell in ring.row(side) {
                ring.add(cell, board.holes[side.player()][ring.hole(side, cell)] as u8, Portable);
            }
        }
        let last_round = if options.rounds() == 0 { u32::MAX } else { options.rounds() };
        let side = Side::to_move(player)?;
        let round = in_range("the round", board.round.into(), 1, last_round)?;
        let position = Chongkak { ring, side, round, options };
        match [side, side.other()].map(|side| ring.filled(side, Portable) == 0) {
            [true, true] if position.match_outcome(position.owned()).is_some() => Ok(position),
            [true, true] => Err("both rows are empty, but the match is not over".into()),
            [true, false] if options.round_end() == RoundEnd::BothEmpty => {
                Err("the player to move has an empty row, and would have been passed over".into())
            }
            _ if position.is_round_over(Portable) => {
                Err("only one row is empty, which would have ended the round".into())
            }
            _ => Ok(position),
        }
    }
}

impl ChongkakBoard {
    /// Returns how many of the player's holes are open.
    fn check_row(&self, options: Options, player: usize) -> Result<u8, Cause> {
        let (holes, flags) = (&self.holes[player], &self.closed[player]);
        let (given, length) = (holes.len(), usize::from(options.holes()));
        require!(
            given == length,
            "player {player} has {given} holes, and these rules have {length}"
        );
        in_range("a store's count", self.stores[player].into(), 0, counters(options).into())?;
        for &count in holes {
            in_range("a hole's count", count.into(), 0, counters(options).into())?;
        }
        let closed: Vec<_> = (0..flags.len()).filter(|&hole| flags[hole]).collect();
        let are_empty = closed.iter().all(|&hole| holes.get(hole) == Some(&0));
        require!(are_empty, "a closed hole of player {player}'s is not an empty hole");
        let (run, rule) = match options.refill() {
            Refill::Far => (0..closed.len(), "on from a"),
            Refill::Near => (length - closed.len()..length, "back from the last letter"),
        };
        require!(run.eq(closed.iter().copied()), "player {player}'s closed holes must run {rule}");
        require!(closed.len() < length, "player {player} has no open hole");
        Ok((length - closed.len()) as u8)
    }
}
