//! A pacheh position, and what can be read from it.

use super::shells::probability;
use super::{Cell, Options, Throw};
use crate::model::{
    Action, ChanceOutcomes, GameState, MAX_PLAYERS, Outcome, PerPlayer, Position, Reason,
    position_basics,
};
use crate::support::hash;

/// A position of [pacheh](super). Most of its methods come from [`Position`].
///
/// ```
/// use papan::{Pacheh, Position};
///
/// let position = Pacheh::from_text("pacheh(players=2)", "0,0,0,9/0,0,0,0 0 4 0")?;
/// assert_eq!(position.throw().map(|throw| throw.value()), Some(4));
/// assert_eq!(position.after(9)?.steps()[0], [0, 0, 0, 13]);
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, fieldwork::Fieldwork)]
#[fieldwork(opt_in, get(doc_template = "{}"))]
pub struct Pacheh {
    /// Ascending for each player. Those who are not playing stay on step 0.
    pub(super) steps: [[u8; 4]; MAX_PLAYERS],
    /// The number of the square of each of those steps, which is 0 for step 0.
    pub(super) squares: [[u8; 4]; MAX_PLAYERS],
    pub(super) player: u8,
    /// The throw that is waiting to be played.
    #[field(copy)]
    pub(super) throw: Option<Throw>,
    /// The throws of this turn already played out. It stays 0 when `max_throws` is 0.
    #[field]
    pub(super) throws_played: u8,
    pub(super) options: Options,
}

position_basics!(Pacheh, PachehBoard);

impl Pacheh {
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

impl GameState for Pacheh {
    type Options = Options;
    const HAS_CHANCE: bool = true;

    fn start(options: Options) -> Self {
        let (steps, squares) = Default::default();
        Self { steps, squares, player: 0, throw: None, throws_played: 0, options }
    }

    fn option_set(&self) -> Options {
        self.options
    }
}

impl Position for Pacheh {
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
    fn repetition_key(&self) -> u64 {
        let [a, b, c, d] = self.steps.map(|steps| u64::from(u32::from_le_bytes(steps)));
        let turn = [self.player, self.throw.map_or(0, Throw::value), self.throws_played, 0];
        hash([a | b << 32, c | d << 32, u32::from_le_bytes(turn).into()])
    }
}
