//! A game as text, and as a picture.

use std::fmt;

use super::Game;
use crate::model::{Action, DrawOptions, EventKind, Outcome, Place, Position, Refusal};
use crate::support::limits::MAX_ARROWS;
use crate::support::text::{quote, tidy};
use crate::support::{ErrorKind, Result};

/// Whose move it is, or how the game ended.
fn status<P: Position>(position: &P, outcome: Option<Outcome>) -> String {
    let name = |player| position.notation().player_name(player);
    match outcome.map(|outcome| (outcome.winner(), outcome.reason())) {
        Some((Some(winner), reason)) => format!("{} wins ({reason})", name(winner)),
        Some((None, reason)) => format!("Draw ({reason})"),
        None if position.is_chance() => format!("{} to throw", name(position.player())),
        None => format!("{} to {}", name(position.player()), position.view().verb()),
    }
}

/// The settings for a picture of a game. See [`Game::picture`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<P> {
    position: P,
    /// The last move, with the position that it was played in.
    last: Option<(P, Action)>,
    num_moves: usize,
    pub(super) declared: Option<Outcome>,
    is_flipped: bool,
    arrows: Vec<Vec<Place>>,
}

impl<P: Position> Picture<P> {
    pub(super) fn new(position: P, num_moves: usize) -> Self {
        let (last, declared, is_flipped, arrows) = Default::default();
        Self { position, last, num_moves, declared, is_flipped, arrows }
    }

    /// Goes on by some legal moves, and gives how many it has had.
    pub(super) fn play(&mut self, actions: &[Action]) -> usize {
        for &action in actions {
            (self.last, self.num_moves) = (Some((self.position, action)), self.num_moves + 1);
            self.position.apply_unchecked(action);
        }
        self.num_moves
    }

    /// Turns the board half round.
    pub fn with_flipped(self, is_flipped: bool) -> Self {
        Self { is_flipped, ..self }
    }

    /// Draws an arrow for each move text, whether it is legal or not.
    ///
    /// # Errors
    ///
    /// If an arrow is unreadable, or there are more than [`MAX_ARROWS`].
    pub fn with_arrows(self, moves: &[&str]) -> Result<Self> {
        /// More than the longest route, and so than any chain.
        const MOST_PLACES: usize = 100;
        ErrorKind::check_range("the number of arrows", moves.len(), 0..=MAX_ARROWS)?;
        let read = |text: &str| match self.position.notation().read_arrow(&tidy(text)?)? {
            places if places.len() <= MOST_PLACES => Ok(places),
            _ => Err(Refusal::from(format!("it has over {MOST_PLACES} squares"))),
        };
        let arrow = |text: &&str| {
            read(text).map_err(|why| why.into_error(format_args!("cannot draw {}", quote(text))))
        };
        Ok(Self { arrows: moves.iter().map(arrow).collect::<Result<_>>()?, ..self })
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        let Self { position, last, num_moves, declared, is_flipped, ref arrows } = *self;
        let events = last.and_then(|(before, action)| before.events(action).ok());
        let events = events.unwrap_or_default();
        let mut note = last.map_or("No moves yet".into(), |(before, action)| {
            let mover = before.notation().player_name(before.player());
            format!("Move {num_moves}: {} by {mover}", before.notation().write_move(action))
        });
        for (kind, verb) in [(EventKind::Capture, ", capturing"), (EventKind::Hit, ", hitting")] {
            note += if events.iter().any(|event| event.kind() == kind) { verb } else { "" };
        }
        let outcome = declared.or(position.outcome());
        let status = status(&position, outcome).replace('_', " ");
        let title = format!("{} {position}", position.rules());
        let movers = &[position.player()][..usize::from(outcome.is_none())];
        let options = DrawOptions { last_move: &events, hands: &[], movers, is_flipped, arrows };
        position.view().picture(&options).finish(&status, &note, &title)
    }
}

impl<P: Position> Game<P> {
    /// The board as an SVG picture, with whose move it is, the last move and any result.
    ///
    /// ```
    /// let svg = papan::Game::from_rules("chongkak")?.svg();
    /// assert!(svg.starts_with("<svg") && svg.contains("Player 0 to move"));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn svg(&self) -> String {
        self.picture().svg()
    }

    /// The picture that [`svg`](Self::svg) draws, to turn round or to add arrows to.
    ///
    /// ```
    /// let game = papan::Game::from_rules("dam")?;
    /// let picture = game.picture().with_flipped(true).with_arrows(&["c3-d4", "f6-e5"])?;
    /// assert!(picture.svg().len() > game.svg().len());
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn picture(&self) -> Picture<P> {
        let last = self.history.last().map(|(before, action)| (*before, action));
        Picture { last, declared: self.declared, ..Picture::new(self.position, self.num_moves()) }
    }
}

impl<P: Position> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, status) = (&self.position, status(&self.position, self.outcome()));
        write!(f, "{}\n{}\n{status}", position.rules(), position.diagram())
    }
}
