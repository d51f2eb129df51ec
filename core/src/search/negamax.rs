//! The recursion of alpha-beta: a principal-variation search in negamax form.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use super::budget::Meter;
use super::transpositions::{Bound, Entry, TranspositionTable};
use crate::model::{Action, ActionList, GameState, Side};
use crate::support::with_best_cpu;

/// A win now, in hundredths. Each move before it takes one off.
pub(super) const WIN: i32 = 100_000;
pub(super) const MATE_THRESHOLD: i32 = WIN / 2;
pub(super) const INFINITY: i32 = 2 * WIN;

const MOST_HISTORY: i32 = 1 << 15;

type Value = ControlFlow<(), i32>;

/// What a position is worth to a player, with no search, `ply` moves from the root.
pub(super) fn evaluate<G: GameState>(position: &G, player: usize, ply: usize) -> i32 {
    match position.outcome().map(|outcome| outcome.winner()) {
        None => lead(position, player),
        Some(None) => 0,
        Some(Some(winner)) if winner == player => WIN - ply as i32,
        Some(Some(_)) => ply as i32 - WIN,
    }
}

#[inline(never)]
fn lead<G: GameState>(position: &G, player: usize) -> i32 {
    let other = Side::of(player).other().player();
    with_best_cpu!(|_cpu| position.evaluate(player) - position.evaluate(other))
}

/// The table counts the moves to an ending from its own position, and not from the root.
fn shift_mate_distance(value: i32, moves: i32) -> i32 {
    if value.abs() > MATE_THRESHOLD { value + value.signum() * moves } else { value }
}

/// What is kept for each move of the line being searched.
#[derive(Default)]
struct Ply {
    /// The principal variation from here.
    line: Vec<Action>,
    /// The last move that caused a cutoff.
    killer: Option<Action>,
}

pub(super) struct Search<'a> {
    pub(super) meter: Meter<'a>,
    /// Whether it may prune and look at optional captures, and so differ from minimax.
    is_selective: bool,
    table: TranspositionTable,
    /// For each player and action, how often it has caused a cutoff.
    history: Vec<[i32; 2]>,
    plies: Vec<Ply>,
    /// The moves of each position on the path. On the stack they would overflow a small one.
    /// Each has its priority.
    moves: Vec<(i32, Action)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(root: &impl GameState, meter: Meter<'a>, is_selective: bool) -> Self {
        let (table, history) = (TranspositionTable::new(), vec![[0; 2]; root.num_actions()]);
        Self { meter, is_selective, table, history, plies: vec![Ply::default()], moves: Vec::new() }
    }

    /// Goes before each new depth.
    pub(super) fn prepare(&mut self) {
        self.table.make_room(2 * self.meter.done);
    }

    /// The principal variation of the root move just searched.
    pub(super) fn line(&self, action: Action) -> Vec<Action> {
        [&[action], &self.plies[1].line[..]].concat()
    }

    /// A move's value for its mover. All but the first are expected to fail low, so they are tried
    /// with a null window.
    #[inline(always)]
    pub(super) fn search_move<G: GameState>(
        &mut self,
        position: &G,
        (action, is_first): (Action, bool),
        depth: u8,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Value {
        let mut next = *position;
        next.apply_unchecked(action);
        let depth = depth.saturating_sub(u8::from(!next.is_mid_chain()));
        let mut top = if is_first { beta } else { alpha + 1 };
        loop {
            // The value is negated only if the other player moves next.
            let is_own = next.player() == position.player();
            let window = if is_own { (alpha, top) } else { (-top, -alpha) };
            let value = self.negamax(&next, depth, ply + 1, window)? * if is_own { 1 } else { -1 };
            if value <= alpha || value >= beta || top == beta {
                return Continue(value);
            }
            top = beta;
        }
    }

    fn negamax<G: GameState>(
        &mut self,
        position: &G,
        depth: u8,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Value {
        self.meter.spend()?;
        if self.plies.len() == ply {
            self.plies.push(Ply::default());
        }
        self.plies[ply].line.clear();
        if position.is_over() {
            return Continue(evaluate(position, position.player(), ply));
        }
        if position.must_capture() {
            self.meter.count_captures(1);
        } else if depth == 0 {
            return self.quiescence(position, ply, (alpha, beta));
        } else if let Some(value) = self.futile_value(position, depth, (alpha, beta)) {
            return Continue(value);
        }

        let key = position.key();
        let known = self.table.get(key);
        // For exact minimax only the same depth will do. A principal variation is never cut short.
        let is_enough =
            |entry: &Entry| entry.depth == depth || (self.is_selective && entry.depth > depth);
        if let Some(Entry { value, bound, .. }) =
            known.filter(|entry| beta - alpha == 1 && is_enough(entry))
        {
            let value = shift_mate_distance(value, -(ply as i32));
            if (bound != Bound::Upper && value >= beta) || (bound != Bound::Lower && value <= alpha)
            {
                return Continue(value);
            }
        }

        let (first, hashed) = (self.moves.len(), known.and_then(|entry| entry.best));
        self.push_moves(position, G::list_actions, ply, hashed);
        let (value, best) = self.search_moves(position, first, depth, ply, (alpha, beta))?;
        let bound = match best {
            None => Bound::Upper,
            Some(_) if value < beta => Bound::Exact,
            Some(action) => {
                self.plies[ply].killer = best;
                let count = &mut self.history[usize::from(action)][position.player()];
                *count = (*count + i32::from(depth).pow(2)).min(MOST_HISTORY);
                Bound::Lower
            }
        };
        let stored = shift_mate_distance(value, ply as i32);
        self.table.put(Entry { key, value: stored, best: best.or(hashed), depth, bound });
        Continue(value)
    }

    /// At the horizon a player may stand pat, or in a selective search capture.
    #[inline(always)]
    fn quiescence<G: GameState>(
        &mut self,
        position: &G,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> Value {
        let (standing, first) = (lead(position, position.player()), self.moves.len());
        if !self.is_selective || standing >= beta {
            return Continue(standing);
        }
        self.push_moves(position, G::list_optional_captures, ply, None);
        let (value, _) = self.search_moves(position, first, 0, ply, (alpha.max(standing), beta))?;
        Continue(value.max(standing))
    }

    /// Futility pruning: near the horizon, a lead far outside a null window is taken to stay there.
    #[inline(always)]
    fn futile_value<G: GameState>(
        &self,
        position: &G,
        depth: u8,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let applies =
            self.is_selective && depth <= 3 && beta - alpha == 1 && beta.abs() < MATE_THRESHOLD;
        let margin = position.futility_margin().filter(|_| applies)? * i32::from(depth);
        match lead(position, position.player()) {
            lead if lead - margin >= beta => Some(lead - margin),
            lead if lead + margin <= alpha && depth <= 2 => Some(lead + margin),
            _ => None,
        }
    }

    /// Searches and pops the moves from `first` on. It gives the best move only if that beats `alpha`.
    #[inline(always)]
    fn search_moves<G: GameState>(
        &mut self,
        position: &G,
        first: usize,
        depth: u8,
        ply: usize,
        (alpha, beta): (i32, i32),
    ) -> ControlFlow<(), (i32, Option<Action>)> {
        let (mut value, mut best) = (-INFINITY, None);
        for index in first..self.moves.len() {
            let (action, least) = (self.moves[index].1, alpha.max(value));
            let found =
                self.search_move(position, (action, index == first), depth, ply, (least, beta))?;
            value = value.max(found);
            if found > least {
                best = Some(action);
                if found >= beta {
                    break;
                }
                let (earlier, later) = self.plies.split_at_mut(ply + 1);
                earlier[ply].line.clear();
                earlier[ply].line.extend([action].iter().chain(&later[0].line));
            }
        }
        self.moves.truncate(first);
        Continue((value, best))
    }

    /// Move ordering: the table's move, then by gain, then the killer, then by history.
    #[inline(never)]
    fn push_moves<G: GameState>(
        &mut self,
        position: &G,
        list: fn(&G, &mut ActionList),
        ply: usize,
        hashed: Option<Action>,
    ) {
        let (mut actions, first) = (ActionList::new(), self.moves.len());
        list(position, &mut actions);
        let priority = |action: Action| {
            let history = match Some(action) {
                some if some == hashed => return i32::MAX,
                some if some == self.plies[ply].killer => MOST_HISTORY + 1,
                _ => self.history[usize::from(action)][position.player()],
            };
            position.gain(action).clamp(-30_000, 30_000) * (2 * MOST_HISTORY) + history
        };
        self.moves.extend(actions.iter().map(|&action| (priority(action), action)));
        self.moves[first..].sort_unstable_by_key(|next| Reverse(next.0));
    }
}
