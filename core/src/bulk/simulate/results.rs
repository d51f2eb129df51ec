//! What a simulation gives for each game.

use super::Summary;
use crate::model::{Outcome, Position};
use crate::support::{Result, filled};

/// The results of a [`Simulation`](super::Simulation), as one array for each thing measured.
///
/// ```
/// let results = papan::Simulation::new(papan::Apit::default()).with_games(3).run()?;
/// assert_eq!((results.winners().len(), results.scores().len()), (3, 6));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Results {
    /// How many players each game had.
    num_players: usize,
    /// For each game, the player who won, or [`DRAW`](Self::DRAW) or [`UNFINISHED`](Self::UNFINISHED).
    winners: Vec<i8>,
    /// For each game, its moves and throws.
    moves: Vec<u64>,
    /// The last scores, game by game, with [`num_players`](Self::num_players) entries for each.
    scores: Vec<u32>,
    /// If agents played, a hash of each game's moves, to tell how many games are distinct. Agents
    /// with few equal moves to choose among play the same games again and again.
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

    pub(super) fn blank(games: usize, num_players: usize, has_agents: bool) -> Result<Self> {
        let hashes = filled(0, if has_agents { games } else { 0 }, "the results")?;
        let scores = filled(0, games * num_players, "the results")?;
        let moves = filled(0, games, "the results")?;
        let winners = filled(0, games, "the results")?;
        Ok(Self { num_players, winners, moves, scores, hashes })
    }

    #[inline]
    pub(super) fn record<P: Position>(&mut self, index: usize, last: &P, moves: u64) {
        self.winners[index] = Self::winner(last.outcome());
        self.moves[index] = moves;
        let scores = last.scores();
        for (place, &score) in self.scores[index * scores.len()..].iter_mut().zip(&scores) {
            *place = score;
        }
    }

    /// Takes the results of some of its games, from game `first` on.
    pub(super) fn copy_in(&mut self, first: usize, part: &Self) {
        self.winners[first..][..part.winners.len()].copy_from_slice(&part.winners);
        self.moves[first..][..part.moves.len()].copy_from_slice(&part.moves);
        self.scores[first * self.num_players..][..part.scores.len()].copy_from_slice(&part.scores);
        if !part.hashes.is_empty() {
            self.hashes[first..][..part.hashes.len()].copy_from_slice(&part.hashes);
        }
    }

    /// The winners, moves and scores, without copying them.
    pub fn into_parts(self) -> (Vec<i8>, Vec<u64>, Vec<u32>) {
        (self.winners, self.moves, self.scores)
    }

    /// The totals, which print as a table.
    pub fn summary(&self) -> Summary {
        Summary::total(self.num_players, &self.winners, &self.moves).with_hashes(&self.hashes)
    }
}
