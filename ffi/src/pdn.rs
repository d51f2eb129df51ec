//! Games of draughts in PDN.

use std::ffi::c_char;
use std::io::Cursor;
use std::ptr;

use papan::pdn;

use crate::convert::{Out, buffer, items, not_null, null, optional_text, put, texts};
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_OUT_OF_MEMORY, Result, Status, guard};

/// The games of a PDN file, read one at a time, in UTF-8, UTF-16 or Latin-1.
///
/// Ownership: the caller frees it with papan_pdn_reader_free, which closes its file.
/// Threads: any thread may use it, one at a time.
pub struct PdnReader(pdn::Reader<'static>);

/// # Safety
/// `rules` and `encoding` are each NULL, or end in a NUL.
unsafe fn configured(
    mut reader: pdn::Reader<'static>,
    rules: *const c_char,
    encoding: *const c_char,
) -> Result<Box<PdnReader>> {
    // SAFETY: the caller's promise.
    if let Some(rules) = unsafe { optional_text("rules_or_null", rules) }? {
        reader = reader.with_rules(rules)?;
    }
    // SAFETY: the caller's promise.
    if let Some(encoding) = unsafe { optional_text("encoding_or_null", encoding) }? {
        reader = reader.with_encoding(encoding)?;
    }
    Ok(Box::new(PdnReader(reader)))
}

/// Opens a file. With no rules given, each game's come from its Rules tag, or else its GameType:
/// 20 (international), 21 (English), 26 (Brazilian) or 27 (Canadian).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_open(
    path: *const c_char,
    rules_or_null: *const c_char,
    out: Option<Out<Box<PdnReader>>>,
) -> Status {
    // SAFETY: the header's contract.
    unsafe { papan_pdn_reader_open_with_encoding(path, rules_or_null, ptr::null(), out) }
}

/// As papan_pdn_reader_open, for a file in an encoding such as "cp1251". With NULL it is found
/// among UTF-8, UTF-16 and Latin-1. For an unknown one the status is PAPAN_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_open_with_encoding(
    path: *const c_char,
    rules_or_null: *const c_char,
    encoding_or_null: *const c_char,
    out: Option<Out<Box<PdnReader>>>,
) -> Status {
    guard(|| {
        texts!(path);
        not_null!(out);
        // SAFETY: the header's contract.
        out.write(unsafe {
            configured(pdn::Reader::open(path)?, rules_or_null, encoding_or_null)
        }?);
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
    // SAFETY: the header's contract.
    unsafe { papan_pdn_reader_new_with_encoding(bytes, size, rules_or_null, ptr::null(), out) }
}

/// As papan_pdn_reader_open_with_encoding, but reads from its own copy of some bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_pdn_reader_new_with_encoding(
    bytes: *const u8,
    size: usize,
    rules_or_null: *const c_char,
    encoding_or_null: *const c_char,
    out: Option<Out<Box<PdnReader>>>,
) -> Status {
    guard(|| {
        // SAFETY: the header's contract.
        let (bytes, mut copy) = (unsafe { items("bytes", bytes, size) }?, Vec::new());
        copy.try_reserve_exact(size)
            .map_err(|_| Failure::new(PAPAN_OUT_OF_MEMORY, "no memory to copy the bytes".into()))?;
        copy.extend_from_slice(bytes);
        let reader = pdn::Reader::new(Cursor::new(copy));
        // SAFETY: the header's contract.
        put(out, || unsafe { configured(reader, rules_or_null, encoding_or_null) })
    })
}

/// Frees a reader.
#[unsafe(no_mangle)]
pub extern "C" fn papan_pdn_reader_free(reader_or_null: Option<Box<PdnReader>>) {
    drop(reader_or_null);
}

/// Makes the next game, or gives NULL at the end. For a bad game the status is PAPAN_BAD_RECORD,
/// and the reader moves past it, so that the next call gives the game after.
#[unsafe(no_mangle)]
pub extern "C" fn papan_pdn_reader_next(
    reader: Option<&mut PdnReader>,
    out: Option<Out<Option<Box<Game>>>>,
) -> Status {
    guard(|| {
        not_null!(reader);
        put(out, || Ok(reader.0.next().transpose()?.map(handle)))
    })
}

/// Writes games of draughts to a file in UTF-8. If that fails, any old file is left whole.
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

/// One game of draughts as PDN, with its tags.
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
        out.fill_text(&pdn::to_string(&game.0)?, length)
    })
}
