//! Alpha-beta search, by iterative deepening.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use super::agent::{Agent, SearchResult, Searcher};
use super::budget::{Budget, Callback, Meter};
use super::transpositions::{Bound, Entry, Transpositions};
use crate::model::{Action, Position, Side};
use crate::support::limits::MAX_SEARCH_DEPTH;
use crate::support::{ErrorKind, Result, Rng};

/// A win now, in hundredths. Each move before it takes one off.
const WIN: i32 = 100_000;
const MATE_THRESHOLD: i32 = WIN / 2;
const INFINITY: i32 = 2 * WIN;

/// Alpha-beta search for every game but pacheh. See [`Agent`].
///
/// Depth counts moves as [`perft`](crate::perft()) does, and forced captures are searched beyond
/// it. A move's value is exactly that of minimax to that depth. A win is 1000 and a loss −1000,
/// brought 0.01 nearer to 0 by each move or hop before that end, and a draw is 0. An unfinished
/// position is worth the mover's lead, where a man or a stored counter counts 1, a king more, and a
/// counter that may yet be lost less.
///
/// ```
/// use papan::search::{Agent, AlphaBeta};
///
/// let agent = AlphaBeta::new().with_depth(8)?.with_seconds(0.5)?;
/// let action = agent.choose(&papan::Dam::default())?;
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct AlphaBeta {
    depth: Option<u8>,
    pub(super) budget: Budget,
    pub(super) seed: u64,
}

impl AlphaBeta {
    /// With seed 1. Until it is given a budget, that is depth 6.
    pub fn new() -> Self {
        Self { depth: None, budget: Budget::default(), seed: 1 }
    }

    /// A budget in depth, up to [`MAX_SEARCH_DEPTH`].
    ///
    /// # Errors
    ///
    /// If it is 0 or over that limit.
    pub fn with_depth(self, depth: u32) -> Result<Self> {
        ErrorKind::check_range("depth", depth, 1..=MAX_SEARCH_DEPTH)?;
        Ok(Self { depth: Some(depth as u8), ..self })
    }

    /// A budget in positions searched. The answer is that of the last depth finished.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self> {
        self.budget.set_work("nodes", nodes, u64::MAX).map(|()| self)
    }

    /// A budget in time for each choice. With several, the first to run out ends the search.
    ///
    /// # Errors
    ///
    /// Unless it is above 0 and at most 10⁹.
    pub fn with_seconds(mut self, seconds: f64) -> Result<Self> {
        self.budget.set_seconds(seconds).map(|()| self)
    }

    /// The seed that chooses between moves of equal value.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Default for AlphaBeta {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for AlphaBeta {}

/// A move at the root. Among equal values the lower tie-break wins.
#[derive(Clone, Copy)]
struct Candidate {
    action: Action,
    value: i32,
    tie_break: u64,
}

impl Searcher for AlphaBeta {
    fn check_game<P: Position>(&self, position: &P) -> Result<()> {
        if !position.has_chance() {
            return Ok(());
        }
        let game = position.info().name();
        let cause = format!("AlphaBeta cannot play {game}, which has throws; use Mcts");
        Err(ErrorKind::Argument.because(cause))
    }

    fn search<P: Position>(
        &self,
        root: P,
        wants_values: bool,
        progress: Callback<'_>,
    ) -> Result<SearchResult> {
        let meter = Meter::new(self.budget, 1024, progress);
        let mut search = Search { table: Transpositions::new(), meter, moves: Vec::new() };
        let mut rng = Rng::stream(self.seed, root.key());
        let unsearched = |action| Candidate {
            action,
            value: static_value(&root, action),
            tie_break: rng.next_u64(),
        };
        let mut ranked: Vec<_> = root.legal_actions().into_iter().map(unsearched).collect();
        let rank = |ranked: &mut [Candidate]| {
            ranked.sort_by_key(|candidate| (Reverse(candidate.value), candidate.tie_break))
        };
        rank(&mut ranked);

        let deepest =
            self.depth.unwrap_or(if self.budget == Budget::default() { 6 } else { u8::MAX });
        for depth in 1..=deepest {
            search.table.make_room(4 * search.meter.done);
            let Continue(deeper) = search.search_root(&root, ranked.clone(), depth, wants_values)
            else {
                break;
            };
            ranked = deeper;
            rank(&mut ranked);
            let wanted = if wants_values { &ranked[..] } else { &ranked[..1] };
            // An ending beyond the depth was reached by captures, and there may be a nearer one.
            if wanted.iter().all(|candidate| WIN - candidate.value.abs() <= depth.into()) {
                break;
            }
        }
        search.meter.check_not_stopped()?;
        let values = ranked
            .iter()
            .map(|candidate| (candidate.action, f64::from(candidate.value) / 100.0))
            .collect();
        Ok(SearchResult { best: ranked[0].action, values })
    }
}

/// What a position is worth to a player, with no search, `ply` moves from the root.
#[inline]
fn evaluate<P: Position>(position: &P, player: usize, ply: i32) -> i32 {
    match position.outcome().map(|outcome| outcome.winner()) {
        None => position.evaluate(player) - position.evaluate(Side::of(player).other().player()),
        Some(None) => 0,
        Some(Some(winner)) if winner == player => WIN - ply,
        Some(Some(_)) => ply - WIN,
    }
}

/// A move's value for its mover, with no search.
fn static_value<P: Position>(position: &P, action: Action) -> i32 {
    let mut next = *position;
    next.apply_unchecked(action);
    evaluate(&next, position.player(), 1)
}

/// The table counts the moves to an ending from its own position, and not from the root.
fn shift_mate_distance(value: i32, moves: i32) -> i32 {
    if value.abs() > MATE_THRESHOLD { value + value.signum() * moves } else { value }
}

struct Search<'a> {
    table: Transpositions,
    meter: Meter<'a>,
    /// The moves of each position on the path. On the stack they would overflow a small one.
    moves: Vec<Action>,
}

impl Search<'_> {
    fn search_root<P: Position>(
        &mut self,
        root: &P,
        mut moves: Vec<Candidate>,
        depth: u8,
        wants_values: bool,
    ) -> ControlFlow<(), Vec<Candidate>> {
        let mut alpha = -INFINITY;
        for candidate in &mut moves {
            candidate.value =
                self.search_move(root, candidate.action, depth, 0, (alpha, INFINITY))?;
            if !wants_values {
                // One less, so that an equal move gets its exact value, for the tie-break.
                alpha = alpha.max(candidate.value - 1);
            }
        }
        Continue(moves)
    }

    /// A move's value for its mover. It is negated only if the other player moves next.
    #[inline]
    fn search_move<P: Position>(
        &mut self,
        position: &P,
        action: Action,
        depth: u8,
        ply: i32,
        (alpha, beta): (i32, i32),
    ) -> ControlFlow<(), i32> {
        let mut next = *position;
        next.apply_unchecked(action);
        let depth = depth.saturating_sub(u8::from(!next.is_mid_chain()));
        if next.player() == position.player() {
            self.negamax(&next, depth, ply + 1, (alpha, beta))
        } else {
            Continue(-self.negamax(&next, depth, ply + 1, (-beta, -alpha))?)
        }
    }

    fn negamax<P: Position>(
        &mut self,
        position: &P,
        depth: u8,
        ply: i32,
        (alpha, beta): (i32, i32),
    ) -> ControlFlow<(), i32> {
        self.meter.spend()?;
        if (depth == 0 && !position.must_capture()) || position.is_over() {
            return Continue(evaluate(position, position.player(), ply));
        }
        let key = position.key();
        let known = self.table.get(key);
        // Only the same depth will do, so that the result is exactly that of plain minimax.
        if let Some(Entry { value, bound, .. }) = known.filter(|entry| entry.depth == depth) {
            let value = shift_mate_distance(value, -ply);
            if (bound != Bound::Upper && value >= beta)
                || (bound != Bound::Lower && value <= alpha)
                || bound == Bound::Exact
            {
                return Continue(value);
            }
        }

        let (mut value, mut best) = (-INFINITY, 0);
        let first = self.moves.len();
        push_ordered_moves(&mut self.moves, position, depth, known.map(|entry| entry.best));
        for index in first..self.moves.len() {
            let action = self.moves[index];
            let found = self.search_move(position, action, depth, ply, (alpha.max(value), beta))?;
            if found > value {
                (value, best) = (found, action);
            }
            if value >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        let bound = match value {
            _ if value >= beta => Bound::Lower,
            _ if value <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        self.table.put(Entry { key, value: shift_mate_distance(value, ply), best, depth, bound });
        Continue(value)
    }
}

/// Move ordering: the table's move first, and then, if the depth repays it, by static value.
#[inline(never)]
fn push_ordered_moves<P: Position>(
    moves: &mut Vec<Action>,
    position: &P,
    depth: u8,
    first: Option<Action>,
) {
    let mut actions = position.legal_actions();
    if depth > 1 {
        actions.0.sort_by_cached_key(|&action| Reverse(static_value(position, action)));
    }
    if let Some(at) = actions.iter().position(|&action| Some(action) == first) {
        actions.0[..=at].rotate_right(1);
    }
    moves.extend_from_slice(&actions);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::AnyPosition;

    fn minimax<P: Position>(position: &P, me: usize, depth: u8, ply: i32) -> i32 {
        if position.is_over() || (depth == 0 && !position.must_capture()) {
            return evaluate(position, me, ply);
        }
        let values = position
            .legal_actions()
            .into_iter()
            .map(|action| plain(position, action, me, depth, ply));
        if position.player() == me { values.max() } else { values.min() }.unwrap()
    }

    fn plain<P: Position>(position: &P, action: Action, me: usize, depth: u8, ply: i32) -> i32 {
        let next = position.after(action).unwrap();
        minimax(
            &next,
            me,
            if next.is_mid_chain() { depth } else { depth.saturating_sub(1) },
            ply + 1,
        )
    }

    fn assert_is_minimax(position: &AnyPosition, depth: u8, seed: u64) {
        let agent = AlphaBeta::new().with_depth(depth.into()).unwrap().with_seed(seed);
        let wanted =
            |action| f64::from(plain(position, action, position.player(), depth, 0)) / 100.0;
        let values: Vec<_> = position.legal_actions().iter().map(|&a| (a, wanted(a))).collect();
        assert_eq!(agent.values(position).unwrap(), values, "{position:?}");
        let chosen = wanted(agent.choose(position).unwrap());
        assert!(values.iter().all(|other| other.1 <= chosen), "{position:?}");
    }

    #[test]
    fn the_values_and_the_choice_are_those_of_plain_minimax() {
        let games = [
            ("chongkak(holes=4,rounds=1)", 6),
            ("congkak(holes=4)", 5),
            ("dam(preset=english,quiet_limit=6)", 4),
            ("dam(preset=brazilian)", 3),
            ("apit(movement=step,quiet_limit=5)", 2),
        ];
        for ((rules, depth), seed) in
            games.into_iter().flat_map(|game| (0..3).map(move |seed| (game, seed)))
        {
            let (mut position, mut rng) = (AnyPosition::from_rules(rules).unwrap(), Rng::new(seed));
            for _ in 0..80 {
                let Some(action) = position.random_action(&mut rng) else { break };
                assert_is_minimax(&position, depth, seed);
                position.apply(action).unwrap();
            }
        }
    }

    #[test]
    fn so_they_are_in_random_endings() {
        let mut rng = Rng::new(1);
        for seed in 0..1500 {
            let mut squares: Vec<_> = (5..=28).collect();
            rng.shuffle(&mut squares);
            let [white, black] = [&squares[..12], &squares[12..]].map(|squares| {
                let pieces = squares[..1 + rng.below(4) as usize].iter();
                crate::support::text::join(
                    pieces.map(|at| format!("{}{at}", ["K", "", ""][rng.below(3) as usize])),
                    ",",
                )
            });
            let rules = ["dam", "dam(preset=english)", "dam(preset=brazilian)"][seed % 3];
            let position = AnyPosition::from_text(rules, &format!("B:W{white}:B{black}")).unwrap();
            if !position.is_over() {
                assert_is_minimax(&position, 3, seed as u64);
            }
        }
    }

    #[test]
    fn a_win_found_through_captures_does_not_hide_a_quicker_one() {
        for text in ["B:Wh4,a5:BKc3,Ke3,g5,b8", "B:Wa3,c3:BKe1,Ke3,g5,b6,d6,a7,d8,f8,h8"] {
            for seed in 0..8 {
                assert_is_minimax(&AnyPosition::from_text("dam", text).unwrap(), 3, seed);
            }
        }
    }
}
