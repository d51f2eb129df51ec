//! The seeded generator, and the moves and throws drawn from it.

use papan::Position;

use crate::convert::{Out, not_null, put};
use crate::game::Game;
use crate::status::{Failure, PAPAN_ILLEGAL_MOVE, Status, guard};

/// A seeded generator. A seed gives the same throws in every release, and the same random moves
/// within one, from C, Rust and Python alike.
///
/// Ownership: the caller frees it with papan_rng_free.
/// Threads: any thread may use it, one at a time.
pub struct Rng(pub(crate) papan::Rng);

/// Makes a generator. Any seed will do.
#[unsafe(no_mangle)]
pub extern "C" fn papan_rng_new(seed: u64, out: Option<Out<Box<Rng>>>) -> Status {
    guard(|| put(out, || Ok(Box::new(Rng(papan::Rng::new(seed))))))
}

/// Makes one of many independent generators from one seed. Game i of a simulation uses stream i.
#[unsafe(no_mangle)]
pub extern "C" fn papan_rng_new_stream(
    seed: u64,
    stream: u64,
    out: Option<Out<Box<Rng>>>,
) -> Status {
    guard(|| put(out, || Ok(Box::new(Rng(papan::Rng::stream(seed, stream))))))
}

/// Frees a generator.
#[unsafe(no_mangle)]
pub extern "C" fn papan_rng_free(rng_or_null: Option<Box<Rng>>) {
    drop(rng_or_null);
}

/// The seed of a new generator that would go on exactly as this one will.
#[unsafe(no_mangle)]
pub extern "C" fn papan_rng_state(rng: Option<&Rng>, out: Option<Out<u64>>) -> Status {
    guard(|| {
        not_null!(rng);
        put(out, || Ok(rng.0.state()))
    })
}

/// A uniformly random move, or a throw at its true odds. It is not played. After the end the
/// status is PAPAN_ILLEGAL_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_random_action(
    game: Option<&Game>,
    rng: Option<&mut Rng>,
    out: Option<Out<u16>>,
) -> Status {
    guard(|| {
        not_null!(game, rng);
        let over = || {
            Failure::new(PAPAN_ILLEGAL_MOVE, "there is no action: the game is over".into())
                .with_code("game_over")
        };
        put(out, || game.0.position_in_play()?.random_action(&mut rng.0).ok_or_else(over))
    })
}

/// Throws the shells at a chance node, plays the throw, and gives the steps that it is worth.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_throw(
    game: Option<&mut Game>,
    rng: Option<&mut Rng>,
    out: Option<Out<u32>>,
) -> Status {
    guard(|| {
        not_null!(game, rng);
        put(out, || Ok(game.0.throw(&mut rng.0)?))
    })
}
