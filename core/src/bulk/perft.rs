//! Counting move sequences, to compare one move generator with another.

use std::ops::ControlFlow;

use crate::model::{GameState, MoveSet, Position, with_game};
use crate::support::limits::MAX_PERFT_DEPTH;
use crate::support::{Cpu, ErrorKind, Progress, Result, with_best_cpu};

/// Counts the sequences of moves from a position, to a depth or by some [`PerftSettings`].
///
/// In draughts a whole chain of captures is one move, and every distinct series of hops counts.
/// Elsewhere every move is one: extra moves, throws and passes too.
///
/// ```
/// assert_eq!(papan::perft(&papan::Dam::default(), 4)?, 1469);
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Argument`] for a depth over [`MAX_PERFT_DEPTH`], or [`ErrorKind::Stopped`].
pub fn perft<'a>(position: &impl Position, depth: impl Into<PerftSettings<'a>>) -> Result<u64> {
    count(position, depth.into(), false)
}

/// [`perft`] over [whole moves](Position::whole_moves), as most draughts programs count.
///
/// ```
/// use papan::{Dam, Position, perft, perft_whole};
///
/// let either_way_round = Dam::from_text("dam(king=short)", "W:WKc1:Bb2,d2,b4,d4")?;
/// assert_eq!((perft(&either_way_round, 1)?, perft_whole(&either_way_round, 1)?), (2, 1));
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`perft`].
pub fn perft_whole<'a>(
    position: &impl Position,
    depth: impl Into<PerftSettings<'a>>,
) -> Result<u64> {
    count(position, depth.into(), true)
}

/// How deep a [`perft`] goes, and who is told its progress. A plain depth converts to it.
///
/// ```
/// use std::ops::ControlFlow::Break;
///
/// let settings = papan::PerftSettings::from(50).with_progress(|_| Break(()));
/// assert!(papan::perft(&papan::Dam::default(), settings).is_err());
/// ```
#[must_use]
pub struct PerftSettings<'a> {
    depth: u32,
    progress: Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>,
}

impl From<u32> for PerftSettings<'_> {
    fn from(depth: u32) -> Self {
        Self { depth, progress: Box::new(|_| ControlFlow::Continue(())) }
    }
}

impl<'a> PerftSettings<'a> {
    /// A callback, which is told the count so far and can stop the work.
    pub fn with_progress(self, progress: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }
}

const VISITS_PER_REPORT: i32 = 1 << 16;
/// A search of chains can take milliseconds, so it counts as many visits.
const VISITS_PER_CHAIN: i32 = 1 << 10;

fn count(position: &impl Position, settings: PerftSettings<'_>, is_whole: bool) -> Result<u64> {
    ErrorKind::check_range("the perft depth", settings.depth, 0..=MAX_PERFT_DEPTH)?;
    with_game!(position, |game, settings: PerftSettings<'a>, is_whole: bool| -> Result<u64> {
        let PerftSettings { depth, mut progress } = settings;
        let mut walk =
            Walk { plain: vec![(*game, depth)], with_chains: vec![], is_whole, leaves: 0 };
        while with_best_cpu!(|cpu| walk.advance(cpu)) {
            if progress(Progress::new(walk.leaves, None)).is_break() {
                return Err(ErrorKind::Stopped.because("perft was stopped"));
            }
        }
        Ok(walk.leaves)
    })
}

/// A depth-first walk with its own stacks, as a recursion would overflow a small thread's.
struct Walk<G> {
    /// The positions yet to visit, each with the depth left.
    plain: Vec<(G, u32)>,
    with_chains: Vec<(G, u32)>,
    is_whole: bool,
    leaves: u64,
}

impl<G: GameState> Walk<G> {
    /// Visits some positions, and tells whether there may be more.
    #[inline(always)]
    fn advance(&mut self, cpu: impl Cpu) -> bool {
        let mut visits = 0;
        while visits < VISITS_PER_REPORT {
            // What `pop` returns would be copied twice, in slow, odd pieces.
            if let Some(&(position, depth)) = self.with_chains.last() {
                self.with_chains.pop();
                self.visit_chains(position, depth, cpu);
                visits += VISITS_PER_CHAIN;
            } else if let Some(&(position, depth)) = self.plain.last() {
                self.plain.pop();
                position.specialize(
                    #[inline(always)]
                    |position| self.visit(position, depth, cpu),
                );
                visits += 1;
            } else {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn visit(&mut self, position: G, depth: u32, cpu: impl Cpu) {
        let mut leaves = 0;
        match position.legal_unless_chain(cpu) {
            _ if depth == 0 => leaves = 1,
            None => self.with_chains.push((position, depth)),
            Some(moves) if depth == 1 => leaves = moves.len(),
            // Most of the work is here, where the replies are counted and not made.
            Some(moves) if depth == 2 => moves.for_each(
                #[inline(always)]
                |legal| {
                    position.played(legal, cpu).specialize(
                        #[inline(always)]
                        |next| match next.legal_unless_chain(cpu) {
                            Some(moves) => leaves += moves.len(),
                            None => self.with_chains.push((next, 1)),
                        },
                    );
                },
            ),
            Some(moves) => moves.for_each(
                #[inline(always)]
                |legal| self.plain.push((position.played(legal, cpu), depth - 1)),
            ),
        }
        self.leaves += u64::from(leaves);
    }

    #[inline(always)]
    fn visit_chains(&mut self, position: G, depth: u32, cpu: impl Cpu) {
        if !self.is_whole {
            position.legal(cpu).for_each(
                #[inline(always)]
                |legal| {
                    let next = position.played(legal, cpu);
                    match depth - u32::from(!next.is_mid_chain()) {
                        0 => self.leaves += 1,
                        depth => self.plain.push((next, depth)),
                    }
                },
            );
        } else if depth == 1 {
            let mut chains = Vec::new();
            position.specialize(
                #[inline(always)]
                |position| position.list_chains(&mut chains, usize::MAX, |_, _| Some(())),
            );
            self.leaves += chains.len() as u64;
        } else {
            position.list_chains(&mut self.plain, usize::MAX, |_, next| Some((*next, depth - 1)));
        }
    }
}
