//! A board of one size: its squares, and the rays from each.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::bitboard::Word;
use super::pairs::Pairs;
use super::{Bitboard, GridSquare, Notation};
use crate::model::{Side, Square};

/// More than any board's highest bit.
pub(super) const MAX_BITS: usize = 80;

/// As White sees them. The first four lead to higher bits, and the rest are their opposites.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Right,
    UpLeft,
    Up,
    UpRight,
    Left,
    DownRight,
    Down,
    DownLeft,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

pub(crate) const STRAIGHT: [Direction; 4] = [Right, Up, Left, Down];
pub(crate) const DIAGONAL: [Direction; 4] = [UpLeft, UpRight, DownRight, DownLeft];

impl Direction {
    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        [Left, DownRight, Down, DownLeft, Right, UpLeft, Up, UpRight][self as usize]
    }

    /// The change of file and of rank.
    #[inline(always)]
    pub(super) const fn offset(self) -> (i32, i32) {
        [(1, 0), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }
}

/// The union of a bitboard for each of four directions. A loop would not always be unrolled, and
/// the direction must be a constant for its steps to be cheap.
macro_rules! each_direction {
    ($all:ident, $one:ident => $bits:expr) => {
        each_direction!(@ $all[0, 1, 2, 3], $one => $bits)
    };
    (@ $all:ident[$($index:literal),+], $one:ident => $bits:expr) => {
        $(({ let $one = $all[$index]; $bits }))|+
    };
}
pub(crate) use each_direction;

/// The tables are in the widest word, as a `const fn` cannot compute in a generic one.
pub(crate) struct Grid<S = Square> {
    pub(crate) size: u8,
    pub(crate) notation: Notation,
    squares: u128,
    inner: u128,
    far_ranks: [u128; 2],
    rays: [[u128; MAX_BITS]; 8],
    lines: [u128; MAX_BITS],
    pub(super) pairs: Pairs,
    square: PhantomData<S>,
}

impl<S: GridSquare> Grid<S> {
    /// Draughts is played along the diagonals of the dark squares, and any other game along the
    /// ranks and files of them all.
    pub(crate) const fn new(size: u8, notation: Notation) -> Self {
        let (mut squares, mut inner, mut far_ranks) = (0, 0, [0; 2]);
        let (mut rays, mut lines) = ([[0; MAX_BITS]; 8], [0; MAX_BITS]);
        let directions = if notation.is_draughts() { DIAGONAL } else { STRAIGHT };
        let (last, mut index) = (size as i32 - 1, 0);
        while index < 4 * size as i32 * size as i32 {
            let (mut file, mut rank) = (index / 4 % size as i32, index / 4 / size as i32);
            let direction = directions[index as usize % 4];
            index += 1;
            if notation.is_draughts() && (file + rank) % 2 == 1 {
                continue;
            }
            let from = Self::bit_at(file as usize, rank as usize);
            squares |= 1 << from;
            inner |= ((file % last != 0 && rank % last != 0) as u128) << from;
            far_ranks[0] |= ((rank == last) as u128) << from;
            far_ranks[1] |= ((rank == 0) as u128) << from;
            loop {
                (file, rank) = (file + direction.offset().0, rank + direction.offset().1);
                if file < 0 || file > last || rank < 0 || rank > last {
                    break;
                }
                rays[direction as usize][from] |= 1 << Self::bit_at(file as usize, rank as usize);
            }
            lines[from] |= rays[direction as usize][from];
        }
        let pairs = Pairs::new(&lines);
        Self { size, notation, squares, inner, far_ranks, rays, lines, pairs, square: PhantomData }
    }

    const fn bit_at(file: usize, rank: usize) -> usize {
        (S::WIDTH * rank + file) / S::SPACING
    }

    /// The square on a file and a rank, if it is played on.
    pub(crate) fn square_at(&self, file: usize, rank: usize) -> Option<S> {
        let is_light = self.notation.is_draughts() && file % 2 != rank % 2;
        (file.max(rank) < self.size.into() && !is_light)
            .then(|| S::from_bit(Self::bit_at(file, rank)))
    }

    /// Size × rank + file.
    #[inline(always)]
    pub(crate) fn index(&self, square: S) -> usize {
        let (file, rank) = square.coordinates();
        usize::from(self.size) * rank + file
    }

    /// The squares that are played on.
    #[inline(always)]
    pub(crate) fn squares(&self) -> Bitboard<S> {
        Bitboard(Word::truncate(self.squares))
    }

    /// Those of them that are not on the edge.
    #[inline(always)]
    pub(crate) fn inner(&self) -> Bitboard<S> {
        Bitboard(Word::truncate(self.inner))
    }

    #[inline(always)]
    pub(crate) fn far_rank(&self, side: Side) -> Bitboard<S> {
        let [white, black] = self.far_ranks;
        Bitboard(select_unpredictable(
            side == Side::White,
            Word::truncate(white),
            Word::truncate(black),
        ))
    }

    /// The squares of a side's nearest ranks.
    #[inline(always)]
    pub(crate) fn home_ranks(&self, side: Side, ranks: u8) -> Bitboard<S> {
        let below = |rank: u8| Bitboard::below(S::from_bit(Self::bit_at(0, rank.into())));
        self.squares() & if side == Side::White { below(ranks) } else { !below(self.size - ranks) }
    }

    /// The squares after `from`, up to the edge.
    #[inline(always)]
    pub(crate) fn ray(&self, direction: Direction, from: S) -> Bitboard<S> {
        Bitboard(Word::truncate(self.rays[direction as usize][from.bit()]))
    }

    /// The union of the rays from a square.
    #[inline(always)]
    pub(crate) fn lines(&self, from: S) -> Bitboard<S> {
        Bitboard(Word::truncate(self.lines[from.bit()]))
    }

    /// The squares strictly between two on one line.
    #[inline(always)]
    pub(crate) fn between(&self, from: S, to: S) -> Bitboard<S> {
        self.lines(from) & self.lines(to) & (Bitboard::below(from) ^ Bitboard::below(to))
    }

    /// The first of `blockers` on a ray. With none, a square from which that ray is empty.
    #[inline(always)]
    pub(crate) fn first_blocker(&self, direction: Direction, from: S, blockers: Bitboard<S>) -> S {
        let met = self.ray(direction, from) & blockers;
        match (direction as usize) < 4 {
            true => (met | S::from_bit(S::TOP_BIT).bitboard()).lowest(),
            false => (met | S::from_bit(0).bitboard()).highest(),
        }
    }

    /// The part of a ray that lies past its first blocker.
    #[inline(always)]
    pub(crate) fn beyond(
        &self,
        direction: Direction,
        from: S,
        blockers: Bitboard<S>,
    ) -> Bitboard<S> {
        self.ray(direction, self.first_blocker(direction, from, blockers))
    }

    /// The part of a ray that comes before its first blocker.
    #[inline(always)]
    pub(crate) fn before(
        &self,
        direction: Direction,
        from: S,
        blockers: Bitboard<S>,
    ) -> Bitboard<S> {
        self.ray(direction, from) & !self.beyond(direction, from, blockers) & !blockers
    }
}
