//! A dam haji position, and what can be read from it.

use super::square::DarkSquare;
use super::{Options, Piece};
use crate::games::draughts::{Draughts, unwrap_draughts};
use crate::games::grid::Bitboard;
use crate::model::{Action, NumberedSquare, Side, forward_position, position_basics};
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
pub struct DamHaji(pub(crate) Draughts<Options>);

position_basics!(DamHaji.0);
forward_position!(DamHaji, unwrap_draughts);

impl DamHaji {
    /// The starting position.
    pub fn new(options: Options) -> Self {
        Self(Draughts::new(options))
    }

    /// The ranks and files of the board.
    pub fn size(&self) -> u8 {
        self.0.grid().size
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.0.pieces.side
    }

    /// A side's uncrowned men, by rank and then file, with any that are [`taken`](Self::taken).
    pub fn men(&self, side: Side) -> impl Iterator<Item = NumberedSquare> + use<> {
        self.numbered(self.0.men(side))
    }

    /// A side's kings, by rank and then file, with any that are [`taken`](Self::taken).
    pub fn kings(&self, side: Side) -> impl Iterator<Item = NumberedSquare> + use<> {
        self.numbered(self.0.kings(side))
    }

    /// The piece on a square. A square of another board has none.
    pub fn piece_at(&self, square: NumberedSquare) -> Option<Piece> {
        self.0.piece_at(self.own(square)?)
    }

    /// Inside a chain, the square of the piece that must capture again.
    pub fn jumper(&self) -> Option<NumberedSquare> {
        self.0.pieces.jumper.map(|square| square.numbered(self.size()))
    }

    /// Inside a chain, the pieces captured so far. They are lifted when it ends.
    pub fn taken(&self) -> impl Iterator<Item = NumberedSquare> + use<> {
        self.numbered(self.0.pieces.taken())
    }

    /// The king moves in a row without a capture. It stays 0 when there is no quiet limit.
    pub fn quiet_count(&self) -> u16 {
        self.0.pieces.quiet
    }

    /// The squares that an action of the side to move leads from and to, legal or not.
    pub fn squares_of(&self, action: Action) -> Option<(NumberedSquare, NumberedSquare)> {
        let (from, to) = self.0.grid().ends(self.side(), action)?;
        Some((from.numbered(self.size()), to.numbered(self.size())))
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
        self.0.captured_by(action).map(|victims| self.numbered(victims))
    }

    /// The action of the side to move between two squares of one diagonal, legal or not.
    pub fn action_between(&self, from: NumberedSquare, to: NumberedSquare) -> Option<Action> {
        self.0.grid().action(self.side(), self.own(from)?, self.own(to)?)
    }

    fn numbered(
        &self,
        squares: Bitboard<DarkSquare>,
    ) -> impl Iterator<Item = NumberedSquare> + use<> {
        let size = self.size();
        squares.map(move |square| square.numbered(size))
    }

    fn own(&self, square: NumberedSquare) -> Option<DarkSquare> {
        self.0
            .grid()
            .square_at(square.file.into(), square.rank.into())
            .filter(|_| square.size == self.size())
    }
}
