//! Whole chains of captures: listing them, and reading one from its squares or its two ends.

use arrayvec::ArrayVec;

use super::longest::ByChain;
use super::notation::HUFF;
use super::{Choice, Draughts, Variant};
use crate::games::grid::Bitboard;
use crate::model::{
    Action, ActionList, MAX_HOPS, Moves, Notation, Position, Refusal, Side, read_legal_move,
    why_illegal,
};
use crate::support::text::join;
use crate::support::{Cpu, Portable, enter};

struct Search<'a, S: Variant, T, F> {
    choice: Choice,
    /// Under `choice=most`, how many pieces the chains in the list take.
    most: u32,
    hops: ArrayVec<Action, MAX_HOPS>,
    /// Routes of one piece that reach one square with the same pieces taken go on alike.
    seen: ByChain<S, ()>,
    list: &'a mut Vec<T>,
    limit: usize,
    keep: F,
}

impl<S: Variant, T, F: FnMut(&[Action], &Draughts<S>) -> Option<T>> Search<'_, S, T, F> {
    fn descend(&mut self, position: &Draughts<S>, from: S, jumps: Bitboard<S>, cpu: impl Cpu) {
        enter!(cpu, {
            position.specialize(
                #[inline(always)]
                |position| self.extend(&position, from, jumps, cpu),
            )
        },);
    }

    #[inline(always)]
    fn extend(&mut self, position: &Draughts<S>, from: S, jumps: Bitboard<S>, cpu: impl Cpu) {
        // A short-range piece must go round a ring of four to have a second route.
        let fewest_taken = if position.long_kings().contains(from) { 2 } else { 4 };
        for to in position.in_action_order(jumps) {
            let mut next = *position;
            next.hop(position.move_between(from, to));
            let (taken, onward) = (next.pieces.taken(), next.jumps(to));
            let is_full = self.choice == Choice::Free && self.list.len() == self.limit;
            let may_repeat = taken.len() >= fewest_taken;
            if is_full || (may_repeat && self.seen.insert(taken | to.bitboard(), ()).is_some()) {
                continue;
            }
            self.hops.push(position.action(from, to));
            if !onward.is_empty() {
                self.descend(&next, to, onward, cpu);
            } else if self.is_long_enough(taken.len()) && self.list.len() < self.limit {
                next.end_turn(to.bitboard());
                self.list.extend((self.keep)(&self.hops, &next));
            }
            self.hops.pop();
        }
    }

    /// A chain that is the longest so far drops the others.
    fn is_long_enough(&mut self, length: u32) -> bool {
        if self.choice == Choice::Most && length > self.most {
            self.most = length;
            self.list.clear();
        }
        length >= self.most
    }
}

impl<S: Variant> Draughts<S> {
    /// Black's actions run from the top of the board down.
    #[inline(always)]
    pub(super) fn in_action_order(
        &self,
        mut squares: Bitboard<S>,
    ) -> impl Iterator<Item = S> + use<S> {
        let is_white = self.pieces.side == Side::White;
        std::iter::from_fn(move || {
            let first = (!squares.is_empty())
                .then(|| if is_white { squares.lowest() } else { squares.highest() })?;
            squares ^= first.bitboard();
            Some(first)
        })
    }

    /// [`Moves::list_chains`] under any `choice`. Of the chains with the same start, end and pieces
    /// taken, it has only the first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_chains<T>(
        self,
        choice: Choice,
        list: &mut Vec<T>,
        limit: usize,
        cpu: impl Cpu,
        keep: impl FnMut(&[Action], &Self) -> Option<T>,
    ) {
        let (hops, seen) = (ArrayVec::new(), ByChain::default());
        let mut search = Search { choice, most: 0, hops, seen, list, limit, keep };
        for from in self.in_action_order(self.pseudo_legal().capturers()) {
            search.seen.clear();
            search.extend(&self, from, self.jumps(from), cpu);
        }
    }

    /// One word of a move list, which may be a hop, a whole chain, or a chain's end squares.
    pub(super) fn read_word(&self, word: &str, next_word: &str) -> Result<ActionList, Refusal> {
        if self.is_over() {
            return Err(Refusal::game_over());
        }
        if word.starts_with(HUFF) {
            return read_legal_move(self, word)
                .map(|huff| ActionList([huff].into_iter().collect()));
        }
        let path = self.read_path(word)?;
        let literal = self.follow(&path);
        let [from, to] = path[..] else { return literal.map(|(hops, _)| hops) };
        let literal = self.check_mark(word, from, to).and(literal);

        let is_continued = || self.read_path(next_word).is_ok_and(|squares| squares[0] == to);
        if !literal.as_ref().is_ok_and(|(_, after)| !after.is_mid_chain() || is_continued()) {
            let between = |choice| {
                let mut chains = Vec::new();
                self.search_chains(choice, &mut chains, usize::MAX, Portable, |hops, _| {
                    let ends = (self.ends(hops[0]).0, self.ends(hops[hops.len() - 1]).1);
                    (ends == (from, to)).then(|| hops.to_vec())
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
    fn follow(&self, path: &[S]) -> Result<(ActionList, Self), Refusal> {
        let (mut hops, mut position) = (ActionList::new(), *self);
        for (&from, &to) in path.iter().zip(&path[1..]) {
            if !hops.is_empty() && !position.is_mid_chain() {
                let rule = format!("the turn ends on {}", self.grid().place(from));
                return Err(Refusal("turn_over", rule));
            }
            let hop = position.read_action(from, to)?;
            if !position.is_legal(hop) {
                return Err(why_illegal(&position, hop));
            }
            position.play_action(hop);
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
