//! Four small numbers in one word, so that a player's pieces are all handled at once.

const ONES: u32 = 0x0101_0101;
const TOPS: u32 = 0x8080_8080;

/// A byte for each piece, the first lowest. Comparisons need all bytes below 128.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Quad(u32);

/// Some of the four pieces, as the top bit of each one's byte.
pub(super) type Marks = u32;

/// For each piece, how many up to it are marked.
#[inline(always)]
pub(super) fn running_marks(marks: Marks) -> Quad {
    Quad((marks >> 7).wrapping_mul(ONES))
}

impl Quad {
    #[inline(always)]
    pub(super) fn new(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub(super) fn all(byte: u8) -> Self {
        Self(u32::from(byte) * ONES)
    }

    #[inline(always)]
    pub(super) fn first(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn last(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The byte of the first marked piece.
    #[inline(always)]
    pub(super) fn at(self, marks: Marks) -> u8 {
        self.0.wrapping_shr(marks.trailing_zeros() & !7) as u8
    }

    #[inline(always)]
    pub(super) fn differs(self, other: Self) -> Marks {
        ((self.0 ^ other.0) + !TOPS) & TOPS
    }

    #[inline(always)]
    pub(super) fn equals(self, other: Self) -> Marks {
        self.differs(other) ^ TOPS
    }

    #[inline(always)]
    pub(super) fn is_below(self, other: Self) -> Marks {
        (other.0 + !TOPS - self.0) & TOPS
    }

    /// The pieces whose byte is nowhere in `other`.
    #[inline(always)]
    pub(super) fn is_absent_from(self, other: Self) -> Marks {
        let differs = |bytes: u32| self.differs(Self(other.0.rotate_left(8 * bytes)));
        differs(0) & differs(1) & differs(2) & differs(3)
    }

    /// The pieces whose byte differs from the one before it.
    #[inline(always)]
    pub(super) fn is_new(self) -> Marks {
        self.differs(Self(self.0 << 8)) | 0x80
    }

    /// For ascending bytes: how many pieces up to each one have the same byte.
    #[inline(always)]
    pub(super) fn running_counts(self) -> [u8; 4] {
        let repeats =
            |back: u32| (self.equals(Self(self.0 << (8 * back))) & TOPS << (8 * back)) >> 7;
        Self(ONES + repeats(1) + repeats(2) + repeats(3)).bytes()
    }

    /// [`at`](Self::at) for one piece or none, by means that a vector has.
    #[inline(always)]
    pub(super) fn only(self, piece: Marks) -> u8 {
        ((self.0 & ((piece >> 7) * 0xff)).wrapping_mul(ONES) >> 24) as u8
    }

    /// Takes out the marked piece, if there is one, and puts a 0 in the first place.
    #[inline(always)]
    pub(super) fn restart(self, piece: Marks) -> Self {
        let later = if piece == 0 { !0 } else { (piece << 1).wrapping_neg() };
        Self(self.0 & later | (self.0 << 8) & !later)
    }

    /// Takes out the marked piece, and puts a byte of `new` in the last of the places `up_to`, which run on
    /// from the first place past that piece. Those between move down.
    #[inline(always)]
    pub(super) fn reinsert(self, piece: Marks, up_to: Marks, new: Self) -> Self {
        let places = (up_to >> 7) * 0xff;
        let (from_piece_on, before_last) = ((piece >> 7).wrapping_neg(), places >> 8);
        let (shifted, last) = (before_last & from_piece_on, places ^ before_last);
        Self(self.0 & !(shifted | last) | (self.0 >> 8) & shifted | new.0 & last)
    }
}
