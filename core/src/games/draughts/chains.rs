//! Whole chains of captures: listing them, and reading one from its squares or its two ends.

use arrayvec::ArrayVec;

use super::longest::ByChain;
use super::moves::Move;
use super::notation::HUFF;
use super::{Choice, Draughts, Variant};
use crate::games::grid::Bitboard;
use crate::model::{
    Action, ActionList, Keep, MAX_HOPS, Moves, Notation, Position, Refusal, read_legal_move,
    why_illegal,
};
use crate::support::text::join;

/// A chain as far as it has been followed.
#[derive(Clone, Copy)]
struct Route<S: Variant> {
    at: S,
    victims: Bitboard<S>,
    num_hops: usize,
    /// The jumps from here that are yet to be tried.
    jumps: Bitboard<S>,
}

impl<S: Variant> Draughts<S> {
    /// [`Moves::list_chains`] under any `choice`. Of the chains with the same start, end and pieces
    /// taken, it has only the first. A recursion would be slower, as few chains fork.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search_chains<T>(
        self,
        choice: Choice,
        list: &mut Vec<T>,
        limit: usize,
        mut keep: impl Keep<Self, T>,
    ) {
        // Routes of one piece that reach one square with the same pieces taken go on alike.
        let mut seen = ByChain::<S, ()>::default();
        let (mut hops, mut forks) =
            (ArrayVec::<_, MAX_HOPS>::new(), ArrayVec::<_, MAX_HOPS>::new());
        let (first, mut most, mut starts) = (list.len(), 0, self.pseudo_legal().capturers());
        while !starts.is_empty() {
            let start = starts.take_first(self.pieces.side);
            let (is_long, jumps) = (self.long_kings().contains(start), self.jumps(start));
            let mut route = Route { at: start, victims: Bitboard::EMPTY, num_hops: 0, jumps };
            seen.clear();
            while choice == Choice::Most || list.len() - first < limit {
                let (from, to) = (route.at, route.jumps.take_first(self.pieces.side));
                if !route.jumps.is_empty() {
                    forks.push(route);
                }
                hops.truncate(route.num_hops);
                hops.push(self.action(from, to));
                let (mut next, victims) = (self, route.victims | self.jumped(from, to, is_long));
                next.hop(Move { from: start.bitboard(), to: to.bitboard(), victims });
                route = Route { at: to, victims, num_hops: hops.len(), jumps: next.jumps(to) };

                // A short-range piece must go round a ring of four to have a second route.
                let may_repeat = victims.len() >= if is_long { 2 } else { 4 };
                if !may_repeat || seen.insert(victims | to.bitboard(), ()).is_none() {
                    if !route.jumps.is_empty() {
                        continue;
                    } else if choice == Choice::Most && victims.len() > most {
                        most = victims.len();
                        list.truncate(first);
                    }
                    if victims.len() >= most && list.len() - first < limit {
                        next.end_turn(to.bitboard());
                        list.extend(keep(&hops, &next));
                    }
                }
                let Some(fork) = forks.pop() else { break };
                route = fork;
            }
        }
    }

    /// What a jump takes. A short one needs no table, and the next hop waits on this.
    #[inline(always)]
    fn jumped(&self, from: S, to: S, is_long: bool) -> Bitboard<S> {
        let middle = S::from_bit(from.bit().midpoint(to.bit()));
        if is_long { self.move_between(from, to).victims } else { middle.bitboard() }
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
                self.search_chains(choice, &mut chains, usize::MAX, |hops, _| {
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
