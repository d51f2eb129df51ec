//! What the evaluation of draughts looks at. The example `fit` learns the weights, and includes this
//! file, so it uses nothing else of the crate.

use std::ops::Range;

/// A weight times its feature's count is in this many parts of a point.
pub const PARTS: i32 = 4;
/// Most features have a weight for each phase, which goes by the pieces left.
const PHASES: usize = 8;

/// A board from one player's seat. A square's bit is (`WIDTH` × rank + file) ÷ 2 if `WIDTH` is odd,
/// and is not halved if it is even.
#[derive(Clone, Copy)]
pub struct Features<const SIZE: usize, const WIDTH: usize> {
    own: u128,
    other: u128,
    kings: u128,
    is_to_move: bool,
}

impl<const SIZE: usize, const WIDTH: usize> Features<SIZE, WIDTH> {
    const LEFT: usize = Self::bit(0, 2) - Self::bit(1, 1);
    const RIGHT: usize = Self::bit(1, 1);
    const ALL: u128 = Self::squares(0..SIZE, !0);
    const FOUR_FILES: u128 = Self::squares(0..4, !0);
    /// This shift moves the squares of four files to bits that are not their own.
    const GAP: usize = 1 + WIDTH % 2;
    /// For the men on two ranks of them, with the other player's shifted so, a number in base 3.
    const TERNARY: &[u8; 1 << 13] = &{
        let (mut numbers, mut number) = ([0; 1 << 13], 0);
        while number < 81 {
            let (mut men, mut squares, mut digits) =
                (0, Self::squares(0..4, 0b11) as usize, number);
            while squares != 0 {
                men |= [0, 1, 1 << Self::GAP][digits % 3] << squares.trailing_zeros();
                (squares, digits) = (squares & (squares - 1), digits / 3);
            }
            (numbers[men], number) = (number as u8, number + 1);
        }
        numbers
    };

    const fn bit(file: usize, rank: usize) -> usize {
        (WIDTH * rank + file) >> (WIDTH % 2)
    }

    /// The dark squares of some files, on the ranks whose bits are set.
    const fn squares(files: Range<usize>, ranks: u32) -> u128 {
        let (mut squares, mut index) = (0, 0);
        while index < SIZE * SIZE {
            let (file, rank) = (index % SIZE, index / SIZE);
            let is_in = files.start <= file && file < files.end && ranks >> rank & 1 == 1;
            squares |= ((is_in && file % 2 == rank % 2) as u128) << Self::bit(file, rank);
            index += 1;
        }
        squares
    }

    /// `pieces` are White's and then Black's, who sees the board turned round.
    #[inline(always)]
    pub fn new(pieces: [u128; 2], kings: u128, player: usize, is_to_move: bool) -> Self {
        let last = Self::bit(SIZE - 1, SIZE - 1);
        let turned = |bits: u128| match last {
            ..64 => ((bits as u64).reverse_bits() >> (63 - last)).into(),
            _ => bits.reverse_bits() >> (127 - last),
        };
        let [white, black] = pieces;
        let [own, other, kings] = match player {
            0 => [white, black, kings],
            _ => [turned(black), turned(white), turned(kings)],
        };
        Self { own: own & Self::ALL, other: other & Self::ALL, kings, is_to_move }
    }

    /// Gives `visit` the place of each weight that counts for this player, and how many times it
    /// does. Returns how many weights there are.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, i32)) -> usize {
        let Self { own, other, kings, is_to_move } = self;
        let (men, other_men, mover) = (own & !kings, other & !kings, usize::from(is_to_move));
        let count = |squares: u128| squares.count_ones() as usize;
        let phase = (PHASES * count(own | other) / (SIZE * (SIZE - 2) / 2)).min(PHASES - 1);
        let mut first = 0;
        macro_rules! table {
            ($length:expr, $index:expr, $count:expr) => {{
                visit(first + $index, $count as i32);
                first += $length;
            }};
        }

        table!(PHASES, phase, 8 * count(men));
        table!(PHASES, phase, 16 * count(own & kings));
        let material = |pieces| 4 * count(pieces & !kings).min(5) + count(pieces & kings).min(3);
        table!(24 * 24, 24 * material(own) + material(other), 16);
        // The sum of the men's ranks, which players call tempo.
        let tempo = count(men & const { Self::squares(0..SIZE, 0xaaa) })
            + 2 * count(men & const { Self::squares(0..SIZE, 0xccc) })
            + 4 * count(men & const { Self::squares(0..SIZE, 0x0f0) })
            + 8 * count(men & const { Self::squares(0..SIZE, 0xf00) });
        table!(PHASES, phase, tempo);
        let left = count(men & const { Self::squares(0..SIZE / 2 - 1, !0) });
        let right = count(men & const { Self::squares(SIZE / 2 + 1..SIZE, !0) });
        table!(PHASES * 13, phase * 13 + (left + 6).saturating_sub(right).min(12), PARTS);
        table!(PHASES * 16, phase * 16 + 8 * mover + self.safe_steps().min(7), PARTS);
        table!(PHASES * 6, phase * 6 + 3 * mover + self.threats().min(2), PARTS);
        let defence = 2 * usize::from(other & kings != 0) + mover;
        table!(4 * 5, 5 * defence + self.runaway(), 16);
        let mut own_kings = own & kings;
        while own_kings != 0 {
            let at = (own_kings.trailing_zeros() as usize) << (WIDTH % 2);
            visit(first + (at / WIDTH * SIZE + at % WIDTH) / 2, 2);
            own_kings &= own_kings - 1;
        }
        first += SIZE * SIZE / 2;

        // A pattern is the men in a square of four files and ranks. They overlap by half. These
        // are the nearer ones, and the rest count for the other player.
        let across = SIZE / 2 - 1;
        for column in 0..across {
            let files = |men: u128| men >> Self::bit(2 * column, 0) & Self::FOUR_FILES;
            let both = files(men) | files(other_men) << Self::GAP;
            let half = |row| Self::TERNARY[(both >> Self::bit(0, 2 * row)) as usize % (1 << 13)];
            for row in 0..(across + usize::from(2 * column < across)) / 2 {
                table!(81 * 81, usize::from(half(row)) + 81 * usize::from(half(row + 1)), PARTS);
            }
        }
        first
    }

    /// How many steps of men lead to a square where they cannot be taken from the front.
    #[inline(always)]
    fn safe_steps(self) -> usize {
        let (men, empty) = (self.own & !self.kings, Self::ALL & !(self.own | self.other));
        let along = |step: usize, across: usize| {
            let attacked = self.other >> step | self.other >> across & empty << across;
            (men << step & empty & !attacked).count_ones() as usize
        };
        along(Self::LEFT, Self::RIGHT) + along(Self::RIGHT, Self::LEFT)
    }

    /// How near to a crown, from 1 to 4, the furthest man is that no piece stands in front of, or 0.
    #[inline(always)]
    fn runaway(self) -> usize {
        let mut guarded = self.other;
        for _ in 0..4 {
            guarded |= (guarded >> Self::LEFT | guarded >> Self::RIGHT) & Self::ALL;
        }
        let near = const { Self::squares(0..SIZE, !0 << (SIZE - 5)) };
        let furthest = (self.own & !self.kings & !guarded & near).checked_ilog2();
        furthest.map_or(0, |bit| (((bit as usize) << (WIDTH % 2)) / WIDTH + 6 - SIZE).min(4))
    }

    /// How many short jumps forward there are.
    #[inline(always)]
    fn threats(self) -> usize {
        let empty = Self::ALL & !(self.own | self.other);
        let along = |step: usize| (self.own << step & self.other & empty >> step).count_ones();
        (along(Self::LEFT) + along(Self::RIGHT)) as usize
    }
}
