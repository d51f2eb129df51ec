//! An apit position, and what can be read from it.

use super::moves::reach;
use super::{AtLimit, Movement, Options, Setup};
use crate::games::grid::{Bitboard, Grid, GridKind, GridSquare, Pieces, by_direction, successors};
use crate::model::{
    Action, BySide, GameState, Moves, Outcome, PerPlayer, Position, Reason, Side, Square, Squares,
    check, position_basics,
};
use crate::support::{Portable, Result, hash};

pub(super) static GRID: Grid = Grid::new(8, GridKind::Orthogonal);

/// A position of [apit](super). Most of its methods come from [`Position`].
///
/// ```
/// use papan::{Apit, Position, Side};
///
/// let start = Apit::default();
/// let action = start.action_between("a3".parse()?, "a5".parse()?).unwrap();
/// assert_eq!(start.after(action)?.side_at("a5".parse()?), Some(Side::White));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Apit {
    pub(super) pieces: Pieces,
    pub(super) options: Options,
}

position_basics!(Apit, ApitBoard);

impl Apit {
    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.pieces.side
    }

    /// The squares of a side's men.
    #[inline]
    pub fn men(&self, side: Side) -> Squares {
        Squares(self.pieces.of(side).0)
    }

    /// Whose man stands on a square.
    pub fn side_at(&self, square: Square) -> Option<Side> {
        self.pieces.side_at(square)
    }

    /// The moves since the last capture. It stays 0 when there is no quiet limit.
    pub fn quiet_count(&self) -> u16 {
        self.pieces.quiet
    }

    /// The squares that an action of the side to move leads from and to, legal or not.
    #[inline]
    pub fn squares_of(&self, action: Action) -> Option<(Square, Square)> {
        GRID.ends(self.side(), action)
    }

    /// The action of the side to move between two squares of one rank or file, legal or not.
    pub fn action_between(&self, from: Square, to: Square) -> Option<Action> {
        GRID.action(self.side(), from, to)
    }

    /// The pieces that a legal move would take.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](crate::Position::apply).
    #[inline]
    pub fn captured_by(&self, action: Action) -> Result<Squares> {
        check(self, action).map(|()| Squares(self.victims(action).0))
    }

    #[inline]
    pub(super) fn ends(&self, action: Action) -> (Square, Square) {
        self.squares_of(action).expect("the action is below num_actions")
    }
}

impl GameState for Apit {
    type Options = Options;

    fn start(options: Options) -> Self {
        let white: Bitboard = Bitboard(match options.setup() {
            Setup::Spaced => 0xff_00_ff,
            Setup::Packed => 0xff_ff,
        });
        Self { pieces: Pieces::new(BySide([white, white.flipped()]), Side::White), options }
    }

    fn option_set(&self) -> Options {
        self.options
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }

    fn is_irreversible(&self, action: Action) -> bool {
        !self.victims(action).is_empty()
    }
}

impl Position for Apit {
    fn num_actions(&self) -> usize {
        GRID.num_actions()
    }

    #[inline]
    fn player(&self) -> usize {
        self.side().player()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let at_limit = || match self.options.at_limit() {
            AtLimit::Count => Outcome::by_score(self.pieces.counts(), Reason::QuietLimit),
            AtLimit::Draw => Outcome::draw(Reason::QuietLimit),
        };
        // A man that can move at all can move one square.
        let empty = !self.pieces.occupied();
        let steps = by_direction!(way => reach(self.pieces.ours, way, empty, Movement::Step));
        self.pieces.outcome(!steps.union().is_empty(), self.options.quiet_limit(), at_limit)
    }

    #[inline(always)]
    fn successors(&self) -> impl Iterator<Item = (Action, Self)> + use<> {
        let position = *self;
        successors(
            self.side(),
            self.movers(),
            #[inline(always)]
            move |from: Square| position.targets(from.bitboard()).union(),
            #[inline(always)]
            move |from, to| (position.encode((from, to)), position.played((from, to), Portable)),
        )
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.pieces.counts())
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [white, black] = Side::BOTH.map(|side| self.men(side).0);
        hash([white, black, self.player() as u64])
    }
}
