//! Counting how often a position has stood, in constant time for each move played.

use std::collections::HashMap;

use super::Game;
use crate::model::{Action, Position, with_game};
use crate::support::limits::MAX_REMEMBERED_MOVES;

/// Up to this many moves back, a scan is as quick as a table, and takes no memory.
const LONGEST_SCAN: usize = 32;

/// The repetition keys of the positions before a game's first moves.
#[derive(Default)]
pub(super) struct KeyCounts {
    keys: Vec<u64>,
    /// How many of the keys no undo has reached.
    pub(super) valid: usize,
    counts: HashMap<u64, usize>,
}

impl<P: Position> Game<P> {
    /// How often this position's [repetition key](Position::repetition_key) has stood, this time
    /// included. Asking after every move takes constant time for each.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("apit")?;
    /// game.play("a3-a4 a6-a5 a4-a3 a5-a6")?;
    /// assert_eq!(game.repetitions(), 2);
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn repetitions(&self) -> usize {
        let key = self.position.repetition_key();
        let scan = || self.repeatable().filter(|before| before.repetition_key() == key).count();
        1 + self.repeatable().nth(LONGEST_SCAN).and_then(|_| self.look_up(key)).unwrap_or_else(scan)
    }

    /// The repetition keys that an agent remembers.
    pub(crate) fn recent_keys(&self) -> Vec<u64> {
        if !with_game!(self.position, |game| -> bool { game.can_draw_by_repeating() }) {
            return Vec::new();
        }
        self.repeatable().take(MAX_REMEMBERED_MOVES).map(|at| at.repetition_key()).collect()
    }

    /// The earlier positions that could stand again, from the last back.
    fn repeatable(&self) -> impl Iterator<Item = P> {
        let is_reversible = |&(at, action): &(P, Action)| {
            with_game!(at, |game, action: Action| -> bool { !game.is_irreversible(action) })
        };
        self.history.backward().take_while(is_reversible).map(|(at, _)| at)
    }

    /// Brings the table up to date first. It gives `None` if there is no memory for that.
    fn look_up(&self, key: u64) -> Option<usize> {
        let mut table = self.key_counts.get_or_init(Box::default).lock().ok()?;
        let KeyCounts { keys, valid, counts } = &mut *table;
        for undone in keys.drain(*valid..) {
            if *counts.entry(undone).and_modify(|count| *count -= 1).or_default() == 0 {
                counts.remove(&undone);
            }
        }
        let missing = self.num_moves() - *valid;
        keys.try_reserve(missing).and(counts.try_reserve(missing)).ok()?;
        keys.extend(self.history.backward().take(missing).map(|(at, _)| at.repetition_key()));
        keys[*valid..].reverse();
        keys[*valid..].iter().for_each(|&key| *counts.entry(key).or_default() += 1);
        *valid = keys.len();
        Some(counts.get(&key).copied().unwrap_or(0))
    }
}
