//! Samples, counts and visits moves straight from the bitboards, without listing them.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::targets::ByDirection;
use super::{Bitboard, Choice, Draughts, MAX_PIECES, MenCapture, Variant};
use crate::games::grid::GridSquare;
use crate::model::{Position, Side};
use crate::support::{Cpu, Rng};

impl<V: Variant> Draughts<V> {
    /// If the light squares have bits, one word can hold the targets of two directions.
    const MERGES: bool = V::Square::SPACING == 1;

    /// Where it can, moves the second and fourth directions into the words before them, a rank
    /// further up. That halves the words to count.
    #[inline(always)]
    fn merged([a, b, c, d]: ByDirection<V>) -> ByDirection<V> {
        let (up, none) = (V::Square::WIDTH as u32, Bitboard::<V>::EMPTY);
        if Self::MERGES {
            [a | b.rotate_left(up), none, c | d.rotate_left(up), none]
        } else {
            [a, b, c, d]
        }
    }

    #[inline(always)]
    fn total([a, b, c, d]: ByDirection<V>) -> u32 {
        a.len() + b.len() + c.len() + d.len()
    }

    /// The move that one bit of a [`merged`](Self::merged) word stands for.
    #[inline(always)]
    fn decode_bit(
        &self,
        word: usize,
        bit: Bitboard<V>,
        is_capture: bool,
    ) -> (V::Square, V::Square) {
        let was_moved = Self::MERGES && !bit.intersects(self.grid().squares());
        let to = select_unpredictable(was_moved, bit.rotate_right(V::Square::WIDTH as u32), bit);
        let step = self.rotations()[(word + usize::from(was_moved)) % 4];
        (to.rotate_right(step << u32::from(is_capture)).lowest(), to.lowest())
    }

    /// The mover's short-range pieces and long-range kings that may move.
    #[inline(always)]
    pub(super) fn candidates(&self) -> (Bitboard<V>, Bitboard<V>) {
        let movers = select_unpredictable(self.is_mid_chain(), self.jumper(), self.pieces.ours);
        (movers & !self.long_kings(), movers & self.long_kings())
    }

    /// A uniformly random move.
    #[inline(always)]
    pub(super) fn sample_ends(
        &self,
        rng: &mut Rng,
        cpu: impl Cpu,
    ) -> Option<(V::Square, V::Square)> {
        if self.is_halted() {
            return None;
        }
        let (short, kings) = self.candidates();
        let (jumps, steps) =
            (Self::merged(self.short_jumps(short)), Self::merged(self.short_steps(short)));

        let mut is_capture = !Self::union(jumps).is_empty();
        let (mut king_targets, mut king_moves) = (ArrayVec::<_, MAX_PIECES>::new(), [0; 2]);
        for king in kings {
            let targets = [self.long_steps(king), self.long_jumps(king)];
            king_moves = [king_moves[0] + targets[0].len(), king_moves[1] + targets[1].len()];
            king_targets.push((king, targets));
        }
        is_capture |= king_moves[1] != 0;
        if self.ruleset().choice == Choice::Most && is_capture {
            return Some(self.sample_from_list(rng));
        }

        let word = |way: usize| select_unpredictable(is_capture, jumps[way], steps[way]);
        let words = [word(0), word(1), word(2), word(3)];
        let short_moves = Self::total(words);
        let moves = short_moves + select_unpredictable(is_capture, king_moves[1], king_moves[0]);
        if moves == 0 {
            return None;
        }
        let pick = rng.below(moves);
        let forward = words[0].len() + words[1].len();
        let is_backward = pick >= forward;
        let mut nth = pick - select_unpredictable(is_backward, forward, 0);
        let first = select_unpredictable(is_backward, words[2], words[0]);
        let second = select_unpredictable(is_backward, words[3], words[1]);
        let is_second = !Self::MERGES && nth >= first.len();
        nth -= select_unpredictable(is_second, first.len(), 0);
        let bit = select_unpredictable(is_second, second, first).select(nth, cpu);
        let word = 2 * usize::from(is_backward) + usize::from(is_second);
        let mut ends = self.decode_bit(word, bit, is_capture);

        // The kings' moves come after the others. A pick that has been passed wraps round.
        let mut nth = pick.wrapping_sub(short_moves);
        for &(king, targets) in &king_targets {
            let targets = targets[usize::from(is_capture)];
            let to = targets.select(nth % 32, cpu).lowest();
            ends = select_unpredictable(nth < targets.len(), (king, to), ends);
            nth = nth.wrapping_sub(targets.len());
        }
        Some(ends)
    }

    /// Only a search can tell which captures take the most, so those are listed after all.
    #[cold]
    fn sample_from_list(&self, rng: &mut Rng) -> (V::Square, V::Square) {
        let actions = self.legal_actions();
        self.ends(actions[rng.below(actions.len() as u32) as usize])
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
        // A second copy, in which the compiler drops all that concerns kings.
        if !self.pieces.ours.intersects(self.pieces.kings) {
            let mut men = *self;
            men.pieces.kings = Bitboard::<V>::EMPTY;
            return match self.ruleset().men_capture {
                MenCapture::Forward => men.count_hops(),
                MenCapture::Any => men.count_hops(),
            };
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
        self.visit_moves(
            #[inline(always)]
            |mut next, from, to, is_step| {
                if is_step { next.step_piece(from, to) } else { next.move_piece(from, to) }
                visit(&next);
            },
        );
    }

    /// Visits each legal move in no set order, and says if it is known to capture nothing.
    #[inline(always)]
    pub(super) fn visit_moves(&self, mut visit: impl FnMut(Self, V::Square, V::Square, bool)) {
        let (short, kings) = self.candidates();
        let jumps = self.short_jumps(short);
        let is_capture = !Self::union(jumps).is_empty();
        let needs_search = self.ruleset().choice == Choice::Most
            && is_capture
            && Self::total(jumps) > 1
            && self.may_jump_twice(jumps, short & self.pieces.kings);
        if !kings.is_empty() || needs_search || self.is_halted() {
            return self.for_each_move(#[inline(always)] |from, to| visit(*self, from, to, false));
        }
        let words = Self::merged(if is_capture { jumps } else { self.short_steps(short) });
        for word in (0..4).step_by(if Self::MERGES { 2 } else { 1 }) {
            for bit in words[word] {
                let (from, to) = self.decode_bit(word, bit.bitboard(), is_capture);
                visit(*self, from, to, !is_capture);
            }
        }
    }
}
