//! Going back through the history.

use crate::convert::{Out, not_null, put};
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Status, guard};

/// For papan_game_undo_turn: whoever made the last move.
pub const PAPAN_LAST_MOVER: i32 = -1;

/// Takes back the last move or throw.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_undo(game: Option<&mut Game>) -> Status {
    guard(|| {
        not_null!(game);
        game.0.undo()?;
        Ok(())
    })
}

/// Takes back the last `count` moves and throws: all of them, or on an error none.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_undo_moves(game: Option<&mut Game>, count: usize) -> Status {
    guard(|| {
        not_null!(game);
        Ok(game.0.undo_moves(count)?)
    })
}

/// Goes back to the start of a player's last turn, so that the replies go too, and gives how many
/// moves and throws went. The player may be PAPAN_LAST_MOVER.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_undo_turn(
    game: Option<&mut Game>,
    player: i32,
    out: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        if player < PAPAN_LAST_MOVER {
            return Err(Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no player {player}")));
        }
        put(out, || Ok(game.0.undo_turn(player.try_into().ok())?))
    })
}

/// Makes a copy of the game as it stood after its first `num_moves` moves and throws. Past the
/// end the status is PAPAN_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_at(
    game: Option<&Game>,
    num_moves: usize,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(handle(game.0.at(num_moves)?)))
    })
}

/// How often the position's repetition key has stood, this time included.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_repetitions(game: Option<&Game>, out: Option<Out<usize>>) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.repetitions()))
    })
}
