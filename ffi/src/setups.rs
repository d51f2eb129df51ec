//! Games that start from a board struct.

use std::collections::BTreeSet;
use std::ffi::c_char;
use std::fmt::Display;

use papan::{AnyPosition, NumberedSquare, Position, Square, Squares};

use crate::boards::{ApitBoard, ChongkakBoard, DamBoard, DamHajiBoard, PachehBoard, downcast};
use crate::convert::{Flag, Out, not_null, null, texts};
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_BAD_POSITION, Result, Status, guard};

/// Makes a game from what `set_up` makes of the usual start under `rules`, and of `board`.
///
/// # Safety
/// `rules` is NULL or ends in a NUL, and `board` is NULL or points to a board.
unsafe fn new_game<Board, P: Into<AnyPosition>>(
    rules: *const c_char,
    board: *const Board,
    out: Option<Out<Box<Game>>>,
    set_up: impl FnOnce(&AnyPosition, &Board) -> Result<P>,
) -> Status {
    guard(|| {
        texts!(rules);
        not_null!(out);
        // SAFETY: the caller's promise.
        let board = unsafe { board.as_ref() }.ok_or_else(|| null("board"))?;
        let position = set_up(&AnyPosition::from_rules(rules)?, board)?;
        out.write(handle(papan::Game::new(position.into())));
        Ok(())
    })
}

/// The square of the piece that must go on, where -1 is none.
fn jumper<S>(index: i32, square: impl Fn(usize) -> Option<S>) -> Result<Option<S>> {
    let square = || usize::try_from(index).ok().and_then(square).ok_or_else(|| bad_square(index));
    (index != -1).then(square).transpose()
}

fn to_squares(size: u8, flags: &[Flag]) -> Result<BTreeSet<NumberedSquare>> {
    let square = |index| NumberedSquare::with_index(size, index).ok_or_else(|| bad_square(index));
    (0..flags.len()).filter(|&index| flags[index].is_set()).map(square).collect()
}

fn bad_square(index: impl Display) -> Failure {
    let message = format!("invalid position: {index} is not the index of a dark square");
    Failure::new(PAPAN_BAD_POSITION, message)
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
    let set_up = |start: &AnyPosition, input: &ChongkakBoard| {
        let start = downcast!(start, Chongkak, "chongkak");
        let mut board = start.board();
        let holes = (input.num_holes as usize).min(input.holes[0].len());
        board.holes = input.holes.map(|row| row[..holes].into());
        board.closed = input.closed.map(|row| row.map(Flag::is_set)[..holes].into());
        (board.stores, board.round) = (input.stores, input.round);
        Ok(start.with_board(&board, player as usize)?)
    };
    // SAFETY: the header's contract.
    unsafe { new_game(rules, board, out, set_up) }
}

/// As papan_game_from_chongkak_board, for dam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_dam_board(
    rules: *const c_char,
    board: *const DamBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    let set_up = |start: &AnyPosition, input: &DamBoard| {
        let start = downcast!(start, Dam, "dam");
        let mut board = start.board();
        board.men = input.men.map(Squares::from_bits);
        board.kings = input.kings.map(Squares::from_bits);
        board.jumper = jumper(input.jumper, |index| Square::try_from(index).ok())?;
        (board.taken, board.quiet_count) = (Squares::from_bits(input.taken), input.quiet_count);
        Ok(start.with_board(&board, player as usize)?)
    };
    // SAFETY: the header's contract.
    unsafe { new_game(rules, board, out, set_up) }
}

/// As papan_game_from_chongkak_board, for dam haji.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_dam_haji_board(
    rules: *const c_char,
    board: *const DamHajiBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    let set_up = |start: &AnyPosition, input: &DamHajiBoard| {
        let start = downcast!(start, DamHaji, "dam_haji");
        let mut board = start.board();
        let size = input.size.try_into().unwrap_or(u8::MAX);
        board.size = size;
        // The squares of another size mean nothing here, and `with_board` refuses that size.
        if size == start.size() {
            let squares = |flags: &[Flag]| to_squares(size, flags);
            board.men = [squares(&input.men[0])?, squares(&input.men[1])?];
            board.kings = [squares(&input.kings[0])?, squares(&input.kings[1])?];
            board.jumper = jumper(input.jumper, |index| NumberedSquare::with_index(size, index))?;
            (board.taken, board.quiet_count) = (squares(&input.taken)?, input.quiet_count);
        }
        Ok(start.with_board(&board, player as usize)?)
    };
    // SAFETY: the header's contract.
    unsafe { new_game(rules, board, out, set_up) }
}

/// As papan_game_from_chongkak_board, for apit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_apit_board(
    rules: *const c_char,
    board: *const ApitBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    let set_up = |start: &AnyPosition, input: &ApitBoard| {
        let start = downcast!(start, Apit, "apit");
        let mut board = start.board();
        (board.men, board.quiet_count) = (input.men.map(Squares::from_bits), input.quiet_count);
        Ok(start.with_board(&board, player as usize)?)
    };
    // SAFETY: the header's contract.
    unsafe { new_game(rules, board, out, set_up) }
}

/// As papan_game_from_chongkak_board, for pacheh. The size, home, seats and cells are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_from_pacheh_board(
    rules: *const c_char,
    board: *const PachehBoard,
    player: u32,
    out: Option<Out<Box<Game>>>,
) -> Status {
    let set_up = |start: &AnyPosition, input: &PachehBoard| {
        let start = downcast!(start, Pacheh, "pacheh");
        let mut board = start.board();
        // More players than the struct holds are passed on, so that `with_board` names the count.
        let players = input.num_players.min(1000) as usize;
        board.steps = input.steps.into_iter().cycle().take(players).collect();
        board.throw = Some(input.throw_value).filter(|&value| value != 0);
        board.throws_played = input.throws_played;
        Ok(start.with_board(&board, player as usize)?)
    };
    // SAFETY: the header's contract.
    unsafe { new_game(rules, board, out, set_up) }
}
