//! An apit position, and what can be read from it.

use super::moves::{NUM_ACTIONS, PAIRS};
use super::{AtLimit, Options, Setup, events, text};
use crate::games::grid::{Pieces, Scene, diagram, write_planes, write_quiet_bounds};
use crate::model::{
    Action, ActionList, Event, GameInfo, Meaning, OptionSet, Outcome, PerPlayer, Position, Rules,
    RulesText, Shape, Side, Square, Squares, position_basics,
};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Rng, hash, with_best_cpu};

/// A position of [apit](super). Most of its methods come from [`Position`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Apit {
    pub(super) pieces: Pieces,
    pub(super) options: Options,
}

position_basics!(Apit);

impl Apit {
    /// The starting position.
    pub fn new(options: Options) -> Self {
        let white: u64 = match options.setup() {
            Setup::Spaced => 0xff_00_ff,
            Setup::Packed => 0xff_ff,
        };
        Self { pieces: Pieces::new([white, white.reverse_bits()], Side::White, 0), options }
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.pieces.side
    }

    /// The squares of a side's men.
    pub fn men(&self, side: Side) -> Squares {
        Squares(self.pieces.of(side))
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
        PAIRS.ends(self.side(), action)
    }

    /// The action of the side to move between two squares of one rank or file, legal or not.
    pub fn action_between(&self, from: Square, to: Square) -> Option<Action> {
        PAIRS.action(self.side(), from, to)
    }

    #[inline]
    pub(super) fn ends(&self, action: Action) -> (Square, Square) {
        self.squares_of(action).expect("the action is below num_actions")
    }
}

impl Position for Apit {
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
    fn outcome(&self) -> Option<Outcome> {
        let count_at_limit = self.options.at_limit() == AtLimit::Count;
        self.pieces.outcome(self.movable() != 0, self.options.quiet_limit(), count_at_limit)
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.pieces.counts())
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        self.squares_of(action).is_some_and(|(from, to)| {
            self.movers() & from.bit() != 0 && self.targets(from) & to.bit() != 0
        })
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [white, black] = self.pieces.by_side();
        hash([white, black, self.player() as u64])
    }

    #[inline]
    fn observation_shape(&self) -> Shape {
        Shape::of([8, 8, 4])
    }

    fn diagram(&self) -> String {
        diagram(|square| self.side_at(square).map_or('.', |side| ['w', 'b'][side.player()]))
    }
}

impl Rules for Apit {
    fn start(rules: &RulesText) -> Result<Self, Cause> {
        rules.resolve().map(Self::new)
    }

    fn read_position(&self, text: &str) -> Result<Self, Cause> {
        text::read_position(self.options, text)
    }

    fn read_move(&self, text: &str) -> Result<Action, Cause> {
        text::read_move(self, text)
    }

    fn write_move(&self, action: Action) -> String {
        let (from, to) = self.ends(action);
        format!("{from}-{to}")
    }

    fn objection(&self, action: Action) -> Cause {
        let (from, to) = self.ends(action);
        text::objection(self, from, to)
    }

    #[inline]
    fn apply_unchecked(&mut self, action: Action) {
        let (from, to) = self.ends(action);
        self.move_man(from, to);
    }

    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.list_runs(actions)));
    }

    fn describe(&self, action: Action) -> Option<Meaning> {
        self.squares_of(action).map(Meaning::between)
    }

    fn narrate(&self, action: Action, events: &mut Vec<Event>) {
        events::narrate(self, action, events);
    }

    fn paint(&self, last_move: &[Event]) -> Canvas {
        Scene { by_side: self.pieces.by_side(), ..Scene::default() }.paint(last_move)
    }

    #[inline]
    fn observe(&self, player: usize, out: &mut [u8]) {
        let side = Side::BOTH[player];
        let planes = [side, side.other()].map(|side| self.pieces.of(side));
        write_planes::<4>(&self.pieces, side, self.options.quiet_limit(), &planes, out);
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        write_quiet_bounds(4, self.options.quiet_limit(), bounds);
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.random_move(rng, cpu).and_then(|(from, to)| self.action_between(from, to))
    }

    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some((from, to)) = self.random_move(rng, cpu) else { return false };
        self.move_man(from, to);
        true
    }

    #[inline(always)]
    fn count_moves(&self) -> Option<u32> {
        let moves = self.reach().iter().map(|squares| squares.count_ones()).sum();
        Some(if self.movers() == 0 { 0 } else { moves })
    }

    fn clock(&self) -> u32 {
        self.pieces.quiet.into()
    }

    fn player_name(&self, player: usize) -> String {
        Side::BOTH[player].to_string()
    }
}
