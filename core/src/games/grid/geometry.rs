//! A board of one size: its squares, and the rays from each.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::bitboard::Word;
use super::pairs::Pairs;
use super::{Bitboard, DIAGONAL, GridSquare, STRAIGHT};
use crate::model::{Side, Square};

/// More than any board's highest bit.
pub(super) const MAX_BITS: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GridKind {
    /// Men move along ranks and files, and every square has a name.
    Orthogonal,
    /// Men and kings move along the dark diagonals. Squares' numbers are read as well as names.
    Draughts,
    /// The same, but numbers are written.
    Numbered,
}

impl GridKind {
    pub(crate) const fn is_draughts(self) -> bool {
        !matches!(self, Self::Orthogonal)
    }
}

/// The tables are in the widest word, as a `const fn` cannot compute in a generic one.
pub(crate) struct Grid<S = Square> {
    pub(crate) size: u8,
    pub(crate) kind: GridKind,
    squares: u128,
    inner: u128,
    far_ranks: [u128; 2],
    rays: [[u128; 4]; MAX_BITS],
    lines: [u128; MAX_BITS],
    pub(super) pairs: Pairs,
    square: PhantomData<S>,
}

impl<S: GridSquare> Grid<S> {
    pub(crate) const fn new(size: u8, kind: GridKind) -> Self {
        let (mut squares, mut inner, mut far_ranks) = (0, 0, [0; 2]);
        let (mut rays, mut lines) = ([[0; 4]; MAX_BITS], [0; MAX_BITS]);
        let directions = if kind.is_draughts() { DIAGONAL } else { STRAIGHT };
        let (last, mut index) = (size as i32 - 1, 0);
        while index < 4 * size as i32 * size as i32 {
            let (mut file, mut rank) = (index / 4 % size as i32, index / 4 / size as i32);
            let direction = index as usize % 4;
            index += 1;
            if kind.is_draughts() && (file + rank) % 2 == 1 {
                continue;
            }
            let from = Self::bit_at(file as usize, rank as usize);
            squares |= 1 << from;
            inner |= ((file % last != 0 && rank % last != 0) as u128) << from;
            far_ranks[0] |= ((rank == last) as u128) << from;
            far_ranks[1] |= ((rank == 0) as u128) << from;
            loop {
                (file, rank) = (file + directions[direction].0, rank + directions[direction].1);
                if file < 0 || file > last || rank < 0 || rank > last {
                    break;
                }
                rays[from][direction] |= 1 << Self::bit_at(file as usize, rank as usize);
            }
            lines[from] |= rays[from][direction];
        }
        let pairs = Pairs::new(&lines);
        Self { size, kind, squares, inner, far_ranks, rays, lines, pairs, square: PhantomData }
    }

    pub(crate) const fn bit_at(file: usize, rank: usize) -> usize {
        (S::WIDTH * rank + file) / S::SPACING
    }

    /// The square on a file and a rank, if it is played on.
    pub(crate) fn square_at(&self, file: usize, rank: usize) -> Option<S> {
        let is_light = self.kind.is_draughts() && file % 2 != rank % 2;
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
        let [white, black] = [0, 1].map(|player| Word::truncate(self.far_ranks[player]));
        Bitboard(select_unpredictable(side == Side::White, white, black))
    }

    /// The squares of a side's nearest ranks.
    #[inline(always)]
    pub(crate) fn home_ranks(&self, side: Side, ranks: u8) -> Bitboard<S> {
        let below = |rank: u8| Bitboard::below(S::from_bit(Self::bit_at(0, rank.into())));
        self.squares() & if side == Side::White { below(ranks) } else { !below(self.size - ranks) }
    }

    /// The squares after `from`, up to the edge.
    #[inline(always)]
    pub(crate) fn ray(&self, direction: usize, from: S) -> Bitboard<S> {
        Bitboard(Word::truncate(self.rays[from.bit()][direction]))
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
}
