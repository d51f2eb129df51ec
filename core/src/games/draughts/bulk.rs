//! Samples, counts and visits moves straight from the bitboards, without listing them.

use std::hint::select_unpredictable;

use super::targets::ByDirection;
use super::{Bitboard, Choice, Draughts, MenCapture, Variant};
use crate::games::grid::GridSquare;
use crate::model::{Position, Side};
use crate::support::{Cpu, Rng};

impl<V: Variant> Draughts<V> {
    /// If the light squares have bits, one word can hold the targets of two directions.
    pub(super) const MERGES: bool = V::Square::SPACING == 1;
    /// For each direction, what brings a merged bit back to its square.
    const UNMERGE: [i32; 4] = [0, V::Square::WIDTH as i32, 0, -(V::Square::WIDTH as i32)];

    /// Where it can, moves the second and fourth directions into the words before them, a rank
    /// back. That halves the words to count.
    #[inline(always)]
    fn merged([a, b, c, d]: ByDirection<V>) -> ByDirection<V> {
        let ([_, up, _, down], none) = (Self::UNMERGE, Bitboard::<V>::EMPTY);
        if Self::MERGES {
            [a | b.shifted(-up), none, c | d.shifted(-down), none]
        } else {
            [a, b, c, d]
        }
    }

    #[inline(always)]
    pub(super) fn total([a, b, c, d]: ByDirection<V>) -> u32 {
        a.len() + b.len() + c.len() + d.len()
    }

    /// The move that one bit of a [`merged`](Self::merged) word stands for.
    #[inline(always)]
    fn decode_bit(&self, word: usize, bit: V::Square, is_capture: bool) -> (V::Square, V::Square) {
        let was_moved = Self::MERGES && !self.grid().squares().contains(bit);
        let way = (word + usize::from(was_moved)) % 4;
        let to = bit.bit() as i32 + (const { &Self::UNMERGE })[way] * i32::from(Self::MERGES);
        let from = to - ((const { &Self::STEPS })[way] << u32::from(is_capture));
        let square = |bit: i32| V::Square::from_bit(bit as usize % Bitboard::<V>::BITS as usize);
        (square(from), square(to))
    }

    /// The mover's short-range pieces and long-range kings that may move.
    #[inline(always)]
    pub(super) fn candidates(&self) -> (Bitboard<V>, Bitboard<V>) {
        let movers = select_unpredictable(self.is_mid_chain(), self.jumper(), self.pieces.ours);
        (movers & !self.long_kings(), movers & self.long_kings())
    }

    /// How many steps and how many jumps these long-range kings have.
    #[inline(always)]
    pub(super) fn count_long_moves(&self, kings: Bitboard<V>) -> [u32; 2] {
        let mut counts = [0; 2];
        for king in kings {
            counts =
                [counts[0] + self.long_steps(king).len(), counts[1] + self.long_jumps(king).len()];
        }
        counts
    }

    /// The merged targets of these short-range pieces, and whether anything must capture.
    #[inline(always)]
    pub(super) fn short_moves(
        &self,
        short: Bitboard<V>,
        king_captures: bool,
    ) -> (ByDirection<V>, bool) {
        let (jumps, steps) =
            (Self::merged(self.short_jumps(short)), Self::merged(self.short_steps(short)));
        let is_capture = !Self::union(jumps).is_empty() | king_captures;
        let word = |way: usize| select_unpredictable(is_capture, jumps[way], steps[way]);
        ([word(0), word(1), word(2), word(3)], is_capture)
    }

    /// The move of this number among the [`short_moves`](Self::short_moves).
    #[inline(always)]
    pub(super) fn nth_short(
        &self,
        number: u32,
        [a, b, c, d]: ByDirection<V>,
        is_capture: bool,
        cpu: impl Cpu,
    ) -> (V::Square, V::Square) {
        let upward = a.len() + b.len();
        let is_down = number >= upward;
        let mut number = number - select_unpredictable(is_down, upward, 0);
        let (first, second) =
            (select_unpredictable(is_down, c, a), select_unpredictable(is_down, d, b));
        let is_second = !Self::MERGES && number >= first.len();
        number -= select_unpredictable(is_second, first.len(), 0);
        let bit = select_unpredictable(is_second, second, first).select(number, cpu).lowest();
        self.decode_bit(2 * usize::from(is_down) + usize::from(is_second), bit, is_capture)
    }

    /// The move of this number among those of the long-range kings.
    #[inline(always)]
    pub(super) fn nth_long(
        &self,
        mut number: u32,
        kings: Bitboard<V>,
        is_capture: bool,
        cpu: impl Cpu,
    ) -> (V::Square, V::Square) {
        for king in kings {
            let targets = if is_capture { self.long_jumps(king) } else { self.long_steps(king) };
            if number < targets.len() {
                return (king, targets.select(number, cpu).lowest());
            }
            number -= targets.len();
        }
        unreachable!("the number is below the count of their moves")
    }

    /// Whether only a search can tell which of so many moves are legal.
    #[inline(always)]
    pub(super) fn needs_search(&self, is_capture: bool, moves: u32) -> bool {
        (self.ruleset().choice == Choice::Most) & is_capture & (moves > 1)
    }

    /// A uniformly random move. The long-range kings' moves are counted after the others.
    #[inline(always)]
    pub(super) fn sample_ends(
        &self,
        rng: &mut Rng,
        cpu: impl Cpu,
    ) -> Option<(V::Square, V::Square)> {
        let (short, kings) = self.candidates();
        let [long_steps, long_jumps] = self.count_long_moves(kings);
        let (words, is_capture) = self.short_moves(short, long_jumps != 0);
        let moves = Self::total(words) + select_unpredictable(is_capture, long_jumps, long_steps);
        if moves == 0 || self.is_halted() {
            return None;
        }
        if self.needs_search(is_capture, moves) {
            return Some(self.sample_from_list(rng.next_u64()));
        }
        let number = rng.below(moves);
        Some(match number.checked_sub(Self::total(words)) {
            None => self.nth_short(number, words, is_capture, cpu),
            Some(number) => self.nth_long(number, kings, is_capture, cpu),
        })
    }

    /// The move that a random number picks from the list.
    #[cold]
    pub(super) fn sample_from_list(&self, number: u64) -> (V::Square, V::Square) {
        let actions = self.legal_actions();
        self.ends(actions[Rng::scale(number, actions.len() as u32) as usize])
    }

    /// Whether a piece that has made one of these jumps might jump again.
    #[inline(always)]
    fn may_jump_twice(&self, jumps: ByDirection<V>, kings: Bitboard<V>) -> bool {
        let kings = if kings.is_empty() { kings } else { Self::union(self.short_jumps(kings)) };
        !Self::union(self.short_jumps_from(Self::union(jumps), kings)).is_empty()
    }

    /// How many legal moves there are, unless one of them might start a chain.
    #[inline(always)]
    pub(super) fn count_single_hops(&self) -> Option<u32> {
        if self.is_halted() {
            return Some(0);
        }
        // A second copy, in which the compiler drops kings and moves backward.
        if !self.pieces.ours.intersects(self.pieces.kings)
            && self.ruleset().men_capture == MenCapture::Forward
        {
            let mut men = *self;
            men.pieces.kings = Bitboard::<V>::EMPTY;
            return men.count_hops();
        }
        self.count_hops()
    }

    #[inline(always)]
    fn count_hops(&self) -> Option<u32> {
        let (short, kings) = self.candidates();
        let (jumps, steps) = (self.short_jumps(short), self.short_steps(short));
        if self.may_jump_twice(jumps, short & self.pieces.kings) {
            return None;
        }
        let [jumps, steps] = [Self::total(Self::merged(jumps)), Self::total(Self::merged(steps))];
        let mut moves = select_unpredictable(jumps == 0, steps, jumps);
        for king in kings {
            if !self.long_jumps(king).is_empty() {
                return None;
            }
            moves += select_unpredictable(jumps == 0, self.long_steps(king).len(), 0);
        }
        Some(moves)
    }

    /// [`mark_moves`](crate::model::Moves::mark_moves), with as few branches as can be.
    #[inline(always)]
    pub(super) fn write_mask(&self, mask: &mut [bool]) {
        let mut mark = |from, to| mask[usize::from(self.action(from, to))] = true;
        let (short, kings) = self.candidates();
        let [_, long_jumps] = self.count_long_moves(kings);
        let (words, is_capture) = self.short_moves(short, long_jumps != 0);
        if self.needs_search(is_capture, Self::total(words) + long_jumps) || self.is_halted() {
            return { *self }.for_each_move(mark);
        }
        self.visit_words(words, is_capture, &mut mark);
        for king in kings {
            for to in if is_capture { self.long_jumps(king) } else { self.long_steps(king) } {
                mark(king, to);
            }
        }
    }

    /// Visits the position after each legal move, in no set order.
    #[inline(always)]
    pub(super) fn visit_successors(&self, visit: impl FnMut(&Self)) {
        // Compiled once for each side, so that in each copy the directions are constants.
        match self.pieces.side {
            Side::White => self.visit_successors_as(Side::White, visit),
            Side::Black => self.visit_successors_as(Side::Black, visit),
        }
    }

    #[inline(always)]
    fn visit_successors_as(mut self, side: Side, mut visit: impl FnMut(&Self)) {
        self.pieces.side = side;
        let (short, kings) = self.candidates();
        let jumps = self.short_jumps(short);
        let is_capture = !Self::union(jumps).is_empty();
        let needs_search = self.needs_search(is_capture, Self::total(jumps))
            && self.may_jump_twice(jumps, short & self.pieces.kings);
        if !kings.is_empty() || needs_search || self.is_halted() {
            // The search takes the address of a copy, so that this position can stay in registers.
            { self }.for_each_move(
                #[inline(always)]
                |from, to| visit(&self.after_hop(from, to)),
            );
        } else if is_capture {
            self.visit_words(
                Self::merged(jumps),
                true,
                #[inline(always)]
                |from, to| visit(&self.after_hop(from, to)),
            );
        } else {
            self.visit_words(
                Self::merged(self.short_steps(short)),
                false,
                #[inline(always)]
                |from, to| {
                    let mut next = self;
                    next.step_piece(from, to);
                    visit(&next);
                },
            );
        }
    }

    #[inline(always)]
    fn after_hop(mut self, from: V::Square, to: V::Square) -> Self {
        self.move_piece(from, to);
        self
    }

    #[inline(always)]
    fn visit_words(
        &self,
        words: ByDirection<V>,
        is_capture: bool,
        mut visit: impl FnMut(V::Square, V::Square),
    ) {
        for word in (0..4).step_by(if Self::MERGES { 2 } else { 1 }) {
            for bit in words[word] {
                let (from, to) = self.decode_bit(word, bit, is_capture);
                visit(from, to);
            }
        }
    }
}
