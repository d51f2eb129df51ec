//! A dam position, and what can be read from it.

use super::{Options, Piece};
use crate::games::draughts::Draughts;
use crate::model::{Action, GameState, Side, Square, Squares, position_basics, wrap_position};
use crate::support::Result;

/// A position of [dam](super). Most of its methods come from [`Position`](crate::Position).
///
/// ```
/// use papan::{Dam, Position, Side};
///
/// let position = Dam::from_text("dam", "W:WKa1:Bb2,d4")?;
/// let inside_a_chain = position.after(position.to_action("a1xc3")?)?;
/// assert_eq!(inside_a_chain.jumper(), inside_a_chain.kings(Side::White).next());
/// assert!(inside_a_chain.taken().contains("b2".parse()?));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dam(pub(super) Draughts<Square>);

macro_rules! unwrap {
    ($dam:expr, $inner:ident => $body:expr) => {{
        let Dam($inner) = $dam;
        $body
    }};
}

position_basics!(Dam, DamBoard);
wrap_position! { Dam, unwrap, |rules: &RulesText| rules.resolve().map(Dam::new),
    #[inline(always)]
    fn successors(&self) -> impl Iterator<Item = (Action, Self)> + use<> {
        self.0.wrapped_successors(Self)
    }
}

impl Dam {
    fn start(options: Options) -> Self {
        Self(Draughts::start(options))
    }

    #[inline]
    fn option_set(&self) -> Options {
        self.0.options
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.0.pieces.side
    }

    /// The squares of a side's uncrowned men, with any that are [`taken`](Self::taken).
    #[inline]
    pub fn men(&self, side: Side) -> Squares {
        Squares(self.0.men(side).0)
    }

    /// The squares of a side's kings, with any that are [`taken`](Self::taken).
    #[inline]
    pub fn kings(&self, side: Side) -> Squares {
        Squares(self.0.kings(side).0)
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.0.piece_at(square)
    }

    /// Inside a chain, the square of the piece that must capture again.
    pub fn jumper(&self) -> Option<Square> {
        self.0.pieces.jumper
    }

    /// Inside a chain, the pieces captured so far. They are lifted when it ends.
    pub fn taken(&self) -> Squares {
        Squares(self.0.pieces.taken().0)
    }

    /// The king moves in a row without a capture. It stays 0 when there is no quiet limit.
    pub fn quiet_count(&self) -> u16 {
        self.0.pieces.quiet
    }

    /// The squares that an action of the side to move leads from and to, legal or not.
    #[inline]
    pub fn squares_of(&self, action: Action) -> Option<(Square, Square)> {
        self.0.grid().ends(self.side(), action)
    }

    /// The pieces that a legal move would take, in this one hop.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](crate::Position::apply).
    #[inline]
    pub fn captured_by(&self, action: Action) -> Result<Squares> {
        self.0.captured_by(action).map(|victims| Squares(victims.0))
    }

    /// The action of the side to move between two dark squares of one diagonal, legal or not.
    pub fn action_between(&self, from: Square, to: Square) -> Option<Action> {
        self.0.grid().action(self.side(), from, to)
    }
}
