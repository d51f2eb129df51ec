//! How pacheh's pieces move and hit, and how the turn passes.

use super::route::SHARED;
use super::{Finish, Pacheh, Throw};

/// Why a piece cannot move by a throw.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    PastHome,
    Stuck,
    OwnPiece,
}

impl Pacheh {
    #[inline(always)]
    pub(super) fn home(&self) -> u8 {
        self.options.board().home()
    }

    #[inline(always)]
    pub(super) fn seat_of(&self, player: usize) -> usize {
        if self.options.players() == 2 { 2 * player } else { player }
    }

    /// The number of the square at a step of a player's route.
    #[inline(always)]
    pub(super) fn square(&self, player: usize, step: u8) -> u8 {
        self.options.board().routes().square(self.seat_of(player), step)
    }

    #[inline(always)]
    pub(super) fn own_steps(&self) -> [u8; 4] {
        self.steps[usize::from(self.player) % 4]
    }

    #[inline(always)]
    pub(super) fn winner(&self) -> Option<usize> {
        self.steps.iter().position(|steps| steps[0] == self.home())
    }

    /// Whether no throw could ever bring a piece home from this step.
    #[inline(always)]
    pub(super) fn is_stuck(&self, step: u8) -> bool {
        self.options.finish() == Finish::Exact
            && step < self.home()
            && step + self.options.shells().smallest_throw() > self.home()
    }

    #[inline(always)]
    pub(super) fn landing(&self, from: u8, throw: Throw) -> u8 {
        (from + throw.value()).min(self.home())
    }

    #[inline(always)]
    pub(super) fn obstacle(&self, from: u8, throw: Throw) -> Option<Obstacle> {
        let (mover, to) = (self.player.into(), self.landing(from, throw));
        let square = self.square(mover, to);
        if self.options.finish() == Finish::Exact && from + throw.value() > self.home() {
            Some(Obstacle::PastHome)
        } else if self.is_stuck(to) {
            Some(Obstacle::Stuck)
        } else if square != SHARED
            && self.own_steps().map(|s| self.square(mover, s)).contains(&square)
        {
            Some(Obstacle::OwnPiece)
        } else {
            None
        }
    }

    /// The steps that the mover can move from, ascending and each once.
    #[inline(always)]
    pub(super) fn movable(&self, throw: Throw) -> impl Iterator<Item = u8> {
        let steps = self.own_steps();
        let distinct = (0..4).filter(move |&piece| piece == 0 || steps[piece] != steps[piece - 1]);
        distinct
            .map(move |piece| steps[piece])
            .filter(move |&from| from != self.home() && self.obstacle(from, throw).is_none())
    }

    /// Plays out the throw by moving a piece from a step, or by passing if that is home.
    #[inline(always)]
    pub(super) fn play_throw(&mut self, from: u8, throw: Throw) {
        let mover = usize::from(self.player);
        if from != self.home() {
            let to = self.landing(from, throw);
            self.hit(self.square(mover, to));
            relocate(&mut self.steps[mover % 4], from, to);
        }
        self.throw = None;
        let limit = self.options.max_throws();
        if throw.throws_again() && self.throws_played + 1 != limit {
            self.throws_played += u8::from(limit != 0);
        } else {
            self.throws_played = 0;
            self.player =
                if self.player + 1 == self.options.players() { 0 } else { self.player + 1 };
        }
    }

    /// Sends any piece on an unshared square back to its start.
    #[inline(always)]
    fn hit(&mut self, square: u8) {
        if square == SHARED {
            return;
        }
        for player in 0..self.options.players().into() {
            let steps = self.steps[player];
            if let Some(step) = steps.into_iter().find(|&step| self.square(player, step) == square)
            {
                relocate(&mut self.steps[player], step, 0);
            }
        }
    }
}

/// Moves one piece, and keeps the steps ascending.
#[inline(always)]
fn relocate(steps: &mut [u8; 4], from: u8, to: u8) {
    let piece = steps.iter().filter(|&&step| step < from).count();
    steps[piece % 4] = to;
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (steps[low], steps[high]) = (steps[low].min(steps[high]), steps[low].max(steps[high]));
    }
}
