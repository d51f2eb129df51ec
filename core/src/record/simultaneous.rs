//! The simultaneous start of chongkak, from the first picks to the game that follows.

use std::fmt;

use super::Game;
use crate::games::AnyPosition;
use crate::games::chongkak::{Chongkak, ChongkakBoard, Hands};
use crate::model::{
    Action, DrawOptions, Event, Notation, PerPlayer, Position, Refusal, Side, View, why_illegal,
};
use crate::support::text::{join, quote, tidy};
use crate::support::{ErrorKind, Result};

/// The start of a round of chongkak in which both players sow at once, a counter each in a *tick*.
///
/// Its picks are not moves. It ends in an ordinary position, and [`game`](Self::game) goes on from
/// there. `Display` shows the board, the hands and who is to pick.
///
/// ```
/// use papan::{Chongkak, Position, SimultaneousStart};
///
/// let mut start = SimultaneousStart::new(Chongkak::from_rules("congkak")?)?;
/// while !start.choosers().is_empty() {
///     let ticks = start.pick([0, 1].map(|player| start.legal_actions(player).pop()))?;
///     assert!(!ticks.is_empty());
/// }
/// assert!(start.game()?.tags()["Picks"].starts_with("g/g"));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct SimultaneousStart {
    /// The position that it began in.
    start: Chongkak,
    /// What each call of [`pick`](Self::pick) has been given.
    picks: Vec<[Option<Action>; 2]>,
    #[field(skip)]
    now: Hands,
    /// After each tick of the last pick, with that tick's events.
    #[field(skip)]
    ticks: Vec<(Hands, Vec<Event>)>,
}

impl SimultaneousStart {
    /// Both players are to pick, whoever is to move in the position.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rules`] for any other game, and [`ErrorKind::Position`] if a row is empty.
    pub fn new(position: impl Into<AnyPosition>) -> Result<Self> {
        let other_game = |game| format!("only chongkak has a simultaneous start, not {game}");
        let start = position.into().into_chongkak();
        let start = start.map_err(|game| ErrorKind::Rules.because(other_game(game)))?;
        let now = Hands::new(start);
        if Side::BOTH.into_iter().any(|side| now.has_empty_row(side)) {
            let cause = "a simultaneous start needs counters in both rows";
            return Err(ErrorKind::Position.because(cause));
        }
        Ok(Self { start, picks: Vec::new(), now, ticks: Vec::new() })
    }

    /// The players who must pick now. There are none when it is over.
    pub fn choosers(&self) -> PerPlayer<usize> {
        PerPlayer::of(self.now.choosers())
    }

    /// The holes that a player may pick, from 0 for `a`. One who is not choosing has none.
    pub fn legal_actions(&self, player: usize) -> Vec<Action> {
        match self.choosers().contains(&player) {
            true => self.now.seen_by(Side::of(player)).legal_actions().to_vec(),
            false => Vec::new(),
        }
    }

    /// The letters of those holes.
    pub fn legal_moves(&self, player: usize) -> Vec<String> {
        self.legal_actions(player).into_iter().map(|hole| self.start.write_move(hole)).collect()
    }

    /// The hole with a letter, whether or not it may be picked.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] if the board has no such hole.
    pub fn to_action(&self, letter: &str) -> Result<Action> {
        let read = tidy(letter).map_err(Refusal::from).and_then(|text| self.start.read_move(&text));
        read.map_err(|why| why.into_error(format_args!("cannot pick {}", quote(letter))))
    }

    /// Lifts a hole for each player who is choosing, and sows until someone must pick again or the
    /// start is over. It gives the events of each tick, and the first tick's begin with the lifts.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] unless each chooser, and no one else, has a legal hole.
    pub fn pick(&mut self, holes: [Option<Action>; 2]) -> Result<Vec<Vec<Event>>> {
        (0..2).try_for_each(|player| self.check(player, holes[player]))?;
        let mut events = Vec::new();
        for (side, hole) in Side::BOTH.into_iter().zip(holes) {
            hole.into_iter().for_each(|hole| self.now.pick(side, hole, &mut events));
        }
        self.picks.push(holes);
        self.ticks.clear();
        while self.choosers().is_empty() && !self.now.is_over() {
            self.now.tick(&mut events);
            self.ticks.push((self.now, std::mem::take(&mut events)));
        }
        Ok(self.ticks.iter().map(|(_, events)| events.clone()).collect())
    }

    fn check(&self, player: usize, hole: Option<Action>) -> Result<()> {
        let legal = self.legal_actions(player);
        let why = match hole {
            _ if self.now.is_over() => {
                Refusal("start_over", "the simultaneous start is over".into())
            }
            None if legal.is_empty() => return Ok(()),
            Some(hole) if legal.contains(&hole) => return Ok(()),
            None => Refusal("must_pick", format!("player {player} must pick a hole")),
            Some(_) if legal.is_empty() => {
                Refusal("not_choosing", format!("player {player} is not choosing"))
            }
            Some(hole) => why_illegal(&self.now.seen_by(Side::of(player)), hole),
        };
        Err(why.offering("legal picks", &self.legal_moves(player), "those picks".into()))
    }

    /// The holes and stores as they stand, without the counters in hand.
    pub fn board(&self) -> ChongkakBoard {
        self.now.board.board()
    }

    /// The counters in each player's hand.
    pub fn hands(&self) -> [u32; 2] {
        self.now.counters()
    }

    /// The board and the hands as an SVG picture: now, or after a tick of the last pick, from 0.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if there is no such tick.
    pub fn svg(&self, tick: Option<usize>, is_flipped: bool) -> Result<String> {
        let count = self.ticks.len();
        let no_tick = |tick| format!("there is no tick {tick} among the {count} of the last pick");
        let shown = tick.map(|tick| self.ticks.get(tick).ok_or_else(|| no_tick(tick))).transpose();
        let shown = shown.map_err(|cause| ErrorKind::Argument.because(cause))?;
        let (now, events) =
            shown.or(self.ticks.last()).map_or((&self.now, &[][..]), |(now, events)| (now, events));
        let (movers, [status, hands]) = (Vec::from_iter(now.choosers()), captions(now));
        let options =
            DrawOptions { last_move: &[], hands: events, movers: &movers, is_flipped, arrows: &[] };
        Ok(now.board.picture(&options).finish(&status, &hands, &self.start.rules()))
    }

    /// A new game from where the start has ended. Its tag `Picks` has each pair of picks, with a dash
    /// for a player who was not choosing: `c/a -/f`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] if someone has yet to pick.
    pub fn game(&self) -> Result<Game> {
        if let Some(player) = self.choosers().first() {
            let why = Refusal("must_pick", format!("player {player} must pick a hole"));
            return Err(why.into_error("the simultaneous start is not over"));
        }
        let letter = |hole: Option<_>| hole.map_or("-".into(), |hole| self.start.write_move(hole));
        let picks = join(self.picks.iter().map(|holes| holes.map(letter).join("/")), " ");
        let mut game = Game::new(self.now.board.into());
        game.set_tag("Picks", &picks).map(|()| game)
    }
}

fn captions(now: &Hands) -> [String; 2] {
    let status = match Vec::from_iter(now.choosers())[..] {
        [player] => format!("Player {player} to pick"),
        [_, _] => "Both to pick".into(),
        _ if now.is_over() => "The start is over".into(),
        _ => "Sowing".into(),
    };
    let [first, second] = now.counters();
    [status, format!("Player 0 holds {first}, and player 1 holds {second}")]
}

impl fmt::Display for SimultaneousStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [status, hands] = captions(&self.now);
        write!(f, "{}\n{}\n{hands}\n{status}", self.start.rules(), self.now.board.diagram())
    }
}
