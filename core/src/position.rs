//! The trait that every game implements, and the private half that seals it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::cpu::{Cpu, with_best_cpu};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::key::mix;
use crate::list::{Action, ActionList, ChanceOutcomes, PerPlayer, Shape};
use crate::options::RulesText;
use crate::outcome::Outcome;
use crate::rng::Rng;
use crate::text::{join, quote, tidy};

/// A moment in a game: its options, its board and whose move it is, with no history.
///
/// Players are numbered from 0, and one may move several times running. An unfinished position has
/// either [legal actions](Self::legal_actions) or, at a chance node, [throws](Self::chance_outcomes),
/// never both. `Display` writes the position text that [`from_text`](Self::from_text) reads.
///
/// Positions are `Copy`, so a search undoes a move by keeping the position before it:
///
/// ```
/// use papan::{Apit, Position};
///
/// fn best_score<P: Position>(position: P) -> Option<u32> {
///     let after = position.legal_actions().into_iter().filter_map(|a| position.after(a).ok());
///     after.map(|next| next.scores()[position.player()]).max()
/// }
/// assert_eq!(best_score(Apit::default()), Some(16));
/// ```
///
/// The trait is sealed and has no unchecked move, so every position that you can hold is valid:
///
/// ```compile_fail,E0624
/// fn cheat<P: papan::Position>(position: &mut P) {
///     position.apply_unchecked(0);
/// }
/// ```
#[expect(private_bounds, reason = "the private supertrait is the seal")]
pub trait Position: Rules + Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The starting position under a rules string, such as `"dam(preset=english)"`.
    fn from_rules(rules: &str) -> Result<Self> {
        let start = RulesText::read(rules).and_then(|rules| Self::start(&rules));
        start.map_err(|cause| ErrorKind::Rules.because(cause))
    }

    /// The position that a position text describes, under a rules string.
    fn from_text(rules: &str, text: &str) -> Result<Self> {
        Self::from_rules(rules)?.with_text(text)
    }

    /// The position that a position text describes, under the options of this one.
    fn with_text(&self, text: &str) -> Result<Self> {
        let position = tidy(text).and_then(|text| self.read_position(&text));
        position.map_err(|cause| ErrorKind::Position.because(cause).within("invalid position"))
    }

    /// The canonical rules string: the game's name and its options, with no preset.
    fn rules(&self) -> String;

    /// How many players there are.
    fn num_players(&self) -> usize {
        2
    }

    /// How many action numbers there are for moves. Throws are numbered from here up.
    fn num_actions(&self) -> usize;

    /// The player to move, or at a chance node the player who throws.
    fn player(&self) -> usize;

    /// Whether a throw comes next, and not a choice.
    fn is_chance(&self) -> bool {
        false
    }

    /// Whether a chain of captures has begun and must go on. Only dam has them.
    fn is_mid_chain(&self) -> bool {
        false
    }

    /// Whether the game has ended.
    #[inline]
    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The result, once the game has ended.
    fn outcome(&self) -> Option<Outcome>;

    /// Each player's counters (chongkak), pieces (dam and apit) or pieces home (pacheh).
    fn scores(&self) -> PerPlayer<u32>;

    /// 1 for the winner and −1 shared among the others. All are 0 before the end and in a draw.
    fn returns(&self) -> PerPlayer<f64> {
        let winner = self.outcome().and_then(|outcome| outcome.winner());
        PerPlayer::of((0..self.num_players()).map(|player| match winner {
            None => 0.0,
            Some(winner) if winner == player => 1.0,
            Some(_) => -1.0 / (self.num_players() - 1) as f64,
        }))
    }

    /// The moves that the player may choose, ascending. None at a chance node or after the end.
    #[inline(always)]
    fn legal_actions(&self) -> ActionList {
        let mut actions = ActionList::new();
        self.list_moves(&mut actions);
        actions
    }

    /// The texts of the [legal actions](Self::legal_actions), in the same order.
    fn legal_moves(&self) -> Vec<String> {
        self.legal_actions().iter().map(|&action| self.write_move(action)).collect()
    }

    /// At a chance node, each throw with its probability, ascending. Elsewhere it is empty.
    fn chance_outcomes(&self) -> ChanceOutcomes {
        ChanceOutcomes(ArrayVec::new())
    }

    /// Whether [`apply`](Self::apply) would take `action`, as a move or as a throw.
    fn is_legal(&self, action: Action) -> bool;

    /// Plays a move or a throw. An illegal one is refused with the reason, and changes nothing.
    #[inline]
    fn apply(&mut self, action: Action) -> Result<()> {
        check(self, action)?;
        self.apply_unchecked(action);
        Ok(())
    }

    /// The position after a move or a throw, leaving this one as it is.
    #[inline]
    fn after(&self, action: Action) -> Result<Self> {
        let mut next = *self;
        next.apply(action)?;
        Ok(next)
    }

    /// A uniformly random move, or a throw at its true odds, or `None` after the end.
    #[inline]
    fn random_action(&self, rng: &mut Rng) -> Option<Action> {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.draw(rng, cpu)))
    }

    /// The action for the text of a legal move or throw.
    fn to_action(&self, text: &str) -> Result<Action> {
        let action = tidy(text).and_then(|text| read_legal_move(self, &text));
        action.map_err(|cause| refusal(self, quote(text), &cause))
    }

    /// The canonical text of a legal move or throw.
    fn to_move(&self, action: Action) -> Result<String> {
        check(self, action)?;
        Ok(self.write_move(action))
    }

    /// A hash of all that decides the future under these options, the same in every release.
    ///
    /// It covers the quiet count, and the round when `rounds` is set, but not the options.
    #[inline]
    fn key(&self) -> u64 {
        self.repetition_key() ^ mix(self.clock().into())
    }

    /// The [`key`](Self::key) without the quiet count and the round, to spot repetitions.
    fn repetition_key(&self) -> u64;

    /// The shape of an [`observation`](Self::observation), which the options alone decide.
    fn observation_shape(&self) -> Shape;

    /// All that decides later play, as bytes, seen from a player's own seat. Each game's module
    /// gives the layout, which is the same in every release.
    ///
    /// ```
    /// use papan::{Chongkak, Position};
    ///
    /// let position = Chongkak::from_text("chongkak(holes=2)", "3:x,2/1:1,1 0 2")?;
    /// assert_eq!(position.observation(1)?, [1, 1, 1, 0, 2, 3, 0, 0, 1, 0, 0, 0]);
    /// # Ok::<(), papan::Error>(())
    /// ```
    fn observation(&self, player: usize) -> Result<Vec<u8>> {
        let mut observation = vec![0; self.observation_shape().size()];
        self.write_observation(player, &mut observation).map(|()| observation)
    }

    /// Writes an [`observation`](Self::observation) over `out`, which must be of just its size.
    fn write_observation(&self, player: usize, out: &mut [u8]) -> Result<()> {
        ErrorKind::check_range("the player", player, 0..=self.num_players() - 1)?;
        ErrorKind::check_length("an observation", out.len(), self.observation_shape().size())?;
        self.observe(player, out);
        Ok(())
    }

    /// For each number below [`num_actions`](Self::num_actions), whether it is a legal move.
    fn action_mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.num_actions()];
        mark_legal(self, &mut mask);
        mask
    }

    /// Writes the [`action_mask`](Self::action_mask) over `out`, which must be of just its size.
    fn write_action_mask(&self, out: &mut [bool]) -> Result<()> {
        ErrorKind::check_length("an action mask", out.len(), self.num_actions())?;
        mark_legal(self, out);
        Ok(())
    }

    /// The board in plain text, over several lines.
    fn diagram(&self) -> String;
}

/// What a game supplies to the library but not to its users. Text comes in [`tidy`].
pub(crate) trait Rules: Sized {
    fn start(rules: &RulesText) -> Result<Self, Cause>;

    /// Reads and validates a position under the options of `self`.
    fn read_position(&self, text: &str) -> Result<Self, Cause>;

    /// The action that a move text names in an unfinished game, legal or not.
    fn read_move(&self, text: &str) -> Result<Action, Cause>;

    /// Adds to `actions` the legal moves that one word of a move list stands for.
    fn read_list_word(&self, word: &str, _next: &str, actions: &mut ActionList) -> Result<(), Cause>
    where
        Self: Position,
    {
        actions.push(read_legal_move(self, word)?);
        Ok(())
    }

    /// The text of a legal action.
    fn write_move(&self, action: Action) -> String;

    /// The rule that an illegal action below `num_actions` breaks, in an unfinished game.
    fn objection(&self, action: Action) -> Cause;

    /// Puts the legal actions in an empty list. Returning the list would copy all of its room.
    fn list_moves(&self, actions: &mut ActionList);

    /// Plays an action that is known to be legal.
    fn apply_unchecked(&mut self, action: Action);

    /// Writes every byte of a player's observation. The player and the length have been checked.
    fn observe(&self, player: usize, out: &mut [u8]);

    /// [`Position::random_action`]. Every `Cpu` must draw the same.
    fn draw(&self, rng: &mut Rng, cpu: impl Cpu) -> Option<Action>;

    /// Plays what [`draw`](Self::draw) would draw, unless the game is over. Games skip the action
    /// number on the way.
    #[inline(always)]
    fn play_random(&mut self, rng: &mut Rng, cpu: impl Cpu) -> bool {
        self.draw(rng, cpu).map(|action| self.apply_unchecked(action)).is_some()
    }

    /// Visits the position after each legal move or throw, in any order.
    #[inline(always)]
    fn each_next(&self, mut visit: impl FnMut(&Self) -> ControlFlow<()>) -> ControlFlow<()>
    where
        Self: Position,
    {
        let mut actions = self.legal_actions();
        for (throw, _) in self.chance_outcomes() {
            actions.push(throw);
        }
        for &action in &actions {
            let mut next = *self;
            next.apply_unchecked(action);
            visit(&next)?;
        }
        ControlFlow::Continue(())
    }

    /// Perft at depth 1, unless a chain might have to be followed.
    #[inline(always)]
    fn count_moves(&self) -> Option<u32>
    where
        Self: Position,
    {
        Some((self.legal_actions().len() + self.chance_outcomes().len()) as u32)
    }

    /// The count that runs toward a limit, which only the full key covers.
    fn clock(&self) -> u32 {
        0
    }

    /// The steps that a legal throw is worth.
    fn throw_value(&self, _action: Action) -> Option<u32> {
        None
    }

    fn player_name(&self, player: usize) -> String {
        format!("Player {player}")
    }

    /// Runs bulk work on the concrete game, so that a run-time choice is made only once.
    #[inline]
    fn dispatch<W: Work>(&self, work: W) -> W::Output
    where
        Self: Position,
    {
        work.run(*self)
    }
}

/// Work that is compiled for each game. See [`Rules::dispatch`].
pub(crate) trait Work {
    type Output;

    fn run<P: Position>(self, position: P) -> Self::Output;
}

#[inline]
pub(crate) fn mark_legal<P: Position>(position: &P, mask: &mut [bool]) {
    mask.fill(false);
    for &action in &position.legal_actions() {
        mask[usize::from(action)] = true;
    }
}

pub(crate) const GAME_OVER: &str = "the game is over";

#[inline]
pub(crate) fn check<P: Position>(position: &P, action: Action) -> Result<()> {
    if position.is_legal(action) { Ok(()) } else { Err(illegal_action(position, action)) }
}

#[cold]
fn illegal_action<P: Position>(position: &P, action: Action) -> Error {
    refusal(position, format_args!("action {action}"), &why_illegal(position, action))
}

pub(crate) fn why_illegal<P: Position>(position: &P, action: Action) -> Cause {
    let moves = position.num_actions();
    if position.is_over() {
        GAME_OVER.into()
    } else if usize::from(action) < moves {
        position.objection(action)
    } else if position.is_chance() {
        format!("throws are numbered {moves} to {}", moves + position.chance_outcomes().len() - 1)
    } else {
        format!("a move is due, and moves are numbered 0 to {}", moves - 1)
    }
}

pub(crate) fn read_legal_move<P: Position>(position: &P, text: &str) -> Result<Action, Cause> {
    match position.read_move(text) {
        Ok(action) if position.is_legal(action) => Ok(action),
        Ok(action) => Err(why_illegal(position, action)),
        Err(_) if position.is_over() => Err(GAME_OVER.into()),
        Err(cause) => Err(cause),
    }
}

/// The error for a move that was not played: why not, and what could be played instead.
#[cold]
pub(crate) fn refusal<P: Position>(position: &P, what: impl Display, cause: &str) -> Error {
    const MOST_LISTED: usize = 40;
    let throws = position.chance_outcomes().into_iter().map(|(action, _)| action);
    let choices: Vec<Action> = position.legal_actions().into_iter().chain(throws).collect();
    let mut message = format!("cannot play {what}: {cause}");
    if !choices.is_empty() {
        let kind = if position.is_chance() { "throws" } else { "legal moves" };
        let texts = choices.iter().take(MOST_LISTED).map(|&action| position.write_move(action));
        message += &format!("; the {kind} are {}", join(texts, ", "));
    }
    if choices.len() > MOST_LISTED {
        message += &format!(" and {} more", choices.len() - MOST_LISTED);
    }
    ErrorKind::IllegalMove.because(message)
}

/// Gives a position type, which has `new` and an `options` field, what is the same for them all.
macro_rules! position_basics {
    ($game:ident) => {
        const _: () = assert!(size_of::<$game>() <= 64, "a position must fit in a cache line");

        impl $game {
            /// The options that it is played under.
            pub fn options(&self) -> Options {
                self.options
            }
        }

        impl Default for $game {
            /// The starting position under the default options.
            fn default() -> Self {
                Self::new(Options::default())
            }
        }

        impl std::fmt::Debug for $game {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} {self}", self.options)
            }
        }
    };
}
pub(crate) use position_basics;
