//! A pacheh position, and what can be read from it.

use super::quad::Quad;
use super::shells::{mouths_up, probability};
use super::{Cell, Options, Throw, drawing, events, observation, picture, text};
use crate::model::{
    Action, ActionList, ChanceOutcomes, Event, GameInfo, MAX_PLAYERS, Meaning, OptionSet, Outcome,
    PerPlayer, Position, Reason, Rules, RulesText, Shape, position_basics,
};
use crate::support::svg::Canvas;
use crate::support::{Cause, Cpu, Rng, hash};

/// A position of [pacheh](super). Most of its methods come from [`Position`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pacheh {
    /// Ascending for each player. Those who are not playing stay on step 0.
    pub(super) steps: [[u8; 4]; MAX_PLAYERS],
    /// The number of the square of each of those steps, which is 0 for step 0.
    pub(super) squares: [[u8; 4]; MAX_PLAYERS],
    pub(super) player: u8,
    pub(super) throw: Option<Throw>,
    pub(super) throws_played: u8,
    pub(super) options: Options,
}

position_basics!(Pacheh);

impl Pacheh {
    /// The starting position.
    pub fn new(options: Options) -> Self {
        let (steps, squares) = Default::default();
        Self { steps, squares, player: 0, throw: None, throws_played: 0, options }
    }

    /// For each player, the steps of their four pieces along their route, ascending.
    pub fn steps(&self) -> &[[u8; 4]] {
        &self.steps[..self.num_players()]
    }

    /// For each player, the cells of their four pieces, in the order of [`steps`](Self::steps).
    pub fn cells(&self) -> PerPlayer<[Cell; 4]> {
        let pieces = self.steps().iter().zip(self.routes());
        PerPlayer::of(pieces.map(|(steps, route)| steps.map(|step| route[usize::from(step)])))
    }

    /// For each player, their seat: 0 to 3, anticlockwise from the bottom.
    pub fn seats(&self) -> PerPlayer<usize> {
        PerPlayer::of((0..self.num_players()).map(|player| self.seat_of(player)))
    }

    /// For each player, the cell of each step from the start to home.
    pub fn routes(&self) -> PerPlayer<&'static [Cell]> {
        PerPlayer::of(self.seats().into_iter().filter_map(|seat| self.options.board().route(seat)))
    }

    /// The throw that is waiting to be played.
    pub fn throw(&self) -> Option<Throw> {
        self.throw
    }

    /// The throws of this turn already played out. It stays 0 when `max_throws` is 0.
    pub fn throws_played(&self) -> u8 {
        self.throws_played
    }

    /// The action of a player who cannot move.
    #[inline]
    pub fn pass_action(&self) -> Action {
        self.home().into()
    }

    /// The throw that an action stands for, if it stands for one.
    #[inline]
    pub fn throw_of(&self, action: Action) -> Option<Throw> {
        let up = usize::from(action).checked_sub(self.num_actions())?;
        self.options.shells().throws().get(up).copied()
    }
}

impl Position for Pacheh {
    fn rules(&self) -> String {
        self.options.to_string()
    }

    fn info(&self) -> &'static GameInfo {
        Options::INFO
    }

    #[inline]
    fn num_players(&self) -> usize {
        self.options.players().into()
    }

    #[inline]
    fn num_actions(&self) -> usize {
        usize::from(self.home()) + 1
    }

    #[inline]
    fn player(&self) -> usize {
        self.player.into()
    }

    #[inline]
    fn is_chance(&self) -> bool {
        self.throw.is_none() && self.winner().is_none()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.winner().map(|winner| Outcome::win(winner, Reason::AllHome))
    }

    fn scores(&self) -> PerPlayer<u32> {
        let home = |steps: &[u8; 4]| steps.iter().map(|&step| u32::from(step == self.home())).sum();
        PerPlayer::of(self.steps().iter().map(home))
    }

    fn chance_outcomes(&self) -> ChanceOutcomes {
        let throws = if self.is_chance() { self.options.shells().throws().len() } else { 0 };
        let outcome = |up| ((self.num_actions() + up) as Action, probability(self.options, up));
        ChanceOutcomes((0..throws).map(outcome).collect())
    }

    #[inline]
    fn is_legal(&self, action: Action) -> bool {
        match self.throw {
            Some(throw) if action == self.pass_action() => self.movable(throw) == 0,
            Some(throw) => {
                action < self.pass_action()
                    && self.own_steps().equals(Quad::all(action as u8)) & self.movable(throw) != 0
            }
            None => self.is_chance() && self.throw_of(action).is_some(),
        }
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        let [a, b, c, d] = self.steps.map(|steps| u64::from(u32::from_le_bytes(steps)));
        let turn = [self.player, self.throw.map_or(0, Throw::value), self.throws_played, 0];
        hash([a | b << 32, c | d << 32, u32::from_le_bytes(turn).into()])
    }

    #[inline]
    fn observation_shape(&self) -> Shape {
        observation::shape(self.options)
    }

    fn diagram(&self) -> String {
        drawing::diagram(self)
    }
}

impl Rules for Pacheh {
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
        text::write_move(self, action)
    }

    fn objection(&self, action: Action) -> Cause {
        text::objection(self, action as u8)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        match self.throw {
            Some(throw) if action == self.pass_action() => self.play_throw(0, throw),
            Some(throw) => {
                let steps = self.own_steps();
                self.play_throw(steps.equals(Quad::all(action as u8)) & steps.is_new(), throw);
            }
            None => self.throw = self.throw_of(action),
        }
    }

    #[inline]
    fn list_moves(&self, actions: &mut ActionList) {
        let Some(throw) = self.throw else { return };
        let (mut steps, mut count) = ([0; 5], 0);
        for (step, mark) in
            self.own_steps().bytes().into_iter().zip(self.movable(throw).to_le_bytes())
        {
            steps[count] = step.into();
            count += usize::from(mark != 0);
        }
        steps[count] = self.pass_action();
        actions.push_first(count.max(1), steps);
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

    fn has_chance(&self) -> bool {
        true
    }

    /// A piece that is home is safe, which is worth a few steps more.
    fn worth(&self, player: usize) -> i32 {
        let piece = |&step: &u8| i32::from(step) + if step == self.home() { 8 } else { 0 };
        100 * self.steps[player].iter().map(piece).sum::<i32>()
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
        match self.throw {
            Some(throw) => match self.random_piece(throw, rng, cpu) {
                0 => Some(self.pass_action()),
                piece => Some(self.own_steps().at(piece).into()),
            },
            None if self.winner().is_some() => None,
            None => Some(self.num_actions() as Action + Action::from(mouths_up(self.options, rng))),
        }
    }

    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        match self.throw {
            Some(throw) => self.play_throw(self.random_piece(throw, rng, cpu), throw),
            None if self.winner().is_some() => return false,
            None => self.throw = Some(self.options.shells().throw(mouths_up(self.options, rng))),
        }
        true
    }
}
