//! The typed boards, to and from the dataclasses of `_values.py`.

use std::collections::BTreeMap;

use papan::pacheh::Cell;
use papan::{AnyPosition, ChongkakBoard, NumberedSquare, Position, Square};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMapping};

use crate::convert::Count;
use crate::errors::{Error, OrRaise, PositionError, within};
use crate::values::{Value, make};

/// pyo3 would turn a list of `u8` into `bytes`.
fn numbers(bytes: &[u8]) -> Vec<u32> {
    bytes.iter().map(|&byte| byte.into()).collect()
}

fn cells(cells: &[Cell]) -> Vec<(u8, u8)> {
    cells.iter().map(|cell| (cell.column(), cell.row())).collect()
}

/// From each square's index to its piece. The men and the kings are each by player.
fn pieces<S>(
    py: Python<'_>,
    men_and_kings: [[impl IntoIterator<Item = S>; 2]; 2],
    index: fn(S) -> usize,
) -> PyResult<Bound<'_, PyDict>> {
    let mut pieces = BTreeMap::new();
    for (is_king, sets) in [false, true].into_iter().zip(men_and_kings) {
        for (player, squares) in sets.into_iter().enumerate() {
            let piece = make(py, "Piece", (player, is_king))?;
            pieces.extend(squares.into_iter().map(|square| (index(square), piece.clone())));
        }
    }
    pieces.into_py_dict(py)
}

pub fn chongkak_board(py: Python<'_>, board: ChongkakBoard) -> Value<'_> {
    make(py, "ChongkakBoard", (board.holes, board.closed, board.stores, board.round))
}

pub fn board<'py>(py: Python<'py>, position: &AnyPosition) -> Value<'py> {
    match position {
        AnyPosition::Chongkak(position) => chongkak_board(py, position.board()),
        AnyPosition::Dam(position) => {
            let (board, index) = (position.board(), Square::index);
            let pieces = pieces(py, [board.men, board.kings], index)?;
            let taken: Vec<_> = board.taken.map(index).collect();
            make(py, "DamBoard", (pieces, board.jumper.map(index), taken, board.quiet_count))
        }
        AnyPosition::DamHaji(position) => {
            let (board, index) = (position.board(), NumberedSquare::index);
            let pieces = pieces(py, [board.men, board.kings], index)?;
            let taken: Vec<_> = position.taken().map(index).collect();
            let fields = (board.size, pieces, board.jumper.map(index), taken, board.quiet_count);
            make(py, "DamHajiBoard", fields)
        }
        AnyPosition::Apit(position) => {
            let board = position.board();
            let pieces = pieces(py, [board.men, Default::default()], Square::index)?;
            make(py, "ApitBoard", (pieces, board.quiet_count))
        }
        AnyPosition::Pacheh(board) => {
            let grid = board.options().board();
            let fields = (
                board.steps().iter().map(|steps| numbers(steps)).collect::<Vec<_>>(),
                board.cells().iter().map(|pieces| cells(pieces)).collect::<Vec<_>>(),
                board.seats().to_vec(),
                board.routes().into_iter().map(cells).collect::<Vec<_>>(),
                cells(&grid.x_squares().collect::<Vec<_>>()),
                grid.size(),
                board.throw().map(|throw| throw.value()),
                board.throws_played(),
            );
            make(py, "PachehBoard", fields)
        }
        _ => {
            Err(Error::new_err(format!("{} has no typed board in Python", position.info().name())))
        }
    }
}

/// A part of a user's board, with its name for an error.
struct Field<'py>(Bound<'py, PyAny>, &'static str);

impl<'py> Field<'py> {
    fn get(&self, name: &'static str) -> PyResult<Self> {
        Ok(Self(self.0.getattr(name)?, name))
    }

    fn invalid(&self, cause: impl std::fmt::Display) -> PyErr {
        PositionError::new_err(format!("invalid position: {} {cause}", self.1))
    }

    fn named<T>(&self, result: PyResult<T>) -> PyResult<T> {
        result.map_err(|error| within(self.0.py(), self.1, error))
    }

    fn number<T: TryFrom<i128>>(&self) -> PyResult<T> {
        let number: Count = self.named(self.0.extract())?;
        number.0.try_into().map_err(|_| self.invalid(format_args!("cannot have {number}")))
    }

    fn optional<T>(&self, read: impl Fn(&Self) -> PyResult<T>) -> PyResult<Option<T>> {
        (!self.0.is_none()).then(|| read(self)).transpose()
    }

    fn list<T>(&self, read: impl Fn(&Self) -> PyResult<T>) -> PyResult<Vec<T>> {
        /// More than any board has squares.
        const LONGEST: usize = 200;
        let item = |(index, item): (usize, Value<'py>)| match index {
            LONGEST => Err(self.invalid("has too many items")),
            _ => read(&Self(item?, self.1)),
        };
        self.named(self.0.try_iter())?.enumerate().map(item).collect()
    }

    fn array<T, const N: usize>(&self, read: impl Fn(&Self) -> PyResult<T>) -> PyResult<[T; N]> {
        let wrong = |all: Vec<T>| {
            self.invalid(format_args!("has a list of {}, where {N} are needed", all.len()))
        };
        self.list(read)?.try_into().map_err(wrong)
    }

    fn square<S>(&self, at: impl Fn(usize) -> Option<S>) -> PyResult<S> {
        let index = self.number()?;
        at(index).ok_or_else(|| {
            self.invalid(format_args!(
                "has {index}, which is not the index, size * rank + file, of a square in play"
            ))
        })
    }

    /// The jumper and the pieces taken, of a board of draughts.
    fn chain<S, Set: FromIterator<S>>(
        &self,
        at: impl Fn(usize) -> Option<S>,
    ) -> PyResult<(Option<S>, Set)> {
        let jumper = self.get("jumper")?.optional(|index| index.square(&at))?;
        Ok((jumper, self.get("taken")?.list(|index| index.square(&at))?.into_iter().collect()))
    }

    /// The men and then the kings, each by player, of a dict from squares to pieces.
    fn pieces<S: Copy, Set: FromIterator<S>>(
        &self,
        at: impl Fn(usize) -> Option<S>,
    ) -> PyResult<[[Set; 2]; 2]> {
        let wrong_type = || PyTypeError::new_err("pieces must be a dict from squares to Pieces");
        self.0.cast::<PyMapping>().map_err(|_| wrong_type())?;
        let pieces = self.list(|index| {
            let piece = Self(self.0.get_item(&index.0)?, self.1);
            if !piece.0.hasattr("is_king")? {
                return Err(wrong_type());
            }
            let player: usize = piece.get("player")?.number()?;
            if player > 1 {
                return Err(
                    self.invalid(format_args!("has one of player {player}, who does not exist"))
                );
            }
            Ok((index.square(&at)?, (piece.get("is_king")?.0.is_truthy()?, player)))
        })?;
        let of =
            |kind| pieces.iter().filter(|piece| piece.1 == kind).map(|piece| piece.0).collect();
        Ok([false, true].map(|is_king| [0, 1].map(|player| of((is_king, player)))))
    }
}

/// The position with a board and a player to move, under the options of `start`.
pub fn set_up(
    start: AnyPosition,
    given: &Bound<'_, PyAny>,
    player: &Bound<'_, PyAny>,
) -> PyResult<AnyPosition> {
    let wanted = board(given.py(), &start)?.get_type();
    if !given.is_instance(&wanted)? {
        let (name, wanted, given) = (start.info().name(), wanted.name()?, given.get_type().name()?);
        let cause = format!("the board of {name} is a {wanted}, not {given}");
        let is_board = given.to_string().ends_with("Board");
        return Err(if is_board {
            PositionError::new_err(cause)
        } else {
            PyTypeError::new_err(cause)
        });
    }
    let (given, player) =
        (Field(given.clone(), "board"), Field(player.clone(), "player").number()?);
    let small = |index| Square::try_from(index).ok();
    let position = match start {
        AnyPosition::Chongkak(start) => {
            let mut board = start.board();
            board.holes = given.get("holes")?.array(|row| row.list(Field::number))?;
            board.closed = given.get("closed")?.array(|row| row.list(|flag| flag.0.is_truthy()))?;
            board.stores = given.get("stores")?.array(Field::number)?;
            board.round = given.get("round")?.number()?;
            start.with_board(&board, player).map(AnyPosition::from)
        }
        AnyPosition::Dam(start) => {
            let mut board = start.board();
            [board.men, board.kings] = given.get("pieces")?.pieces(small)?;
            (board.jumper, board.taken) = given.chain(small)?;
            board.quiet_count = given.get("quiet_count")?.number()?;
            start.with_board(&board, player).map(AnyPosition::from)
        }
        AnyPosition::DamHaji(start) => {
            let (mut board, size) = (start.board(), given.get("size")?.number()?);
            let at = |index| NumberedSquare::with_index(size, index);
            board.size = size;
            // A wrong size is the cause to name, before any square that it puts off the board.
            start.with_board(&board, player).or_raise()?;
            [board.men, board.kings] = given.get("pieces")?.pieces(at)?;
            (board.jumper, board.taken) = given.chain(at)?;
            board.quiet_count = given.get("quiet_count")?.number()?;
            start.with_board(&board, player).map(AnyPosition::from)
        }
        AnyPosition::Apit(start) => {
            let (mut board, pieces) = (start.board(), given.get("pieces")?);
            let [men, kings]: [[papan::Squares; 2]; 2] = pieces.pieces(small)?;
            if !(kings[0] | kings[1]).is_empty() {
                return Err(PositionError::new_err("invalid position: this game has no kings"));
            }
            (board.men, board.quiet_count) = (men, given.get("quiet_count")?.number()?);
            start.with_board(&board, player).map(AnyPosition::from)
        }
        AnyPosition::Pacheh(start) => {
            let mut board = start.board();
            board.steps = given.get("steps")?.list(|steps| steps.array(Field::number))?;
            board.throw = given.get("throw")?.optional(Field::number)?;
            board.throws_played = given.get("throws_played")?.number()?;
            start.with_board(&board, player).map(AnyPosition::from)
        }
        _ => unreachable!("`board` has refused it"),
    };
    position.or_raise()
}
