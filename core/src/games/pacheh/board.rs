//! The board as a plain value, to edit and to set up.

use super::Pacheh;
use super::route::SHARED;
use crate::model::Position;
use crate::support::text::in_range;
use crate::support::{Cause, require};

/// The pieces and the throw of pacheh.
///
/// ```
/// use papan::{Pacheh, Position};
///
/// let mut board = Pacheh::default().board();
/// (board.steps[2][0], board.throw) = (22, Some(25));
/// assert_eq!(Pacheh::default().with_board(&board, 2)?.legal_moves(), ["0-25", "22-47"]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PachehBoard {
    /// For each player, the steps of their pieces, in any order.
    pub steps: Vec<[u32; 4]>,
    /// The steps that the throw waiting to be played is worth.
    pub throw: Option<u32>,
    /// The throws of this turn already played out. It stays 0 when `max_throws` is 0.
    pub throws_played: u32,
}

impl Pacheh {
    /// A copy of the board, without the player to move.
    pub fn board(&self) -> PachehBoard {
        PachehBoard {
            steps: self.steps().iter().map(|steps| steps.map(u32::from)).collect(),
            throw: self.throw.map(|throw| throw.value().into()),
            throws_played: self.throws_played.into(),
        }
    }

    pub(super) fn check_board(&self, board: &PachehBoard, player: usize) -> Result<Self, Cause> {
        let options = self.options;
        let mut new = Pacheh::new(options);
        let (players, given) = (new.num_players(), board.steps.len());
        require!(
            given == players,
            "it has steps for {given} players, and these rules have {players}"
        );
        let mut holders = [None; 256];
        for (player, mut steps) in board.steps.iter().copied().enumerate() {
            steps.sort_unstable();
            for (piece, step) in steps.into_iter().enumerate() {
                let step = in_range("a step", step.into(), 0, new.home().into())? as u8;
                let (square, is_stuck) = (new.square(player, step), new.is_stuck(step));
                require!(
                    !is_stuck,
                    "no throw could bring player {player}'s piece on step {step} home"
                );
                if let Some((other, at)) = holders[usize::from(square)].replace((player, step)) {
                    require!(
                        square == SHARED,
                        "player {other}'s step {at} and player {player}'s step {step} are one \
                         square, and only X squares can be shared"
                    );
                }
                (new.steps[player][piece], new.squares[player][piece]) = (step, square);
            }
        }
        new.player = in_range("the player", player as u64, 0, players as u32 - 1)? as u8;
        let up = board.throw.map(|value| options.shells().find(value)).transpose()?;
        new.throw = up.map(|up| options.shells().throws()[up]);
        let (played, most) = (board.throws_played.into(), options.max_throws().saturating_sub(1));
        new.throws_played = in_range("the count of throws played", played, 0, most.into())? as u8;
        let finished = new.scores().iter().filter(|&&home| home == 4).count();
        require!(
            finished <= 1,
            "{finished} players have finished, and the game ends with the first"
        );
        require!(finished == 0 || up.is_none(), "the game is over, so no throw can be waiting");
        Ok(new)
    }
}
