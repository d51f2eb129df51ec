//! A position as input for a network.

use papan::Position;

use crate::convert::{Out, buffer, not_null};
use crate::game::Game;
use crate::status::{Status, guard};

/// The lengths of an observation's axes, the slowest first. There are 3 at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_observation_shape(
    game: Option<&Game>,
    out: *mut usize,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(&game.0.position().observation_shape(), count)
    })
}

/// For each cell of an observation, a value that it never exceeds under these options. None is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_observation_bounds(
    game: Option<&Game>,
    out: *mut u8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(&game.0.position().observation_bounds(), count)
    })
}

/// All that decides later play, seen from a player's own seat. The manual gives the layouts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_observation(
    game: Option<&Game>,
    player: u32,
    out: *mut u8,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(&game.0.position().observation(player as usize)?, count)
    })
}

/// For each number below papan_game_num_actions, whether it is a legal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_action_mask(
    game: Option<&Game>,
    out: *mut bool,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_with(game.0.position().num_actions(), count, |out| {
            game.0.position_in_play().map_or(Ok(()), |position| position.write_action_mask(out))
        })
    })
}
