//! Directions, and the rays along them.

use super::Square;

/// The squares of the colour of `a1`.
pub(crate) const DARK: u64 = 0xaa55_aa55_aa55_aa55;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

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

const ALL: [Direction; 8] = [Right, UpLeft, Up, UpRight, Left, DownRight, Down, DownLeft];
pub(crate) const STRAIGHT: [Direction; 4] = [Right, Up, Left, Down];
pub(crate) const DIAGONAL: [Direction; 4] = [UpLeft, UpRight, DownRight, DownLeft];

/// The union of a bitboard for each of four directions. A loop would not always be unrolled, and
/// the direction must be a constant for its steps to be cheap.
macro_rules! each_way {
    ($ways:ident, $way:ident => $bits:expr) => {
        ({
            let $way = $ways[0];
            $bits
        }) | ({
            let $way = $ways[1];
            $bits
        }) | ({
            let $way = $ways[2];
            $bits
        }) | ({
            let $way = $ways[3];
            $bits
        })
    };
}
pub(crate) use each_way;

static RAYS: [[u64; 64]; 8] = {
    let mut rays = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let (direction, square) = (index / 64, index % 64);
        let mut bit = 1 << square;
        while bit != 0 {
            bit = ALL[direction].step(bit);
            rays[direction][square] |= bit;
        }
        index += 1;
    }
    rays
};

impl Direction {
    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        ALL[self as usize ^ 4]
    }

    /// Moves every square of a bitboard one step. Those at the edge fall off.
    #[inline(always)]
    pub(crate) const fn step(self, bits: u64) -> u64 {
        match self {
            Right => (bits & !FILE_H) << 1,
            UpLeft => (bits & !FILE_A) << 7,
            Up => bits << 8,
            UpRight => (bits & !FILE_H) << 9,
            Left => (bits & !FILE_A) >> 1,
            DownRight => (bits & !FILE_H) >> 7,
            Down => bits >> 8,
            DownLeft => (bits & !FILE_A) >> 9,
        }
    }

    /// Every square that some square of `bits` reaches by sliding over `empty` ones.
    #[inline(always)]
    pub(crate) const fn slide(self, mut bits: u64, empty: u64) -> u64 {
        let (start, stride) = (bits, [1, 7, 8, 9][self as usize % 4]);
        // A Kogge-Stone fill, which doubles its reach each time.
        let (mut open, mut distance) = (empty & self.step(u64::MAX), stride);
        while distance < 8 * stride {
            let (moved, further) = match (self as usize) < 4 {
                true => (bits << distance, open << distance),
                false => (bits >> distance, open >> distance),
            };
            bits |= open & moved;
            open &= further;
            distance *= 2;
        }
        bits & !start
    }

    /// The squares after `from`, up to the edge.
    #[inline(always)]
    pub(crate) const fn ray(self, from: Square) -> u64 {
        RAYS[self as usize][from.index()]
    }

    /// The first of `stops` after `from`. With none, a corner from which the ray is empty.
    #[inline(always)]
    pub(crate) const fn first(self, from: Square, stops: u64) -> Square {
        let met = self.ray(from) & stops;
        if (self as usize) < 4 { Square::first(met | 1 << 63) } else { Square::last(met | 1) }
    }

    /// The part of the ray that lies past the first of `stops`.
    #[inline(always)]
    pub(crate) const fn beyond(self, from: Square, stops: u64) -> u64 {
        self.ray(self.first(from, stops))
    }

    /// The part of the ray that comes before the first of `stops`.
    #[inline(always)]
    pub(crate) const fn before(self, from: Square, stops: u64) -> u64 {
        self.ray(from) & !self.beyond(from, stops) & !stops
    }
}
