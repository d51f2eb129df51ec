//! What is legal. A game states it once, in `legal`, and all else is a view of that.

use super::{Action, ActionList, LaneVisitor};
use crate::support::{Cpu, Portable, Result, Rng};

/// The moves or throws that can be played in a position. It is small, and holds no list.
pub(crate) trait MoveSet<Move> {
    fn len(&self) -> u32;

    /// The move that has `n` others before it, in an order that is the same on every `Cpu`.
    fn nth(&self, n: u32, cpu: impl Cpu) -> Move;

    fn contains(&self, candidate: Move) -> bool;

    /// In any order.
    fn for_each(&self, visit: impl FnMut(Move));

    /// [`Position::must_capture`](super::Position::must_capture), at no further cost.
    #[inline(always)]
    fn is_forced_capture(&self) -> bool {
        false
    }

    /// The move that a random number picks, each as likely as another.
    #[inline(always)]
    fn choose(&self, random: u64, cpu: impl Cpu) -> Option<Move> {
        if self.len() == 0 { None } else { Some(self.nth(Rng::scale(random, self.len()), cpu)) }
    }
}

/// Is given a whole move's hops and the position after them.
pub(crate) trait Keep<P, T>: FnMut(&[Action], &P) -> Option<T> {}
impl<P, T, F: FnMut(&[Action], &P) -> Option<T>> Keep<P, T> for F {}

/// Generating and making moves. A game replaces a provided method only to be faster.
pub(crate) trait Moves: Copy {
    /// A move or a throw in the game's own terms, which are quicker to play than an action.
    type Move: Copy;

    fn legal(&self, cpu: impl Cpu) -> impl MoveSet<Self::Move>;

    /// Plays a legal move.
    fn play(&mut self, legal: Self::Move, cpu: impl Cpu);

    /// What an action stands for here, legal or not, unless it cannot even be tried.
    fn decode(&self, action: Action) -> Option<Self::Move>;

    fn encode(&self, legal: Self::Move) -> Action;

    #[inline(always)]
    fn played(mut self, legal: Self::Move, cpu: impl Cpu) -> Self {
        self.play(legal, cpu);
        self
    }

    /// Plays a legal action.
    #[inline(always)]
    fn play_action(&mut self, action: Action) {
        self.play(self.decode(action).expect("the action is legal"), Portable);
    }

    /// The move that a random number picks, or the throw, at its true odds.
    #[inline(always)]
    fn sample(&self, random: u64, cpu: impl Cpu) -> Option<Self::Move> {
        self.legal(cpu).choose(random, cpu)
    }

    /// Plays what `sample` gives. False after the end.
    #[inline(always)]
    fn play_sample(&mut self, random: u64, cpu: impl Cpu) -> bool {
        let Some(sampled) = self.sample(random, cpu) else { return false };
        self.play(sampled, cpu);
        true
    }

    /// Puts the actions in an empty list, ascending. Returning it would copy all its capacity.
    #[inline(always)]
    fn list_actions(&self, actions: &mut ActionList) {
        self.legal(Portable).for_each(
            #[inline(always)]
            |legal| actions.insert(self.encode(legal)),
        );
    }

    /// Where no throw is due, sets the actions in a mask that is all false.
    #[inline(always)]
    fn mark_actions(&self, mask: &mut [bool], cpu: impl Cpu) {
        self.legal(cpu).for_each(|legal| mask[usize::from(self.encode(legal))] = true);
    }

    /// The legal moves, unless one might be the first of several hops. So each is a whole move.
    #[inline(always)]
    fn legal_unless_chain(&self, cpu: impl Cpu) -> Option<impl MoveSet<Self::Move>> {
        Some(self.legal(cpu))
    }

    /// Runs `work` on this position. A game may have it compiled again for its commonest cases.
    #[inline(always)]
    fn specialize<R>(self, work: impl FnOnce(Self) -> R) -> R {
        work(self)
    }

    /// Where there may be a chain, adds to a list what `keep` makes of each whole move. It adds up to
    /// `limit` chains, the first by their actions.
    fn list_chains<T>(&self, _list: &mut Vec<T>, _limit: usize, _keep: impl Keep<Self, T>) {}

    /// Gives the visitor the game's lanes, if it has any for these options.
    fn visit_lanes(&self, _visitor: impl LaneVisitor<Self>) -> Option<Result<()>> {
        None
    }
}
