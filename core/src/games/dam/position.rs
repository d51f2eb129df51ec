//! A dam position, and what can be read from it.

use std::ops::ControlFlow;

use super::moves::{NUM_ACTIONS, PAIRS};
use super::{First, Options, chains, events, text};
use crate::games::grid::{DARK, Pieces, Scene, diagram, write_planes, write_quiet_bounds};
use crate::model::{
    Action, ActionList, Event, GameInfo, Meaning, OptionSet, Outcome, PerPlayer, Position, Rules,
    RulesText, Shape, Side, Square, Squares, position_basics,
};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Rng, hash};

/// A position of [dam](super). Most of its methods come from [`Position`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dam {
    pub(super) pieces: Pieces,
    pub(super) kings: u64,
    /// The piece that must go on capturing, or 0 between turns.
    pub(super) jumper: u64,
    /// Captured in this turn, and still among the other side's pieces.
    pub(super) taken: u64,
    pub(super) options: Options,
}

position_basics!(Dam);

/// A man or a king.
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

impl Dam {
    /// The starting position.
    pub fn new(options: Options) -> Self {
        let white = DARK & 0xff_ff_ff;
        let side = match options.first() {
            First::White => Side::White,
            First::Black => Side::Black,
        };
        let pieces = Pieces::new([white, white.reverse_bits()], side, 0);
        Self { pieces, kings: 0, jumper: 0, taken: 0, options }
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.pieces.side
    }

    /// The squares of a side's uncrowned men, with any that are [`taken`](Self::taken).
    pub fn men(&self, side: Side) -> Squares {
        Squares(self.pieces.of(side) & !self.kings)
    }

    /// The squares of a side's kings, with any that are [`taken`](Self::taken).
    pub fn kings(&self, side: Side) -> Squares {
        Squares(self.pieces.of(side) & self.kings)
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_king = self.kings & square.bit() != 0;
        self.pieces.side_at(square).map(|side| Piece { side, is_king })
    }

    /// Inside a chain, the square of the piece that must capture again.
    pub fn jumper(&self) -> Option<Square> {
        Squares(self.jumper).next()
    }

    /// Inside a chain, the pieces captured so far. They are lifted when it ends.
    pub fn taken(&self) -> Squares {
        Squares(self.taken)
    }

    /// The king moves in a row without a capture. It stays 0 when there is no quiet limit.
    pub fn quiet_count(&self) -> u16 {
        self.pieces.quiet
    }

    /// The squares that an action of the side to move leads from and to, legal or not.
    #[inline]
    pub fn squares_of(&self, action: Action) -> Option<(Square, Square)> {
        PAIRS.ends(self.side(), action)
    }

    /// The action of the side to move between two dark squares of one diagonal, legal or not.
    pub fn action_between(&self, from: Square, to: Square) -> Option<Action> {
        PAIRS.action(self.side(), from, to)
    }

    #[inline]
    pub(super) fn ends(&self, action: Action) -> (Square, Square) {
        self.squares_of(action).expect("the action is below num_actions")
    }
}

impl Position for Dam {
    fn rules(&self) -> String {
        self.options.to_string()
    }

    fn info(&self) -> &'static GameInfo {
        Options::INFO
    }

    fn num_actions(&self) -> usize {
        NUM_ACTIONS
    }

    #[inline]
    fn player(&self) -> usize {
        self.side().player()
    }

    #[inline]
    fn is_mid_chain(&self) -> bool {
        self.jumper != 0
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.pieces.outcome(self.can_move(), self.options.quiet_limit(), false)
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.pieces.counts())
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        let duty = self.duty();
        self.squares_of(action).is_some_and(|(from, to)| {
            duty.movers & from.bit() != 0 && self.targets(from, duty) & to.bit() != 0
        })
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [white, black] = self.pieces.by_side();
        // The jumper and the pieces taken belong to different sides, so one word holds both.
        hash([white, black, self.kings, self.jumper | self.taken, self.player() as u64])
    }

    #[inline]
    fn observation_shape(&self) -> Shape {
        Shape::of([8, 8, 8])
    }

    fn diagram(&self) -> String {
        diagram(|square| match self.piece_at(square) {
            Some(_) if self.taken().contains(square) => 'x',
            Some(Piece { side, is_king: false }) => ['w', 'b'][side.player()],
            Some(Piece { side, is_king: true }) => ['W', 'B'][side.player()],
            None if square.bit() & DARK != 0 => '.',
            None => ' ',
        })
    }
}

impl Rules for Dam {
    fn start(rules: &RulesText) -> Result<Self, Cause> {
        rules.resolve().map(Self::new)
    }

    fn read_position(&self, text: &str) -> Result<Self, Cause> {
        text::read_position(self.options, text)
    }

    #[cfg(any(feature = "serde", feature = "files"))]
    fn read_set_up(&self, text: &str) -> Result<Self, Cause> {
        text::read_set_up(self.options, text)
    }

    fn read_move(&self, text: &str) -> Result<Action, Cause> {
        text::read_move(self, text)
    }

    fn read_list_word(
        &self,
        word: &str,
        next: &str,
        actions: &mut ActionList,
    ) -> Result<(), Cause> {
        *actions = chains::read(self, word, next)?;
        Ok(())
    }

    fn write_move(&self, action: Action) -> String {
        let (from, to) = self.ends(action);
        format!("{from}{}{to}", if self.victims(from, to) == 0 { '-' } else { 'x' })
    }

    fn objection(&self, action: Action) -> Cause {
        let (from, to) = self.ends(action);
        text::objection(self, from, to)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        let (from, to) = self.ends(action);
        self.move_piece(from, to);
    }

    #[inline(always)]
    fn list_moves(&self, actions: &mut ActionList) {
        let duty = self.duty();
        PAIRS.list(self.side(), duty.movers, |from| self.targets(from, duty), actions);
    }

    fn describe(&self, action: Action) -> Option<Meaning> {
        self.squares_of(action).map(Meaning::between)
    }

    fn narrate(&self, action: Action, events: &mut Vec<Event>) {
        events::narrate(self, action, events);
    }

    fn paint(&self, last_move: &[Event]) -> Canvas {
        let Self { kings, taken, jumper, .. } = *self;
        Scene { by_side: self.pieces.by_side(), kings, taken, jumper, is_chequered: true }
            .paint(last_move)
    }

    #[inline]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let side = Side::BOTH[player];
        let ([own, other], kings) =
            ([side, side.other()].map(|side| self.pieces.of(side)), self.kings);
        let planes =
            [own & !kings, own & kings, other & !kings, other & kings, self.jumper, self.taken];
        write_planes::<8>(&self.pieces, side, self.options.quiet_limit(), &planes, out);
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        write_quiet_bounds(8, self.options.quiet_limit(), bounds);
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.random_move(rng, cpu).and_then(|(from, to)| self.action_between(from, to))
    }

    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some((from, to)) = self.random_move(rng, cpu) else { return false };
        self.move_piece(from, to);
        true
    }

    #[inline(always)]
    fn count_moves(&self) -> Option<u32> {
        self.count_whole_turns()
    }

    #[inline(always)]
    fn each_next(&self, visit: impl FnMut(&Self) -> ControlFlow<()>) -> ControlFlow<()> {
        self.each_move(visit)
    }

    #[inline]
    fn worth(&self, player: usize) -> i32 {
        let side = Side::BOTH[player];
        let pieces = self.pieces.of(side) & !self.taken;
        let in_far_half = pieces & !self.kings & [u64::MAX << 32, u64::MAX >> 32][player];
        let crown = if self.long_kings() == 0 { 50 } else { 200 };
        let kings = (pieces & self.kings).count_ones();
        (100 * pieces.count_ones() + crown * kings + 5 * in_far_half.count_ones()) as i32
    }

    #[inline]
    fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }

    fn player_name(&self, player: usize) -> String {
        Side::BOTH[player].to_string()
    }
}
