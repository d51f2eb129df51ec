//! The pacheh board as an observation.

use super::Pacheh;
use super::quad::Quad;
use super::route::SHARED;
use crate::model::{Observation, Position, Shape};

const SEATS: usize = 4;

impl Observation for Pacheh {
    #[inline]
    fn shape(&self) -> Shape {
        let steps = usize::from(self.options.board().home()) + 1;
        Shape::of([SEATS * (steps + 2) + self.options.shells().throws().len() + 1])
    }

    #[inline(always)]
    fn observe(&self, viewer: usize, out: &mut [u8]) {
        out.fill(0);
        let (steps, first_seat) = (usize::from(self.home()) + 1, self.seat_of(viewer));
        let seen = |player| (self.seat_of(player) + SEATS - first_seat) % SEATS;
        let (pieces, rest) = out.split_at_mut(SEATS * steps);
        let (in_use, rest) = rest.split_at_mut(SEATS);
        let (turn, rest) = rest.split_at_mut(SEATS);

        for (player, &own) in self.steps.iter().enumerate().take(self.num_players()) {
            in_use[seen(player)] = 1;
            let row = &mut pieces[seen(player) * steps..][..steps];
            for (step, count) in own.into_iter().zip(Quad::new(own).running_counts()) {
                row[usize::from(step)] = count;
            }
        }
        turn[seen(self.player.into())] = 1;
        let shells = self.options.shells();
        if let Some(throw) = self.throw {
            rest[shells.mouths_up(throw)] = 1;
        }
        rest[shells.throws().len()] = self.throws_played;
    }

    /// Only a shared square holds more than one piece.
    fn write_bounds(&self, bounds: &mut [u8]) {
        let board = self.options.board();
        let steps = (0..=board.home()).cycle().take(SEATS * (usize::from(board.home()) + 1));
        for (bound, step) in bounds.iter_mut().zip(steps) {
            *bound = if board.routes().square(0, step) == SHARED { 4 } else { 1 };
        }
        bounds[bounds.len() - 1] = self.options.max_throws().max(2) - 1;
    }
}
