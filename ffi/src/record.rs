//! The history, the tags and the saved game.

use std::ffi::c_char;

use crate::convert::{Out, buffer, not_null, put, texts};
use crate::game::{Game, handle, read_text};
use crate::status::{
    Failure, PAPAN_BAD_ARGUMENT, PAPAN_NOTHING_TO_UNDO, PAPAN_OUT_OF_MEMORY, Result, Status, guard,
};

/// The canonical text of the position before the first move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_start(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.start().to_string())) }
}

/// How many moves and throws have been played.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_num_moves(game: Option<&Game>, out: Option<Out<usize>>) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.num_moves()))
    })
}

/// The moves and throws so far, as numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_actions(
    game: Option<&Game>,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill(game.0.actions(), count)
    })
}

fn move_list(texts: impl Iterator<Item = String>) -> Result<String> {
    let mut list = String::new();
    for text in texts {
        list.try_reserve(text.len() + 1)
            .map_err(|_| Failure::new(PAPAN_OUT_OF_MEMORY, "no memory for the history".into()))?;
        list.extend([if list.is_empty() { "" } else { " " }, &text]);
    }
    Ok(list)
}

/// The moves and throws so far, as texts with a space between: a list for papan_game_play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_history(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| move_list(game.history())) }
}

/// The same, with each chain of captures as one text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_whole_history(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| move_list(game.whole_history())) }
}

/// The text of the last move or throw, or "" at the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_last_move(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe {
        read_text(game, (out, capacity, length), |game| Ok(game.last_move().unwrap_or_default()))
    }
}

/// The last move or throw as a number. At the start the status is PAPAN_NOTHING_TO_UNDO.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_last_action(game: Option<&Game>, out: Option<Out<u16>>) -> Status {
    guard(|| {
        not_null!(game);
        let none = || {
            Failure::new(PAPAN_NOTHING_TO_UNDO, "no move has been played".into())
                .with_code("nothing_to_undo")
        };
        put(out, || game.0.actions().last().copied().ok_or_else(none))
    })
}

/// How many tags there are. A tag is free text that is saved with the game.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_num_tags(game: Option<&Game>, out: Option<Out<usize>>) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || Ok(game.0.tags().len()))
    })
}

fn tag_at(game: &papan::Game, index: usize) -> Result<(&String, &String)> {
    game.tags().iter().nth(index).ok_or_else(|| {
        Failure::new(
            PAPAN_BAD_ARGUMENT,
            format!("there is no tag {index}: the game has {}", game.tags().len()),
        )
    })
}

/// The name of a tag. Tags are counted from 0, in the order of their names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_tag_name(
    game: Option<&Game>,
    index: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(tag_at(game, index)?.0)) }
}

/// The value of a tag, counted as for papan_game_tag_name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_tag_value(
    game: Option<&Game>,
    index: usize,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(tag_at(game, index)?.1)) }
}

/// The value of the tag with this name, or "" if the game has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_tag(
    game: Option<&Game>,
    name: *const c_char,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        texts!(name);
        out.fill_text(game.0.tags().get(name).map_or("", String::as_str), length)
    })
}

/// Adds a tag, or changes its value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_set_tag(
    game: Option<&mut Game>,
    name: *const c_char,
    value: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(name, value);
        Ok(game.0.set_tag(name, value)?)
    })
}

/// Removes a tag, if the game has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_remove_tag(
    game: Option<&mut Game>,
    name: *const c_char,
) -> Status {
    guard(|| {
        not_null!(game);
        texts!(name);
        game.0.tags_mut().remove(name);
        Ok(())
    })
}

/// The saved game: its rules, start, moves, tags and annotations as one JSON object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_to_json(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { read_text(game, (out, capacity, length), |game| Ok(game.to_json()?)) }
}

/// Makes a game from a saved one, replaying and checking every move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_json(
    json: *const c_char,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(json);
        not_null!(out);
        out.write(handle(papan::Game::from_json(json)?));
        Ok(())
    })
}

/// Writes the saved game to a file. If that fails, any old file is left whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_save(game: Option<&Game>, path: *const c_char) -> Status {
    guard(|| {
        not_null!(game);
        texts!(path);
        Ok(game.0.save(path)?)
    })
}

/// Makes a game from a saved one in a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_load(
    path: *const c_char,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(path);
        not_null!(out);
        out.write(handle(papan::Game::load(path)?));
        Ok(())
    })
}
