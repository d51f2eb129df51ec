//! The legal moves of draughts, and making one.

use std::hint::select_unpredictable;

use super::longest::Longest;
use super::{Choice, Draughts, Variant};
use crate::games::grid::{Bitboard, ByDirection, Pieces, by_direction, successors};
use crate::model::{Action, ActionList, Keep, MoveSet, Moves, Side};
use crate::support::{Cpu, Portable};

/// A step, a huff, or one hop of a chain.
#[derive(Clone, Copy)]
pub(crate) struct Move<S: Variant> {
    pub(super) from: Bitboard<S>,
    pub(super) to: Bitboard<S>,
    pub(super) victims: Bitboard<S>,
}

/// Either all are captures or none is, but for those of the `decliners`.
pub(super) struct DraughtsMoves<S: Variant> {
    position: Draughts<S>,
    pub(super) is_capture: bool,
    /// The short-range pieces that go in each direction.
    pub(super) short: ByDirection<S>,
    /// The long-range kings that may have a move, and how many they have in all.
    pub(super) kings: Bitboard<S>,
    king_moves: u32,
    /// Under `choice=most`, which of the kings' captures are legal.
    longest: Longest<S>,
    /// The pieces that may step in place of a capture, or be huffed, and how many moves that gives.
    decliners: Bitboard<S>,
    declining_moves: u32,
}

impl<S: Variant> Draughts<S> {
    /// The moves of some of the mover's pieces, with the duty to capture but not to take the most.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn moves_of(&self, movers: Bitboard<S>) -> DraughtsMoves<S> {
        let (short, kings) = (movers & !self.long_kings(), movers & self.long_kings());
        let (mut king_steps, mut king_jumps, mut capturers) = (0, 0, Bitboard::EMPTY);
        for king in kings {
            let jumps = self.long_jumps(king);
            king_steps += self.long_steps(king).len();
            king_jumps += jumps.len();
            capturers |= king.bitboard().only_if(!jumps.is_empty());
        }
        let (steps, jumps) = (self.steppers(short), self.jumpers(short, short & self.pieces.kings));
        let is_capture = !(jumps.union() | capturers).is_empty();
        DraughtsMoves {
            position: *self,
            is_capture,
            short: by_direction!(way => select_unpredictable(is_capture, jumps.0[way], steps.0[way])),
            kings: select_unpredictable(is_capture, capturers, kings),
            king_moves: select_unpredictable(is_capture, king_jumps, king_steps),
            longest: Longest::ANY,
            decliners: Bitboard::EMPTY,
            declining_moves: 0,
        }
    }

    /// The legal moves, and under `choice=most` the captures that take too few.
    #[inline(always)]
    pub(super) fn pseudo_legal(&self) -> DraughtsMoves<S> {
        let movers =
            if self.is_huff_due() { Bitboard::EMPTY } else { self.pieces.movers(self.limit()) };
        let mut moves = self.moves_of(movers);
        if self.may_decline() {
            (moves.decliners, moves.declining_moves) = self.decliners(moves.is_capture);
        }
        moves
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn legal_moves(&self) -> DraughtsMoves<S> {
        let mut moves = self.pseudo_legal();
        if self.ruleset().choice == Choice::Most && moves.may_chain() && moves.len() > 1 {
            (moves.short, moves.kings, moves.longest) = { *self }.longest(moves.short, moves.kings);
            moves.king_moves = moves.longest.king_moves;
        }
        moves
    }

    /// `Position::successors` for a wrapper whose rules have no huffs, as those have another order.
    #[inline(always)]
    pub(crate) fn wrapped_successors<P>(
        self,
        wrap: impl Fn(Self) -> P,
    ) -> impl Iterator<Item = (Action, P)> {
        let moves = self.specialize(
            #[inline(always)]
            |position| position.legal_moves(),
        );
        let is_capture = moves.is_capture;
        successors(
            self.pieces.side,
            moves.movers(),
            #[inline(always)]
            move |from| moves.targets(from),
            #[inline(always)]
            move |from, to| {
                let step =
                    Move { from: from.bitboard(), to: to.bitboard(), victims: Bitboard::EMPTY };
                // Two copies, so that in one the compiler knows that nothing is taken.
                let next = match is_capture {
                    true => self.played(self.move_between(from, to), Portable),
                    false => self.played(step, Portable),
                };
                (self.action(from, to), wrap(next))
            },
        )
    }

    #[inline(always)]
    pub(super) fn move_between(&self, from: S, to: S) -> Move<S> {
        let victims = self.grid().between(from, to) & self.pieces.theirs;
        Move { from: from.bitboard(), to: to.bitboard(), victims }
    }

    /// Moves a piece, which may come back to its square, and marks its victims. The turn is left open.
    #[inline(always)]
    pub(super) fn hop(&mut self, Move { from, to, victims }: Move<S>) {
        self.pieces.kings ^= (from ^ to).only_if(self.pieces.kings.intersects(from));
        self.pieces.ours ^= from ^ to ^ victims;
    }

    /// Crowns a man that has come to rest on the far rank, and lifts the pieces taken.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, last: Bitboard<S>) {
        let taken = self.pieces.taken();
        let is_quiet = taken.is_empty() & (self.pieces.kings.intersects(last) | self.is_ending());
        let crowned = last & self.grid().far_rank(self.pieces.side);
        self.pieces.kings = (self.pieces.kings | crowned) & !taken;
        self.pieces.end_turn(taken, is_quiet, self.ruleset().quiet_limit);
        self.pieces.jumper = None;
    }
}

impl<S: Variant> DraughtsMoves<S> {
    /// The pieces that may have a move.
    #[inline(always)]
    pub(super) fn movers(&self) -> Bitboard<S> {
        self.short.union() | self.kings | self.decliners
    }

    #[inline(always)]
    pub(super) fn capturers(&self) -> Bitboard<S> {
        (self.short.union() | self.kings).only_if(self.is_capture)
    }

    /// The same with only the captures and huffs.
    pub(super) fn only_taking(self) -> Self {
        match self.is_capture {
            true => Self { decliners: Bitboard::EMPTY, declining_moves: 0, ..self },
            false if self.position.is_huff_due() => self,
            false => self.position.moves_of(Bitboard::EMPTY),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn targets(&self, from: S) -> Bitboard<S> {
        let short = by_direction!(way => self.short.0[way] & from.bitboard());
        let targets = match self.kings.contains(from) {
            true => self.king_targets(from),
            false => Draughts::landings(short, self.is_capture),
        };
        match self.decliners.contains(from) {
            true => targets | self.position.declining_targets(from),
            false => targets,
        }
    }

    #[inline(always)]
    fn king_targets(&self, king: S) -> Bitboard<S> {
        match self.is_capture {
            true => self.longest.keep(self.position, king, self.position.long_jumps(king)),
            false => self.position.long_steps(king),
        }
    }

    #[inline(always)]
    fn for_each_short(&self, is_capture: bool, visit: &mut impl FnMut(Move<S>)) {
        for direction in 0..4 {
            for from in self.short.0[direction] {
                visit(Self::short_move(direction, from.bitboard(), is_capture));
            }
        }
    }

    #[inline(always)]
    fn short_move(direction: usize, from: Bitboard<S>, is_capture: bool) -> Move<S> {
        let step = (const { &Draughts::<S>::STEPS })[direction];
        let next = from.rotated(step);
        let to = select_unpredictable(is_capture, next.rotated(step), next);
        Move { from, to, victims: next.only_if(is_capture) }
    }

    #[inline(always)]
    fn may_chain(&self) -> bool {
        let (landings, position) = (Draughts::landings(self.short, true), &self.position);
        let kings = landings.only_if(self.short.union().intersects(position.pieces.kings));
        self.is_capture && !(position.jumpers(landings, kings).union() | self.kings).is_empty()
    }
}

impl<S: Variant> MoveSet<Move<S>> for DraughtsMoves<S> {
    #[inline(always)]
    fn len(&self) -> u32 {
        self.short.len() + self.king_moves + self.declining_moves
    }

    #[inline(always)]
    fn nth(&self, n: u32, cpu: impl Cpu) -> Move<S> {
        let Some(mut n) = n.checked_sub(self.short.len()) else {
            let (direction, from) = self.short.nth(n, cpu);
            return Self::short_move(direction, from, self.is_capture);
        };
        for king in self.kings {
            let targets = self.king_targets(king);
            if n < targets.len() {
                return self.position.move_between(king, targets.select(n, cpu).lowest());
            }
            n -= targets.len();
        }
        // With this, the call is dropped wherever there can be no decliners.
        assert!(!self.decliners.is_empty(), "there are more than n moves");
        self.position.nth_declining(self.decliners, n)
    }

    #[inline(always)]
    fn is_forced_capture(&self) -> bool {
        self.is_capture && !self.position.may_decline()
    }

    #[inline(always)]
    fn contains(&self, candidate: Move<S>) -> bool {
        self.targets(candidate.from.lowest()).intersects(candidate.to)
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(Move<S>)) {
        // Two copies of the loop, so that in one the compiler knows that nothing is taken.
        match self.is_capture {
            true => self.for_each_short(true, &mut visit),
            false => self.for_each_short(false, &mut visit),
        }
        for king in self.kings {
            for to in self.king_targets(king) {
                visit(self.position.move_between(king, to));
            }
        }
        // An iterator would not be inlined, and all that `visit` uses would then be kept in memory.
        for from in self.decliners {
            for to in self.position.declining_targets(from) {
                visit(self.position.move_between(from, to));
            }
        }
    }
}

impl<S: Variant> Moves for Draughts<S> {
    type Move = Move<S>;

    #[inline(always)]
    fn legal(&self, _: impl Cpu) -> impl MoveSet<Move<S>> {
        self.legal_moves()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play(&mut self, legal: Move<S>, _: impl Cpu) {
        let (Move { from, to, victims }, before) = (legal, *self);
        if self.has_huffs() && victims.is_empty() {
            *self = self.after_huff_or_step(legal);
            return;
        }
        self.hop(legal);
        let goes_on = match before.long_kings().intersects(from) {
            _ if victims.is_empty() => false,
            true => !self.long_jumps(to.lowest()).is_empty(),
            // A short jump changes no square that the next one could use.
            false => !before.jumpers(to, to & self.pieces.kings).union().is_empty(),
        };
        if goes_on {
            (self.pieces.jumper, self.pieces.quiet) = (Some(to.lowest()), 0);
        } else {
            self.end_turn(to);
        }
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move<S>> {
        let (from, to) = self.squares_of(action)?;
        let step = Move { from: from.bitboard(), to: to.bitboard(), victims: Bitboard::EMPTY };
        // Most moves are to a neighbour, and so need not wait on a table.
        let is_near = from.bit().abs_diff(to.bit()) <= Self::STEPS[1] as usize;
        Some(if is_near { step } else { self.move_between(from, to) })
    }

    #[inline(always)]
    fn encode(&self, legal: Move<S>) -> Action {
        self.action(legal.from.lowest(), legal.to.lowest())
    }

    /// Taking the moves piece by piece saves sorting them.
    #[inline(always)]
    fn list_actions(&self, actions: &mut ActionList) {
        self.specialize(
            #[inline(always)]
            |position| {
                let moves = position.legal_moves();
                for from in moves.movers() {
                    for to in moves.targets(from) {
                        actions.push(position.action(from, to));
                    }
                }
                if position.is_huff_due() {
                    actions.0.sort_unstable();
                } else if position.pieces.side == Side::Black {
                    actions.0.reverse();
                }
            },
        );
    }

    #[inline(always)]
    fn play_sample(&mut self, random: u64, cpu: impl Cpu) -> bool {
        self.specialize(
            #[inline(always)]
            |position| {
                let Some(sampled) = position.sample(random, cpu) else { return false };
                *self = position.played(sampled, cpu);
                true
            },
        )
    }

    #[inline(always)]
    fn legal_unless_chain(&self, _: impl Cpu) -> Option<impl MoveSet<Move<S>>> {
        Some(self.pseudo_legal()).filter(|moves| !moves.may_chain())
    }

    /// With only men and a known side, the compiler drops the kings and half of the directions.
    #[inline(always)]
    fn specialize<R>(mut self, work: impl FnOnce(Self) -> R) -> R {
        // In a debug build the copies would only slow the compiler.
        let is_usual = self.pieces.kings.is_empty() & self.pieces.jumper.is_none();
        if cfg!(debug_assertions) || !is_usual || self.may_decline() {
            return work(self);
        }
        (self.pieces.kings, self.pieces.jumper) = (Bitboard::EMPTY, None);
        let with_side = |side| Self { pieces: Pieces { side, ..self.pieces }, ..self };
        match self.pieces.side {
            Side::White => work(with_side(Side::White)),
            Side::Black => work(with_side(Side::Black)),
        }
    }

    #[inline(always)]
    fn list_chains<T>(&self, list: &mut Vec<T>, limit: usize, mut keep: impl Keep<Self, T>) {
        self.search_chains(self.ruleset().choice, list, limit, &mut keep);
        if self.may_decline() {
            let steps = self.declining(self.pseudo_legal().decliners);
            list.extend(steps.flat_map(|it| keep(&[self.encode(it)], &self.played(it, Portable))));
        }
    }
}
