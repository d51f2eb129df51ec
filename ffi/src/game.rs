//! Making, copying and freeing games.

use std::ffi::c_char;

use papan::AnyPosition;

use crate::convert::{Out, buffer, not_null, null, optional_text, put, texts};
use crate::status::{Result, Status, guard};

/// A game with its history, tags and annotations.
///
/// Ownership: the caller frees it with papan_game_free.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct Game(pub(crate) papan::Game);

pub(crate) fn handle(game: papan::Game) -> Box<Game> {
    Box::new(Game(game))
}

/// Answers a question about the position with one value.
#[inline(always)]
pub(crate) fn read<T>(
    game: Option<&Game>,
    out: Option<Out<T>>,
    value: impl FnOnce(&AnyPosition) -> T,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(value(game.0.position())))
    })
}

/// The same about its moves, of which a declared result leaves none.
#[inline(always)]
pub(crate) fn read_in_play(
    game: Option<&Game>,
    out: Option<Out<bool>>,
    value: impl FnOnce(&AnyPosition) -> bool,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.position_in_play().is_ok_and(value)))
    })
}

/// Answers a question about the game with a text.
///
/// # Safety
/// `out` is NULL, or has room for `capacity` bytes.
pub(crate) unsafe fn read_text<'a, T: AsRef<str>>(
    game: Option<&'a Game>,
    (out, capacity, length): (*mut c_char, usize, Option<Out<usize>>),
    text: impl FnOnce(&'a papan::Game) -> Result<T>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_text(text(&game.0)?.as_ref(), length)
    })
}

/// Makes a game from a rules string, such as "dam(preset=english)". It starts from the position
/// text if one is given. A random chongkak match may never end unless the rules set `rounds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_new(
    rules: *const c_char,
    position_or_null: *const c_char,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        // SAFETY: the header's contract.
        let position = unsafe { optional_text("position_or_null", position_or_null) }?;
        not_null!(out);
        out.write(handle(match position {
            Some(position) => papan::Game::from_text(rules, position)?,
            None => papan::Game::from_rules(rules)?,
        }));
        Ok(())
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_free(game_or_null: Option<Box<Game>>) {
    drop(game_or_null);
}

/// Makes an independent copy, with the history, tags and annotations.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_copy(game: Option<&Game>, out: Option<Out<Box<Game>>>) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(handle(game.0.try_clone()?)))
    })
}

/// Makes a copy that has gone one move or throw further.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_after(
    game: Option<&Game>,
    action: u16,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(handle(game.0.after(action)?)))
    })
}

/// Makes a game with the same tags that starts at this one's position.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_copy_without_history(
    game: Option<&Game>,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(handle(game.0.without_history()?)))
    })
}

/// # Safety
/// Each pointer is NULL or a live handle. They may be the same, which references could not be.
unsafe fn overwrite(
    source: *const Game,
    destination: *mut Game,
    write: impl FnOnce(Option<&papan::Game>, &mut papan::Game) -> papan::Result<()>,
) -> Status {
    guard(|| {
        if source.is_null() {
            return Err(null("source"));
        }
        // SAFETY: the caller's promise, and the two references are never to the same game.
        let (source, destination) = unsafe {
            ((!std::ptr::eq(source, destination)).then(|| &(*source).0), destination.as_mut())
        };
        not_null!(destination);
        Ok(write(source, &mut destination.0)?)
    })
}

/// Makes `destination` a copy of `source`, which may be of any game. It reuses the memory of the
/// history, so once warm it allocates nothing unless the tags differ or there are annotations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_copy_into(
    source: *const Game,
    destination: *mut Game,
) -> Status {
    // SAFETY: the header's contract.
    unsafe {
        overwrite(source, destination, |source, game| {
            source.map_or(Ok(()), |source| game.try_clone_from(source))
        })
    }
}

/// Restarts `destination` from the position of `source`, which may be itself, with no history. It
/// keeps its own tags, takes constant time and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_copy_position_into(
    source: *const Game,
    destination: *mut Game,
) -> Status {
    // SAFETY: the header's contract.
    unsafe {
        overwrite(source, destination, |source, game| {
            game.restart(*source.unwrap_or(game).position());
            Ok(())
        })
    }
}

/// Whether two games have the same rules, start, moves, tags, annotations and outcome.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_equals(
    game: Option<&Game>,
    other: Option<&Game>,
    out: Option<Out<bool>>,
) -> Status {
    guard(|| {
        not_null!(game, other);
        put(out, || Ok(game.0 == other.0))
    })
}
