//! The pacheh board in plain text.

use super::{Cell, Pacheh};
use crate::support::text::join;

/// A piece shows as its player's number, and several players' on one square as a star. The steps
/// are listed below the board, as the grid cannot show how many pieces share a square.
pub(super) fn diagram(position: &Pacheh) -> String {
    let board = position.options.board();
    let size = usize::from(board.size());
    let mut grid = vec![vec![' '; size]; size];
    let place = |cell: Cell| (size - 1 - usize::from(cell.row()), usize::from(cell.column()));

    let track = (0..4).filter_map(|seat| board.route(seat)).flatten().map(|&cell| (cell, '.'));
    for (cell, mark) in track.chain(board.x_squares().map(|cell| (cell, 'X'))) {
        let (line, column) = place(cell);
        grid[line][column] = mark;
    }
    for (number, cells) in ('0'..).zip(position.cells()) {
        for (line, column) in cells.map(place) {
            let mark = &mut grid[line][column];
            *mark = if ['.', 'X', number].contains(mark) { number } else { '*' };
        }
    }

    let mut lines: Vec<String> =
        grid.iter().map(|line| join(line, " ").trim_end().into()).collect();
    for (player, steps) in position.steps().iter().enumerate() {
        lines.push(format!("Player {player}: steps {} of {}", join(steps, ", "), board.home()));
    }
    lines.extend(position.throw.map(|throw| format!("Throw: {}", throw.value())));
    lines.join("\n")
}
