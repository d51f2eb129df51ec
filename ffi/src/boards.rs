//! Each game's state as a plain struct.

use std::array::from_fn;

use papan::{AnyPosition, NumberedSquare, Position, Side};

use crate::convert::{Flag, Out, buffer, not_null, put};
use crate::game::Game;
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, PAPAN_WRONG_GAME, Result, Status, guard};

const SIDES: [Side; 2] = [Side::White, Side::Black];

/// The state of chongkak. The arrays are by player, and then by hole from a on.
#[repr(C)]
pub struct ChongkakBoard {
    pub(crate) num_holes: u32,
    pub(crate) round: u32,
    pub(crate) stores: [u32; 2],
    pub(crate) holes: [[u32; 16]; 2],
    pub(crate) closed: [[Flag; 16]; 2],
    reserved: [u32; 4],
}

/// The state of dam. Squares are 8 * rank + file, and each mask has a bit for each of its squares.
#[repr(C)]
pub struct DamBoard {
    /// By player: White is 0.
    pub(crate) men: [u64; 2],
    pub(crate) kings: [u64; 2],
    /// Inside a chain, the pieces captured so far, which are still among the men and kings.
    pub(crate) taken: u64,
    /// Inside a chain, the square of the piece that must go on, or else -1.
    pub(crate) jumper: i32,
    pub(crate) quiet_count: u32,
    reserved: [u32; 4],
}

/// The state of dam haji. Squares are size * rank + file, which is not their number in a move.
#[repr(C)]
pub struct DamHajiBoard {
    /// The ranks and files of the board.
    pub(crate) size: u32,
    /// Inside a chain, the square of the piece that must go on, or else -1.
    pub(crate) jumper: i32,
    pub(crate) quiet_count: u32,
    /// By player, where White is 0, and then by square.
    pub(crate) men: [[Flag; 144]; 2],
    pub(crate) kings: [[Flag; 144]; 2],
    /// Inside a chain the pieces captured so far, and where a huff is due the offenders. They are still
    /// among the men and kings.
    pub(crate) taken: [Flag; 144],
    reserved: [u32; 4],
}

/// The state of apit, with masks as in papan_dam_board.
#[repr(C)]
pub struct ApitBoard {
    pub(crate) men: [u64; 2],
    pub(crate) quiet_count: u32,
    reserved: [u32; 5],
}

/// A square of pacheh's grid, counted from 0 at the bottom left.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Cell {
    column: u32,
    row: u32,
}

impl From<papan::pacheh::Cell> for Cell {
    fn from(cell: papan::pacheh::Cell) -> Self {
        Self { column: cell.column().into(), row: cell.row().into() }
    }
}

/// The state of pacheh. The arrays are by player, and then by piece, in the order of their steps.
#[repr(C)]
pub struct PachehBoard {
    pub(crate) num_players: u32,
    /// The width and height of the grid.
    size: u32,
    /// The step at which a piece is home.
    home: u32,
    /// The throw that is waiting to be played, or 0.
    pub(crate) throw_value: u32,
    /// The throws of this turn already played out. It stays 0 when max_throws is 0.
    pub(crate) throws_played: u32,
    /// 0 to 3, anticlockwise from the bottom.
    seats: [u32; 4],
    pub(crate) steps: [[u32; 4]; 4],
    cells: [[Cell; 4]; 4],
    reserved: [u32; 4],
}

pub(crate) fn wrong_game(position: &AnyPosition, wanted: &str) -> Failure {
    let name = position.info().name();
    Failure::new(PAPAN_WRONG_GAME, format!("this is a game of {name}, not {wanted}"))
}

/// The position as one variant of `AnyPosition`, or else an early return with `PAPAN_WRONG_GAME`.
macro_rules! downcast {
    ($position:expr, $variant:ident, $name:literal) => {
        match $position {
            papan::AnyPosition::$variant(position) => position,
            other => return Err($crate::boards::wrong_game(other, $name)),
        }
    };
}
pub(crate) use downcast;

fn read_board<Board>(
    game: Option<&Game>,
    out: Option<Out<Board>>,
    to_board: impl FnOnce(&AnyPosition) -> Result<Board>,
) -> Status {
    guard(|| {
        not_null!(game);
        put(out, || to_board(game.0.position()))
    })
}

/// The items in an array of fixed size, with zeros after them.
fn padded<T: Default, const N: usize>(items: impl IntoIterator<Item = T>) -> [T; N] {
    let mut items = items.into_iter();
    from_fn(|_| items.next().unwrap_or_default())
}

/// The holes, stores and round. For another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_chongkak_board(
    game: Option<&Game>,
    out: Option<Out<ChongkakBoard>>,
) -> Status {
    read_board(game, out, |position| Ok(downcast!(position, Chongkak, "chongkak").board().into()))
}

impl From<papan::ChongkakBoard> for ChongkakBoard {
    fn from(board: papan::ChongkakBoard) -> Self {
        Self {
            num_holes: board.holes[0].len() as u32,
            round: board.round,
            stores: board.stores,
            holes: board.holes.map(padded),
            closed: board.closed.map(|row| padded(row.into_iter().map(Flag::new))),
            reserved: [0; 4],
        }
    }
}

/// The men and kings. For another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_dam_board(game: Option<&Game>, out: Option<Out<DamBoard>>) -> Status {
    read_board(game, out, |position| {
        let board = downcast!(position, Dam, "dam");
        Ok(DamBoard {
            men: SIDES.map(|side| board.men(side).bits()),
            kings: SIDES.map(|side| board.kings(side).bits()),
            taken: board.taken().bits(),
            jumper: board.jumper().map_or(-1, |square| square.index() as i32),
            quiet_count: board.quiet_count().into(),
            reserved: [0; 4],
        })
    })
}

fn to_flags(squares: impl IntoIterator<Item = NumberedSquare>) -> [Flag; 144] {
    let mut flags = [Flag::default(); 144];
    squares.into_iter().for_each(|square| flags[square.index()] = Flag::new(true));
    flags
}

/// The men and kings. For another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_dam_haji_board(
    game: Option<&Game>,
    out: Option<Out<DamHajiBoard>>,
) -> Status {
    read_board(game, out, |position| {
        let board = downcast!(position, DamHaji, "dam_haji");
        Ok(DamHajiBoard {
            size: board.size().into(),
            jumper: board.jumper().map_or(-1, |square| square.index() as i32),
            quiet_count: board.quiet_count().into(),
            men: SIDES.map(|side| to_flags(board.men(side))),
            kings: SIDES.map(|side| to_flags(board.kings(side))),
            taken: to_flags(board.taken()),
            reserved: [0; 4],
        })
    })
}

/// The men. For another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_apit_board(
    game: Option<&Game>,
    out: Option<Out<ApitBoard>>,
) -> Status {
    read_board(game, out, |position| {
        let board = downcast!(position, Apit, "apit");
        let men = SIDES.map(|side| board.men(side).bits());
        Ok(ApitBoard { men, quiet_count: board.quiet_count().into(), reserved: [0; 5] })
    })
}

/// The pieces and the throw. For another game the status is PAPAN_WRONG_GAME.
#[unsafe(no_mangle)]
pub extern "C" fn papan_game_pacheh_board(
    game: Option<&Game>,
    out: Option<Out<PachehBoard>>,
) -> Status {
    read_board(game, out, |position| {
        let board = downcast!(position, Pacheh, "pacheh");
        Ok(PachehBoard {
            num_players: board.options().players().into(),
            size: board.options().board().size().into(),
            home: board.options().board().home().into(),
            throw_value: board.throw().map_or(0, |throw| throw.value().into()),
            throws_played: board.throws_played().into(),
            seats: padded(board.seats().into_iter().map(|seat| seat as u32)),
            steps: padded(board.steps().iter().map(|steps| steps.map(u32::from))),
            cells: padded(board.cells().into_iter().map(|cells| cells.map(Cell::from))),
            reserved: [0; 4],
        })
    })
}

/// The cell of each step for a seat from 0 to 3, in use or not, from the start to home.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_pacheh_route(
    game: Option<&Game>,
    seat: u32,
    out: *mut Cell,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        let pacheh = downcast!(game.0.position(), Pacheh, "pacheh");
        let route = pacheh.options().board().route(seat as usize);
        let no_seat = || {
            Failure::new(PAPAN_BAD_ARGUMENT, format!("the seat must be from 0 to 3, not {seat}"))
        };
        out.fill_from(route.ok_or_else(no_seat)?.iter().map(|&cell| cell.into()), count)
    })
}

/// The cells that pieces can share: those marked X, and the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_game_pacheh_x_squares(
    game: Option<&Game>,
    out: *mut Cell,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(game);
        buffer!(out, capacity);
        let pacheh = downcast!(game.0.position(), Pacheh, "pacheh");
        let cells: Vec<_> = pacheh.options().board().x_squares().map(Cell::from).collect();
        out.fill(&cells, count)
    })
}
