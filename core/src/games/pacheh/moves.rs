//! How pacheh's pieces move and hit, and how the turn passes.

use std::hint::select_unpredictable;

use super::lanes::PachehLanes;
use super::quad::{Marks, Quad};
use super::route::SHARED;
use super::shells::mouths_up;
use super::{Finish, Options, Pacheh, Throw};
use crate::model::{Action, ActionList, Cursor, LaneVisitor, Moves, Position, moves_or_throws};
use crate::support::{Cpu, Rng};

/// The last step short of home that an exact finish lets a piece stop on.
#[inline(always)]
fn last_stop(options: Options) -> u8 {
    options.board().home() - options.shells().smallest_throw()
}

/// The pieces that a throw can move to their `targets`, counting only the first on each step.
#[inline(always)]
pub(super) fn movable(
    options: Options,
    steps: Quad,
    squares: Quad,
    targets: Quad,
    throw: u8,
) -> Marks {
    let home = options.board().home();
    let has_room = targets.is_absent_from(squares) | targets.equals(Quad::all(SHARED));
    let movable = steps.is_new() & steps.differs(Quad::all(home)) & has_room;
    if options.finish() == Finish::Reach {
        return movable;
    }
    let stops_short = steps.is_below(Quad::all((last_stop(options) + 1).saturating_sub(throw)));
    let comes_home = steps.equals(Quad::all(home.checked_sub(throw).unwrap_or(home)));
    movable & (stops_short | comes_home)
}

/// The square on which a piece that lands on `square` hits. No piece is on square 127.
#[inline(always)]
pub(super) fn struck(square: Quad) -> Quad {
    select_unpredictable(square == Quad::all(SHARED), Quad::all(127), square)
}

/// Who moves after a throw has been played out, and how many throws of the turn then have been.
#[inline(always)]
pub(super) fn next_turn(options: Options, player: u8, played: u8, throws_again: bool) -> (u8, u8) {
    let limit = options.max_throws();
    let again = throws_again & ((limit == 0) | (played + 1 < limit));
    let next = player + u8::from(!again);
    let played = select_unpredictable(again & (limit != 0), played + 1, 0);
    (select_unpredictable(next == options.players(), 0, next), played)
}

impl Moves for Pacheh {
    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        let Some(throw) = self.throw else { return };
        let (mut steps, mut count) = ([0; 5], 0);
        for (step, mark) in
            self.own_steps().bytes().into_iter().zip(self.movable(throw).to_le_bytes())
        {
            steps[count] = step.into();
            count += usize::from(mark != 0);
        }
        steps[count] = self.pass_action();
        actions.push_first(count.max(1), steps);
    }

    #[inline(always)]
    fn mark_moves(&self, mask: &mut [bool]) {
        let Some(throw) = self.throw else { return };
        let movable = self.movable(throw);
        // Backward, as only the first piece on a step is marked.
        for (step, mark) in self.own_steps().bytes().into_iter().zip(movable.to_le_bytes()).rev() {
            mask[usize::from(step)] = mark != 0;
        }
        mask[usize::from(self.pass_action())] = movable == 0;
    }

    #[inline(always)]
    fn allows(&self, action: Action) -> bool {
        match self.throw {
            Some(throw) if action == self.pass_action() => self.movable(throw) == 0,
            Some(throw) => {
                action < self.pass_action()
                    && self.own_steps().equals(Quad::all(action as u8)) & self.movable(throw) != 0
            }
            None => self.is_chance() && self.throw_of(action).is_some(),
        }
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        match self.throw {
            Some(throw) if action == self.pass_action() => self.play_throw(0, throw),
            Some(throw) => {
                let steps = self.own_steps();
                self.play_throw(steps.equals(Quad::all(action as u8)) & steps.is_new(), throw);
            }
            None => self.throw = self.throw_of(action),
        }
    }

    #[inline]
    fn cursor(&self) -> Cursor {
        Cursor::over(&moves_or_throws(self))
    }

    #[inline(always)]
    fn sample(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        match self.throw {
            Some(throw) => match self.sample_piece(throw, rng, cpu) {
                0 => Some(self.pass_action()),
                piece => Some(self.own_steps().at(piece).into()),
            },
            None if self.winner().is_some() => None,
            None => Some(
                self.num_actions() as Action
                    + Action::from(mouths_up(self.options, rng.next_u64())),
            ),
        }
    }

    #[inline(always)]
    fn play_sample(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        match self.throw {
            Some(throw) => self.play_throw(self.sample_piece(throw, rng, cpu), throw),
            None if self.winner().is_some() => return false,
            None => {
                self.throw =
                    Some(self.options.shells().throw(mouths_up(self.options, rng.next_u64())))
            }
        }
        true
    }

    fn has_chance(&self) -> bool {
        true
    }

    #[inline(always)]
    fn visit_lanes(&self, visitor: impl LaneVisitor) {
        visitor.visit(PachehLanes::new(*self));
    }

    #[inline(always)]
    fn count_moves(&self, _: impl Cpu) -> Option<u32> {
        Some(match self.throw {
            Some(throw) => self.movable(throw).count_ones().max(1),
            None if self.winner().is_some() => 0,
            None => self.options.shells().throws().len() as u32,
        })
    }
}

impl Pacheh {
    #[inline(always)]
    pub(super) fn home(&self) -> u8 {
        self.options.board().home()
    }

    #[inline(always)]
    pub(super) fn seat_of(&self, player: usize) -> usize {
        player << u8::from(self.options.players() == 2)
    }

    /// The number of the square at a step of a player's route.
    #[inline(always)]
    pub(super) fn square(&self, player: usize, step: u8) -> u8 {
        self.options.board().routes().square(self.seat_of(player), step)
    }

    #[inline(always)]
    pub(super) fn own_steps(&self) -> Quad {
        Quad::new(self.steps[usize::from(self.player) % 4])
    }

    #[inline(always)]
    pub(super) fn winner(&self) -> Option<usize> {
        self.steps.iter().position(|steps| steps[0] == self.home())
    }

    /// Whether no throw could ever bring a piece home from this step.
    pub(super) fn is_stuck(&self, step: u8) -> bool {
        self.options.finish() == Finish::Exact
            && (last_stop(self.options) + 1..self.home()).contains(&step)
    }

    #[inline(always)]
    pub(super) fn landing(&self, from: u8, throw: Throw) -> u8 {
        (from + throw.value()).min(self.home())
    }

    /// The squares that a player's pieces on these steps would land on.
    #[inline(always)]
    pub(super) fn targets_of(&self, player: usize, steps: Quad, throw: Throw) -> Quad {
        let square =
            |piece: usize| u32::from(self.square(player, steps.bytes()[piece] + throw.value()));
        Quad::new((square(0) | square(1) << 8 | square(2) << 16 | square(3) << 24).to_le_bytes())
    }

    #[inline(always)]
    fn targets(&self, throw: Throw) -> Quad {
        self.targets_of(self.player.into(), self.own_steps(), throw)
    }

    #[inline(always)]
    pub(super) fn movable(&self, throw: Throw) -> Marks {
        let squares = Quad::new(self.squares[usize::from(self.player) % 4]);
        movable(self.options, self.own_steps(), squares, self.targets(throw), throw.value())
    }

    /// The piece of a uniformly random legal move, or none for a pass.
    #[inline(always)]
    fn sample_piece(&self, throw: Throw, rng: &mut Rng, cpu: impl Cpu) -> Marks {
        let movable = self.movable(throw);
        cpu.nth_bit(movable.into(), rng.below(movable.count_ones())) as Marks
    }

    /// Plays out the throw by moving the marked piece, or by passing if there is none.
    #[inline(always)]
    fn play_throw(&mut self, piece: Marks, throw: Throw) {
        if piece != 0 {
            self.move_piece(piece, throw);
        }
        (self.player, self.throws_played) =
            next_turn(self.options, self.player, self.throws_played, throw.throws_again());
        self.throw = None;
    }

    #[inline(always)]
    fn move_piece(&mut self, piece: Marks, throw: Throw) {
        let (mover, steps) = (usize::from(self.player) % 4, self.own_steps());
        let (to, square) = (self.landing(steps.at(piece), throw), self.targets(throw).at(piece));
        let struck = struck(Quad::all(square)).first();
        if self.squares.as_flattened().iter().fold(false, |is_hit, &held| is_hit | (held == struck))
        {
            self.hit(square);
        }
        let passed = steps.is_below(Quad::all(to));
        self.steps[mover] = steps.reinsert(piece, passed, Quad::all(to)).bytes();
        self.squares[mover] =
            Quad::new(self.squares[mover]).reinsert(piece, passed, Quad::all(square)).bytes();
    }

    /// Sends the piece on an unshared square back to its start.
    #[inline(always)]
    fn hit(&mut self, square: u8) {
        for (steps, squares) in self.steps.iter_mut().zip(&mut self.squares) {
            let piece = Quad::new(*squares).equals(Quad::all(square));
            *steps = Quad::new(*steps).restart(piece).bytes();
            *squares = Quad::new(*squares).restart(piece).bytes();
        }
    }
}
