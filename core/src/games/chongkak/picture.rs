//! The chongkak board as a picture: a boat, with player 0 at the bottom.

use super::Chongkak;
use super::notation::letter;
use crate::model::{DrawOptions, Event, EventKind, Place};
use crate::support::svg::{ACCENT, Canvas, INK, NONE, PALE_WOOD, PAPER, Paint, Point, WOOD};

const PITCH: f32 = 50.0;
/// From the side of the picture to the first hole's share of the row.
const END: f32 = 116.0;
const KEEL: f32 = 128.0;

/// Counters in a sunflower's spiral, packed closer when there are many.
fn heap(canvas: &mut Canvas, (x, y): Point, (across, up): Point, count: u8) {
    let room = across * up / 20.0;
    let spread = room.max(count.into());
    let place = |n: u8| {
        let (reach, angle) = (((f32::from(n) + 0.4) / spread).sqrt(), f32::from(n) * 2.399_963);
        (x + (across - 4.0) * reach * angle.cos(), y + (up - 4.0) * reach * angle.sin())
    };
    canvas.ellipse((x, y), (across, up), Paint(PALE_WOOD, INK, 1.0));
    canvas.dots((0..count).map(place), (50.0 * room / spread).sqrt().round() * 0.75, INK);
}

/// A hand is a disc with its player's number, over the place that it has just dropped in.
fn mark_hands(canvas: &mut Canvas, view: &DrawOptions<'_>, place: Place, (x, y): Point) {
    let is_here = |event: &&Event| event.kind() == EventKind::Drop && event.target() == Some(place);
    for player in view.hands.iter().filter(is_here).map(Event::player) {
        let centre = (x - 12.0 + 24.0 * player as f32, y - 12.0);
        canvas.circle(centre, 11.0, Paint(ACCENT, PAPER, 1.5));
        canvas.bold_text(centre, 13.0, PAPER, player);
    }
}

pub(super) fn paint(position: &Chongkak, view: &DrawOptions<'_>) -> Canvas {
    let width = 2.0 * END + PITCH * f32::from(position.options.holes());
    let mut canvas = Canvas::new(width, 2.0 * KEEL);
    let (bow, stern) = (width - END, width - 8.0);
    let hull = format!(
        "M8 {KEEL}Q36 54 {END} 54H{bow}Q{0} 54 {stern} {KEEL}Q{0} 202 {bow} 202H{END}Q36 202 8 {KEEL}z",
        width - 36.0
    );
    canvas.path(hull, Paint(WOOD, INK, 1.5));

    for (player, row) in position.rows().iter().enumerate() {
        // The far side is the near one turned half round.
        let is_near = player == usize::from(view.is_flipped);
        let at = |x: f32, out: f32| if is_near { (x, KEEL + out) } else { (width - x, KEEL - out) };
        heap(&mut canvas, at(END - 38.0, -4.0), (32.0, 40.0), row.store());
        canvas.bold_text(at(END - 32.0, 52.0), 16.0, INK, row.store());
        mark_hands(&mut canvas, view, Place::Store { player }, at(END - 38.0, -4.0));
        for (hole, &count) in row.holes().iter().enumerate() {
            let x = END + PITCH * (hole as f32 + 0.5);
            let had = |kind| {
                let here = Some(Place::Hole { player, hole });
                view.last_move.iter().any(|event| event.kind() == kind && event.source() == here)
            };
            if row.is_closed(hole) {
                canvas.circle(at(x, 26.0), 22.0, Paint(NONE, INK, 1.0));
                canvas.crosses([at(x, 26.0)], 24.0, Paint(NONE, INK, 2.5));
            } else {
                heap(&mut canvas, at(x, 26.0), (22.0, 22.0), count);
                canvas.bold_text(at(x, 61.0), 14.0, INK, count);
            }
            mark_hands(&mut canvas, view, Place::Hole { player, hole }, at(x, 26.0));
            if had(EventKind::Lift) {
                canvas.circle(at(x, 26.0), 23.0, Paint(NONE, ACCENT, 4.0));
                canvas.squares([at(x, 88.0)], 19.0, Paint(NONE, ACCENT, 2.0));
            }
            if view.arrows.iter().flatten().any(|&place| place == Place::Hole { player, hole }) {
                canvas.hint([at(x, 26.0), at(x - 36.0, 26.0)], 0.0);
            }
            canvas.text(at(x, 87.0), 13.0, letter(hole));
        }
        let name = at(width / 2.0, 111.0);
        if view.movers.contains(&player) {
            let pointer = format!("M{} {}l10 6-10 6z", name.0 - 50.0, name.1 - 6.0);
            canvas.path(pointer, Paint(INK, NONE, 0.0));
        }
        canvas.text(name, 14.0, format_args!("Player {player}"));
    }
    canvas.text((width - 56.0, 2.0 * KEEL - 17.0), 13.0, format_args!("Round {}", position.round));
    canvas
}
