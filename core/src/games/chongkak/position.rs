//! A chongkak position, and what can be read from it.

use super::Options;
use super::moves::lay_out;
use super::ring::Ring;
use crate::model::{BySide, GameState, Outcome, PerPlayer, Position, Side, position_basics};
use crate::support::{Portable, hash};

pub(super) const MAX_HOLES: usize = 10;

/// A position of [chongkak](super). Most of its methods come from [`Position`].
///
/// ```
/// use papan::{Chongkak, Position};
///
/// let position = Chongkak::from_rules("chongkak(holes=3,seeds=1)")?.after(0)?;
/// assert_eq!((position.rows()[0].store(), position.player()), (1, 0));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chongkak {
    pub(crate) ring: Ring,
    /// The side to move, where White stands for player 0.
    pub(crate) side: Side,
    pub(super) round: u32,
    pub(crate) options: Options,
}

position_basics!(Chongkak, ChongkakBoard);

/// One player's side of the board.
///
/// ```
/// use papan::{Chongkak, Position};
///
/// let [row, _] = Chongkak::from_text("chongkak(holes=2)", "1:x,2/1:2,2 0 2")?.rows();
/// assert_eq!((row.holes(), row.closed(), row.store()), (&[0, 2][..], 1, 1));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub(super) counters: [u8; 16],
    pub(super) length: u8,
    /// A bit for each closed hole.
    pub(super) closed: u16,
    pub(super) store: u8,
}

impl Row {
    /// The counters in each hole, from `a` on. A closed hole holds none.
    pub fn holes(&self) -> &[u8] {
        &self.counters[..self.length.into()]
    }

    /// How many holes are closed for this round.
    pub fn closed(&self) -> usize {
        self.closed.count_ones() as usize
    }

    /// Whether a hole is closed for this round. Those that are run on from `a`, or under
    /// `refill=near` back from the last letter.
    pub fn is_closed(&self, hole: usize) -> bool {
        hole < MAX_HOLES && self.closed >> hole & 1 != 0
    }

    /// The counters in the store.
    pub fn store(&self) -> u8 {
        self.store
    }
}

impl Chongkak {
    /// Each player's holes and store.
    pub fn rows(&self) -> [Row; 2] {
        Side::BOTH.map(|side| {
            let ([counters, is_closed], length) = (self.ring.by_hole(side), self.options.holes());
            let closed = (0..length).map(|hole| u16::from(is_closed[usize::from(hole)]) << hole);
            Row { counters, length, closed: closed.sum(), store: self.stored(side) }
        })
    }

    /// The round, counted from 1. It stops counting at `u32::MAX`.
    pub fn round(&self) -> u32 {
        self.round
    }
}

impl GameState for Chongkak {
    type Options = Options;

    fn start(options: Options) -> Self {
        let ring = lay_out(options, BySide([options.holes() * options.seeds(); 2]), Portable);
        Self { ring, side: Side::White, round: 1, options }
    }

    fn option_set(&self) -> Options {
        self.options
    }

    fn clock(&self) -> u32 {
        if self.options.rounds() == 0 { 0 } else { self.round }
    }
}

impl Position for Chongkak {
    fn num_actions(&self) -> usize {
        self.options.holes().into()
    }

    #[inline]
    fn player(&self) -> usize {
        self.side.player()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.ring.filled(self.side, Portable) == 0
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_over() { self.match_outcome(self.owned()) } else { None }
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.owned().0.map(u32::from))
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [first, second] = Side::BOTH.map(|side| {
            let closed = self.options.holes() - self.ring.row(side).len() as u8;
            let rest = u32::from_le_bytes([self.stored(side), closed, self.side as u8, 0]);
            u128::from_le_bytes(self.ring.by_hole(side)[0]) | u128::from(rest) << (8 * MAX_HOLES)
        });
        hash([first, first >> 64, second, second >> 64].map(|word| word as u64))
    }
}
