//! The pacheh board as a picture, with a key to the players and the throw below it.

use super::{Board, Cell, Pacheh};
use crate::model::{DrawOptions, Event, EventKind, Place, Position};
use crate::support::svg::{ACCENT, At, Canvas, INK, NONE, PALE_WOOD, PAPER, Paint, Point, WOOD};
use crate::support::text::join;

const MARGIN: f32 = 14.0;
/// From the centre toward each seat.
const OUTWARD: [Point; 4] = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)];

/// Each player has a shape as well as a colour. A stack shows how many pieces it has.
fn piece(canvas: &mut Canvas, player: usize, (x, y): Point, radius: f32, stack: usize) {
    let (body, mark) =
        [("#fff", INK), (INK, "#fff"), ("#f2b01e", INK), ("#9c1f2e", "#fff")][player];
    let corners: &[Point] = match player {
        0 => &[],
        1 => &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
        2 => &[(0.0, -1.25), (1.15, 0.75), (-1.15, 0.75)],
        _ => &[(0.0, -1.15), (1.15, 0.0), (0.0, 1.15), (-1.15, 0.0)],
    };
    let outline = join(corners.iter().map(|at| At((x + at.0 * radius, y + at.1 * radius))), "L");
    match corners {
        [] => canvas.circle((x, y), radius, Paint(body, INK, 1.2)),
        _ => canvas.path(format_args!("M{outline}z"), Paint(body, INK, 1.2)),
    }
    if stack > 1 {
        canvas.bold_text((x, y), (radius * 1.3).round(), mark, stack);
    }
}

struct Grid<'a> {
    position: &'a Pacheh,
    board: Board,
    side: f32,
    edge: f32,
    is_flipped: bool,
}

impl Grid<'_> {
    fn centre(&self, cell: Cell) -> Point {
        let [x, y] =
            [cell.column(), cell.row()].map(|line| MARGIN + self.side * (f32::from(line) + 0.5));
        if self.is_flipped { (self.edge - x, y) } else { (x, self.edge - y) }
    }

    /// The cross's large centre has room to keep each player's waiting pieces by their own arm.
    fn spot(&self, player: usize, step: usize) -> Point {
        let (x, y) = self.centre(self.position.routes()[player][step]);
        let (right, down) =
            OUTWARD[self.position.seat_of(player) ^ (2 * usize::from(self.is_flipped))];
        let reach = if self.board == Board::Cross && step == 0 { self.side } else { 0.0 };
        (x + right * reach, y + down * reach)
    }

    fn paint_board(&self, canvas: &mut Canvas) {
        let mut cells: Vec<_> =
            (0..4).filter_map(|seat| self.board.route(seat)).flatten().copied().collect();
        cells.sort_by_key(|cell| (cell.row(), cell.column()));
        cells.dedup();
        let centres = cells.into_iter().map(|cell| self.centre(cell));
        canvas.squares(centres, self.side, Paint(PALE_WOOD, INK, 0.7));
        let marked = self.board.x_squares().map(|cell| self.centre(cell));
        canvas.crosses(marked, self.side - 4.0, Paint(NONE, "#8a6435", 2.0));
        if self.board == Board::Cross {
            // Home is the pale middle of the centre.
            let middle = [(self.edge / 2.0, self.edge / 2.0)];
            canvas.squares(middle, 3.0 * self.side, Paint(WOOD, INK, 1.0));
            canvas.squares(middle, 1.1 * self.side, Paint(PAPER, INK, 1.0));
        }
    }

    /// Numbers the route of the player to move. A square that it crosses twice has the later step
    /// in its lower corner.
    fn paint_steps(&self, canvas: &mut Canvas) {
        let (route, corner) =
            (self.position.routes()[self.position.player()], self.side / 2.0 - 8.0);
        let first = usize::from(self.board == Board::Cross);
        let labels = (first..route.len()).map(|step| {
            let (x, y) = self.centre(route[step]);
            let way = if route[..step].contains(&route[step]) { 1.0 } else { -1.0 };
            ((x + way * corner, y + way * (corner + 2.0)), step as u32)
        });
        canvas.labels(labels, PALE_WOOD);
    }

    fn paint_last_move(&self, canvas: &mut Canvas, events: &[Event]) {
        let spot =
            |place: Option<Place>| place.and_then(|at| Some(self.spot(at.player()?, at.index())));
        let steps = || events.iter().filter(|event| event.kind() == EventKind::Move);
        let start = steps().next().and_then(|step| spot(step.source()));
        let path: Vec<_> =
            start.into_iter().chain(steps().filter_map(|step| spot(step.target()))).collect();
        canvas.dots(start, 9.0, ACCENT);
        canvas.arrow(&path, self.side * 0.42);
    }

    fn paint_pieces(&self, canvas: &mut Canvas) {
        let mut stacks = Vec::new();
        for (player, steps) in self.position.steps().iter().enumerate() {
            for stack in steps.chunk_by(u8::eq) {
                stacks.push((self.spot(player, stack[0].into()), player, stack.len()));
            }
        }
        for &(spot, player, count) in &stacks {
            if stacks.iter().filter(|other| other.0 == spot).count() == 1 {
                piece(canvas, player, spot, (self.side * 0.28).round().min(22.0), count);
            } else {
                let (right, down) = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)][player];
                let quarter = self.side / 4.0;
                let corner = (spot.0 + right * quarter, spot.1 + down * quarter);
                piece(canvas, player, corner, quarter.min(15.0), count);
            }
        }
    }
}

/// A shell that is mouth up is pale and shows its slit.
fn paint_throw(canvas: &mut Canvas, position: &Pacheh, y: f32) {
    let Some(throw) = position.throw else { return };
    let (kind, middle) = (position.options.shells(), canvas.width / 2.0);
    let (up, shells) = (kind.mouths_up(throw), kind.throws().len() - 1);
    for shell in 0..shells {
        let x = middle - 20.0 * (shells - shell) as f32;
        let fill = if shell < up { "#fff" } else { "#8a6435" };
        canvas.ellipse((x, y), (7.5, 11.0), Paint(fill, INK, 1.0));
        if shell < up {
            canvas.path(format_args!("M{x} {}q3 7 0 14q-3-7 0-14", y - 7.0), Paint(INK, INK, 1.0));
        }
    }
    let again = if throw.throws_again() { "*" } else { "" };
    canvas.bold_text((middle + 50.0, y), 15.0, INK, format_args!("Throw {}{again}", throw.value()));
}

pub(super) fn paint(position: &Pacheh, view: &DrawOptions<'_>) -> Canvas {
    let board = position.options.board();
    let side = if board == Board::Cross { 36.0 } else { 80.0 };
    let edge = 2.0 * MARGIN + side * f32::from(board.size());
    let grid = Grid { position, board, side, edge, is_flipped: view.is_flipped };
    let mut canvas = Canvas::new(edge, edge + 84.0);
    grid.paint_board(&mut canvas);
    grid.paint_last_move(&mut canvas, view.last_move);
    grid.paint_steps(&mut canvas);
    grid.paint_pieces(&mut canvas);
    for arrow in view.arrows {
        canvas.hint(arrow.iter().map(|place| grid.spot(position.player(), place.index())), 0.0);
    }
    for (player, steps) in position.steps().iter().enumerate() {
        let x = edge * (player as f32 + 0.5) / position.num_players() as f32;
        piece(&mut canvas, player, (x - 32.0, edge + 8.0), 8.0, 1);
        canvas.text((x + 10.0, edge + 8.0), 14.0, format_args!("Player {player}"));
        canvas.text((x, edge + 28.0), 12.0, join(steps, ", "));
        if view.movers.contains(&player) {
            let frame = format!("M{} {}h96v44h-96z", x - 48.0, edge - 6.0);
            canvas.path(frame, Paint(NONE, INK, 1.5));
        }
    }
    paint_throw(&mut canvas, position, edge + 63.0);
    canvas
}
