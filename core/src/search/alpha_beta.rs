//! Alpha-beta search, by iterative deepening.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use super::budget::{Budget, Meter};
use super::negamax::{INFINITY, Search};
use super::node::{Node, WIN, evaluate, with_forced_hops};
use super::{Analysis, Request};
use crate::model::{Action, GameState};
use crate::support::limits::MAX_SEARCH_DEPTH;
use crate::support::{ErrorKind, Result, Rng};

/// Alpha-beta search for every game but pacheh. See [`Agent`](super::Agent).
///
/// Depth counts moves as [`perft`](crate::perft()) does, and forced captures are searched beyond
/// it. With a budget in depth alone, a move's value is exactly that of minimax to that depth. With
/// one in nodes or seconds, the search is selective, and so sees further.
///
/// A win is 1000 and a loss −1000, brought 0.01 nearer to 0 by each move or hop before that end, and
/// a draw is 0. An unfinished position is worth the mover's lead, where a man or a stored counter
/// counts about 1.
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
    pub(super) depth: Option<u8>,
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

    /// A budget in positions searched.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self> {
        self.budget.set_work("nodes", nodes, u64::MAX).map(|()| self)
    }

    /// A budget in time for a search or a turn. With several, the first to run out ends a search.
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

    pub(super) fn search<G: GameState>(&self, root: G, request: Request<'_>) -> Analysis {
        let Request { earlier, wants_values, progress } = request;
        let is_selective = self.budget != Budget::default();
        let meter = Meter::new(self.budget, 256, progress);
        let mut search = Search::new(&root, earlier, meter, is_selective);
        let mut rng = Rng::stream(self.seed, root.key());
        let unsearched = |(action, next)| Candidate {
            line: vec![action],
            value: evaluate(&next, root.player(), 1),
            tie_break: rng.next_u64(),
        };
        let mut ranked: Vec<_> = root.successors().map(unsearched).collect();
        ranked.sort_by_key(Candidate::rank);

        let mut finished = 0;
        for depth in 1..=self.depth.unwrap_or(if is_selective { u8::MAX } else { 6 }) {
            search.table.make_room(search.meter.done);
            if deepen(&mut search, &root, &mut ranked, depth, wants_values).is_break() {
                break;
            }
            finished = depth.into();
            let wanted = if wants_values { &ranked[..] } else { &ranked[..1] };
            // An ending beyond the depth was reached by captures, and there may be a nearer one.
            if wanted.iter().all(|candidate| WIN - candidate.value.abs() <= depth.into()) {
                break;
            }
        }
        let value = |candidate: &Candidate| f64::from(candidate.value) / 100.0;
        let mut values: Vec<_> = ranked.iter().map(|each| (each.line[0], value(each))).collect();
        values.sort_by_key(|value| value.0);
        Analysis {
            line: with_forced_hops(root, &ranked[0].line),
            value: value(&ranked[0]),
            values,
            nodes: search.meter.done,
            depth: Some(finished),
            visits: None,
            was_stopped: search.meter.was_stopped,
            moves: Vec::new(),
            text: String::new(),
        }
    }
}

impl Default for AlphaBeta {
    fn default() -> Self {
        Self::new()
    }
}

/// A move at the root, as the first of its line.
struct Candidate {
    line: Vec<Action>,
    value: i32,
    tie_break: u64,
}

impl Candidate {
    fn rank(&self) -> (Reverse<i32>, u64) {
        (Reverse(self.value), self.tie_break)
    }
}

/// Searches each move to a new depth, and brings the best to the front. If it is cut short, a move
/// that has beaten the earlier best stays there, but values are only changed all together.
fn deepen<G: GameState>(
    search: &mut Search<'_, G>,
    root: &G,
    ranked: &mut Vec<Candidate>,
    depth: u8,
    wants_values: bool,
) -> ControlFlow<()> {
    let (mut deeper, mut alpha) = (Vec::new(), -INFINITY);
    for index in 0..ranked.len() {
        let (action, tie_break) = (ranked[index].line[0], ranked[index].tie_break);
        // A move that would win a tie need only equal the best.
        let least =
            alpha - i32::from(index > 0 && !wants_values && tie_break < ranked[0].tie_break);
        let next = Node::root(*root).after(&root.decode(action).expect("the action is legal"));
        let depth = depth - u8::from(!next.position.is_mid_chain());
        let is_scout = alpha > -INFINITY;
        let value = search.search_move(root.player(), &next, depth, is_scout, (least, INFINITY))?;
        let rest = &search.lines[next.ply][..];
        let searched = || Candidate { line: [&[action], rest].concat(), value, tie_break };
        if wants_values {
            deeper.push(searched());
        } else if value > least {
            (alpha, ranked[index]) = (value, searched());
            ranked[..=index].rotate_right(1);
        }
    }
    if wants_values {
        deeper.sort_by_key(Candidate::rank);
        *ranked = deeper;
    }
    Continue(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::AnyPosition;
    use crate::model::{Dispatch, Position, with_game};
    use crate::search::Agent;

    fn minimax<G: GameState>(position: &G, me: usize, depth: u8, ply: usize) -> i32 {
        if position.is_over() || (depth == 0 && !position.must_capture()) {
            return evaluate(position, me, ply);
        }
        let values = position.successors().map(|(_, next)| after_move(&next, me, depth, ply));
        if position.player() == me { values.max() } else { values.min() }.unwrap()
    }

    fn after_move<G: GameState>(next: &G, me: usize, depth: u8, ply: usize) -> i32 {
        minimax(next, me, depth.saturating_sub(u8::from(!next.is_mid_chain())), ply + 1)
    }

    fn assert_is_minimax(position: &AnyPosition, depth: u8, seed: u64) {
        let agent = AlphaBeta::new().with_depth(depth.into()).unwrap().with_seed(seed);
        let wanted = |action| {
            with_game!(position, |game, action: Action, depth: u8| -> f64 {
                f64::from(after_move(&game.after(action).unwrap(), game.player(), depth, 0)) / 100.0
            })
        };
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
