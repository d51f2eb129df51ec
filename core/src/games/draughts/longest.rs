//! Under `choice=most`, the search for the chains that take the most pieces.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::{Bitboard, Draughts, MAX_PIECES, Variant};
use crate::games::grid::GridSquare;

/// For each piece that starts a longest chain, in order, where it may land.
type Targets<V> = ArrayVec<Bitboard<V>, MAX_PIECES>;

/// A square, and the pieces taken on the way to it.
type Key<V> = (<V as Variant>::Square, Bitboard<V>);

/// Nearly every search ends sooner than this, and so needs no heap.
const NODES_BEFORE_MEMO: u32 = 256;

/// The search from one piece.
struct Search<V: Variant> {
    nodes: u32,
    /// How many more pieces can be taken. Many routes lead to the same key.
    memo: Option<HashMap<Key<V>, u32>>,
}

impl<V: Variant> Search<V> {
    /// The most pieces that a chain starting with this hop takes.
    fn chain_length(&mut self, mut position: Draughts<V>, from: V::Square, to: V::Square) -> u32 {
        let first = position.hop(from, to).len();
        let (onward, key) = (position.jumps(to), (to, position.pieces.taken()));
        if onward.is_empty() {
            return first;
        }
        self.nodes += 1;
        // Twelve pieces have few routes, and play on 8×8 is promised never to allocate.
        if self.nodes == NODES_BEFORE_MEMO && position.grid().size > 8 {
            self.memo = Some(HashMap::new());
        }
        if let Some(rest) = self.memo.as_ref().and_then(|memo| memo.get(&key)) {
            return first + rest;
        }
        let (mut rest, ceiling) = (0, position.capturable().len());
        for next in onward {
            rest = rest.max(self.chain_length(position, to, next));
            if rest == ceiling {
                break;
            }
        }
        if let Some(memo) = &mut self.memo
            && memo.try_reserve(1).is_ok()
        {
            memo.insert(key, rest);
        }
        first + rest
    }
}

impl<V: Variant> Draughts<V> {
    /// The most pieces that the turn can still take, and the capturers that can take so many.
    pub(super) fn longest(
        &self,
        capturers: Bitboard<V>,
        targets: &mut Targets<V>,
    ) -> (u32, Bitboard<V>) {
        let (mut most, mut movers) = (0, Bitboard::<V>::EMPTY);
        for from in capturers {
            let (mut search, mut best) = (Search { nodes: 0, memo: None }, Bitboard::<V>::EMPTY);
            for to in self.jumps(from) {
                let length = search.chain_length(*self, from, to);
                if length > most {
                    (most, movers, best) = (length, Bitboard::<V>::EMPTY, Bitboard::<V>::EMPTY);
                    targets.clear();
                }
                if length == most {
                    best |= to.bitboard();
                }
            }
            if !best.is_empty() {
                movers |= from.bitboard();
                targets.push(best);
            }
        }
        (most, movers)
    }

    /// The movers of [`longest`](Self::longest), with no search if there is only one capture.
    pub(super) fn keep_longest(
        &self,
        capturers: Bitboard<V>,
        targets: &mut Targets<V>,
    ) -> Bitboard<V> {
        let first = self.jumps(capturers.lowest());
        if capturers.len() == 1 && first.len() == 1 {
            targets.push(first);
            return capturers;
        }
        self.longest(capturers, targets).1
    }

    /// Where one piece may land, if it starts a longest chain.
    pub(super) fn longest_from(&self, capturers: Bitboard<V>, from: V::Square) -> Bitboard<V> {
        let mut targets = Targets::<V>::new();
        let movers = self.keep_longest(capturers, &mut targets);
        movers
            .zip(targets)
            .find(|found| found.0 == from)
            .map_or(Bitboard::<V>::EMPTY, |found| found.1)
    }
}
