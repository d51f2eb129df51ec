//! A dam haji position, and what can be read from it.

use super::square::DarkSquare;
use super::{BoardSize, Options, Piece};
use crate::games::draughts::Draughts;
use crate::games::grid::{Bitboard, Word};
use crate::model::{Action, GameState, NumberedSquare, Side, position_basics, wrap_position};
use crate::support::Result;

/// A position of [dam haji](super). Most of its methods come from [`Position`](crate::Position).
///
/// ```
/// use papan::{DamHaji, Position, Side};
///
/// let position = DamHaji::from_text("dam_haji(board_size=10)", "W:W31,K46:B5")?;
/// let king = position.kings(Side::White).next().unwrap();
/// assert_eq!((king.number(), king.file(), king.rank()), (46, 0, 0));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DamHaji(pub(super) Layout);

/// The smaller boards fit in one machine word, which is much faster.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layout {
    Narrow(Draughts<DarkSquare<u64>>),
    Wide(Draughts<DarkSquare<u128>>),
}

macro_rules! unwrap {
    ($dam_haji:expr, $inner:ident => $body:expr) => {
        match $dam_haji {
            DamHaji(Layout::Narrow($inner)) => $body,
            DamHaji(Layout::Wide($inner)) => $body,
        }
    };
}
pub(super) use unwrap;

position_basics!(DamHaji, DamHajiBoard);
wrap_position!(DamHaji, unwrap, |rules: &RulesText| rules.resolve().map(DamHaji::new));

impl DamHaji {
    fn start(options: Options) -> Self {
        Self(match options.board_size() {
            BoardSize::Twelve => Layout::Wide(Draughts::start(options)),
            _ => Layout::Narrow(Draughts::start(options)),
        })
    }

    #[inline]
    fn option_set(&self) -> Options {
        unwrap!(self, inner => inner.options)
    }

    /// The ranks and files of the board.
    pub fn size(&self) -> u8 {
        unwrap!(self, inner => inner.grid().size)
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        unwrap!(self, inner => inner.pieces.side)
    }

    /// A side's uncrowned men, by rank and then file, with any that are [`taken`](Self::taken).
    pub fn men(&self, side: Side) -> impl Iterator<Item = NumberedSquare> + use<> {
        numbered(self.men_bits(side), self.size())
    }

    /// A side's kings, by rank and then file, with any that are [`taken`](Self::taken).
    pub fn kings(&self, side: Side) -> impl Iterator<Item = NumberedSquare> + use<> {
        numbered(self.kings_bits(side), self.size())
    }

    /// A side's [`men`](Self::men) as a bitboard. A square's bit is (13 × rank + file) ÷ 2, so a
    /// diagonal step is a shift by 6 or 7, and the boards up to 10×10 fit in the low 64 bits.
    #[inline]
    pub fn men_bits(&self, side: Side) -> u128 {
        unwrap!(self, inner => wide(inner.men(side)))
    }

    /// A side's [`kings`](Self::kings), laid out as in [`men_bits`](Self::men_bits).
    #[inline]
    pub fn kings_bits(&self, side: Side) -> u128 {
        unwrap!(self, inner => wide(inner.kings(side)))
    }

    /// The piece on a square. A square of another board has none.
    pub fn piece_at(&self, square: NumberedSquare) -> Option<Piece> {
        (square.size == self.size())
            .then(|| unwrap!(self, inner => inner.piece_at(DarkSquare::of(square))))?
    }

    /// Inside a chain, the square of the piece that must capture again.
    pub fn jumper(&self) -> Option<NumberedSquare> {
        unwrap!(self, inner => inner.pieces.jumper.map(|square| square.numbered(self.size())))
    }

    /// Inside a chain, the pieces captured so far, which are lifted when it ends. Where a huff is
    /// due, the offenders.
    pub fn taken(&self) -> impl Iterator<Item = NumberedSquare> + use<> {
        numbered(unwrap!(self, inner => wide(inner.pieces.taken())), self.size())
    }

    /// The king moves in a row without a capture. It stays 0 when there is no quiet limit.
    pub fn quiet_count(&self) -> u16 {
        unwrap!(self, inner => inner.pieces.quiet)
    }

    /// The squares that an action of the side to move leads from and to, legal or not. For a huff
    /// both are the offender's.
    pub fn squares_of(&self, action: Action) -> Option<(NumberedSquare, NumberedSquare)> {
        unwrap!(self, inner => {
            let (from, to) = inner.squares_of(action)?;
            Some((from.numbered(self.size()), to.numbered(self.size())))
        })
    }

    /// The pieces that a legal move would take, in this one hop.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](crate::Position::apply).
    #[inline]
    pub fn captured_by(
        &self,
        action: Action,
    ) -> Result<impl Iterator<Item = NumberedSquare> + use<>> {
        Ok(numbered(unwrap!(self, inner => wide(inner.captured_by(action)?)), self.size()))
    }

    /// The action of the side to move between two squares of one diagonal, legal or not.
    pub fn action_between(&self, from: NumberedSquare, to: NumberedSquare) -> Option<Action> {
        let side = Some(self.side()).filter(|_| [from.size, to.size] == [self.size(); 2])?;
        unwrap!(self, inner => inner.grid().action(side, DarkSquare::of(from), DarkSquare::of(to)))
    }
}

fn wide<W: Word>(squares: Bitboard<DarkSquare<W>>) -> u128 {
    squares.0.into()
}

fn numbered(squares: u128, size: u8) -> impl Iterator<Item = NumberedSquare> {
    Bitboard::<DarkSquare<u128>>(squares).map(move |square| square.numbered(size))
}
