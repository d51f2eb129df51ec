//! What a simulation gives for each game.

use super::Summary;
use crate::bulk::count_distinct;
use crate::model::Outcome;
use crate::support::{Result, filled, reserved};

/// The results of a [`Simulation`](super::Simulation), as one array for each thing measured.
///
/// ```
/// let results = papan::Simulation::new(papan::Apit::default()).with_games(3).run()?;
/// assert_eq!((results.winners().len(), results.scores().len()), (3, 6));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub(super) players: usize,
    pub(super) winners: Vec<i8>,
    pub(super) moves: Vec<u64>,
    pub(super) scores: Vec<u32>,
    pub(super) hashes: Vec<u64>,
}

impl Results {
    /// In place of a winner: the game was drawn.
    pub const DRAW: i8 = -1;
    /// In place of a winner: the game was cut off at `max_moves`.
    pub const UNFINISHED: i8 = -2;

    #[inline]
    pub(crate) fn winner(outcome: Option<Outcome>) -> i8 {
        outcome.map_or(Self::UNFINISHED, |outcome| {
            outcome.winner().map_or(Self::DRAW, |winner| winner as i8)
        })
    }

    pub(super) fn blank(games: usize, players: usize, has_agents: bool) -> Result<Self> {
        let hashes = filled(0, if has_agents { games } else { 0 }, "the results")?;
        let scores = filled(0, games * players, "the results")?;
        let moves = filled(0, games, "the results")?;
        Ok(Self { players, winners: filled(0, games, "the results")?, moves, scores, hashes })
    }

    /// How many players each game had.
    pub fn num_players(&self) -> usize {
        self.players
    }

    /// For each game, the player who won, or [`DRAW`](Self::DRAW) or [`UNFINISHED`](Self::UNFINISHED).
    pub fn winners(&self) -> &[i8] {
        &self.winners
    }

    /// For each game, its moves and throws.
    pub fn moves(&self) -> &[u64] {
        &self.moves
    }

    /// The last scores, game by game, with [`num_players`](Self::num_players) entries for each.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// If agents played, a hash of each game's moves, to tell how many games are distinct. Agents
    /// with few equal moves to choose among play the same games again and again.
    pub fn hashes(&self) -> &[u64] {
        &self.hashes
    }

    /// The winners, moves and scores, without copying them.
    pub fn into_parts(self) -> (Vec<i8>, Vec<u64>, Vec<u32>) {
        (self.winners, self.moves, self.scores)
    }

    /// The totals, which print as a table.
    pub fn summary(&self) -> Summary {
        let games = self.winners.iter().copied().zip(self.moves.iter().copied());
        let distinct = reserved(self.hashes.len(), "hashes").ok().map(|mut hashes| {
            hashes.extend_from_slice(&self.hashes);
            count_distinct(&mut hashes) as u64
        });
        Summary::total(self.players, games, distinct.filter(|&distinct| distinct > 0))
    }
}
