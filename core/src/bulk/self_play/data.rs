//! Games of self-play as arrays.

use super::game::Policies;
use crate::bulk::GameRecord;
use crate::games::AnyPosition;
use crate::model::{Position, after, returns};
use crate::record::Game;
use crate::support::{Result, filled, reserved};

/// What a [`SelfPlay`](super::SelfPlay) gives. Each array has a row for each choice among two moves
/// or more in a finished game, in the order of the games and of their moves.
#[derive(Clone, Debug, PartialEq, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct SelfPlayData<P: Position = AnyPosition> {
    #[field(skip)]
    start: P,
    #[field(skip)]
    games: Vec<GameRecord>,
    /// The position of each choice, as its mover sees it.
    observations: Vec<u8>,
    /// Its legal actions.
    action_masks: Vec<bool>,
    /// Each action's share of the search's visits. A move that is proven worse than another has none.
    policies: Vec<f32>,
    /// Each player's return at the end of the game, from the mover's seat on.
    returns: Vec<f32>,
    /// The game that each row is from.
    game_indices: Vec<u64>,
}

impl<P: Position> SelfPlayData<P> {
    pub(super) fn new(start: P, games: Vec<GameRecord>, choices: &[Policies]) -> Result<Self> {
        const WHAT: &str = "the data of self-play";
        let (rows, players) = (choices.iter().map(Vec::len).sum(), start.num_players());
        let (size, width) = (start.observation_shape().size(), start.num_actions());
        let mut data = Self {
            start,
            games,
            observations: filled(0, size.saturating_mul(rows), WHAT)?,
            action_masks: filled(false, width.saturating_mul(rows), WHAT)?,
            policies: filled(0.0, width.saturating_mul(rows), WHAT)?,
            returns: reserved(players * rows, WHAT)?,
            game_indices: reserved(rows, WHAT)?,
        };
        for (index, (game, choices)) in data.games.iter().zip(choices).enumerate() {
            let (mut position, mut played, paid) = (start, 0, returns(game.outcome, players));
            for &(at, ref policy) in choices {
                (position, played) = (after(position, &game.actions[played..at]), at);
                let row = data.game_indices.len();
                let observation = &mut data.observations[row * size..][..size];
                position.write_observation(position.player(), observation)?;
                position.write_action_mask(&mut data.action_masks[row * width..][..width])?;
                for &(action, probability) in policy {
                    data.policies[row * width + usize::from(action)] = probability;
                }
                let seats = paid.iter().cycle().skip(position.player()).take(players);
                data.returns.extend(seats.map(|&value| value as f32));
                data.game_indices.push(index as u64);
            }
        }
        Ok(data)
    }

    /// How many games were played.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// How many of them were cut off, and so have no rows.
    pub fn unfinished(&self) -> usize {
        self.games.iter().filter(|game| game.outcome.is_none()).count()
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
