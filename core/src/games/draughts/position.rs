//! A draughts position, and what can be read from it.

use std::fmt;

use super::{Bitboard, First, Ruleset, Variant};
use crate::games::grid::{Grid, GridSquare, Pieces};
use crate::model::{
    Action, BySide, GameInfo, Outcome, PerPlayer, Position, Rules, RulesText, Side, Visitor, check,
};
use crate::support::{Cause, Result, hash};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Draughts<V: Variant> {
    pub(crate) pieces: Pieces<V::Square>,
    pub(crate) options: V,
}

/// For `forward_position!`, on a type that wraps a [`Draughts`].
macro_rules! unwrap_draughts {
    ($wrapper:expr, $position:ident => $body:expr) => {{
        let Self($position) = $wrapper;
        $body
    }};
}
pub(crate) use unwrap_draughts;

/// A man or a king.
///
/// ```
/// let piece = papan::Dam::default().piece_at("a1".parse()?).unwrap();
/// assert_eq!((piece.side(), piece.is_king()), (papan::Side::White, false));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    side: Side,
    is_king: bool,
}

impl Piece {
    /// Whose it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// Whether it has been crowned.
    pub fn is_king(self) -> bool {
        self.is_king
    }
}

impl<V: Variant> Draughts<V> {
    /// The men fill all but the two middle ranks.
    pub(crate) fn new(options: V) -> Self {
        let grid = options.grid();
        let men = BySide::from_fn(|side| grid.home_ranks(side, grid.size / 2 - 1));
        let side = if options.ruleset().first == First::White { Side::White } else { Side::Black };
        Self { pieces: Pieces::new(men, side), options }
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> &'static Grid<V::Square> {
        self.options.grid()
    }

    #[inline(always)]
    pub(super) fn ruleset(&self) -> Ruleset {
        self.options.ruleset()
    }

    #[inline(always)]
    pub(crate) fn men(&self, side: Side) -> Bitboard<V> {
        self.pieces.of(side) & !self.pieces.kings
    }

    #[inline(always)]
    pub(crate) fn kings(&self, side: Side) -> Bitboard<V> {
        self.pieces.of(side) & self.pieces.kings
    }

    /// The piece that must go on, as a set.
    #[inline(always)]
    pub(super) fn jumper(&self) -> Bitboard<V> {
        self.pieces.jumper.map_or(Bitboard::<V>::EMPTY, GridSquare::bitboard)
    }

    pub(crate) fn piece_at(&self, square: V::Square) -> Option<Piece> {
        let is_king = self.pieces.kings.contains(square);
        self.pieces.side_at(square).map(|side| Piece { side, is_king })
    }

    #[inline]
    pub(crate) fn captured_by(&self, action: Action) -> Result<Bitboard<V>> {
        let (from, to) = check(self, action).map(|()| self.ends(action))?;
        Ok(self.victims(from, to))
    }

    #[inline(always)]
    pub(crate) fn ends(&self, action: Action) -> (V::Square, V::Square) {
        self.grid().ends(self.pieces.side, action).expect("the action is below num_actions")
    }

    #[inline(always)]
    pub(super) fn action(&self, from: V::Square, to: V::Square) -> Action {
        self.grid().action_unchecked(self.pieces.side, from, to)
    }
}

impl<V: Variant> Position for Draughts<V> {
    #[inline]
    fn num_actions(&self) -> usize {
        self.grid().num_actions()
    }

    #[inline]
    fn player(&self) -> usize {
        self.pieces.side.player()
    }

    #[inline]
    fn is_mid_chain(&self) -> bool {
        self.pieces.jumper.is_some()
    }

    #[inline]
    fn must_capture(&self) -> bool {
        !self.capturers().is_empty() && !self.is_halted()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.pieces.outcome(self.can_move(), self.ruleset().quiet_limit, false)
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.pieces.counts())
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [white, black] = Side::BOTH.map(|side| self.pieces.of(side).halves());
        // The jumper and the pieces taken belong to different sides, so one set holds both.
        let (kings, chain) =
            (self.pieces.kings.halves(), (self.jumper() | self.pieces.taken()).halves());
        let half =
            |half: usize, last| hash([white[half], black[half], kings[half], chain[half], last]);
        let low = half(0, self.player() as u64);
        if Bitboard::<V>::BITS > 64 { half(1, low) } else { low }
    }
}

impl<V: Variant> Rules for Draughts<V> {
    fn start(rules: &RulesText) -> Result<Self, Cause> {
        rules.resolve().map(Self::new)
    }

    fn game_info(&self) -> &'static GameInfo {
        V::INFO
    }

    fn option_value(&self, index: usize) -> u32 {
        self.options.get(index)
    }

    fn dispatch<W: Visitor>(&self, visitor: W) -> W::Output {
        visitor.visit(*self)
    }

    #[inline(always)]
    fn for_each_successor(&self, is_whole: bool, mut visit: impl FnMut(&Self)) {
        match is_whole && self.must_capture() {
            true => {
                // Collected first, so that `visit` stays inlined in the other arm.
                let mut ends = Vec::new();
                self.for_each_chain(self.pieces.ours, self.ruleset().choice, &mut |_, next| {
                    ends.push(*next)
                });
                ends.iter().for_each(&mut visit);
            }
            false => self.visit_successors(visit),
        }
    }
}

impl<V: Variant> fmt::Debug for Draughts<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
