//! Whole chains of captures: listing them, and reading one from its squares or its two ends.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use super::{Bitboard, Choice, Draughts, MAX_PIECES, Variant};
use crate::games::grid::GridSquare;
use crate::model::{Action, ActionList, Moves, Position, Refusal, Text, why_illegal};
use crate::support::text::join;

/// The search for the chains of one piece.
struct Search<'a, V: Variant> {
    /// How many pieces a chain must have taken by its end.
    quota: u32,
    hops: ArrayVec<Action, MAX_PIECES>,
    /// Routes that reach one square with the same pieces taken go on alike.
    seen: HashSet<(V::Square, Bitboard<V>)>,
    visit: &'a mut dyn FnMut(&[Action], &Draughts<V>),
}

impl<V: Variant> Search<'_, V> {
    fn extend(&mut self, position: &Draughts<V>, from: V::Square) {
        for to in position.in_action_order(position.jumps(from)) {
            let taken = position.pieces.taken() | position.victims(from, to);
            // One piece can be taken by only one route, and most chains then need no table.
            if taken.len() > 1 && !self.seen.insert((to, taken)) {
                continue;
            }
            let mut next = *position;
            next.move_piece(from, to);
            self.hops.push(position.action(from, to));
            if next.is_mid_chain() {
                self.extend(&next, to);
            } else if taken.len() >= self.quota {
                (self.visit)(&self.hops, &next);
            }
            self.hops.pop();
        }
    }
}

impl<V: Variant> Draughts<V> {
    fn in_action_order(
        &self,
        mut squares: Bitboard<V>,
    ) -> impl Iterator<Item = V::Square> + use<V> {
        let side = self.pieces.side;
        std::iter::from_fn(move || squares.pop_for(side))
    }

    /// Visits the legal chains of some pieces, with the position after each, in the order of their
    /// actions. Of those with the same start, end and pieces taken, it visits only the first.
    pub(super) fn for_each_chain(
        &self,
        movers: Bitboard<V>,
        choice: Choice,
        visit: &mut dyn FnMut(&[Action], &Self),
    ) {
        let (mut capturers, mut quota) = (self.capturers(), 0);
        if choice == Choice::Most {
            (quota, capturers) = self.longest(capturers, &mut ArrayVec::new());
            quota += self.pieces.taken().len();
        }
        let mut search = Search { quota, hops: ArrayVec::new(), seen: HashSet::new(), visit };
        for from in self.in_action_order(capturers & movers) {
            search.seen.clear();
            search.extend(self, from);
        }
    }

    /// One word of a move list, which may be a hop, a whole chain, or a chain's end squares.
    pub(super) fn read_word(&self, word: &str, next_word: &str) -> Result<ActionList, Refusal> {
        if self.is_over() {
            return Err(Refusal::game_over());
        }
        let path = self.read_path(word)?;
        let literal = self.follow(&path);
        let [from, to] = path[..] else { return literal.map(|(hops, _)| hops) };

        let is_continued = || self.read_path(next_word).is_ok_and(|squares| squares[0] == to);
        if !literal.as_ref().is_ok_and(|(_, after)| !after.is_mid_chain() || is_continued()) {
            let between = |choice| {
                let mut chains = Vec::new();
                self.for_each_chain(from.bitboard(), choice, &mut |hops, _| {
                    if self.ends(hops[hops.len() - 1]).1 == to {
                        chains.push(hops.to_vec());
                    }
                });
                chains
            };
            match &between(self.ruleset().choice)[..] {
                // Following a chain that takes too few gives the reason.
                [] if literal.is_err() => {
                    if let Some(hops) = between(Choice::Free).first() {
                        let landings = hops.iter().map(|&hop| self.ends(hop).1);
                        self.follow(&[from].into_iter().chain(landings).collect::<Vec<_>>())?;
                    }
                }
                [] => {}
                [hops] => return Ok(ActionList(hops.iter().copied().collect())),
                chains => return Err(self.ambiguous(chains)),
            }
        }
        literal.map(|(hops, _)| hops)
    }

    /// The hops from each square to the next, and the position after them.
    fn follow(&self, path: &[V::Square]) -> Result<(ActionList, Self), Refusal> {
        let (mut hops, mut position) = (ActionList::new(), *self);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            if !hops.is_empty() && !position.is_mid_chain() {
                return Err(Refusal(
                    "turn_over",
                    format!("the turn ends on {}", self.grid().place(from)),
                ));
            }
            let hop = position.read_action(from, to)?;
            if !position.is_legal(hop) {
                return Err(why_illegal(&position, hop));
            }
            position.apply_unchecked(hop);
            hops.push(hop);
        }
        Ok((hops, position))
    }

    fn ambiguous(&self, chains: &[Vec<Action>]) -> Refusal {
        const MOST_LISTED: usize = 16;
        let listed =
            join(chains.iter().take(MOST_LISTED).map(|hops| self.write_chain(hops)), " or ");
        let more = match chains.len().saturating_sub(MOST_LISTED) {
            0 => String::new(),
            more => format!(" or {more} more"),
        };
        Refusal("ambiguous", format!("it is ambiguous, and could be {listed}{more}"))
    }
}
