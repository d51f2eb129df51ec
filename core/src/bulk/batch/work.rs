//! The loops over a batch's slots, compiled for each game and each kind of processor.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Slot;
use crate::model::{Action, Position, Visitor};
use crate::support::{Cpu, with_best_cpu};

/// Few enough that their masks stay in the nearest cache.
const MASKS_AT_ONCE: usize = 16;

/// What one thread does with its share of the slots.
pub(super) enum Work<'a, P> {
    /// Clears the flag unless every action is legal, and there is room to record it.
    Prepare {
        slots: &'a mut [Slot<P>],
        actions: &'a [Action],
        are_ready: &'a AtomicBool,
    },
    Step {
        slots: &'a mut [Slot<P>],
        actions: &'a [Action],
        start: &'a P,
        max_moves: u64,
    },
    Sample {
        slots: &'a mut [Slot<P>],
        out: &'a mut [Action],
    },
    Observe {
        slots: &'a [Slot<P>],
        out: &'a mut [u8],
        is_final: bool,
    },
    Mask {
        slots: &'a [Slot<P>],
        out: &'a mut [bool],
    },
}

impl<P: Position> Visitor for Work<'_, P> {
    type Output = ();

    fn visit<G: Position>(self, game: G) {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.run(game, cpu)));
    }
}

impl<P: Position> Work<'_, P> {
    #[inline(always)]
    fn run<G: Position>(self, game: G, cpu: impl Cpu) {
        match self {
            Self::Prepare { slots, actions, are_ready } => {
                for (slot, &action) in slots.iter_mut().zip(actions) {
                    if !slot.position.concrete::<G>().allows(action) || slot.make_room().is_err() {
                        return are_ready.store(false, Relaxed);
                    }
                }
            }
            Self::Step { slots, actions, start, max_moves } => {
                for (slot, &action) in slots.iter_mut().zip(actions) {
                    slot.step::<G>(action, start, max_moves, cpu);
                }
            }
            Self::Sample { slots, out } => {
                for (slot, action) in slots.iter_mut().zip(out) {
                    let sampled = slot.position.concrete::<G>().sample(&mut slot.chooser, cpu);
                    *action = sampled.expect("a slot's game is never over");
                }
            }
            Self::Observe { slots, out, is_final } => {
                for (slot, row) in slots.iter().zip(out.chunks_exact_mut(game.shape().size())) {
                    let position: &G =
                        if is_final { slot.final_position() } else { slot.position() }.concrete();
                    position.observe(position.player(), row);
                }
            }
            Self::Mask { slots, out } => {
                let width = game.num_actions();
                for (slots, rows) in
                    slots.chunks(MASKS_AT_ONCE).zip(out.chunks_mut(MASKS_AT_ONCE * width))
                {
                    rows.fill(false);
                    for (slot, row) in slots.iter().zip(rows.chunks_exact_mut(width)) {
                        slot.position.concrete::<G>().mark_moves(row);
                    }
                }
            }
        }
    }
}
