//! Many games stepped together.

use std::ffi::c_char;

use papan::{Position, Slot};

use crate::convert::{Out, buffer, items, not_null, put, texts};
use crate::game::{Game, handle};
use crate::status::{Status, guard};

/// Many games, each moved once by every step. It throws the shells itself, and restarts a game as
/// soon as it ends or is cut off. Each function that reads it gives one row for each slot.
///
/// Ownership: the caller frees it with papan_batch_free.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct Batch(papan::Batch);

impl Batch {
    fn items(&self, in_a_row: usize) -> usize {
        self.0.slots().len() * in_a_row
    }

    fn observation_bytes(&self) -> usize {
        self.items(self.0.start().observation_shape().size())
    }
}

/// Makes `size` games that start from the position that `start` is at. A game is cut off at
/// `max_moves`, which counts throws. With `threads` 0 it uses every core.
#[unsafe(no_mangle)]
pub extern "C" fn papan_batch_new(
    start: Option<&Game>,
    size: usize,
    seed: u64,
    max_moves: u64,
    threads: u32,
    out: Option<Out<Box<Batch>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        put(out, || {
            let mut batch = papan::Batch::new(*start.0.position_in_play()?, size, seed)?;
            batch.set_max_moves(max_moves)?;
            batch.set_threads((threads != 0).then_some(threads as usize))?;
            Ok(Box::new(Batch(batch)))
        })
    })
}

/// Frees a batch.
#[unsafe(no_mangle)]
pub extern "C" fn papan_batch_free(batch_or_null: Option<Box<Batch>>) {
    drop(batch_or_null);
}

/// Makes a copy that will go on exactly as the batch will.
#[unsafe(no_mangle)]
pub extern "C" fn papan_batch_copy(batch: Option<&Batch>, out: Option<Out<Box<Batch>>>) -> Status {
    guard(|| {
        not_null!(batch);
        put(out, || Ok(Box::new(Batch(batch.0.try_clone()?))))
    })
}

/// The batch as one JSON object, with its settings, its games and its random state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_to_json(
    batch: Option<&Batch>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_text(&batch.0.to_json()?, length)
    })
}

/// Makes a batch from what papan_batch_to_json wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_from_json(
    batch_json: *const c_char,
    out: Option<Out<Box<Batch>>>,
) -> Status {
    guard(|| {
        texts!(batch_json);
        not_null!(out);
        out.write(Box::new(Batch(papan::Batch::from_json(batch_json)?)));
        Ok(())
    })
}

/// The shape of one slot's observation, as from papan_game_observation_shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_observation_shape(
    batch: Option<&Batch>,
    out: *mut usize,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill(&batch.0.start().observation_shape(), count)
    })
}

/// Starts every game again, as in a new batch with this seed.
#[unsafe(no_mangle)]
pub extern "C" fn papan_batch_reset(batch: Option<&mut Batch>, seed: u64) -> Status {
    guard(|| {
        not_null!(batch);
        batch.0.reset(seed);
        Ok(())
    })
}

/// Plays one action in each slot. If any is illegal, the message names its slot and none is played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_step(
    batch: Option<&mut Batch>,
    actions: *const u16,
    count: usize,
) -> Status {
    guard(|| {
        not_null!(batch);
        // SAFETY: the header's contract.
        Ok(batch.0.step(unsafe { items("actions", actions, count) }?)?)
    })
}

/// Makes a copy of the game now in a slot, with its history.
#[unsafe(no_mangle)]
pub extern "C" fn papan_batch_game(
    batch: Option<&Batch>,
    index: usize,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        put(out, || Ok(handle(batch.0.game(index)?)))
    })
}

/// A uniformly random legal action for each slot. They are not played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_random_actions(
    batch: Option<&mut Batch>,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_with(batch.items(1), count, |out| batch.0.write_random_actions(out))
    })
}

/// The observation of the game now in each slot, as its player to move sees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_observations(
    batch: Option<&Batch>,
    out: *mut u8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_with(batch.observation_bytes(), count, |out| batch.0.write_observations(out))
    })
}

/// The action mask of the game now in each slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_action_masks(
    batch: Option<&Batch>,
    out: *mut bool,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_with(batch.items(batch.0.start().num_actions()), count, |out| {
            batch.0.write_action_masks(out)
        })
    })
}

/// The player to move in the game now in each slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_players(
    batch: Option<&Batch>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_from(batch.0.slots().iter().map(|slot| slot.position().player() as u32), count)
    })
}

/// Every player's reward for the last step: the returns of a game that it ended, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_rewards(
    batch: Option<&Batch>,
    out: *mut f32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_with(batch.items(batch.0.start().num_players()), count, |out| {
            batch.0.write_rewards(out)
        })
    })
}

/// Whether the last step ended each game by the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_terminated(
    batch: Option<&Batch>,
    out: *mut bool,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_from(batch.0.slots().iter().map(Slot::is_terminated), count)
    })
}

/// Whether the last step cut each game off at max_moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_truncated(
    batch: Option<&Batch>,
    out: *mut bool,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_from(batch.0.slots().iter().map(Slot::is_truncated), count)
    })
}

/// The observation of each game just stepped, even if a new one has taken its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_final_observations(
    batch: Option<&Batch>,
    out: *mut u8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_with(batch.observation_bytes(), count, |out| batch.0.write_final_observations(out))
    })
}

/// The player to move in each game just stepped, who sees its final observation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_batch_final_players(
    batch: Option<&Batch>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(batch);
        buffer!(out, capacity);
        out.fill_from(
            batch.0.slots().iter().map(|slot| slot.final_position().player() as u32),
            count,
        )
    })
}
