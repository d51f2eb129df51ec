//! Draws, counts and visits moves straight from the bitboards, without listing them.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::moves::union;
use super::{Choice, Dam};
use crate::games::grid::DARK;
use crate::model::{Position, Side, Square, Squares};
use crate::support::{Cpu, Rng};

/// The landings of the near pieces: forward, then backward. Landings are on dark squares, so each
/// word holds a second direction on the light ones, a rank further up.
#[inline(always)]
fn packed([a, b, c, d]: [u64; 4]) -> [u64; 2] {
    [a | b.rotate_left(8), c | d.rotate_left(8)]
}

impl Dam {
    /// The mover's near pieces and long kings that may move.
    #[inline(always)]
    fn candidates(&self) -> (u64, u64) {
        let movers = select_unpredictable(self.jumper == 0, self.pieces.ours, self.jumper);
        (movers & !self.long_kings(), movers & self.long_kings())
    }

    /// The move that one bit of a [`packed`] word stands for.
    #[inline(always)]
    fn unpack(&self, is_backward: bool, landing: u64, capture: bool) -> (Square, Square) {
        let is_second = landing & DARK == 0;
        let to = select_unpredictable(is_second, landing.rotate_right(8), landing);
        let step = self.ways()[2 * usize::from(is_backward) + usize::from(is_second)];
        (Square::first(to.rotate_right(step << u32::from(capture))), Square::first(to))
    }

    #[inline(always)]
    pub(super) fn random_move(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<(Square, Square)> {
        if self.pieces.is_halted(self.options.quiet_limit()) {
            return None;
        }
        let (near, kings) = self.candidates();
        let (jumps, steps) = (packed(self.near_jumps(near)), packed(self.near_steps(near)));

        let mut capture = jumps[0] | jumps[1] != 0;
        let (mut king_targets, mut king_moves) = ([0; 12], 0);
        if kings != 0 {
            for (targets, king) in king_targets.iter_mut().zip(Squares(kings)) {
                *targets = self.long_jumps(king);
                king_moves += targets.count_ones();
            }
            capture |= king_moves != 0;
            if !capture {
                for (targets, king) in king_targets.iter_mut().zip(Squares(kings)) {
                    *targets = self.long_steps(king);
                    king_moves += targets.count_ones();
                }
            }
        }
        if self.options.choice() == Choice::Most && capture {
            return Some(self.listed_move(rng));
        }

        let forward = select_unpredictable(capture, jumps[0], steps[0]);
        let backward = select_unpredictable(capture, jumps[1], steps[1]);
        let near_moves = forward.count_ones() + backward.count_ones();
        if near_moves + king_moves == 0 {
            return None;
        }
        let mut pick = rng.below(near_moves + king_moves);
        if pick < near_moves {
            let is_backward = pick >= forward.count_ones();
            let landings = select_unpredictable(is_backward, backward, forward);
            pick -= select_unpredictable(is_backward, forward.count_ones(), 0);
            return Some(self.unpack(is_backward, cpu.nth_bit(landings, pick), capture));
        }
        pick -= near_moves;
        for (targets, king) in king_targets.iter().zip(Squares(kings)) {
            if pick < targets.count_ones() {
                return Some((king, Square::first(cpu.nth_bit(*targets, pick))));
            }
            pick -= targets.count_ones();
        }
        unreachable!("the pick is below the number of moves")
    }

    /// Only a search can tell which captures take the most, so those are listed after all.
    #[cold]
    fn listed_move(&self, rng: &mut Rng) -> (Square, Square) {
        let actions = self.legal_actions();
        self.ends(actions[rng.below(actions.len() as u32) as usize])
    }

    /// Compiles `work` once for each side, so that in each copy the directions are constants.
    #[inline(always)]
    fn for_known_side<R>(&self, work: impl FnOnce(&Self) -> R) -> R {
        let mut known = *self;
        if self.side() == Side::White {
            known.pieces.side = Side::White;
            work(&known)
        } else {
            known.pieces.side = Side::Black;
            work(&known)
        }
    }

    /// How many legal moves there are, unless one of them might start a chain.
    #[inline(always)]
    pub(super) fn count_whole_turns(&self) -> Option<u32> {
        if self.pieces.is_halted(self.options.quiet_limit()) {
            return Some(0);
        }
        let (near, kings) = self.candidates();
        let (jumps, steps) = (self.near_jumps(near), self.near_steps(near));
        let landed = union(jumps);
        let landed_kings =
            if near & self.kings == 0 { 0 } else { union(self.near_jumps(near & self.kings)) };
        if union(self.jumps_of(landed, landed_kings)) != 0 {
            return None;
        }
        let count = |[forward, backward]: [u64; 2]| forward.count_ones() + backward.count_ones();
        let mut moves =
            select_unpredictable(landed == 0, count(packed(steps)), count(packed(jumps)));
        for king in Squares(kings) {
            if self.long_jumps(king) != 0 {
                return None;
            }
            moves += select_unpredictable(landed == 0, self.long_steps(king).count_ones(), 0);
        }
        Some(moves)
    }

    /// Visits the position after each legal move, in no set order.
    #[inline(always)]
    pub(super) fn each_move(
        &self,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_known_side(
            #[inline(always)]
            |this| {
                let (near, kings) = this.candidates();
                let jumps = packed(this.near_jumps(near));
                let capture = jumps[0] | jumps[1] != 0;
                let needs_search = this.options.choice() == Choice::Most && capture;
                if kings != 0 || needs_search || this.pieces.is_halted(this.options.quiet_limit()) {
                    let duty = this.duty();
                    for from in Squares(duty.movers) {
                        for to in Squares(this.targets(from, duty)) {
                            let mut next = *this;
                            next.move_piece(from, to);
                            visit(&next)?;
                        }
                    }
                    return ControlFlow::Continue(());
                }
                let words = if capture { jumps } else { packed(this.near_steps(near)) };
                for (word, is_backward) in [(words[0], false), (words[1], true)] {
                    for landing in Squares(word) {
                        let (from, to) = this.unpack(is_backward, landing.bit(), capture);
                        let mut next = *this;
                        if capture {
                            next.move_piece(from, to)
                        } else {
                            next.step_piece(from, to)
                        }
                        visit(&next)?;
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }
}
