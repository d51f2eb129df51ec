//! One of a batch's games.

use crate::model::{Action, PerPlayer, Position, sample_action};
use crate::support::{Cpu, Portable, Result, Rng, copied, reserve, reserved};

/// One place in a [`Batch`](super::Batch): the game now there, and what the last step did.
///
/// ```
/// use papan::{Batch, Dam, Position};
///
/// let mut batch = Batch::new(Dam::default(), 1, 1)?;
/// batch.set_max_moves(1)?;
/// batch.step(&Dam::default().legal_actions()[..1])?;
/// let slot = &batch.slots()[0];
/// assert!(slot.is_truncated());
/// assert_eq!((slot.final_position().player(), slot.position().player()), (1, 0));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slot<P> {
    pub(super) position: P,
    /// The last position of the game that the last step ended or cut off.
    pub(super) replaced: Option<P>,
    pub(super) actions: Vec<Action>,
    pub(super) shells: Rng,
    /// Apart from the shells, so that asking for random actions changes no throw.
    pub(super) chooser: Rng,
}

impl<P: Position> Slot<P> {
    pub(super) fn new(start: P, seed: u64, index: usize) -> Result<Self> {
        let actions = reserved(usize::from(start.is_chance()), "moves")?;
        Ok(Self::with_room(start, seed, index, actions))
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let actions = copied(&self.actions, "moves")?;
        Ok(Self { actions, shells: self.shells.clone(), chooser: self.chooser.clone(), ..*self })
    }

    /// It keeps the room for moves, and so allocates nothing.
    pub(super) fn reset(&mut self, start: P, seed: u64, index: usize) {
        self.actions.clear();
        *self = Self::with_room(start, seed, index, std::mem::take(&mut self.actions));
    }

    fn with_room(start: P, seed: u64, index: usize, actions: Vec<Action>) -> Self {
        let [shells, chooser] = [index as u64, !(index as u64)].map(|n| Rng::stream(seed, n));
        let mut slot = Self { position: start, replaced: None, actions, shells, chooser };
        slot.throw_if_due(Portable);
        slot
    }

    /// The game now in the slot, which may be a new one. A move is always due in it.
    #[inline]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The game just stepped, even if a new one has taken its place.
    #[inline]
    pub fn final_position(&self) -> &P {
        self.replaced.as_ref().unwrap_or(&self.position)
    }

    /// Whether the last step ended its game by the rules.
    #[inline]
    pub fn is_terminated(&self) -> bool {
        self.replaced.as_ref().is_some_and(P::is_over)
    }

    /// Whether the last step cut its game off at `max_moves`.
    #[inline]
    pub fn is_truncated(&self) -> bool {
        self.replaced.is_some() && !self.is_terminated()
    }

    /// Every player's reward for the last step: the returns of a game that it ended, or else 0.
    #[inline]
    pub fn rewards(&self) -> PerPlayer<f32> {
        match &self.replaced {
            Some(last) => PerPlayer::of(last.returns().iter().map(|&value| value as f32)),
            None => PerPlayer::of(std::iter::repeat_n(0.0, self.position.num_players())),
        }
    }

    /// For a step's move and throw.
    #[inline(always)]
    pub(super) fn make_room(&mut self) -> Result<()> {
        reserve(&mut self.actions, 2, "the game's moves").map(drop)
    }

    #[inline(always)]
    pub(super) fn step(&mut self, action: Action, start: &P, max_moves: u64, cpu: impl Cpu) {
        self.position.apply_on(action, cpu);
        self.actions.push(action);
        // Before any cut, so that a learner can value the last position like any other.
        self.throw_if_due(cpu);
        self.replaced = None;
        if self.position.is_over() || self.actions.len() as u64 >= max_moves {
            self.restart(start);
        }
    }

    #[inline(always)]
    fn throw_if_due(&mut self, cpu: impl Cpu) {
        if self.position.is_chance()
            && let Some(throw) = sample_action(&self.position, self.shells.next_u64(), cpu)
        {
            self.position.apply_unchecked(throw);
            self.actions.push(throw);
        }
    }

    #[cold]
    fn restart(&mut self, start: &P) {
        self.replaced = Some(std::mem::replace(&mut self.position, *start));
        self.actions.clear();
        self.throw_if_due(Portable);
    }

    #[inline(always)]
    pub(super) fn random_action(&mut self, cpu: impl Cpu) -> Action {
        let action = sample_action(&self.position, self.chooser.next_u64(), cpu);
        action.expect("a slot's game is never over")
    }
}
