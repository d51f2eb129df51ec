//! How well a side stands in draughts: weights learned by self-play, and how short kings win.

use super::features::{Features, PARTS};
use super::{Draughts, King, MenCapture, Variant};
use crate::games::grid::Bitboard;
use crate::model::{ActionList, Evaluation, MoveSet, Moves, Side};

/// Signed bytes, from the example `fit`. Each set is named for the preset that it was learned on.
static WILKINSON: &[u8] = include_bytes!("weights/wilkinson.bin");
static ENGLISH: &[u8] = include_bytes!("weights/english.bin");
static BRAZILIAN: &[u8] = include_bytes!("weights/brazilian.bin");
static ROBINSON: &[u8] = include_bytes!("weights/robinson.bin");
static INTERNATIONAL: &[u8] = include_bytes!("weights/international.bin");
static MALAYSIAN: &[u8] = include_bytes!("weights/malaysian.bin");

impl<S: Variant> Evaluation for Draughts<S> {
    #[inline(always)]
    fn evaluate(&self, player: usize) -> i32 {
        let (side, taken) = (Side::of(player), self.pieces.taken());
        let [own, other] = [side, side.other()].map(|side| self.pieces.of(side) & !taken);
        match self.ruleset().king {
            King::Short if self.has_only_short_kings() => {
                self.kings_ending(own, other) + self.closing_in(own, other)
            }
            King::Short => self.learned(side) + self.closing_in(own, other),
            _ => self.learned(side),
        }
    }

    fn evaluation_scale(&self) -> i32 {
        150
    }

    #[inline]
    fn list_optional_captures(&self, actions: &mut ActionList) {
        if self.may_decline() {
            self.legal_moves().only_taking().for_each(|legal| actions.push(self.encode(legal)));
        }
    }

    #[inline]
    fn futility_margin(&self) -> Option<i32> {
        let is_quiet = !self.may_decline() || self.pseudo_legal().only_taking().len() == 0;
        (is_quiet && !self.has_only_short_kings()).then_some(100)
    }

    /// A man cannot go back, so both sides need a king.
    #[inline(always)]
    fn can_draw_by_repeating(&self) -> bool {
        let pieces = &self.pieces;
        pieces.kings.intersects(pieces.ours) & pieces.kings.intersects(pieces.theirs)
    }
}

impl<S: Variant> Draughts<S> {
    /// Rules with no weights of their own take the nearest for their board.
    #[inline(always)]
    fn learned(&self, side: Side) -> i32 {
        let rules = self.ruleset();
        let small = || match (rules.king, rules.men_capture) {
            (King::Short, _) => ENGLISH,
            (_, MenCapture::Any) => BRAZILIAN,
            _ => WILKINSON,
        };
        match (self.grid().size, rules.men_capture) {
            _ if S::SPACING == 1 => self.weigh::<8, 8>(side, small()),
            _ if Bitboard::<S>::BITS > 64 => self.weigh::<12, 13>(side, MALAYSIAN),
            (10, MenCapture::Any) => self.weigh::<10, 13>(side, INTERNATIONAL),
            (10, _) => self.weigh::<10, 13>(side, ROBINSON),
            _ => self.weigh::<8, 13>(side, small()),
        }
    }

    #[inline(always)]
    fn weigh<const SIZE: usize, const WIDTH: usize>(&self, side: Side, weights: &[u8]) -> i32 {
        let bits = |squares: Bitboard<S>| (squares & !self.pieces.taken()).0.into();
        let pieces = [bits(self.pieces.of(Side::White)), bits(self.pieces.of(Side::Black))];
        let (kings, is_to_move, mut sum) = (bits(self.pieces.kings), side == self.pieces.side, 0);
        Features::<SIZE, WIDTH>::new(pieces, kings, side.player(), is_to_move).for_each(
            #[inline(always)]
            |index, count| sum += count * i32::from(weights[index] as i8),
        );
        sum / PARTS
    }

    #[inline(always)]
    fn has_only_short_kings(&self) -> bool {
        self.ruleset().king == King::Short && self.pieces.kings == self.pieces.occupied()
    }

    /// With only short kings, one more wins, and the sooner for every exchange.
    #[inline(always)]
    fn kings_ending(&self, own: Bitboard<S>, other: Bitboard<S>) -> i32 {
        let (grid, count) = (self.grid(), |squares: Bitboard<S>| squares.len() as i32);
        let lead = if own.len() > other.len() { 300 + 400 / count(other).max(1) } else { 0 };
        let centre = grid.inner() & !self.neighbours(grid.squares() & !grid.inner());
        200 * count(own) + lead + 3 * count(own & grid.inner()) + 3 * count(own & centre)
    }

    /// The side with more pieces must bring its short kings near to the others.
    #[inline(always)]
    fn closing_in(&self, own: Bitboard<S>, other: Bitboard<S>) -> i32 {
        let (kings, mut near, mut nearness) = (own & self.pieces.kings, other, 0);
        if !kings.is_empty() && own.len() > other.len() {
            for _ in 0..6 {
                near |= self.neighbours(near);
                nearness += (kings & near).len() as i32;
            }
        }
        8 * nearness
    }

    #[inline(always)]
    fn neighbours(&self, squares: Bitboard<S>) -> Bitboard<S> {
        let [a, b, c, d] = Self::STEPS;
        self.grid().squares()
            & (squares.shifted(a) | squares.shifted(b) | squares.shifted(c) | squares.shifted(d))
    }
}
