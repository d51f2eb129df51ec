//! How apit's men move and capture.

use std::hint::select_unpredictable;

use super::lanes::ApitLanes;
use super::position::GRID;
use super::{Apit, Custodial, Movement};
use crate::games::grid::{Bitboard, ByDirection, GridSquare, Pieces, by_direction};
use crate::model::{Action, ActionList, LaneVisitor, MoveSet, Moves, Square};
use crate::support::{Cpu, Result};

/// From and to.
type Move = (Square, Square);

/// The squares that some men can move to in one direction.
#[inline(always)]
pub(super) const fn reach(men: Bitboard, way: usize, empty: Bitboard, by: Movement) -> Bitboard {
    match by {
        Movement::Slide => men.slide(way, empty),
        Movement::Step => Bitboard(men.step(way).0 & empty.0),
    }
}

/// In one direction only one man can reach a given square, so each target is one move.
pub(super) struct ApitMoves {
    pub(super) position: Apit,
    pub(super) targets: ByDirection,
}

impl ApitMoves {
    /// The move to a square is made by the nearest man behind it.
    #[inline(always)]
    fn move_to(&self, direction: usize, to: Square) -> Move {
        let behind = GRID.ray(direction ^ 2, to) & self.position.pieces.ours;
        (select_unpredictable(direction < 2, behind.highest(), behind.lowest()), to)
    }
}

impl MoveSet<Move> for ApitMoves {
    #[inline(always)]
    fn len(&self) -> u32 {
        self.targets.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nth(&self, n: u32, cpu: impl Cpu) -> Move {
        let (direction, to) = self.targets.nth(n, cpu);
        self.move_to(direction, to.lowest())
    }

    #[inline(always)]
    fn contains(&self, (from, to): Move) -> bool {
        self.position.can_move(from, to)
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(Move)) {
        for direction in 0..4 {
            for to in self.targets.0[direction] {
                visit(self.move_to(direction, to));
            }
        }
    }
}

impl Moves for Apit {
    type Move = Move;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn legal(&self, _: impl Cpu) -> impl MoveSet<Move> {
        ApitMoves { position: *self, targets: self.targets(self.movers()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play(&mut self, (from, to): Move, _: impl Cpu) {
        self.pieces.ours ^= from.bitboard() | to.bitboard();
        self.end_move(to.bitboard(), self.options.custodial());
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move> {
        self.squares_of(action)
    }

    #[inline(always)]
    fn encode(&self, (from, to): Move) -> Action {
        GRID.action_unchecked(self.side(), from, to)
    }

    #[inline(always)]
    fn list_actions(&self, actions: &mut ActionList) {
        self.look_up_list(actions);
    }

    #[inline(always)]
    fn mark_actions(&self, mask: &mut [bool], _: impl Cpu) {
        self.look_up_mask(mask);
    }

    fn visit_lanes(&self, visitor: impl LaneVisitor<Self>) -> Option<Result<()>> {
        Some(visitor.visit(&mut ApitLanes::default()))
    }
}

impl Apit {
    #[inline(always)]
    pub(super) fn movers(&self) -> Bitboard {
        self.pieces.movers(self.options.quiet_limit())
    }

    /// Where some men could move to.
    #[inline(always)]
    pub(super) fn targets(&self, men: Bitboard) -> ByDirection {
        by_direction!(way => reach(men, way, !self.pieces.occupied(), self.options.movement()))
    }

    /// The enemy men that a man who has just arrived takes. It has no table and no branch on the
    /// position, so that it can be vectorised.
    #[inline(always)]
    fn flanked(&self, man: Bitboard, custodial: Custodial) -> Bitboard {
        let Pieces { ours, theirs, .. } = self.pieces;
        let intervention =
            by_direction!(way => (man & theirs.step(way) & theirs.step(way ^ 2)).step(way));
        let custodial = match custodial {
            Custodial::Single => by_direction!(way => man.step(way) & ours.step(way ^ 2)).union(),
            Custodial::Line => by_direction!(way => {
                let line = man.slide(way, theirs);
                line.only_if(line.step(way).intersects(ours))
            })
            .union(),
        };
        intervention.union() | custodial & theirs
    }

    #[inline(always)]
    pub(super) fn victims(mut self, action: Action) -> Bitboard {
        let (from, to) = self.ends(action);
        self.pieces.ours ^= from.bitboard() | to.bitboard();
        self.flanked(to.bitboard(), self.options.custodial())
    }

    #[inline(always)]
    pub(super) fn end_move(&mut self, man: Bitboard, custodial: Custodial) {
        let taken = self.flanked(man, custodial);
        self.pieces.end_turn(taken, taken.is_empty(), self.options.quiet_limit());
    }
}
