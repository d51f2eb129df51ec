//! A grid in plain text.

use super::{Grid, GridSquare, Pieces};
use crate::model::BySide;
use crate::support::text::join;

impl<S: GridSquare> Grid<S> {
    /// White is at the bottom.
    pub(crate) fn diagram(&self, pieces: &Pieces<S>) -> String {
        let mark = |square: S| match pieces.side_at(square) {
            None => '.',
            Some(_) if pieces.taken().contains(square) => 'x',
            Some(side) if pieces.kings.contains(square) => BySide(['W', 'B'])[side],
            Some(side) => BySide(['w', 'b'])[side],
        };
        let (size, width) = (usize::from(self.size), self.size.to_string().len());
        let ranks = (0..size).rev().map(|rank| {
            let marks =
                join((0..size).map(|file| self.square_at(file, rank).map_or(' ', mark)), " ");
            format!("{:width$} {}", rank + 1, marks.trim_end())
        });
        format!("{}\n{:width$} {}", join(ranks, "\n"), "", join(('a'..).take(size), " "))
    }
}
