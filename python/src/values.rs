//! Boards, events and the list of games as the dataclasses of `_values.py`.

use papan::pacheh::Cell;
use papan::{
    AnyPosition, Event, GameInfo, Meaning, NumberedSquare, OptionInfo, Place, Position, Side,
    Square,
};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::{Error, OrRaise};

type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    py.import("papan._values")?.getattr(class)?.call1(fields)
}

fn place(py: Python<'_>, place: Option<Place>) -> PyResult<Option<Bound<'_, PyAny>>> {
    place
        .map(|at| make(py, "Place", (at.kind(), at.player(), at.index(), at.to_string())))
        .transpose()
}

pub fn meaning(py: Python<'_>, meaning: Meaning) -> Value<'_> {
    make(
        py,
        "Meaning",
        (place(py, meaning.source())?, place(py, meaning.target())?, meaning.throw()),
    )
}

pub fn event(py: Python<'_>, event: Event) -> Value<'_> {
    let (source, target) = (place(py, event.source())?, place(py, event.target())?);
    make(py, "Event", (event.kind().name(), event.player(), source, target, event.count()))
}

/// pyo3 would turn a list of `u8` into `bytes`.
fn numbers(bytes: &[u8]) -> Vec<u32> {
    bytes.iter().map(|&byte| byte.into()).collect()
}

fn cells(cells: &[Cell]) -> Vec<(u8, u8)> {
    cells.iter().map(|cell| (cell.column(), cell.row())).collect()
}

/// From each square's index to its piece. `squares` gives those of a side's men or kings.
fn pieces(
    py: Python<'_>,
    squares: impl Fn(Side, bool) -> Vec<usize>,
) -> PyResult<Bound<'_, PyDict>> {
    let mut pieces = Vec::new();
    for (side, is_king) in
        [Side::White, Side::Black].map(|side| [(side, false), (side, true)]).concat()
    {
        let piece = make(py, "Piece", (side.player(), is_king))?;
        pieces.extend(squares(side, is_king).into_iter().map(|index| (index, piece.clone())));
    }
    pieces.sort_by_key(|piece| piece.0);
    pieces.into_py_dict(py)
}

pub fn board<'py>(py: Python<'py>, position: &AnyPosition) -> Value<'py> {
    match position {
        AnyPosition::Chongkak(board) => {
            let rows = board.rows();
            let holes = rows.map(|row| numbers(row.holes()));
            let closed = rows.map(|row| {
                (0..row.holes().len()).map(|hole| row.is_closed(hole)).collect::<Vec<_>>()
            });
            make(
                py,
                "ChongkakBoard",
                (holes, closed, rows.map(|row| u32::from(row.store())), board.round()),
            )
        }
        AnyPosition::Dam(board) => {
            let pieces = pieces(py, |side, is_king| {
                if is_king { board.kings(side) } else { board.men(side) }
                    .map(Square::index)
                    .collect()
            })?;
            let taken: Vec<_> = board.taken().map(Square::index).collect();
            make(
                py,
                "DamBoard",
                (pieces, board.jumper().map(Square::index), taken, board.quiet_count()),
            )
        }
        AnyPosition::DamHaji(board) => {
            let pieces = pieces(py, |side, is_king| match is_king {
                true => board.kings(side).map(NumberedSquare::index).collect(),
                false => board.men(side).map(NumberedSquare::index).collect(),
            })?;
            let taken: Vec<_> = board.taken().map(NumberedSquare::index).collect();
            let jumper = board.jumper().map(NumberedSquare::index);
            make(py, "DamHajiBoard", (board.size(), pieces, jumper, taken, board.quiet_count()))
        }
        AnyPosition::Apit(board) => {
            let pieces = pieces(py, |side, is_king| {
                board.men(side).filter(|_| !is_king).map(Square::index).collect()
            })?;
            make(py, "ApitBoard", (pieces, board.quiet_count()))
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

/// An option's value, as an int if it is a number.
fn setting<'py>(py: Python<'py>, text: &str) -> Value<'py> {
    text.parse::<u32>()
        .map_or_else(|_| text.into_bound_py_any(py), |number| number.into_bound_py_any(py))
}

pub fn options<'py>(py: Python<'py>, position: &AnyPosition) -> PyResult<Bound<'py, PyDict>> {
    let options = PyDict::new(py);
    for name in position.info().options().iter().map(OptionInfo::name) {
        options.set_item(name, setting(py, &position.option(name).or_raise()?)?)?;
    }
    Ok(options)
}

fn option_info<'py>(py: Python<'py>, option: &OptionInfo) -> Value<'py> {
    let (minimum, maximum) = option.range().map(|range| range.into_inner()).unzip();
    let choices =
        option.choices().iter().map(|choice| setting(py, choice)).collect::<PyResult<Vec<_>>>()?;
    let (name, default) = (option.name(), setting(py, &option.default_value())?);
    let fields = (name, option.description(), default, choices, minimum, maximum, option.follows());
    make(py, "OptionInfo", fields)
}

fn game_info<'py>(py: Python<'py>, game: &GameInfo) -> Value<'py> {
    let options = game.options().iter().map(|option| option_info(py, option));
    let presets = PyDict::new(py);
    for preset in game.presets() {
        let settings =
            preset.settings().iter().map(|&(name, value)| Ok((name, setting(py, value)?)));
        presets
            .set_item(preset.name(), settings.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)?)?;
    }
    make(py, "GameInfo", (game.name(), options.collect::<PyResult<Vec<_>>>()?, presets))
}

/// Every game with its options and presets: enough to build a settings screen.
#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    papan::games().map(|game| game_info(py, game)).collect()
}
