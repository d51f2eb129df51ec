//! Many games stepped together, for reinforcement learning.

#[cfg(feature = "serde")]
mod save;
mod slot;
mod stack;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::bulk::{Simulation, check_start};
use crate::games::AnyPosition;
use crate::model::{Action, Position, check, is_legal, mark_legal, write_observation};
use crate::record::Game;
use crate::support::limits::MAX_BATCH_SIZE;
use crate::support::{ErrorKind, Result, Threads, reserved, with_best_cpu};
pub use slot::Slot;
pub use stack::observe;

/// Many games from one start, each moved once by every [`step`](Self::step).
///
/// The batch throws the shells itself, and restarts a game as soon as it ends or is cut off, so a
/// move is always due in every slot. A slot's games depend only on the seed, its index and the
/// actions given to it.
///
/// ```
/// use papan::{Batch, Dam};
///
/// let mut batch = Batch::new(Dam::default(), 64, 1)?;
/// let mut observations = vec![0; 64 * 8 * 8 * 8];
/// let mut ended = 0;
/// for _ in 0..200 {
///     batch.write_observations(&mut observations)?;
///     let actions: Vec<_> = batch.random_actions().collect();
///     batch.step(&actions)?;
///     ended += batch.slots().iter().filter(|slot| slot.is_terminated()).count();
/// }
/// assert!(ended > 64);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(derive_more::Debug, fieldwork::Fieldwork)]
#[fieldwork(opt_in, get(doc_template = "{}"))]
#[debug("Batch {{ start: {start:?}, size: {} }}", slots.len())]
pub struct Batch<P: Position = AnyPosition> {
    /// The position that every game starts from.
    #[field]
    start: P,
    /// Each slot's game, and what the last step did there.
    #[field]
    slots: Vec<Slot<P>>,
    max_moves: u64,
    threads: Threads,
    /// As they were asked for, so that a copy can ask the same of its own machine.
    wanted_threads: Option<usize>,
}

impl<P: Position> Batch<P> {
    /// `size` games, up to [`MAX_BATCH_SIZE`], each cut off after 10,000 moves, on one thread.
    ///
    /// # Errors
    ///
    /// If the size is out of range, the game is over at `start`, or memory runs out.
    pub fn new(start: P, size: usize, seed: u64) -> Result<Self> {
        ErrorKind::check_range("size", size, 1..=MAX_BATCH_SIZE)?;
        check_start(&start, "a batch")?;
        let mut slots = reserved(size, "games")?;
        for index in 0..size {
            slots.push(Slot::new(start, seed, index)?);
        }
        let threads = Threads::helpers(Some(1), 1)?;
        Ok(Self { start, slots, max_moves: 10_000, threads, wanted_threads: Some(1) })
    }

    /// The moves, throws included, at which a game is cut off. It must be at least 1.
    ///
    /// # Errors
    ///
    /// If it is 0.
    pub fn set_max_moves(&mut self, max_moves: u64) -> Result<()> {
        ErrorKind::check_range("max_moves", max_moves, 1..=u64::MAX)?;
        self.max_moves = max_moves;
        Ok(())
    }

    /// How many threads to use, or `None` for one on each core. It needs the `rayon` feature.
    ///
    /// # Errors
    ///
    /// If it is 0, or over [`MAX_THREADS`](crate::limits::MAX_THREADS).
    pub fn set_threads(&mut self, threads: Option<usize>) -> Result<()> {
        self.threads = Threads::helpers(threads, self.slots.len())?;
        self.wanted_threads = threads;
        Ok(())
    }

    /// Whether it plays a match with no round limit that is nearly always cut off, so that there
    /// will be almost no rewards. For such a match it tries a few random games.
    ///
    /// ```
    /// use papan::{Batch, Chongkak, Position};
    ///
    /// assert!(Batch::new(Chongkak::default(), 64, 1)?.is_mostly_truncated());
    /// assert!(!Batch::new(Chongkak::from_rules("chongkak(rounds=1)")?, 64, 1)?.is_mostly_truncated());
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn is_mostly_truncated(&self) -> bool {
        let trial = Simulation::new(self.start).with_games(32).with_threads(1);
        let trial = trial.with_max_moves(self.max_moves.min(100_000));
        self.start.option("rounds").is_ok_and(|rounds| rounds == "0")
            && trial.run().is_ok_and(|games| games.summary().unfinished() >= 28)
    }

    /// A copy that will go on exactly as this batch will, with threads of its own.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_clone(&self) -> Result<Self> {
        let mut slots = reserved(self.slots.len(), "games")?;
        for slot in &self.slots {
            slots.push(slot.try_clone()?);
        }
        let threads = Threads::helpers(self.wanted_threads, self.slots.len())?;
        Ok(Self { slots, threads, ..*self })
    }

    /// Starts every game again, as in a new batch with this seed.
    pub fn reset(&mut self, seed: u64) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.reset(self.start, seed, index);
        }
    }

    /// Plays one action in each slot. If any is illegal, the error names its slot and none is played.
    ///
    /// # Errors
    ///
    /// If there is not one action for each slot, one is illegal, or memory runs out.
    pub fn step(&mut self, actions: &[Action]) -> Result<()> {
        ErrorKind::check_length("the actions", actions.len(), self.slots.len())?;
        let (share, are_ready) = (self.share(), AtomicBool::new(true));
        let shares = self.slots.chunks_mut(share).zip(actions.chunks(share));
        self.threads.each(shares, |(slots, actions)| {
            with_best_cpu!(|cpu| for (slot, &action) in slots.iter_mut().zip(actions) {
                if !is_legal(&slot.position, action, cpu) || slot.make_room().is_err() {
                    are_ready.store(false, Relaxed);
                }
            });
        });
        if !are_ready.into_inner() {
            for (index, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
                let ready = check(&slot.position, action).and_then(|()| slot.make_room());
                ready.map_err(|error| error.within(format_args!("slot {index}")))?;
            }
        }
        let shares = self.slots.chunks_mut(share).zip(actions.chunks(share));
        self.threads.each(shares, |(slots, actions)| {
            with_best_cpu!(|cpu| for (slot, &action) in slots.iter_mut().zip(actions) {
                slot.step(action, &self.start, self.max_moves, cpu);
            });
        });
        Ok(())
    }

    /// A uniformly random legal action for each slot. They are not played.
    pub fn random_actions(&mut self) -> impl ExactSizeIterator<Item = Action> {
        self.slots.iter_mut().map(|slot| with_best_cpu!(|cpu| slot.random_action(cpu)))
    }

    /// Writes what [`random_actions`](Self::random_actions) would give, but uses the threads.
    ///
    /// ```
    /// use papan::{Batch, Dam};
    /// let (mut batch, mut actions) = (Batch::new(Dam::default(), 2, 1)?, [0; 2]);
    /// batch.write_random_actions(&mut actions)?;
    /// batch.step(&actions)?;
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` is not of just the size needed.
    pub fn write_random_actions(&mut self, out: &mut [Action]) -> Result<()> {
        ErrorKind::check_length("the actions", out.len(), self.slots.len())?;
        let share = self.share();
        let shares = self.slots.chunks_mut(share).zip(out.chunks_mut(share));
        self.threads.each(shares, |(slots, out)| {
            with_best_cpu!(|cpu| for (slot, action) in slots.iter_mut().zip(out) {
                *action = slot.random_action(cpu);
            });
        });
        Ok(())
    }

    /// The game now in a slot, with its history.
    ///
    /// # Errors
    ///
    /// If there is no such slot, or memory runs out.
    pub fn game(&self, index: usize) -> Result<Game<P>> {
        ErrorKind::check_range("the slot", index, 0..=self.slots.len() - 1)?;
        let mut game = Game::new(self.start);
        game.play_actions(&self.slots[index].actions).map(|()| game)
    }

    /// Writes each slot's observation, as its player to move sees it, one after another.
    ///
    /// # Errors
    ///
    /// If `out` is not of just the size needed.
    pub fn write_observations(&self, out: &mut [u8]) -> Result<()> {
        self.observe(out, false)
    }

    /// [`write_observations`](Self::write_observations) for each [`Slot::final_position`].
    ///
    /// # Errors
    ///
    /// If `out` is not of just the size needed.
    pub fn write_final_observations(&self, out: &mut [u8]) -> Result<()> {
        self.observe(out, true)
    }

    /// Writes each slot's action mask, one after another.
    ///
    /// ```
    /// use papan::{Batch, Dam, Position};
    /// let batch = Batch::new(Dam::default(), 2, 1)?;
    /// let mut masks = vec![false; 2 * batch.start().num_actions()];
    /// batch.write_action_masks(&mut masks)?;
    /// assert_eq!(masks.iter().filter(|&&is_legal| is_legal).count(), 2 * 7);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` is not of just the size needed.
    pub fn write_action_masks(&self, out: &mut [bool]) -> Result<()> {
        let width = self.start.num_actions();
        self.write("the action masks", out, width, |slots, out| {
            out.fill(false);
            let rows = slots.iter().zip(out.chunks_exact_mut(width));
            with_best_cpu!(|cpu| for (slot, row) in rows {
                mark_legal(&slot.position, row, cpu);
            });
        })
    }

    /// Writes each slot's [rewards](Slot::rewards), one for each player, one slot after another.
    ///
    /// # Errors
    ///
    /// If `out` is not of just the size needed.
    pub fn write_rewards(&self, out: &mut [f32]) -> Result<()> {
        let width = self.start.num_players();
        self.write("the rewards", out, width, |slots, rows| {
            rows.fill(0.0);
            for (slot, row) in slots.iter().zip(rows.chunks_exact_mut(width)) {
                if slot.replaced.is_some() {
                    row.copy_from_slice(&slot.rewards());
                }
            }
        })
    }

    fn observe(&self, out: &mut [u8], is_final: bool) -> Result<()> {
        let width = self.start.observation_shape().size();
        self.write("the observations", out, width, |slots, out| {
            let rows = slots.iter().zip(out.chunks_exact_mut(width));
            with_best_cpu!(|_cpu| for (slot, row) in rows {
                let position = if is_final { slot.final_position() } else { slot.position() };
                write_observation(position, position.player(), row);
            });
        })
    }

    /// Has each thread write the rows of its share of the slots.
    fn write<T: Send>(
        &self,
        what: &str,
        out: &mut [T],
        width: usize,
        write_rows: impl Fn(&[Slot<P>], &mut [T]) + Sync,
    ) -> Result<()> {
        ErrorKind::check_length(what, out.len(), self.slots.len() * width)?;
        let shares = self.slots.chunks(self.share()).zip(out.chunks_mut(self.share() * width));
        self.threads.each(shares, |(slots, rows)| write_rows(slots, rows));
        Ok(())
    }

    /// How many slots each thread takes.
    fn share(&self) -> usize {
        self.slots.len().div_ceil(self.threads.spawned() + 1)
    }
}
