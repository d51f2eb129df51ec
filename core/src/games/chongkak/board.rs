//! The board as a plain value, to edit and to set up.

use super::Chongkak;
use crate::model::{Position, invalid_position};
use crate::support::text::join;
use crate::support::{Cause, Result, require};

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

    /// The position with a board and a player to move, under the options of this one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Position`](crate::ErrorKind::Position) if it is not valid, as for a text.
    pub fn with_board(&self, board: &ChongkakBoard, player: usize) -> Result<Self> {
        let [first, second] = [0, 1].map(|player| board.row_text(player).map_err(invalid_position));
        self.with_text(&format!("{}/{} {player} {}", first?, second?, board.round))
    }
}

impl ChongkakBoard {
    fn row_text(&self, player: usize) -> Result<String, Cause> {
        let (holes, closed) = (&self.holes[player], &self.closed[player]);
        let is_closed = |hole| closed.get(hole) == Some(&true);
        let is_open_or_empty = |hole| !is_closed(hole) || holes.get(hole) == Some(&0);
        require!(
            (0..closed.len()).all(is_open_or_empty),
            "a closed hole of player {player}'s is not an empty hole"
        );
        let mark = |hole| if is_closed(hole) { "x".into() } else { holes[hole].to_string() };
        Ok(format!("{}:{}", self.stores[player], join((0..holes.len()).map(mark), ",")))
    }
}
