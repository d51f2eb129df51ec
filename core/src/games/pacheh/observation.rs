//! The pacheh board as an observation.

use super::route::SHARED;
use super::{Options, Pacheh};
use crate::model::Shape;

const SEATS: usize = 4;

#[inline]
pub(super) fn shape(options: Options) -> Shape {
    let steps = usize::from(options.board().home()) + 1;
    Shape::of([SEATS * (steps + 2) + options.shells().throws().len() + 1])
}

#[inline]
pub(super) fn write(position: &Pacheh, viewer: usize, out: &mut [u8]) {
    out.fill(0);
    let steps = usize::from(position.home()) + 1;
    let (pieces, rest) = out.split_at_mut(SEATS * steps);
    let (in_use, rest) = rest.split_at_mut(SEATS);
    let (turn, rest) = rest.split_at_mut(SEATS);

    let seen = |player| (position.seat_of(player) + SEATS - position.seat_of(viewer)) % SEATS;
    for (player, own) in position.steps().iter().enumerate() {
        in_use[seen(player)] = 1;
        for &step in own {
            pieces[seen(player) * steps + usize::from(step)] += 1;
        }
    }
    turn[seen(position.player.into())] = 1;
    let throws = position.options.shells().throws();
    for (flag, &throw) in rest.iter_mut().zip(throws) {
        *flag = (position.throw == Some(throw)).into();
    }
    rest[throws.len()] = position.throws_played;
}

/// Only a shared square holds more than one piece.
pub(super) fn write_bounds(options: Options, bounds: &mut [u8]) {
    let board = options.board();
    let steps = (0..=board.home()).cycle().take(SEATS * (usize::from(board.home()) + 1));
    for (bound, step) in bounds.iter_mut().zip(steps) {
        *bound = if board.routes().square(0, step) == SHARED { 4 } else { 1 };
    }
    bounds[bounds.len() - 1] = options.max_throws().max(2) - 1;
}
