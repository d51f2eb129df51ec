//! A chongkak position, and what can be read from it.

use super::moves::lay_out;
use super::ring::Ring;
use super::{Options, drawing, events, observation, picture, text};
use crate::model::{
    Action, ActionList, Event, GameInfo, Meaning, OptionSet, Outcome, PerPlayer, Position, Rules,
    RulesText, Shape, position_basics,
};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Portable, Rng, hash, with_best_cpu};

pub(super) const MAX_HOLES: usize = 10;

/// A position of [chongkak](super). Most of its methods come from [`Position`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chongkak {
    pub(super) ring: Ring,
    pub(super) player: u8,
    pub(super) round: u32,
    pub(super) options: Options,
}

position_basics!(Chongkak);

/// One player's side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub(super) counters: [u8; MAX_HOLES],
    pub(super) length: u8,
    pub(super) closed: u8,
    pub(super) store: u8,
}

impl Row {
    /// The counters in each hole, from `a` on. A closed hole holds none.
    pub fn holes(&self) -> &[u8] {
        &self.counters[..self.length.into()]
    }

    /// How many holes are closed for this round. They run on from `a`.
    pub fn closed(&self) -> usize {
        self.closed.into()
    }

    /// The counters in the store.
    pub fn store(&self) -> u8 {
        self.store
    }
}

impl Chongkak {
    /// The starting position.
    pub fn new(options: Options) -> Self {
        let ring = lay_out(options, [options.holes() * options.seeds(); 2], Portable);
        Self { ring, player: 0, round: 1, options }
    }

    /// Each player's holes and store.
    pub fn rows(&self) -> [Row; 2] {
        [0, 1].map(|player| Row {
            counters: std::array::from_fn(|hole| {
                self.cell(player, hole).map_or(0, |cell| self.ring.get(cell))
            }),
            length: self.options.holes(),
            closed: self.options.holes() - self.ring.row(player).len() as u8,
            store: self.ring.get(self.ring.store(player)),
        })
    }

    /// The round, counted from 1. It stops counting at `u32::MAX`.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The action for the cell of one of the mover's holes.
    #[inline(always)]
    pub(super) fn action_of(&self, cell: usize) -> Action {
        (self.ring.row(self.player()).start + self.num_actions() - 1 - cell) as Action
    }
}

impl Position for Chongkak {
    fn rules(&self) -> String {
        self.options.to_string()
    }

    fn info(&self) -> &'static GameInfo {
        Options::INFO
    }

    fn num_actions(&self) -> usize {
        self.options.holes().into()
    }

    #[inline]
    fn player(&self) -> usize {
        self.player.into()
    }

    #[inline]
    fn is_over(&self) -> bool {
        // A row is empty between moves only when the match is over, and then both are.
        self.ring.filled(0, Portable) == 0
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_over() { self.verdict(self.owned()) } else { None }
    }

    fn scores(&self) -> PerPlayer<u32> {
        PerPlayer::of(self.owned().map(u32::from))
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        self.cell(self.player(), action.into()).is_some_and(|cell| self.ring.get(cell) != 0)
    }

    fn repetition_key(&self) -> u64 {
        let [first, second] = self.rows().map(|row| {
            let mut bytes = [0; 16];
            bytes[..MAX_HOLES].copy_from_slice(&row.counters);
            bytes[MAX_HOLES..MAX_HOLES + 3].copy_from_slice(&[row.store, row.closed, self.player]);
            u128::from_le_bytes(bytes)
        });
        hash([first, first >> 64, second, second >> 64].map(|word| word as u64))
    }

    #[inline]
    fn observation_shape(&self) -> Shape {
        observation::shape(self.options)
    }

    fn diagram(&self) -> String {
        drawing::diagram(self)
    }
}

impl Rules for Chongkak {
    fn start(rules: &RulesText) -> Result<Self, Cause> {
        rules.resolve().map(Self::new)
    }

    fn is_unlimited(&self) -> bool {
        self.options.rounds() == 0
    }

    fn read_position(&self, text: &str) -> Result<Self, Cause> {
        text::read_position(self.options, text)
    }

    fn read_move(&self, text: &str) -> Result<Action, Cause> {
        text::read_move(self.options, text)
    }

    fn write_move(&self, action: Action) -> String {
        text::letter(action.into()).into()
    }

    fn objection(&self, action: Action) -> Cause {
        let state = self.cell(self.player(), action.into()).map_or("closed", |_| "empty");
        format!("player {}'s hole {} is {state}", self.player, text::letter(action.into()))
    }

    #[inline]
    fn apply_unchecked(&mut self, action: Action) {
        let cell = self.cell(self.player(), action.into()).expect("a legal hole is open");
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.sow_from(cell, cpu, &mut ())));
    }

    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        let (mut holes, mut count) = ([0; MAX_HOLES + 1], 0);
        for cell in self.ring.row(self.player()).rev() {
            holes[count] = self.action_of(cell);
            count += usize::from(self.ring.get(cell) != 0);
        }
        actions.push_first(count, holes);
    }

    fn describe(&self, action: Action) -> Option<Meaning> {
        events::describe(self, action)
    }

    fn narrate(&self, action: Action, events: &mut Vec<Event>) {
        events::narrate(self, action, events);
    }

    fn paint(&self, last_move: &[Event]) -> Canvas {
        picture::paint(self, last_move)
    }

    #[inline]
    fn observe(&self, player: usize, out: &mut [u8]) {
        observation::write(self, player, out);
    }

    fn write_bounds(&self, bounds: &mut [u8]) {
        observation::write_bounds(self.options, bounds);
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action> {
        self.random_cell(rng, cpu).map(|cell| self.action_of(cell))
    }

    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        let Some(cell) = self.random_cell(rng, cpu) else { return false };
        self.sow_from(cell, cpu, &mut ());
        true
    }

    /// A counter in a row may yet be lost. But before the last round it has to count in full, or
    /// the refill would look like a loss.
    #[inline]
    fn worth(&self, player: usize) -> i32 {
        let (owned, stored) = (self.owned()[player], self.ring.get(self.ring.store(player)));
        let in_row = if self.round == self.options.rounds() { 25 } else { 100 };
        100 * i32::from(stored) + in_row * i32::from(owned - stored)
    }

    fn clock(&self) -> u32 {
        if self.options.rounds() == 0 { 0 } else { self.round }
    }
}
