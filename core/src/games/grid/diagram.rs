//! A grid in plain text.

use super::{Grid, GridKind, GridSquare, Pieces};
use crate::model::BySide;
use crate::support::text::join;

impl<S: GridSquare> Grid<S> {
    /// White is at the bottom. If the texts use numbers, a map of them stands beside the board.
    pub(crate) fn diagram(&self, pieces: &Pieces<S>) -> String {
        // The huffer needs to see which offenders are kings.
        let offending_kings = (pieces.taken() & pieces.kings).only_if(pieces.jumper.is_none());
        let mark = |square: S| match pieces.side_at(square) {
            None => '.',
            Some(_) if offending_kings.contains(square) => 'X',
            Some(_) if pieces.taken().contains(square) => 'x',
            Some(side) if pieces.kings.contains(square) => BySide(['W', 'B'])[side],
            Some(side) => BySide(['w', 'b'])[side],
        };
        let (size, width) = (usize::from(self.size), self.size.to_string().len());
        let is_numbered = self.kind == GridKind::Numbered;
        let ranks = (0..size).rev().map(|rank| {
            let marks =
                join((0..size).map(|file| self.square_at(file, rank).map_or(' ', mark)), " ");
            let numbers =
                (0..size).filter_map(|file| self.square_at(file, rank).filter(|_| is_numbered));
            let numbers = join(numbers.map(|square| format!("{:2}", self.number(square))), "  ");
            let indent = if rank % 2 == 0 { "" } else { "  " };
            format!("{:width$} {marks}    {indent}{numbers}", rank + 1).trim_end().to_owned()
        });
        format!("{}\n{:width$} {}", join(ranks, "\n"), "", join(('a'..).take(size), " "))
    }
}
