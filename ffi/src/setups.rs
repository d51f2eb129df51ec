//! Games that start from a board struct.

use std::collections::BTreeSet;
use std::ffi::c_char;

use papan::{AnyPosition, NumberedSquare, Position, Square, Squares};

use crate::boards::{ApitBoard, ChongkakBoard, DamBoard, DamHajiBoard, PachehBoard, wrong_game};
use crate::convert::{Flag, Out, not_null, null, texts};
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_BAD_POSITION, Result, Status, guard};

/// The square of the piece that must go on, where -1 is none.
fn jumper<S>(index: i32, square: impl Fn(usize) -> Option<S>) -> Result<Option<S>> {
    let square = || usize::try_from(index).ok().and_then(square).ok_or_else(|| unused(index));
    (index != -1).then(square).transpose()
}

fn marked(size: u8, marks: &[Flag]) -> Result<BTreeSet<NumberedSquare>> {
    let indices = (0..marks.len()).filter(|&index| marks[index].is_set());
    indices
        .map(|index| NumberedSquare::with_index(size, index).ok_or_else(|| unused(index)))
        .collect()
}

fn unused(index: impl std::fmt::Display) -> Failure {
    Failure::new(
        PAPAN_BAD_POSITION,
        format!("invalid position: {index} is not the index of a dark square"),
    )
}

/// Makes a game that starts from a board and a player to move, which are checked as a position text
/// is. The easy way to fill the struct is to read a game's board and change it; outside a chain
/// of draughts, the jumper is -1. For the rules of another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_chongkak_board(
    rules: *const c_char,
    board: *const ChongkakBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the header's contract.
        let given = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let start = match AnyPosition::from_rules(rules)? {
            AnyPosition::Chongkak(start) => start,
            other => return Err(wrong_game(&other, "chongkak")),
        };
        let mut board = start.board();
        let holes = (given.num_holes as usize).min(16);
        board.holes = given.holes.map(|row| row[..holes].into());
        board.closed = given.closed.map(|row| row.map(Flag::is_set)[..holes].into());
        (board.stores, board.round) = (given.stores, given.round);
        out.write(handle(papan::Game::new(start.with_board(&board, player as usize)?.into())));
        Ok(())
    })
}

/// As papan_game_from_chongkak_board, for dam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_dam_board(
    rules: *const c_char,
    board: *const DamBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the header's contract.
        let given = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let start = match AnyPosition::from_rules(rules)? {
            AnyPosition::Dam(start) => start,
            other => return Err(wrong_game(&other, "dam")),
        };
        let mut board = start.board();
        board.men = given.men.map(Squares::from_bits);
        board.kings = given.kings.map(Squares::from_bits);
        board.jumper = jumper(given.jumper, |index| Square::try_from(index).ok())?;
        (board.taken, board.quiet_count) = (Squares::from_bits(given.taken), given.quiet_count);
        out.write(handle(papan::Game::new(start.with_board(&board, player as usize)?.into())));
        Ok(())
    })
}

/// As papan_game_from_chongkak_board, for dam haji.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_dam_haji_board(
    rules: *const c_char,
    board: *const DamHajiBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the header's contract.
        let given = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let start = match AnyPosition::from_rules(rules)? {
            AnyPosition::DamHaji(start) => start,
            other => return Err(wrong_game(&other, "dam_haji")),
        };
        let mut board = start.board();
        let size = given.size.try_into().unwrap_or(u8::MAX);
        board.size = size;
        // Another size is refused below, for what it is.
        if size == start.size() {
            board.men = [marked(size, &given.men[0])?, marked(size, &given.men[1])?];
            board.kings = [marked(size, &given.kings[0])?, marked(size, &given.kings[1])?];
            board.jumper = jumper(given.jumper, |index| NumberedSquare::with_index(size, index))?;
            (board.taken, board.quiet_count) = (marked(size, &given.taken)?, given.quiet_count);
        }
        out.write(handle(papan::Game::new(start.with_board(&board, player as usize)?.into())));
        Ok(())
    })
}

/// As papan_game_from_chongkak_board, for apit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_apit_board(
    rules: *const c_char,
    board: *const ApitBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the header's contract.
        let given = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let start = match AnyPosition::from_rules(rules)? {
            AnyPosition::Apit(start) => start,
            other => return Err(wrong_game(&other, "apit")),
        };
        let mut board = start.board();
        (board.men, board.quiet_count) = (given.men.map(Squares::from_bits), given.quiet_count);
        out.write(handle(papan::Game::new(start.with_board(&board, player as usize)?.into())));
        Ok(())
    })
}

/// As papan_game_from_chongkak_board, for pacheh. The size, home, seats and cells are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_pacheh_board(
    rules: *const c_char,
    board: *const PachehBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the header's contract.
        let given = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let start = match AnyPosition::from_rules(rules)? {
            AnyPosition::Pacheh(start) => start,
            other => return Err(wrong_game(&other, "pacheh")),
        };
        let mut board = start.board();
        // A count too large for the struct is refused below, for what it is.
        board.steps =
            given.steps.into_iter().cycle().take(given.num_players.min(1000) as usize).collect();
        board.throw = Some(given.throw_value).filter(|&value| value != 0);
        board.throws_played = given.throws_played;
        out.write(handle(papan::Game::new(start.with_board(&board, player as usize)?.into())));
        Ok(())
    })
}
