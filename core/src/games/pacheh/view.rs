//! A throw or a move of pacheh, told as events, and the board as text or a picture.

use super::{Cell, Pacheh, picture};
use crate::model::{Action, DrawOptions, Event, EventKind, Meaning, Moves, Place, Position, View};
use crate::support::svg::Canvas;
use crate::support::text::join;

impl View for Pacheh {
    fn meaning_of(&self, action: Action) -> Option<Meaning> {
        if action > self.pass_action() {
            let throw = self.throw_of(action)?.value().into();
            return Some(Meaning { throw: Some(throw), ..Meaning::default() });
        }
        let from = (action != self.pass_action()).then_some(action as u8);
        let to = from.zip(self.throw).map(|(from, throw)| self.landing(from, throw));
        let place = |step: u8| Place::Step { player: self.player(), step: step.into() };
        Some(Meaning { source: from.map(place), target: to.map(place), throw: None })
    }

    fn push_events(&self, action: Action, events: &mut Vec<Event>) {
        let (mover, meaning) = (self.player(), self.meaning_of(action).unwrap_or_default());
        let event = |kind| Event::new(kind, mover);
        let place = |player, step| Place::Step { player, step };
        let go = |kind, player, from, to| {
            event(kind).out_of(place(player, from)).onto(place(player, to))
        };
        let Some((from, to)) = meaning.source.zip(meaning.target) else {
            let thrown = meaning.throw.map(|value| event(EventKind::Throw).counting(value));
            return events.push(thrown.unwrap_or(event(EventKind::Pass)));
        };
        let steps = from.index()..to.index();
        events.extend(steps.map(|step| go(EventKind::Move, mover, step, step + 1)));
        if to.index() == usize::from(self.home()) {
            events.push(event(EventKind::Home).onto(to));
        }

        let mut after = *self;
        after.play_action(action);
        for player in (0..self.num_players()).filter(|&player| player != mover) {
            let gone =
                self.steps[player].into_iter().find(|step| !after.steps[player].contains(step));
            events.extend(gone.map(|step| go(EventKind::Hit, player, step.into(), 0)));
        }
    }

    fn picture(&self, view: &DrawOptions<'_>) -> Canvas {
        picture::paint(self, view)
    }

    /// A piece shows as its player's number, and several players' on one square as a star. The steps
    /// are listed below the board, as the grid cannot show how many pieces share a square.
    fn text_picture(&self) -> String {
        let board = self.options.board();
        let size = usize::from(board.size());
        let mut grid = vec![vec![' '; size]; size];
        let place = |cell: Cell| (size - 1 - usize::from(cell.row()), usize::from(cell.column()));

        let track = (0..4).filter_map(|seat| board.route(seat)).flatten().map(|&cell| (cell, '.'));
        for (cell, mark) in track.chain(board.x_squares().map(|cell| (cell, 'X'))) {
            let (line, column) = place(cell);
            grid[line][column] = mark;
        }
        for (number, cells) in ('0'..).zip(self.cells()) {
            for (line, column) in cells.map(place) {
                let mark = &mut grid[line][column];
                *mark = if ['.', 'X', number].contains(mark) { number } else { '*' };
            }
        }

        let mut lines: Vec<String> =
            grid.iter().map(|line| join(line, " ").trim_end().into()).collect();
        for (player, steps) in self.steps().iter().enumerate() {
            lines.push(format!("Player {player}: steps {} of {}", join(steps, ", "), board.home()));
        }
        lines.extend(self.throw.map(|throw| format!("Throw: {}", throw.value())));
        lines.join("\n")
    }
}
