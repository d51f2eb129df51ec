//! The totals of many games.

use std::fmt;
use std::ops::RangeInclusive;

use super::Results;
use crate::bulk::{count_distinct, wilson_interval};
use crate::model::{MAX_PLAYERS, PerPlayer};
use crate::support::{ErrorKind, Result};

/// Wins by seat, draws, unfinished games and lengths. `Display` prints them as a table.
///
/// ```
/// let summary = papan::Summary::new(2, &[0, 0, 1, -1], &[10, 20, 30, 40])?;
/// assert_eq!((summary.wins(), summary.draws(), summary.mean_moves()), (&[2, 1][..], 1, 25.0));
/// assert!(summary.interval(summary.wins()[0]).contains(&0.5));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, fieldwork::Fieldwork)]
#[fieldwork(opt_in, get(doc_template = "{}"))]
pub struct Summary {
    wins: PerPlayer<u64>,
    /// The games that ended with no winner.
    #[field]
    draws: u64,
    /// The games that were cut off. They are never counted as draws.
    #[field]
    unfinished: u64,
    total_moves: u128,
    fewest_moves: u64,
    most_moves: u64,
    /// Known only if agents played.
    distinct: Option<usize>,
}

impl Summary {
    /// Totals arrays like those of [`Results`], which may be joined from several runs.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if the lengths differ, or a count or a winner is out of range.
    pub fn new(num_players: usize, winners: &[i8], moves: &[u64]) -> Result<Self> {
        ErrorKind::check_range("the number of players", num_players, 2..=MAX_PLAYERS)?;
        ErrorKind::check_length("the moves", moves.len(), winners.len())?;
        let last = num_players as i8 - 1;
        for &winner in winners {
            ErrorKind::check_range("a winner", winner, Results::UNFINISHED..=last)?;
        }
        Ok(Self::total(num_players, winners, moves))
    }

    pub(super) fn total(players: usize, winners: &[i8], moves: &[u64]) -> Self {
        let mut counts = [0; 2 + MAX_PLAYERS];
        let (mut total_moves, mut fewest_moves, mut most_moves) = (0, u64::MAX, 0);
        for (&winner, &moves) in winners.iter().zip(moves) {
            counts[(winner - Results::UNFINISHED) as usize] += 1;
            total_moves += u128::from(moves);
            (fewest_moves, most_moves) = (fewest_moves.min(moves), most_moves.max(moves));
        }
        let [unfinished, draws, wins @ ..] = counts;
        let wins = PerPlayer::of(wins.into_iter().take(players));
        Self { wins, draws, unfinished, total_moves, fewest_moves, most_moves, distinct: None }
    }

    /// With the games' [hashes](Results::hashes), so that it can tell if they repeat.
    #[must_use]
    pub fn with_hashes(self, hashes: &[u64]) -> Self {
        let distinct = count_distinct(hashes.iter().copied()).ok();
        Self { distinct: distinct.filter(|&distinct| distinct > 0), ..self }
    }

    /// A warning, if agents played and fewer than half of their games are distinct. `Display` ends
    /// with it.
    pub fn warning(&self) -> Option<String> {
        let games = self.games();
        let distinct = self.distinct.filter(|&distinct| 2 * (distinct as u64) < games)?;
        Some(format!(
            "the {games} games are mostly the same, with only {distinct} distinct, so the intervals \
             are too narrow; a duel varies the openings"
        ))
    }

    /// How many games there were.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.draws + self.unfinished
    }

    /// Each player's wins.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The mean length of a game, unfinished ones included. With no games it is NaN.
    pub fn mean_moves(&self) -> f64 {
        self.total_moves as f64 / self.games() as f64
    }

    /// Wilson's 95% confidence interval for the share of all games that `count` of them suggests.
    pub fn interval(&self, count: u64) -> RangeInclusive<f64> {
        wilson_interval(count as f64 / self.games() as f64, self.games() as f64)
    }

    /// Each player, and then [`Results::DRAW`] and [`Results::UNFINISHED`], with the
    /// [`interval`](Self::interval) for the share of games that have that winner.
    pub fn intervals(&self) -> impl Iterator<Item = (i8, RangeInclusive<f64>)> {
        let others = [(Results::DRAW, self.draws), (Results::UNFINISHED, self.unfinished)];
        let counts = (0..).zip(self.wins.iter().copied()).chain(others);
        counts.map(|(winner, count)| (winner, self.interval(count)))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.games();
        if games == 0 {
            return f.write_str("No games");
        }
        writeln!(f, "{:<13}{games:>10}   share  95% interval", "Games")?;
        let wins =
            self.wins.iter().enumerate().map(|(player, &n)| (format!("Player {player} wins"), n));
        let others = [("Draws".into(), self.draws), ("Unfinished".into(), self.unfinished)];
        for (label, count) in wins.chain(others) {
            let (low, high) = self.interval(count).into_inner();
            let [share, low, high] = [count as f64 / games as f64, low, high].map(|x| 100.0 * x);
            writeln!(f, "{label:<13}{count:>10} {share:>6.2}%  {low:.2}% to {high:.2}%")?;
        }
        let (mean, fewest, most) = (self.mean_moves(), self.fewest_moves, self.most_moves);
        write!(f, "Moves a game: mean {mean:.1}, fewest {fewest}, most {most}")?;
        self.warning().map_or(Ok(()), |warning| write!(f, "\nWarning: {warning}"))
    }
}
