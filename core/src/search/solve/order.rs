//! Move ordering. A wrong order costs time, and never changes a result.
//!
//! The weights are in 32nds of a counter, and were tuned on boards of 6 and 7 holes.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;

use crate::games::chongkak::Round;
use crate::model::Side;
use crate::search::budget::Meter;
use crate::support::Cpu;

pub(super) const MOST_MOVES: usize = 10;

const STORED: i32 = 32;
const IN_ROW: i32 = 8;
/// For each counter in play, to the player whose move it is.
const TEMPO: i32 = 3;
/// For each counter left in play, as a proof with fewer is shorter.
const PROOF_COST: i32 = 16;

/// How good a move looks for its mover. The more there is to prove, the further it looks.
#[inline(always)]
pub(super) fn ordering_score(
    before: &Round,
    after: &Round,
    meter: &mut Meter<'_>,
    cpu: impl Cpu,
) -> ControlFlow<(), i32> {
    let mut search = ShallowSearch { side: before.side(), meter, cpu };
    let depth = ((before.in_play() - 19) / 11).min(7);
    Continue(search.value(after, depth, i32::MIN, i32::MAX)? - PROOF_COST * after.in_play())
}

#[inline(always)]
fn evaluate(round: &Round, side: Side, cpu: impl Cpu) -> i32 {
    let lead = 2 * round.score(side) - round.counters();
    if round.is_over(cpu) {
        return STORED * lead;
    }
    let stored = round.store(side) - round.store(side.other());
    let tempo = if round.side() == side { TEMPO } else { -TEMPO };
    STORED * stored + IN_ROW * (lead - stored) + tempo * round.in_play()
}

/// A shallow alpha-beta search over that evaluation.
struct ShallowSearch<'a, 'b, C> {
    side: Side,
    meter: &'a mut Meter<'b>,
    cpu: C,
}

impl<C: Cpu> ShallowSearch<'_, '_, C> {
    #[inline(always)]
    fn value(&mut self, round: &Round, depth: i32, alpha: i32, beta: i32) -> ControlFlow<(), i32> {
        if depth <= 0 || round.is_over(self.cpu) {
            return Continue(evaluate(round, self.side, self.cpu));
        }
        self.expand(round, depth, alpha, beta)
    }

    fn expand(
        &mut self,
        round: &Round,
        depth: i32,
        mut alpha: i32,
        mut beta: i32,
    ) -> ControlFlow<(), i32> {
        self.meter.spend()?;
        let (cpu, is_own) = (self.cpu, round.side() == self.side);
        cpu.enter(
            #[inline(always)]
            || {
                let mut children = ArrayVec::<(i32, Round), MOST_MOVES>::new();
                for (_, next) in round.successors(cpu) {
                    children.push((-evaluate(&next, round.side(), cpu), next));
                }
                if depth > 1 {
                    children.sort_unstable_by_key(|child| child.0);
                }
                for (_, next) in &children {
                    let value = self.value(next, depth - 1, alpha, beta)?;
                    (alpha, beta) =
                        if is_own { (alpha.max(value), beta) } else { (alpha, beta.min(value)) };
                    if alpha >= beta {
                        break;
                    }
                }
                Continue(if is_own { alpha } else { beta })
            },
        )
    }
}
