//! An opponent with levels, for any game.

use super::budget::Budget;
use super::node::MATE_THRESHOLD;
use super::{AlphaBeta, Analysis, Mcts, Request};
use crate::model::{Action, GameState};
use crate::support::{ErrorKind, Result, Rng};

struct Level {
    depth: u8,
    /// For a whole turn, as are the simulations.
    nodes: u64,
    /// For a game with throws.
    simulations: u64,
    /// How far it misjudges a move, as a share of the game's evaluation scale. The errors are Gumbel
    /// distributed, so this is the temperature of a softmax, and a blunder is rare but possible.
    noise: f64,
    /// The lead, in percent of the scores, beyond which it would rather end its turn. In congkak even
    /// a shallow search would otherwise win before the other player has moved.
    lead_limit: Option<u32>,
}

const LEVELS: [Level; 6] = [
    Level { depth: 1, nodes: 500, simulations: 1, noise: 1.3, lead_limit: Some(6) },
    Level { depth: 2, nodes: 1000, simulations: 10, noise: 0.6, lead_limit: Some(10) },
    Level { depth: 3, nodes: 2000, simulations: 100, noise: 0.34, lead_limit: Some(16) },
    Level { depth: 6, nodes: 10_000, simulations: 1000, noise: 0.21, lead_limit: Some(22) },
    Level { depth: u8::MAX, nodes: 60_000, simulations: 20_000, noise: 0.11, lead_limit: Some(30) },
    Level { depth: u8::MAX, nodes: 2_500_000, simulations: 500_000, noise: 0.0, lead_limit: None },
];

/// An opponent for any game, from level 1, a beginner, to level 6, which takes up to a second a
/// turn. See [`Agent`](super::Agent).
///
/// It picks its own method, and its budgets are in work, so that it repeats. Its values run from
/// −1 to 1. Below level 6 those of its moves include its misjudgements, but a position's does not.
///
/// ```
/// use papan::search::{Agent, Computer};
///
/// let mut game = papan::Game::from_rules("kalah")?;
/// game.apply(Computer::new(3)?.choose(&game)?)?;
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Computer {
    level: u8,
    pub(super) seed: u64,
    /// What its budget is divided by, for one search of several in a turn.
    pub(super) parts: u64,
}

impl Computer {
    /// With seed 1.
    ///
    /// # Errors
    ///
    /// Unless the level is from 1 to 6.
    pub fn new(level: u32) -> Result<Self> {
        ErrorKind::check_range("the level", level, 1..=LEVELS.len() as u32)?;
        Ok(Self { level: level as u8, seed: 1, parts: 1 })
    }

    /// The seed of its mistakes, and of its choices between equal moves.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn search<G: GameState>(&self, root: G, request: Request<'_>) -> Analysis {
        let Level { depth, nodes, simulations, noise, lead_limit } =
            LEVELS[usize::from(self.level) - 1];
        let work = if G::HAS_CHANCE { simulations } else { nodes };
        let (seed, budget) = (self.seed, Budget::of_work(work.div_ceil(self.parts)));
        let wants_values = request.wants_values || noise > 0.0 || G::HAS_CHANCE;
        let request = Request { wants_values, ..request };
        let mut found = match G::HAS_CHANCE {
            true => Mcts { budget, seed }.search(root, request),
            false => AlphaBeta { depth: Some(depth), budget, seed }.search(root, request),
        };

        let (mut rng, scale) = (Rng::stream(!seed, root.key()), f64::from(root.evaluation_scale()));
        let judged = |value: f64, error: f64| match G::HAS_CHANCE {
            true => (value + error / 20.0).clamp(-1.0, 1.0),
            // A nearer end must stay the better one, which a saturated tanh would hide.
            false if 100.0 * value.abs() > MATE_THRESHOLD.into() => value / 1000.0,
            false => 0.99 * ((100.0 * value / scale + error) / 2.0).tanh(),
        };
        found.value = judged(found.value, 0.0);
        for (_, value) in &mut found.values {
            *value = judged(*value, -noise * (-rng.uniform().ln()).ln());
        }
        if let Some(limit) = lead_limit.filter(|_| !G::HAS_CHANCE) {
            hold_back(&root, limit, &mut found.values);
        }
        let best = found.values.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(&(action, _)) = best.filter(|_| noise > 0.0 && !root.is_chance())
            && found.line[0] != action
        {
            found.line = vec![action];
        }
        found
    }
}

/// Leaves the other player a game: it avoids another move with a lead over `limit`, and above all
/// a shutout.
fn hold_back<G: GameState>(root: &G, limit: u32, values: &mut [(Action, f64)]) {
    let (player, scores) = (root.player(), root.scores());
    if 200 * scores[player] > (100 + limit) * scores.iter().sum::<u32>() {
        demote(root, values, |next| next.player() == player && !next.is_mid_chain());
    }
    demote(root, values, |next| ends_in_shutout(next, player, 4));
}

/// Whether every way to end the player's turn is a shutout, as far as a few more `moves` show.
fn ends_in_shutout<G: GameState>(position: &G, player: usize, moves: u32) -> bool {
    let goes_on = moves > 0 && position.player() == player && !position.is_over();
    position.is_shutout()
        || (goes_on
            && position.successors().all(|(_, next)| ends_in_shutout(&next, player, moves - 1)))
}

/// Puts the moves that lead to an unwanted position below the best one that does not.
fn demote<G: GameState>(root: &G, values: &mut [(Action, f64)], is_unwanted: impl Fn(&G) -> bool) {
    let is_demoted = |action| root.after(action).is_ok_and(|next| is_unwanted(&next));
    let others = values.iter().filter(|value| !is_demoted(value.0));
    let Some(best) = others.map(|value| value.1).reduce(f64::max) else { return };
    for (_, value) in values.iter_mut().filter(|value| is_demoted(value.0)) {
        *value = value.min((best - 0.001).max(-1.0));
    }
}
