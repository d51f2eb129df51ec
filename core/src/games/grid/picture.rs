//! The 8×8 board as a picture.

use super::{DARK, Side, Square, Squares};
use crate::model::{Event, EventKind, Place};
use crate::support::svg::{ACCENT, At, Canvas, INK, NONE, PALE_WOOD, Paint, Point, WOOD};

const SIDE: f32 = 44.0;
const MARGIN: f32 = 28.0;

/// What stands on the board, as bitboards.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) by_side: [u64; 2],
    pub(crate) kings: u64,
    pub(crate) taken: u64,
    pub(crate) jumper: u64,
    pub(crate) is_chequered: bool,
}

fn centre(square: Square) -> Point {
    let (file, rank) = (f32::from(square.file()), f32::from(square.rank()));
    (MARGIN + SIDE * (file + 0.5), MARGIN + SIDE * (7.5 - rank))
}

fn centres(bits: u64) -> impl Iterator<Item = Point> {
    Squares(bits).map(centre)
}

impl Scene {
    pub(crate) fn paint(&self, last_move: &[Event]) -> Canvas {
        let edge = 2.0 * MARGIN + 8.0 * SIDE;
        let mut canvas = Canvas::new(edge, edge);
        canvas.squares(centres(u64::MAX), SIDE, Paint(PALE_WOOD, WOOD, 1.0));
        if self.is_chequered {
            canvas.squares(centres(DARK), SIDE, Paint(WOOD, NONE, 0.0));
        }
        canvas.squares([(edge / 2.0, edge / 2.0)], 8.0 * SIDE, Paint(NONE, INK, 1.5));
        for line in 0..8 {
            let (x, y) = centre(Square(9 * line));
            canvas.text((x, edge - MARGIN / 2.0), 13.0, char::from(b'a' + line));
            canvas.text((MARGIN / 2.0, y), 13.0, line + 1);
        }

        for event in last_move {
            let places = [event.source(), event.target()].into_iter().flatten();
            let square =
                |place| if let Place::Square(at) = place { Some(centre(at)) } else { None };
            let points: Vec<_> = places.filter_map(square).collect();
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
        for side in Side::BOTH {
            Squares(self.by_side[side.player()])
                .for_each(|at| self.paint_piece(&mut canvas, side, at));
        }
        canvas
    }

    fn paint_piece(&self, canvas: &mut Canvas, side: Side, square: Square) {
        let (body, mark) = [("#fff", INK), (INK, "#fff")][side.player()];
        let ((x, y), has) = (centre(square), |bits: u64| bits & square.bit() != 0);
        canvas.circle((x, y), 16.0, Paint(body, INK, 1.5));
        if has(self.kings) {
            let corner = At((x - 8.0, y + 6.0));
            canvas.path(
                format_args!("M{corner}l-2-12 6 5 4-8 4 8 6-5-2 12z"),
                Paint(mark, NONE, 0.0),
            );
        }
        if has(self.taken) {
            for paint in [Paint(NONE, body, 6.0), Paint(NONE, mark, 3.0)] {
                canvas.crosses([(x, y)], 24.0, paint);
            }
        }
        if has(self.jumper) {
            canvas.circle((x, y), 19.0, Paint(NONE, ACCENT, 3.0));
        }
    }
}
