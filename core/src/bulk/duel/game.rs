//! One game of a duel.

use super::{Plan, Strategy};
use crate::bulk::{GameRecord, next_action, play_on, random_action};
use crate::model::{Action, Position};
use crate::record::Game;
use crate::search::{AnyAgent, LeafQueue, PuctSearch, has_choice};
use crate::support::{Poll, Result, Rng};

/// The agent, and then the opponent.
pub(super) type Players<'a, P> = [&'a mut dyn Strategy<P>; 2];

pub(super) struct DuelGame<P: Position> {
    pub(super) index: usize,
    game: Game<P>,
    max_moves: u64,
    opening: Opening,
    /// For the players' own random choices.
    rng: Rng,
    /// One that is waiting for its network.
    search: Option<PuctSearch<P>>,
}

/// What the games of a set have in common: their first moves, and their throws.
struct Opening {
    moves_left: u32,
    rng: Rng,
}

impl Opening {
    fn next_action(&mut self, position: &impl Position) -> Result<Option<Action>> {
        if position.is_chance() || self.moves_left > 0 {
            let action = random_action(position, &mut self.rng)?;
            let next = position.after(action)?;
            if position.is_chance() || !next.is_over() {
                self.moves_left -= u32::from(!position.is_chance() && !next.is_mid_chain());
                return Ok(Some(action));
            }
            self.moves_left = 0;
        }
        Ok(None)
    }
}

impl<P: Position> DuelGame<P> {
    pub(super) fn new(plan: &Plan<P>, index: usize) -> Self {
        let set = (index / plan.start.num_players()) as u64;
        let opening = Opening { moves_left: plan.opening_moves, rng: Rng::stream(plan.seed, set) };
        let (game, rng) = (Game::new(plan.start), Rng::stream(!plan.seed, index as u64));
        Self { index, game, max_moves: plan.max_moves, opening, rng, search: None }
    }

    /// Plays on to the end, unless a search must wait for its player's queue.
    pub(super) fn advance(
        &mut self,
        players: &mut Players<'_, P>,
        queues: &mut [Option<LeafQueue<'_>>],
        poll: Poll<'_>,
    ) -> Result<Option<GameRecord>> {
        let Self { index, game, max_moves, opening, rng, search } = self;
        if search.is_none() {
            players.iter_mut().for_each(|player| player.start_game());
        }
        let has_ended = play_on(game, *max_moves, poll, |game, poll| {
            let position = *game.position();
            if let Some(action) = opening.next_action(&position)? {
                return game.apply(action).map(|()| true);
            }
            let side = usize::from(position.player() != *index % position.num_players());
            let chosen = match (players[side].stateless(), &mut queues[side]) {
                (Some(Some(AnyAgent::Puct(agent))), Some(queue))
                    if search.is_some() || has_choice(&position) =>
                {
                    let running =
                        search.get_or_insert_with(|| agent.new_search(position, rng.next_u64()));
                    if !running.advance(queue)? {
                        return Ok(false);
                    }
                    let best = running.best_move();
                    *search = None;
                    Ok(best)
                }
                (Some(agent), _) => next_action(agent.as_ref(), game, rng, poll),
                (None, _) => players[side].next_action(game),
            };
            chosen.and_then(|action| game.apply(action)).map(|()| true).map_err(|error| {
                let who = ["agent", "opponent"][side];
                error.within(format_args!("game {index}, the {who} to move at \"{position}\""))
            })
        })?;
        has_ended.then(|| GameRecord::of(game)).transpose()
    }
}
