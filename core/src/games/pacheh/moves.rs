//! How pacheh's pieces move and hit, and how the turn passes.

use std::hint::select_unpredictable;

use super::lanes::PachehLanes;
use super::quad::{Marks, Quad};
use super::route::SHARED;
use super::shells::mouths_up;
use super::{Finish, Options, Pacheh, Throw};
use crate::model::{Action, LaneVisitor, MoveSet, Moves, Position};
use crate::support::{Cpu, Result};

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
pub(super) fn hit_square(square: Quad) -> Quad {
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

#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// By how many shells fall mouth up.
    Throw(u8),
    /// With no piece marked, it is a pass.
    Piece(Marks),
}

enum PachehMoves {
    /// How many there are, which is none after the end.
    Throws(u8),
    /// With none that can move, the player must pass.
    Pieces(Marks),
}

impl MoveSet<Move> for PachehMoves {
    #[inline(always)]
    fn len(&self) -> u32 {
        match *self {
            Self::Throws(count) => count.into(),
            Self::Pieces(pieces) => pieces.count_ones().max(1),
        }
    }

    #[inline(always)]
    fn nth(&self, n: u32, cpu: impl Cpu) -> Move {
        match *self {
            Self::Throws(_) => Move::Throw(n as u8),
            Self::Pieces(pieces) => Move::Piece(cpu.nth_bit(pieces.into(), n) as Marks),
        }
    }

    #[inline(always)]
    fn contains(&self, candidate: Move) -> bool {
        match (self, candidate) {
            (&Self::Throws(count), Move::Throw(up)) => up < count,
            (&Self::Pieces(pieces), Move::Piece(piece)) => {
                (pieces & piece != 0) | (pieces == piece)
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(Move)) {
        match *self {
            Self::Throws(count) => (0..count).map(Move::Throw).for_each(visit),
            Self::Pieces(mut rest) => loop {
                visit(Move::Piece(rest & rest.wrapping_neg()));
                rest &= rest.wrapping_sub(1);
                if rest == 0 {
                    break;
                }
            },
        }
    }
}

impl Moves for Pacheh {
    type Move = Move;

    #[inline(always)]
    fn legal(&self, _: impl Cpu) -> impl MoveSet<Move> {
        match self.throw {
            Some(throw) => PachehMoves::Pieces(self.movable(throw)),
            None if self.winner().is_some() => PachehMoves::Throws(0),
            None => PachehMoves::Throws(self.options.shells().throws().len() as u8),
        }
    }

    #[inline(always)]
    fn play(&mut self, legal: Move, _: impl Cpu) {
        match legal {
            Move::Throw(up) => self.throw = Some(self.options.shells().throw(up)),
            Move::Piece(piece) => self.play_throw(piece, self.throw.expect("a throw is waiting")),
        }
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move> {
        if let Some(up) = action.checked_sub(self.pass_action() + 1) {
            return up.try_into().ok().map(Move::Throw);
        }
        let (steps, is_pass) = (self.own_steps(), action == self.pass_action());
        let piece = steps.equals(Quad::all(action as u8)) & steps.is_new();
        (is_pass | (piece != 0)).then_some(Move::Piece(select_unpredictable(is_pass, 0, piece)))
    }

    #[inline(always)]
    fn encode(&self, legal: Move) -> Action {
        match legal {
            Move::Throw(up) => self.pass_action() + 1 + Action::from(up),
            Move::Piece(piece) => {
                select_unpredictable(piece == 0, self.home(), self.own_steps().at(piece)).into()
            }
        }
    }

    #[inline(always)]
    fn sample(&self, random: u64, cpu: impl Cpu) -> Option<Move> {
        match self.is_chance() {
            true => Some(Move::Throw(mouths_up(self.options, random))),
            false => self.legal(cpu).choose(random, cpu),
        }
    }

    /// Trying all four pieces and the pass needs no branch.
    #[inline(always)]
    fn mark_actions(&self, mask: &mut [bool], cpu: impl Cpu) {
        let legal = self.legal(cpu);
        for candidate in [0x80, 0x80 << 8, 0x80 << 16, 0x80 << 24, 0].map(Move::Piece) {
            mask[usize::from(self.encode(candidate))] |= legal.contains(candidate);
        }
    }

    fn visit_lanes(&self, visitor: impl LaneVisitor<Self>) -> Option<Result<()>> {
        Some(visitor.visit(&mut PachehLanes::default()))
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
        let hit = hit_square(Quad::all(square)).first();
        if self.squares.as_flattened().iter().fold(false, |is_hit, &held| is_hit | (held == hit)) {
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
