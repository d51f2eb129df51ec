//! Games of draughts in PDN.

use std::ffi::c_char;
use std::io::{self, Cursor};
use std::mem;

use papan::pdn;

use crate::convert::{Out, buffer, items, not_null, null, optional_text, put, texts};
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, PAPAN_OUT_OF_MEMORY, Result, Status, guard};

/// The games of a PDN file, read one at a time.
///
/// Ownership: the caller frees it with papan_pdn_reader_free, which closes its file.
/// Threads: any thread may use it, one at a time.
pub struct PdnReader {
    games: pdn::Reader<'static>,
    has_begun: bool,
}

/// # Safety
/// `rules` is NULL, or ends in a NUL.
unsafe fn with_rules(
    mut games: pdn::Reader<'static>,
    rules: *const c_char,
) -> Result<Box<PdnReader>> {
    // SAFETY: the caller's promise.
    if let Some(rules) = unsafe { optional_text("rules_or_null", rules) }? {
        games = games.with_rules(rules)?;
    }
    Ok(Box::new(PdnReader { games, has_begun: false }))
}

/// Opens a file. With no rules given, each game's come from its Rules tag, or else its GameType:
/// 20 (international), 21 (English), 26 (Brazilian) or 27 (Canadian).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_open(
    path: *const c_char,
    rules_or_null: *const c_char,
    out: Option<Out<Box<PdnReader>>>,
) -> Status {
    guard(|| {
        texts!(path);
        not_null!(out);
        // SAFETY: the header's contract.
        out.write(unsafe { with_rules(pdn::Reader::open(path)?, rules_or_null) }?);
        Ok(())
    })
}

/// As papan_pdn_reader_open, but reads from its own copy of some bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_new(
    bytes: *const u8,
    size: usize,
    rules_or_null: *const c_char,
    out: Option<Out<Box<PdnReader>>>,
) -> Status {
    guard(|| {
        // SAFETY: the header's contract.
        let (bytes, mut copy) = (unsafe { items("bytes", bytes, size) }?, Vec::new());
        copy.try_reserve_exact(size)
            .map_err(|_| Failure::new(PAPAN_OUT_OF_MEMORY, "no memory to copy the bytes".into()))?;
        copy.extend_from_slice(bytes);
        let games = pdn::Reader::new(Cursor::new(copy));
        // SAFETY: the header's contract.
        put(out, || unsafe { with_rules(games, rules_or_null) })
    })
}

/// Names the file's encoding, such as "cp1252" or "cp1251". Without one it is UTF-8, and a
/// byte-order mark outranks either. For an unknown one, or once a game has been asked for, the
/// status is PAPAN_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_set_encoding(
    reader: Option<&mut PdnReader>,
    encoding: *const c_char,
) -> Status {
    guard(|| {
        not_null!(reader);
        texts!(encoding);
        // The builder would drop a reader that it refuses, so both of its checks come first.
        let stand_in = pdn::Reader::new(io::empty()).with_encoding(encoding)?;
        if reader.has_begun {
            let cause = "the encoding must be given before reading";
            return Err(Failure::new(PAPAN_BAD_ARGUMENT, cause.into()));
        }
        reader.games = mem::replace(&mut reader.games, stand_in).with_encoding(encoding)?;
        Ok(())
    })
}

/// Frees a reader.
#[unsafe(no_mangle)]
pub extern "C" fn papan_pdn_reader_free(reader_or_null: Option<Box<PdnReader>>) {
    drop(reader_or_null);
}

/// Makes the next game, or gives NULL at the end. For a bad game the status is PAPAN_BAD_RECORD,
/// and the reader moves past it, so that the next call gives the game after. After any other
/// failure to read there are no more games.
#[unsafe(no_mangle)]
pub extern "C" fn papan_pdn_reader_next(
    reader: Option<&mut PdnReader>,
    out: Option<Out<Option<Box<Game>>>>,
) -> Status {
    guard(|| {
        not_null!(reader);
        put(out, || {
            reader.has_begun = true;
            Ok(reader.games.next().transpose()?.map(handle))
        })
    })
}

/// Writes games of draughts, at least one, to a file in UTF-8. If that fails, any old file is left
/// whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_write(
    path: *const c_char,
    games: *const Option<&Game>,
    num_games: usize,
) -> Status {
    guard(|| {
        texts!(path);
        // SAFETY: the header's contract.
        let games = unsafe { items("games", games, num_games) }?;
        if games.iter().any(Option::is_none) {
            return Err(null("one of the games"));
        }
        Ok(pdn::write(path, games.iter().flatten().map(|game| &game.0))?)
    })
}

/// One game of draughts as PDN, with its tags and annotations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_to_pdn(
    game: Option<&Game>,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        out.fill_text(&game.0.to_pdn()?, length)
    })
}

/// Makes a game from a text that has exactly one game of PDN. The rules are as for
/// papan_pdn_reader_open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_pdn(
    pdn: *const c_char,
    rules_or_null: *const c_char,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(pdn);
        // SAFETY: the header's contract.
        let rules = unsafe { optional_text("rules_or_null", rules_or_null) }?;
        not_null!(out);
        out.write(handle(papan::Game::from_pdn(pdn, rules)?));
        Ok(())
    })
}
