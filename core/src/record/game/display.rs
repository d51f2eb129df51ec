//! A game as text, as a picture, and as a replay.

use std::fmt;
use std::ops::ControlFlow;

use super::{Game, report, report_now};
use crate::model::{Action, EventKind, Place, Position, Refusal, View};
use crate::support::limits::{MAX_ARROWS, MAX_REPLAY_FRAMES};
use crate::support::svg::Escaped;
use crate::support::text::{join, quote, tidy};
use crate::support::{ErrorKind, Progress, Result, check_memory};

/// Whose move it is, or how the game ended.
fn status<P: Position>(position: &P) -> String {
    let Some(outcome) = position.outcome() else {
        let verb = if position.is_chance() { "throw" } else { "move" };
        return format!("{} to {verb}", position.player_name(position.player()));
    };
    match outcome.winner() {
        Some(winner) => format!("{} wins ({})", position.player_name(winner), outcome.reason()),
        None => format!("Draw ({})", outcome.reason()),
    }
}

/// A position, with the move that led to it and that move's number.
fn picture<P: Position>(
    position: &P,
    last: Option<(&P, Action)>,
    number: usize,
    is_flipped: bool,
    arrows: &[Vec<Place>],
) -> String {
    let events = last.and_then(|(before, action)| before.events(action).ok()).unwrap_or_default();
    let mut note = last.map_or("No moves yet".into(), |(before, action)| {
        let mover = before.player_name(before.player());
        format!("Move {number}: {} by {mover}", before.write_move(action))
    });
    for (kind, words) in [(EventKind::Capture, ", capturing"), (EventKind::Hit, ", hitting")] {
        note += if events.iter().any(|event| event.kind() == kind) { words } else { "" };
    }
    let status = status(position).replace('_', " ");
    let view = View { last_move: &events, is_flipped, arrows };
    position.picture(&view).finish(&status, &note, &format!("{} {position}", position.rules()))
}

/// It finds its frames from where it stands, so several replays can share a page.
const ON_SLIDE: &str = "Array.from(this.previousElementSibling.children).forEach(\
                        (frame, n) => frame.style.display = n == this.value ? 'block' : 'none')";

impl<P: Position> Game<P> {
    /// The board as an SVG picture, with whose move it is, the last move and any result.
    ///
    /// ```
    /// let svg = papan::Game::from_rules("chongkak")?.svg();
    /// assert!(svg.starts_with("<svg") && svg.contains("Player 0 to move"));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn svg(&self) -> String {
        picture(&self.position, self.history.last(), self.num_moves(), false, &[])
    }

    /// [`svg`](Self::svg) with the board turned half round if `flipped`, and an arrow for each move
    /// text, whether it is legal or not.
    ///
    /// ```
    /// let game = papan::Game::from_rules("dam")?;
    /// assert!(game.svg_with(true, &["c3-d4", "f6-e5"])?.len() > game.svg().len());
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an arrow is unreadable, or there are more than [`MAX_ARROWS`].
    pub fn svg_with(&self, flipped: bool, arrows: &[&str]) -> Result<String> {
        /// More than the longest route, and so than any chain.
        const MOST_PLACES: usize = 100;
        ErrorKind::check_range("the number of arrows", arrows.len(), 0..=MAX_ARROWS)?;
        let read = |text: &str| match self.position.read_arrow(&tidy(text)?)? {
            places if places.len() <= MOST_PLACES => Ok(places),
            _ => Err(Refusal::from(format!("it has over {MOST_PLACES} squares"))),
        };
        let arrow = |text: &&str| {
            read(text).map_err(|why| why.into_error(format_args!("cannot draw {}", quote(text))))
        };
        let arrows: Vec<_> = arrows.iter().map(arrow).collect::<Result<_>>()?;
        Ok(picture(&self.position, self.history.last(), self.num_moves(), flipped, &arrows))
    }

    /// The tags, and the history with a slider, as a piece of HTML that needs nothing else.
    ///
    /// `max_frames` is from 2 to [`MAX_REPLAY_FRAMES`]. A game with more positions than that shows
    /// evenly spaced ones, from its first to its last, and says so.
    ///
    /// ```
    /// let html = papan::Game::from_rules("dam")?.replay(500)?;
    /// assert!(html.contains("<svg") && html.contains("<input type=\"range\""));
    /// # Ok::<(), papan::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `max_frames` is out of range, or memory runs out.
    pub fn replay(&self, max_frames: usize) -> Result<String> {
        self.replay_with_progress(max_frames, |_| ControlFlow::Continue(()))
    }

    /// [`replay`](Self::replay) with a callback, which is told the moves passed and can stop the work.
    ///
    /// # Errors
    ///
    /// Those of `replay`, or [`ErrorKind::Stopped`].
    pub fn replay_with_progress(
        &self,
        max_frames: usize,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<String> {
        ErrorKind::check_range("max_frames", max_frames, 2..=MAX_REPLAY_FRAMES)?;
        let moves = self.num_moves();
        let gaps = moves.min(max_frames - 1);
        let mut html = Html(r#"<div style="display:inline-block;max-width:100%">"#.into());
        for (name, value) in &self.tags {
            write!(html, "<div><b>{}</b>: {}</div>", Escaped(name), Escaped(value))?;
        }

        write!(html, "<div>")?;
        let (mut before, mut position, mut played) = (*self.start(), *self.start(), 0);
        for frame in 0..=gaps {
            let number = (frame as u64 * moves as u64 / gaps.max(1) as u64) as usize;
            for &action in &self.actions()[played..number] {
                before = position;
                position.apply_unchecked(action);
                played += 1;
                report(&mut progress, played, Some(moves))?;
            }
            report_now(&mut progress, number, Some(moves))?;
            // The page may just have taken the memory that drawing needs.
            check_memory(1 << 16, "a picture")?;
            let last = self.actions()[..number].last().map(|&action| (&before, action));
            let display = if frame == 0 { "block" } else { "none" };
            let picture = picture(&position, last, number, false, &[]);
            write!(html, r#"<div style="display:{display}">{picture}</div>"#)?;
        }
        // Without the data attribute, JupyterLab takes the arrow keys for its own shortcuts.
        write!(
            html,
            "</div><input type=\"range\" min=\"0\" max=\"{gaps}\" value=\"0\" autocomplete=\"off\" \
             aria-label=\"Move\" data-lm-suppress-shortcuts=\"true\" \
             style=\"width:100%;margin:6px 0\" oninput=\"{}\">",
            Escaped(ON_SLIDE)
        )?;
        if gaps < moves {
            let positions = moves + 1;
            write!(
                html,
                "<div>Showing {max_frames} of {positions} positions, evenly spaced.</div>"
            )?;
        }
        write!(html, "</div>")?;
        Ok(html.0)
    }
}

/// A text that gives an error where `String` would abort.
struct Html(String);

impl Html {
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<()> {
        fmt::write(self, text)
            .map_err(|_| ErrorKind::OutOfMemory.because("no memory for the replay"))
    }
}

impl fmt::Write for Html {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
        self.0.write_str(text)
    }
}

impl<P: Position> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        f.write_str(&join([position.rules(), position.diagram(), status(position)], "\n"))
    }
}
