//! A draughts position, and what can be read from it.

use super::{First, Ruleset, Variant};
use crate::games::grid::{Bitboard, Grid, Pieces, Setup};
use crate::model::{
    Action, BySide, GameState, MoveSet, Outcome, PerPlayer, Position, Reason, Side, check,
};
use crate::support::{Cause, Result, hash, require};

#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub(crate) struct Draughts<S: Variant> {
    pub(crate) pieces: Pieces<S>,
    pub(crate) options: S::Options,
}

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

impl<S: Variant> Draughts<S> {
    /// The position of a set-up. A published problem sometimes leaves a man uncrowned on its far
    /// rank, where it cannot step on, so that is allowed if it `is_recorded`.
    pub(crate) fn with_setup(self, setup: Setup<S>, is_recorded: bool) -> Result<Self, Cause> {
        let (grid, most) = (self.grid(), Self::start(self.options).pieces.ours.len());
        let limit = |pieces| Self { pieces, ..self }.limit();
        let new = Self { pieces: setup.check(grid, most, limit)?, ..self };
        let is_chain_whole = new.pieces.jumper.is_some() || new.pieces.taken().is_empty();
        require!(is_chain_whole || new.has_huffs(), "J and X must come together");
        if let Some(jumper) = new.pieces.jumper {
            let place = grid.place(jumper);
            require!(!new.jumps(jumper).is_empty(), "the J piece on {place} cannot capture");
        }
        for side in Side::BOTH.into_iter().filter(|_| !is_recorded) {
            let uncrowned = new.men(side) & grid.far_rank(side) & !new.pieces.jumpers();
            if let Some(man) = uncrowned.map(|man| grid.place(man)).next() {
                Err(format!("{side}'s man on {man} is on its far rank, so it must be a king"))?;
            }
        }
        Ok(new)
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> &'static Grid<S> {
        S::grid(self.options)
    }

    #[inline(always)]
    pub(super) fn ruleset(&self) -> Ruleset {
        self.options.into()
    }

    #[inline(always)]
    pub(crate) fn men(&self, side: Side) -> Bitboard<S> {
        self.pieces.of(side) & !self.pieces.kings
    }

    #[inline(always)]
    pub(crate) fn kings(&self, side: Side) -> Bitboard<S> {
        self.pieces.of(side) & self.pieces.kings
    }

    pub(crate) fn piece_at(&self, square: S) -> Option<Piece> {
        let is_king = self.pieces.kings.contains(square);
        self.pieces.side_at(square).map(|side| Piece { side, is_king })
    }

    #[inline]
    pub(crate) fn captured_by(&self, action: Action) -> Result<Bitboard<S>> {
        check(self, action).map(|()| self.victims(action))
    }

    #[inline(always)]
    pub(super) fn victims(&self, action: Action) -> Bitboard<S> {
        let (from, to) = self.ends(action);
        if from == to { from.bitboard() } else { self.move_between(from, to).victims }
    }

    /// Both are the same for a huff.
    #[inline(always)]
    pub(crate) fn squares_of(&self, action: Action) -> Option<(S, S)> {
        match self.grid().ends(self.pieces.side, action) {
            None if self.has_huffs() => self.huffed_square(action).map(|square| (square, square)),
            ends => ends,
        }
    }

    #[inline(always)]
    pub(crate) fn ends(&self, action: Action) -> (S, S) {
        self.squares_of(action).expect("the action is below num_actions")
    }

    #[inline(always)]
    pub(super) fn action(&self, from: S, to: S) -> Action {
        if self.has_huffs() && from == to {
            return self.huff_action(from);
        }
        self.grid().action_unchecked(self.pieces.side, from, to)
    }
}

impl<S: Variant> Position for Draughts<S> {
    #[inline]
    fn num_actions(&self) -> usize {
        let huffs = if self.has_huffs() { self.grid().squares().len() } else { 0 };
        self.grid().num_actions() + huffs as usize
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
        self.pseudo_legal().is_forced_capture()
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let can_move =
            !self.steppers(self.pieces.ours).union().is_empty() || self.is_huff_due() || {
                let moves = self.moves_of(self.pieces.ours & !self.pieces.theirs);
                moves.movers().any(|from| !moves.targets(from).is_empty())
            };
        let at_limit = || {
            Outcome::draw(if self.is_ending() { Reason::EndgameLimit } else { Reason::QuietLimit })
        };
        self.pieces.outcome(can_move, self.limit(), at_limit)
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.pieces.counts())
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [white, black] = Side::BOTH.map(|side| self.pieces.of(side).halves());
        // The jumper and the pieces taken belong to different sides, so one set holds both.
        let (kings, chain) =
            (self.pieces.kings.halves(), (self.pieces.jumpers() | self.pieces.taken()).halves());
        let half =
            |half: usize, last| hash([white[half], black[half], kings[half], chain[half], last]);
        let low = half(0, self.player() as u64);
        if S::SPACING == 2 { half(1, low) } else { low }
    }
}

impl<S: Variant> GameState for Draughts<S> {
    type Options = S::Options;

    /// The men fill all but the two middle ranks.
    fn start(options: S::Options) -> Self {
        let (grid, first) = (S::grid(options), options.into().first);
        let men = BySide::from_fn(|side| grid.home_ranks(side, grid.size / 2 - 1));
        Self { pieces: Pieces::new(men, Side::of((first == First::Black).into())), options }
    }

    fn option_set(&self) -> S::Options {
        self.options
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }

    fn is_irreversible(&self, action: Action) -> bool {
        !self.pieces.kings.contains(self.ends(action).0) || !self.victims(action).is_empty()
    }
}
