//! The trait that every game implements.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use arrayvec::ArrayVec;

use super::{
    Action, ActionList, ChanceOutcomes, Dispatch, Event, EventKind, GameInfo, Meaning, OptionSet,
    Outcome, PerPlayer, RulesText, Shape, Successors, WholeMove, WholeMoveOrText, after, check,
    illegal_action, is_legal, list_actions, mark_legal, read_legal_move, read_position, read_text,
    returns, sample_action, whole_moves, with_game, write_observation,
};
use crate::support::{ErrorKind, Portable, Result, Rng, mix, with_best_cpu};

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
/// The trait is sealed and has no unchecked move, so every position that you can hold has been
/// checked. Only a recorded set-up of draughts is allowed more: a man left uncrowned on its far rank.
///
/// ```compile_fail,E0624
/// fn cheat<P: papan::Position>(position: &mut P) {
///     position.apply_unchecked(0);
/// }
/// ```
#[expect(private_bounds, reason = "the private supertrait is the seal")]
pub trait Position: Dispatch + Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The starting position under a rules string, such as `"dam(preset=english)"`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rules`] for an unknown game, option or value, or the rules of another game.
    fn from_rules(rules: &str) -> Result<Self> {
        let start = RulesText::read(rules).and_then(|rules| Self::from_rules_text(&rules));
        start.map_err(|cause| ErrorKind::Rules.because(cause))
    }

    /// The position that a position text describes, under a rules string.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// let position = Dam::from_text("dam(king=short)", "W:WKa1:Bh8")?;
    /// assert_eq!(position.legal_moves(), ["a1-b2"]);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`from_rules`](Self::from_rules) and [`with_text`](Self::with_text).
    fn from_text(rules: &str, text: &str) -> Result<Self> {
        Self::from_rules(rules)?.with_text(text)
    }

    /// The position that a position text describes, under the options of this one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Position`] if the text is malformed or the position is not valid.
    fn with_text(&self, text: &str) -> Result<Self> {
        read_position(*self, text, false)
    }

    /// The canonical rules string: the game's name and its options, with no preset.
    fn rules(&self) -> String {
        with_game!(self, |game| -> String { game.option_set().canonical_rules() })
    }

    /// The game's name, and the options and presets that it offers.
    fn info(&self) -> &'static GameInfo {
        with_game!(self, |_game| -> &'static GameInfo { G::Options::INFO })
    }

    /// The value of one option here, as a rules string writes it.
    ///
    /// ```
    /// use papan::{Chongkak, Position};
    ///
    /// assert_eq!(Chongkak::from_rules("chongkak(holes=6)")?.option("seeds")?, "6");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rules`] if the game has no such option.
    fn option(&self, name: &str) -> Result<String> {
        let index = self.info().index_of(name).map_err(|cause| ErrorKind::Rules.because(cause))?;
        let value = with_game!(self, |game, index: usize| -> u32 { game.option_set().get(index) });
        Ok(self.info().options()[index].write(value))
    }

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

    /// Whether a chain of captures has begun and must go on. Only dam and dam haji have them.
    fn is_mid_chain(&self) -> bool {
        false
    }

    /// Whether every legal move is a capture because the rules compel one, as only draughts does.
    fn must_capture(&self) -> bool {
        false
    }

    /// Whether the game has ended.
    #[inline]
    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The result, once the game has ended.
    fn outcome(&self) -> Option<Outcome>;

    /// Each player's counters (chongkak), pieces (draughts and apit) or pieces home (pacheh).
    fn scores(&self) -> PerPlayer<u32>;

    /// 1 for the winner and −1 shared among the others. All are 0 before the end and in a draw.
    ///
    /// ```
    /// use papan::{Apit, Position};
    ///
    /// assert_eq!(Apit::from_text("apit", "B:Wa1:B")?.returns(), [1.0, -1.0]);
    /// # Ok::<(), papan::Error>(())
    /// ```
    fn returns(&self) -> PerPlayer<f64> {
        returns(self.outcome(), self.num_players())
    }

    /// The moves that the player may choose, ascending. None at a chance node or after the end.
    #[inline(always)]
    fn legal_actions(&self) -> ActionList {
        let mut actions = ActionList::new();
        if !self.is_chance() {
            list_actions(self, &mut actions);
        }
        actions
    }

    /// The texts of the [legal actions](Self::legal_actions), in the same order.
    fn legal_moves(&self) -> Vec<String> {
        self.legal_actions().iter().map(|&action| self.notation().write_move(action)).collect()
    }

    /// The legal moves with each chain of captures as one, in the order of their actions.
    ///
    /// Chains with the same start, end and pieces taken are one whole move, shown by the route whose
    /// actions come first. There are none at a chance node or after the end.
    fn whole_moves(&self) -> Vec<WholeMove> {
        whole_moves(self, usize::MAX)
    }

    /// Each legal move or throw, ascending, with the position after it. It is the quick way to
    /// walk a tree, as no move is checked again.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// let replies = Dam::default().successors().map(|(_, next)| next.successors().count());
    /// assert_eq!(replies.sum::<usize>(), 49);
    /// ```
    #[inline(always)]
    fn successors(&self) -> impl Iterator<Item = (Action, Self)> + use<Self> {
        Successors { position: *self, actions: ActionList::new(), played: 0 }
    }

    /// At a chance node, each throw with its probability, ascending. Elsewhere it is empty.
    ///
    /// ```
    /// use papan::{Pacheh, Position};
    ///
    /// let start = Pacheh::default();
    /// let (none_up, probability) = start.chance_outcomes()[0];
    /// assert_eq!((start.to_move(none_up)?, probability), ("t7".into(), 1.0 / 128.0));
    /// # Ok::<(), papan::Error>(())
    /// ```
    fn chance_outcomes(&self) -> ChanceOutcomes {
        ChanceOutcomes(ArrayVec::new())
    }

    /// Whether [`apply`](Self::apply) would take `action`, as a move or as a throw.
    #[inline(always)]
    fn is_legal(&self, action: Action) -> bool {
        is_legal(self, action, Portable)
    }

    /// Plays a move or a throw.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`], with the rule that it breaks.
    #[inline]
    fn apply(&mut self, action: Action) -> Result<()> {
        if self.try_apply(action) { Ok(()) } else { Err(illegal_action(self, action)) }
    }

    /// Plays exactly one whole move: a [`WholeMove`], or a text, whose chain is played by the route
    /// written, or found from its two ends.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// let mut position = Dam::from_text("dam", "W:Wa1:Bb2,d4,h8")?;
    /// assert_eq!(position.apply_whole("a1xc3").unwrap_err().code(), Some("must_continue"));
    /// position.apply_whole(&position.whole_moves()[0])?;
    /// assert_eq!(position.to_string(), "B:We5:Bh8");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`to_action`](Self::to_action), or if it stops inside a chain.
    #[expect(private_bounds, reason = "nothing else can stand for a whole move")]
    fn apply_whole(&mut self, whole_move: impl WholeMoveOrText) -> Result<()> {
        whole_move.actions_in(self).map(|actions| *self = after(*self, &actions))
    }

    /// The position after a move or a throw, leaving this one as it is.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    #[inline]
    fn after(&self, action: Action) -> Result<Self> {
        let mut next = *self;
        next.apply(action)?;
        Ok(next)
    }

    /// A uniformly random move, or a throw at its true odds, or `None` after the end.
    ///
    /// ```
    /// use papan::{Dam, Position, Rng};
    ///
    /// let (mut position, mut rng) = (Dam::default(), Rng::new(1));
    /// while let Some(action) = position.random_action(&mut rng) {
    ///     position.apply(action)?;
    /// }
    /// assert!(position.is_over());
    /// # Ok::<(), papan::Error>(())
    /// ```
    #[inline]
    fn random_action(&self, rng: &mut Rng) -> Option<Action> {
        let mut used = rng.clone();
        let random = used.next_u64();
        with_best_cpu!(|cpu| sample_action(self, random, cpu)).inspect(|_| *rng = used)
    }

    /// The action for the text of a legal move or throw.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// let start = Dam::default();
    /// assert_eq!(start.to_move(start.to_action("22-18")?)?, "c3-d4");
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] if the text is unreadable or the move is illegal.
    fn to_action(&self, text: &str) -> Result<Action> {
        read_text(self, text, |text| read_legal_move(self, text))
    }

    /// The canonical text of a legal move or throw.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    fn to_move(&self, action: Action) -> Result<String> {
        check(self, action)?;
        Ok(self.notation().write_move(action))
    }

    /// What an action of the player to move stands for, legal or not: its hole, its from and to,
    /// or its throw.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] for a number that is neither a move nor a throw.
    fn meaning(&self, action: Action) -> Result<Meaning> {
        self.view().meaning_of(action).ok_or_else(|| {
            let (game, last) = (self.info().name(), self.num_actions() - 1);
            let cause = format!("{game} has no action {action}: its moves are 0 to {last}");
            ErrorKind::IllegalMove.because(cause).with_code("no_such_action")
        })
    }

    /// What a legal move or throw would do, in order, without playing it.
    ///
    /// A move's last event is an extra move, an extra throw, a new turn or the end of the game.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// let position = Dam::from_text("dam", "W:Wb6:Bc7,h8")?;
    /// let events = position.events(position.to_action("b6xd8")?)?;
    /// let kinds: Vec<_> = events.iter().map(|event| event.kind().name()).collect();
    /// assert_eq!(kinds, ["move", "capture", "remove", "crown", "turn"]);
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    fn events(&self, action: Action) -> Result<Vec<Event>> {
        let (after, mut events) = (self.after(action)?, Vec::new());
        self.view().push_events(action, &mut events);

        if after.is_over() {
            events.push(Event::new(EventKind::GameOver, self.player()));
        } else if after.player() != self.player() || self.view().ends_round(action) {
            events.push(Event::new(EventKind::Turn, after.player()));
        } else if after.is_chance() {
            events.push(Event::new(EventKind::ExtraThrow, self.player()));
        } else if !self.is_chance() {
            events.push(Event::new(EventKind::ExtraMove, self.player()));
        }
        Ok(events)
    }

    /// A hash of all that decides the future under these options, the same in every release.
    ///
    /// It covers the quiet count, and the round when `rounds` is set, but not the options.
    ///
    /// ```
    /// use papan::{Apit, Position};
    ///
    /// let fresh = Apit::from_text("apit", "W:Wa1:Bh8")?;
    /// let stale = fresh.with_text("W:Wa1:Bh8:H50")?;
    /// assert!(fresh.key() != stale.key() && fresh.repetition_key() == stale.repetition_key());
    /// # Ok::<(), papan::Error>(())
    /// ```
    #[inline]
    fn key(&self) -> u64 {
        with_game!(self, |game| -> u64 { game.repetition_key() ^ mix(game.clock().into()) })
    }

    /// The [`key`](Self::key) without the quiet count and the round, to spot repetitions.
    fn repetition_key(&self) -> u64;

    /// The shape of an [`observation`](Self::observation), which the options alone decide.
    #[inline]
    fn observation_shape(&self) -> Shape {
        with_game!(self, |game| -> Shape { game.shape() })
    }

    /// For each cell of an [`observation`](Self::observation), a value that it never exceeds under
    /// these options. None is 0, so that an observation can be divided by them.
    ///
    /// ```
    /// use papan::{Apit, Position};
    ///
    /// assert_eq!(Apit::default().observation_bounds()[..4], [1, 1, 1, 100]);
    /// ```
    fn observation_bounds(&self) -> Vec<u8> {
        with_game!(self, |game| -> Vec<u8> {
            let mut bounds = vec![1; game.shape().size()];
            game.write_bounds(&mut bounds);
            bounds
        })
    }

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
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if there is no such player.
    fn observation(&self, player: usize) -> Result<Vec<u8>> {
        let mut observation = vec![0; self.observation_shape().size()];
        self.write_observation(player, &mut observation).map(|()| observation)
    }

    /// Writes an [`observation`](Self::observation) over `out`, which must be of just its size.
    ///
    /// ```
    /// use papan::{Apit, Position};
    ///
    /// let mut planes = [0; 8 * 8 * 4];
    /// Apit::default().write_observation(0, &mut planes)?;
    /// assert_eq!(planes[..4], [1, 0, 1, 0]); // on a1: my man, and my move
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if there is no such player, or `out` has another length.
    fn write_observation(&self, player: usize, out: &mut [u8]) -> Result<()> {
        ErrorKind::check_range("the player", player, 0..=self.num_players() - 1)?;
        ErrorKind::check_length("an observation", out.len(), self.observation_shape().size())?;
        write_observation(self, player, out);
        Ok(())
    }

    /// For each number below [`num_actions`](Self::num_actions), whether it is a legal move.
    fn action_mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.num_actions()];
        mark_legal(self, &mut mask, Portable);
        mask
    }

    /// Writes the [`action_mask`](Self::action_mask) over `out`, which must be of just its size.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if `out` has another length.
    fn write_action_mask(&self, out: &mut [bool]) -> Result<()> {
        ErrorKind::check_length("an action mask", out.len(), self.num_actions())?;
        out.fill(false);
        with_best_cpu!(|cpu| mark_legal(self, out, cpu));
        Ok(())
    }

    /// The board in plain text, over several lines.
    fn diagram(&self) -> String {
        self.view().text_picture()
    }
}
