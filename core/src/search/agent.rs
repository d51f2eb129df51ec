//! What the opponents share.

use std::ops::ControlFlow;

use super::budget::Callback;
use super::{Analysis, AnyAgent};
use crate::model::{Action, Position, Refusal, Visitor};
use crate::record::Game;
#[cfg(doc)]
use crate::support::ErrorKind;
use crate::support::{Error, Progress, Result, Rng};

/// An opponent. It holds only its settings, so with a budget in work its answer depends on nothing
/// but them and the position, within one release and platform.
///
/// A callback is told the simulations or the nodes so far, and can stop the search.
///
/// ```
/// use papan::search::{Agent, Mcts};
///
/// let mut game = papan::Game::from_rules("apit")?;
/// game.apply(Mcts::new().choose(game.position())?)?;
/// # Ok::<(), papan::Error>(())
/// ```
#[expect(private_bounds, reason = "the private supertrait is the seal")]
pub trait Agent: Searcher + Into<AnyAgent> {
    /// The move that it would play.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] at a chance node or after the end, and [`ErrorKind::Argument`]
    /// for a game that it cannot play.
    fn choose<P: Position>(&self, position: &P) -> Result<Action> {
        self.choose_with_progress(position, |_| ControlFlow::Continue(()))
    }

    /// [`choose`](Self::choose) with a callback.
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose), or [`ErrorKind::Stopped`].
    fn choose_with_progress<P: Position>(
        &self,
        position: &P,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Action> {
        self.check_choice(position)?;
        if let [only] = position.legal_actions()[..] {
            return Ok(only);
        }
        Ok(search(self, position, false, &mut progress).finished()?.line[0])
    }

    /// Each legal action with its value for the mover, in the order of the actions. Each kind of
    /// agent gives its own scale.
    ///
    /// ```
    /// use papan::search::{Agent, AlphaBeta};
    /// use papan::{Dam, Position};
    ///
    /// let position = Dam::from_text("dam", "W:Wa1:Bb2")?;
    /// assert_eq!(AlphaBeta::new().values(&position)?[0].1, 999.99); // a win in one move
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose).
    fn values<P: Position>(&self, position: &P) -> Result<Vec<(Action, f64)>> {
        self.values_with_progress(position, |_| ControlFlow::Continue(()))
    }

    /// [`values`](Self::values) with a callback.
    ///
    /// # Errors
    ///
    /// Those of [`choose`](Self::choose), or [`ErrorKind::Stopped`].
    fn values_with_progress<P: Position>(
        &self,
        position: &P,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<(Action, f64)>> {
        self.check_choice(position)?;
        let mut values = search(self, position, true, &mut progress).finished()?.values;
        values.sort_by_key(|value| value.0);
        Ok(values)
    }

    /// The best move, its value, the line expected, and how far it searched. At a chance node there
    /// is a value for the player who throws, and no move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] after the end, and [`ErrorKind::Argument`] for a game that it
    /// cannot play.
    fn analyse<P: Position>(&self, position: &P) -> Result<Analysis> {
        self.analyse_with_progress(position, |_| ControlFlow::Continue(()))
    }

    /// [`analyse`](Self::analyse) with a callback. If that stops the search, the analysis is the
    /// best so far, and there is no error.
    ///
    /// # Errors
    ///
    /// Those of [`analyse`](Self::analyse).
    fn analyse_with_progress<P: Position>(
        &self,
        position: &P,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Analysis> {
        match position.is_chance() {
            true => self.check_game(position)?,
            false => self.check_choice(position)?,
        }
        Ok(Analysis::new(position, search(self, position, false, &mut progress)))
    }

    /// Plays the rest of the mover's turn, and returns its actions. Any throws come from `rng`.
    ///
    /// ```
    /// use papan::search::{Agent, Computer};
    /// use papan::{Game, Position, Rng};
    ///
    /// let mut game = Game::from_rules("pacheh")?;
    /// let actions = Computer::new(2)?.play_turn(&mut game, &mut Rng::new(7))?;
    /// assert!(actions.len() >= 2 && game.position().player() == 1);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`analyse`](Self::analyse), or [`ErrorKind::OutOfMemory`]. Then the game and `rng`
    /// are as they were.
    fn play_turn<P: Position>(&self, game: &mut Game<P>, rng: &mut Rng) -> Result<Vec<Action>> {
        self.play_turn_with_progress(game, rng, |_| ControlFlow::Continue(()))
    }

    /// [`play_turn`](Self::play_turn) with a callback.
    ///
    /// # Errors
    ///
    /// Those of [`play_turn`](Self::play_turn), or [`ErrorKind::Stopped`].
    fn play_turn_with_progress<P: Position>(
        &self,
        game: &mut Game<P>,
        rng: &mut Rng,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Action>> {
        let (mut turn, mut shells) = (Game::new(*game.position()), rng.clone());
        self.check_game(game.position())?;
        loop {
            let before = *turn.position();
            let action =
                match before.is_chance().then(|| before.random_action(&mut shells)).flatten() {
                    Some(throw) => throw,
                    None => self.choose_with_progress(&before, &mut progress)?,
                };
            turn.apply(action)?;
            let after = turn.position();
            if after.player() != before.player() || after.is_over() || before.ends_round(action) {
                break;
            }
            // Where nearly every throw earns another, a turn can be long with no choice in it.
            if turn.num_moves().is_multiple_of(4096) && progress(Progress::new(0, None)).is_break()
            {
                return Err(stopped());
            }
        }
        game.play_actions(turn.actions())?;
        *rng = shells;
        Ok(turn.actions().into())
    }
}

fn stopped() -> Error {
    Error::stopped("the search was stopped")
}

#[derive(Default)]
pub(crate) struct SearchResult {
    /// The best move first. It is empty at a chance node.
    pub(super) line: Vec<Action>,
    pub(super) value: f64,
    pub(super) values: Vec<(Action, f64)>,
    pub(super) nodes: u64,
    pub(super) depth: Option<u32>,
    pub(super) visits: Option<Vec<(Action, u64)>>,
    /// Whether the callback, and not the budget, ended the search.
    pub(super) was_stopped: bool,
}

impl SearchResult {
    fn finished(self) -> Result<Self> {
        if self.was_stopped { Err(stopped()) } else { Ok(self) }
    }
}

pub(crate) trait Searcher: Copy {
    /// Without `wants_values`, only the best move's value need be right.
    fn search<P: Position>(
        &self,
        root: P,
        wants_values: bool,
        progress: Callback<'_>,
    ) -> SearchResult;

    /// Refuses a game that it cannot play.
    fn check_game<P: Position>(&self, _position: &P) -> Result<()> {
        Ok(())
    }

    fn check_choice<P: Position>(&self, position: &P) -> Result<()> {
        self.check_game(position)?;
        let why = match (position.is_over(), position.is_chance()) {
            (true, _) => Refusal::game_over(),
            (_, true) => Refusal(
                "must_throw",
                "a throw is due, and that is chance; throw the shells first".into(),
            ),
            _ => return Ok(()),
        };
        Err(why.into_error("there is no move to choose"))
    }
}

/// It goes through `AnyAgent`, so that each search is compiled once for each game.
fn search<P: Position>(
    agent: &(impl Copy + Into<AnyAgent>),
    position: &P,
    wants_values: bool,
    progress: Callback<'_>,
) -> SearchResult {
    position.dispatch(SearchJob { agent: (*agent).into(), wants_values, progress })
}

struct SearchJob<'a> {
    agent: AnyAgent,
    wants_values: bool,
    progress: Callback<'a>,
}

impl Visitor for SearchJob<'_> {
    type Output = SearchResult;

    fn visit<P: Position>(self, position: P) -> SearchResult {
        self.agent.search(position, self.wants_values, self.progress)
    }
}
