//! One game of self-play.

use super::Plan;
use crate::bulk::{GameRecord, play_on, random_action};
use crate::model::{Action, Position};
use crate::record::Game;
use crate::search::{LeafQueue, Puct, PuctSearch, has_choice};
use crate::support::{Poll, Result, Rng, reserve};

/// For each choice of a game, the index of its move, and each action's probability.
pub(super) type Policies = Vec<(usize, Vec<(Action, f32)>)>;

pub(super) struct SelfPlayGame<P: Position> {
    pub(super) index: usize,
    pub(super) policies: Policies,
    game: Game<P>,
    search: PuctSearch<P>,
    rng: Rng,
}

impl<P: Position> SelfPlayGame<P> {
    pub(super) fn new(plan: &Plan, start: P, agent: &Puct, index: usize) -> Self {
        let mut rng = Rng::stream(plan.seed, index as u64);
        let search = agent.new_search(start, rng.next_u64());
        Self { index, policies: Vec::new(), game: Game::new(start), search, rng }
    }

    /// Plays on to the end, unless the search must wait for the queue.
    pub(super) fn advance(
        &mut self,
        plan: &Plan,
        queue: &mut LeafQueue<'_>,
        poll: Poll<'_>,
    ) -> Result<Option<GameRecord>> {
        let Self { policies, game, search, rng, .. } = self;
        let has_ended = play_on(game, plan.max_moves, poll, |game, _| {
            let action = if search.has_begun() || has_choice(game.position()) {
                if !search.has_begun() {
                    search.noise = plan.noise as f32;
                }
                if !search.advance(queue)? {
                    return Ok(false);
                }
                let policy: Vec<_> = search.policy().collect();
                let is_drawn = (policies.len() as u64) < plan.temperature_moves;
                let drawn = is_drawn.then(|| draw(&policy, rng)).flatten();
                reserve(policies, 1, "the policies")?.push((game.num_moves(), policy));
                drawn.unwrap_or_else(|| search.best_move())
            } else {
                random_action(game.position(), rng)?
            };
            search.play(action);
            game.apply(action).map(|()| true)
        })?;
        has_ended.then(|| GameRecord::of(game)).transpose()
    }
}

/// `None` only where rounding leaves the probabilities short of 1.
fn draw(policy: &[(Action, f32)], rng: &mut Rng) -> Option<Action> {
    let mut left = rng.uniform() as f32;
    policy.iter().find_map(|&(action, probability)| {
        left -= probability;
        (left < 0.0).then_some(action)
    })
}
