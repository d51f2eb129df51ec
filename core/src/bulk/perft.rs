//! Counting move sequences, to compare one move generator with another.

use std::ops::ControlFlow;

use crate::model::{GameState, MoveSet, Position, Visitor};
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
    Count { settings: depth.into(), is_whole: false }.count(position)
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
    Count { settings: depth.into(), is_whole: true }.count(position)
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

struct Count<'a> {
    settings: PerftSettings<'a>,
    is_whole: bool,
}

impl Count<'_> {
    fn count(self, position: &impl Position) -> Result<u64> {
        let depth = self.settings.depth;
        ErrorKind::check_range("the perft depth", depth, 0..=MAX_PERFT_DEPTH)?;
        let leaves = if depth == 0 { Some(1) } else { position.dispatch(self).continue_value() };
        leaves.ok_or_else(|| ErrorKind::Stopped.because("perft was stopped"))
    }
}

impl Visitor for Count<'_> {
    type Output = ControlFlow<(), u64>;

    fn visit<G: GameState>(mut self, &position: &G) -> Self::Output {
        // Each with the depth left. A recursion would overflow a small thread's stack.
        let (mut pending, mut leaves) = (vec![(position, self.settings.depth)], 0);
        loop {
            leaves += with_best_cpu!(cpu => cpu.enter(#[inline(always)] || expand(&mut pending, self.is_whole, cpu)));
            if pending.is_empty() {
                return ControlFlow::Continue(leaves);
            }
            (self.settings.progress)(Progress::new(leaves, None))?;
        }
    }
}

/// Works through some of the pending positions, depth first, and returns the leaves found.
#[inline(always)]
fn expand<G: GameState>(pending: &mut Vec<(G, u32)>, is_whole: bool, cpu: impl Cpu) -> u64 {
    let (mut leaves, mut visits, mut chains) = (0, 0, Vec::new());
    // `pop` would copy it twice, in slow, odd pieces.
    while let Some(&(position, depth)) = pending.last().filter(|_| visits < VISITS_PER_REPORT) {
        pending.truncate(pending.len() - 1);
        visits += if position.may_chain() { VISITS_PER_CHAIN } else { 1 };
        if is_whole && position.may_chain() {
            position.list_chains(&mut chains, usize::MAX, |_, next| Some(*next));
            for next in chains.drain(..) {
                leaves += count_or_defer(next, depth - 1, pending, cpu);
            }
            continue;
        }
        position.legal(cpu).for_each(
            #[inline(always)]
            |legal| {
                let mut next = position;
                next.play(legal, cpu);
                leaves +=
                    count_or_defer(next, depth - u32::from(!next.is_mid_chain()), pending, cpu);
            },
        );
    }
    leaves
}

/// The leaves below a position if they can be counted at once, and else 0, with it left pending.
#[inline(always)]
fn count_or_defer<G: GameState>(
    position: G,
    depth: u32,
    pending: &mut Vec<(G, u32)>,
    cpu: impl Cpu,
) -> u64 {
    if depth == 1 && !position.may_chain() {
        return position.legal(cpu).len().into();
    } else if depth > 0 {
        pending.push((position, depth));
    }
    (depth == 0).into()
}
