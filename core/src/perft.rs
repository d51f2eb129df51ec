//! Counting move sequences, to compare one move generator with another.

use std::ops::ControlFlow;

use crate::cpu::{Cpu, with_best_cpu};
use crate::error::{ErrorKind, Result};
use crate::limits::MAX_PERFT_DEPTH;
use crate::position::{Position, Work};
use crate::progress::Progress;

/// Counts the sequences of `depth` moves from a position.
///
/// In dam a whole chain of captures is one move, and every distinct series of hops counts.
/// Elsewhere every move is one: extra moves, throws and passes too. A depth over
/// [`MAX_PERFT_DEPTH`] is refused.
///
/// ```
/// assert_eq!(papan::perft(&papan::Dam::default(), 4)?, 1469);
/// # Ok::<(), papan::Error>(())
/// ```
pub fn perft<P: Position>(position: &P, depth: u32) -> Result<u64> {
    perft_with_progress(position, depth, |_| ControlFlow::Continue(()))
}

/// [`perft`] with a callback, which is told the count so far and can stop the work with an error
/// of the kind [`ErrorKind::Stopped`].
pub fn perft_with_progress<P: Position>(
    position: &P,
    depth: u32,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<u64> {
    ErrorKind::check_range("the perft depth", depth, 0..=MAX_PERFT_DEPTH)?;
    if depth == 0 {
        return Ok(1);
    }
    let perft = Perft { depth, leaves: 0, visits: 0, progress: &mut progress };
    let leaves = position.dispatch(perft).continue_value();
    leaves.ok_or_else(|| ErrorKind::Stopped.because("perft was stopped"))
}

struct Perft<'a> {
    depth: u32,
    leaves: u64,
    visits: u64,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl Work for Perft<'_> {
    type Output = ControlFlow<(), u64>;

    fn run<P: Position>(mut self, position: P) -> Self::Output {
        let depth = self.depth;
        with_best_cpu!(cpu => self.visit(&position, depth, cpu))?;
        ControlFlow::Continue(self.leaves)
    }
}

impl Perft<'_> {
    const VISITS_PER_REPORT: u64 = 1 << 16;

    fn visit<P: Position>(&mut self, position: &P, depth: u32, cpu: impl Cpu) -> ControlFlow<()> {
        self.visits += 1;
        if self.visits.is_multiple_of(Self::VISITS_PER_REPORT) {
            (self.progress)(Progress::new(self.leaves, None))?;
        }
        cpu.enter(
            #[inline(always)]
            || {
                position.each_next(
                    #[inline(always)]
                    |next| self.count(next, depth, cpu),
                )
            },
        )
    }

    /// Counts on from a position that one move from `depth` has led to.
    #[inline(always)]
    fn count<P: Position>(&mut self, next: &P, depth: u32, cpu: impl Cpu) -> ControlFlow<()> {
        let left = depth - u32::from(!next.is_mid_chain());
        if left == 0 {
            self.leaves += 1;
        } else if left == 1
            && let Some(moves) = next.count_moves()
        {
            self.leaves += u64::from(moves);
        } else {
            self.visit(next, left, cpu)?;
        }
        ControlFlow::Continue(())
    }
}
