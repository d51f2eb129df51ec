//! A grid as a picture, and in plain text.

use super::{Grid, GridKind, GridSquare, Pieces};
use crate::model::{BySide, DrawOptions, EventKind, Place, Side};
use crate::support::svg::{ACCENT, At, Canvas, INK, NONE, PALE_WOOD, Paint, Point, WOOD};
use crate::support::text::join;

const SIDE: f32 = 44.0;
const MARGIN: f32 = 28.0;

impl<S: GridSquare> Grid<S> {
    /// The centre of the square with an [`index`](Self::index).
    fn centre(&self, index: usize, view: &DrawOptions<'_>) -> Point {
        let size = usize::from(self.size);
        let index = if view.is_flipped { size * size - 1 - index } else { index };
        let (column, row) = (index % size, size - 1 - index / size);
        (MARGIN + SIDE * (column as f32 + 0.5), MARGIN + SIDE * (row as f32 + 0.5))
    }

    pub(crate) fn picture(&self, pieces: &Pieces<S>, view: &DrawOptions<'_>) -> Canvas {
        let mut canvas = self.empty_board(view);
        let centre = |place: Place| self.centre(place.index(), view);
        for event in view.last_move {
            let places = [event.source(), event.target()].into_iter().flatten();
            let points: Vec<_> = places.map(centre).collect();
            match event.kind() {
                EventKind::Move => {
                    canvas.squares(points.clone(), SIDE - 3.0, Paint(NONE, ACCENT, 2.0));
                    canvas.arrow(&points, 20.0);
                }
                EventKind::Remove => {
                    canvas.circle(points[0], 11.0, Paint(PALE_WOOD, INK, 1.0));
                    canvas.crosses(points, 11.0, Paint(NONE, INK, 2.0));
                }
                _ => {}
            }
        }
        self.paint_pieces(&mut canvas, pieces, view);
        for arrow in view.arrows {
            canvas.hint(arrow.iter().copied().map(centre), 6.0);
        }
        if self.kind == GridKind::Numbered {
            let labels = self.squares().map(|square| {
                let (x, y) = centre(self.place(square));
                ((x - 15.0, y - 16.0), self.number(square))
            });
            canvas.labels(labels, WOOD);
        }
        canvas
    }

    fn paint_pieces(&self, canvas: &mut Canvas, pieces: &Pieces<S>, view: &DrawOptions<'_>) {
        // Smaller pieces leave room for the squares' numbers.
        let radius = if self.kind == GridKind::Numbered { 14.0 } else { 16.0 };
        for square in Side::BOTH.into_iter().flat_map(|side| pieces.of(side)) {
            let (x, y) = self.centre(self.index(square), view);
            let is_white = pieces.of(Side::White).contains(square);
            let (body, mark) = if is_white { ("#fff", INK) } else { (INK, "#fff") };
            canvas.circle((x, y), radius, Paint(body, INK, 1.5));
            if pieces.kings.contains(square) {
                let crown = format!("M{}l-2-12 6 5 4-8 4 8 6-5-2 12z", At((x - 8.0, y + 6.0)));
                canvas.path(crown, Paint(mark, NONE, 0.0));
            }
            if pieces.taken().contains(square) {
                for paint in [Paint(NONE, body, 6.0), Paint(NONE, mark, 3.0)] {
                    canvas.crosses([(x, y)], 24.0, paint);
                }
            }
            if pieces.jumper == Some(square) {
                canvas.circle((x, y), radius + 3.0, Paint(NONE, ACCENT, 3.0));
            }
        }
    }

    fn empty_board(&self, view: &DrawOptions<'_>) -> Canvas {
        let (size, board) = (usize::from(self.size), SIDE * f32::from(self.size));
        let edge = 2.0 * MARGIN + board;
        let mut canvas = Canvas::new(edge, edge);
        let all = (0..size * size).map(|index| self.centre(index, view));
        canvas.squares(all, SIDE, Paint(PALE_WOOD, WOOD, 1.0));
        if self.kind.is_draughts() {
            let dark = self.squares().map(|square| self.centre(self.index(square), view));
            canvas.squares(dark, SIDE, Paint(WOOD, NONE, 0.0));
        }
        canvas.squares([(edge / 2.0, edge / 2.0)], board, Paint(NONE, INK, 1.5));
        for (line, letter) in (0..size).zip('a'..) {
            let (x, y) = self.centre((size + 1) * line, view);
            canvas.text((x, edge - MARGIN / 2.0), 13.0, letter);
            canvas.text((MARGIN / 2.0, y), 13.0, line + 1);
        }
        canvas
    }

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
