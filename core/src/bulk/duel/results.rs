//! The games of a duel, and what they show.

use std::fmt;
use std::ops::RangeInclusive;

use crate::bulk::{GameRecord, Results, Z_SQUARED, count_distinct, hash_actions, wilson_interval};
use crate::games::AnyPosition;
use crate::model::{Position, Reason};
use crate::record::Game;
use crate::support::Result;
use crate::support::text::join;

/// What a [`Duel`](super::Duel) gives, all for the agent. `Display` prints a summary.
///
/// In game `i` the agent is player `i % num_players`.
///
/// ```
/// use papan::search::Computer;
///
/// let results = papan::Duel::new(papan::Dam::default()).with_games(2).run(Computer::new(3)?, None)?;
/// assert_eq!((results.wins(), results.score()), (2, 1.0));
/// println!("{}", results.game(1)?);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelResults<P: Position = AnyPosition> {
    start: P,
    games: Vec<GameRecord>,
    distinct: usize,
    distinct_sets: usize,
}

impl<P: Position> DuelResults<P> {
    pub(super) fn new(start: P, games: Vec<GameRecord>) -> Result<Self> {
        let hash = |set: &[GameRecord]| hash_actions(set.iter().flat_map(|game| &game.actions));
        let distinct = count_distinct(games.chunks(1).map(hash))?;
        let distinct_sets = count_distinct(games.chunks(start.num_players()).map(hash))?;
        Ok(Self { start, games, distinct, distinct_sets })
    }

    /// How many games were played.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// For each game, the player who won, or [`Results::DRAW`] or [`Results::UNFINISHED`].
    pub fn winners(&self) -> impl ExactSizeIterator<Item = i8> {
        self.games.iter().map(|game| Results::winner(game.outcome))
    }

    /// For each game, why it ended, or `None` if it was cut off.
    pub fn reasons(&self) -> impl ExactSizeIterator<Item = Option<Reason>> {
        self.games.iter().map(|game| game.outcome.map(|outcome| outcome.reason()))
    }

    /// The last [scores](Position::scores), game by game, with an entry for each player.
    pub fn scores(&self) -> impl ExactSizeIterator<Item = u32> {
        let players = self.start.num_players();
        (0..self.games() * players).map(move |at| self.games[at / players].scores[at % players])
    }

    /// For each game, its moves and throws, with the opening.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = u64> {
        self.games.iter().map(|game| game.actions.len() as u64)
    }

    /// For each game, the agent's points: 1 for a win and 0 for a loss. A draw or an unfinished game
    /// is shared among the players.
    pub fn points(&self) -> impl ExactSizeIterator<Item = f64> {
        let players = self.start.num_players();
        self.winners().enumerate().map(move |(index, winner)| match usize::try_from(winner) {
            Ok(winner) => (winner == index % players).into(),
            Err(_) => 1.0 / players as f64,
        })
    }

    /// The games that the agent won.
    pub fn wins(&self) -> usize {
        self.points().filter(|&points| points == 1.0).count()
    }

    /// The games that ended with no winner.
    pub fn draws(&self) -> usize {
        self.winners().filter(|&winner| winner == Results::DRAW).count()
    }

    /// The games that another player won.
    pub fn losses(&self) -> usize {
        self.points().filter(|&points| points == 0.0).count()
    }

    /// The games that were cut off.
    pub fn unfinished(&self) -> usize {
        self.winners().filter(|&winner| winner == Results::UNFINISHED).count()
    }

    /// How many different games there were.
    pub fn distinct(&self) -> usize {
        self.distinct
    }

    /// The mean of the [`points`](Self::points). Equal players score 1 / `num_players`.
    pub fn score(&self) -> f64 {
        let (players, shared) = (self.start.num_players(), self.draws() + self.unfinished());
        (players * self.wins() + shared) as f64 / (players * self.games()) as f64
    }

    /// A 95% confidence interval for the score, however the unfinished games would have ended.
    /// Each set is one sample, and repeats add nothing.
    ///
    /// It is Wilson's, for the effective number of samples: sets that vary less than won and lost
    /// ones would count for more.
    pub fn interval(&self) -> RangeInclusive<f64> {
        *self.interval_if(0.0).start()..=*self.interval_if(1.0).end()
    }

    /// The interval if each unfinished game gave these points.
    fn interval_if(&self, unfinished: f64) -> RangeInclusive<f64> {
        let (players, games) = (self.start.num_players(), self.points().zip(&self.games));
        let mut points = games.map(|(points, game)| game.outcome.map_or(unfinished, |_| points));
        let (sets, mut sum, mut squares) = (self.games() / players, 0.0, 0.0);
        for _ in 0..sets {
            let score = points.by_ref().take(players).sum::<f64>() / players as f64;
            (sum, squares) = (sum + score, squares + score * score);
        }
        // The variance is judged with about two won sets and two lost ones added, so it is never 0.
        let (sets, distinct) = (sets as f64, self.distinct_sets as f64);
        let mean =
            |total: f64| (distinct * total / sets + Z_SQUARED / 2.0) / (distinct + Z_SQUARED);
        let design_effect = (mean(squares) - mean(sum).powi(2)) / (mean(sum) * (1.0 - mean(sum)));
        wilson_interval(sum / sets, distinct / design_effect)
    }

    /// The agent's lead in Elo points. It is infinite if it won or lost every game.
    pub fn elo(&self) -> f64 {
        self.elo_of(self.score())
    }

    fn elo_of(&self, score: f64) -> f64 {
        // In this order a third is not rounded, so equal players are at exactly 0.
        let players = self.start.num_players() as f64;
        400.0 * (score * players * (players - 1.0) / (players - score * players)).log10()
    }

    /// One of the games, with its history.
    ///
    /// # Errors
    ///
    /// If there is no such game, or memory runs out.
    pub fn game(&self, index: usize) -> Result<Game<P>> {
        GameRecord::replay(&self.games, index, self.start)
    }
}

impl<P: Position> fmt::Display for DuelResults<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval().into_inner();
        let [score, least, most] = [self.score(), low, high].map(|score| 100.0 * score);
        writeln!(f, "{}", self.start.rules())?;
        writeln!(f, "{} games, {} distinct", self.games(), self.distinct)?;
        let (wins, draws, losses) = (self.wins(), self.draws(), self.losses());
        write!(f, "The agent won {wins}, drew {draws} and lost {losses}")?;
        if self.unfinished() > 0 {
            write!(f, ", and {} were cut off", self.unfinished())?;
        }
        write!(f, "\nScore {score:.1}%, with a 95% interval of {least:.1}% to {most:.1}%")?;
        let players = self.start.num_players();
        if players > 2 {
            write!(f, "; equal players score {:.1}%", 100.0 / players as f64)?;
        }
        let by_seat = (0..players).map(|seat| {
            let points: f64 = self.points().skip(seat).step_by(players).sum();
            format!("{:.1}% as player {seat}", 100.0 * points / (self.games() / players) as f64)
        });
        write!(f, "\nBy seat: {}", join(by_seat, ", "))?;
        let [elo, low, high] = [self.score(), low, high].map(|score| self.elo_of(score));
        write!(f, "\nElo {elo:+.0}, from {low:+.0} to {high:+.0}")
    }
}
