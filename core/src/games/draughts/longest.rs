//! Under `choice=most`, the search for the hops that start the longest chains.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::{Draughts, Variant};
use crate::games::grid::{Bitboard, ByDirection, Word};

/// Nearly every search ends sooner than this, and so needs no heap.
const NODES_BEFORE_MEMO: u32 = 256;

/// A square and the pieces taken on the way to it, as one set. Many routes lead to the same.
pub(super) type ByChain<S, T> = HashMap<Bitboard<S>, T, BuildHasherDefault<DefaultHasher>>;

/// What the search found, beyond which pieces may move.
#[derive(Clone, Copy)]
pub(super) struct Longest<S: Variant> {
    /// How many more pieces the turn must take.
    pub(super) length: u32,
    /// Where the long-range kings may land, and how many moves that gives them.
    targets: Bitboard<S>,
    pub(super) king_moves: u32,
    has_several_kings: bool,
}

impl<S: Variant> Longest<S> {
    pub(super) const ANY: Self =
        Self { length: 0, targets: Bitboard(Word::ONES), king_moves: 0, has_several_kings: false };

    /// Those of a king's `jumps` that start a longest chain.
    #[inline(always)]
    pub(super) fn keep(&self, position: Draughts<S>, king: S, jumps: Bitboard<S>) -> Bitboard<S> {
        match self.has_several_kings {
            // One king's target may be too short a chain for another.
            true => Search::best_jumps(&position, king, jumps & self.targets).1,
            false => jumps & self.targets,
        }
    }
}

impl<S: Variant> Draughts<S> {
    /// Keeps the short-range jumpers and the long-range kings that start a longest chain.
    #[inline(never)]
    pub(super) fn longest(
        &self,
        short: ByDirection<S>,
        kings: Bitboard<S>,
    ) -> (ByDirection<S>, Bitboard<S>, Longest<S>) {
        let none = Bitboard::EMPTY;
        let nothing = (ByDirection([none; 4]), none, Longest { targets: none, ..Longest::ANY });
        let mut best = nothing;
        for from in short.union() | kings {
            let (length, targets) = Search::best_jumps(self, from, self.jumps(from));
            if length > best.2.length {
                (best, best.2.length) = (nothing, length);
            }
            let (best_short, best_kings, longest) = &mut best;
            if length < longest.length {
                continue;
            } else if kings.contains(from) {
                longest.has_several_kings = !best_kings.is_empty();
                longest.targets |= targets;
                longest.king_moves += targets.len();
                *best_kings |= from.bitboard();
            } else {
                for (movers, step) in best_short.0.iter_mut().zip(Self::STEPS) {
                    *movers |= targets.shifted(-2 * step) & from.bitboard();
                }
            }
        }
        best
    }
}

/// The search from one piece.
struct Search<S: Variant> {
    nodes: u32,
    /// How many more pieces can be taken.
    memo: ByChain<S, u8>,
}

impl<S: Variant> Search<S> {
    /// The most pieces that one of some `jumps` can lead to taking, and the jumps that do.
    fn best_jumps(position: &Draughts<S>, from: S, jumps: Bitboard<S>) -> (u32, Bitboard<S>) {
        let mut search = Self { nodes: 0, memo: ByChain::default() };
        let (mut most, mut best) = (0, Bitboard::EMPTY);
        for to in jumps {
            let length = search.chain_length(*position, from, to);
            best = best.only_if(length <= most) | to.bitboard().only_if(length >= most);
            most = most.max(length);
        }
        (most, best)
    }

    /// The most pieces that a chain starting with this hop takes.
    #[inline(always)]
    fn chain_length(&mut self, mut position: Draughts<S>, from: S, to: S) -> u32 {
        let hop = position.move_between(from, to);
        position.hop(hop);
        let onward = position.jumps(to);
        hop.victims.len()
            + if onward.is_empty() { 0 } else { self.rest_of_chain(&position, to, onward) }
    }

    fn rest_of_chain(&mut self, position: &Draughts<S>, from: S, jumps: Bitboard<S>) -> u32 {
        self.nodes += 1;
        let key = position.pieces.taken() | from.bitboard();
        if let Some(&rest) = self.memo.get(&key) {
            return rest.into();
        }
        let (mut rest, enemies) = (0, position.enemies() & position.grid().inner());
        for to in jumps {
            rest = rest.max(self.chain_length(*position, from, to));
            if rest == enemies.len() {
                break;
            }
        }
        // Twelve pieces have few routes, and play on 8×8 is promised never to allocate.
        let is_large = self.nodes >= NODES_BEFORE_MEMO && position.grid().size > 8;
        if is_large && self.memo.try_reserve(1).is_ok() {
            self.memo.insert(key, rest as u8);
        }
        rest
    }
}
