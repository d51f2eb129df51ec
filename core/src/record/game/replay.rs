//! A game as a page: its positions, and its moves and annotations to step through.

use std::io::{self, Write};

use super::{Game, Picture};
use crate::model::Position;
use crate::record::pdn::glyphs;
use crate::record::pdn::movetext::{self, Item, Move, Style};
use crate::support::limits::MAX_REPLAY_FRAMES;
use crate::support::svg::Escaped;
use crate::support::text::long_text;
use crate::support::{ErrorKind, Result};

/// Deeper variations are indented no further.
const MOST_INDENTS: usize = 8;

impl<P: Position> Game<P> {
    /// The game as a piece of HTML that needs nothing else: its tags, the board with a slider, and
    /// the [`movetext`](Self::movetext), whose moves can be clicked or stepped through with the keys.
    ///
    /// `max_frames` is from 2 to [`MAX_REPLAY_FRAMES`]. A game with more positions than that shows
    /// evenly spaced ones, from its first to its last, and says so. Variations have the frames that
    /// are left.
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
        ErrorKind::check_range("max_frames", max_frames, 2..=MAX_REPLAY_FRAMES)?;
        let (moves, gaps) = (self.num_moves() as u64, self.num_moves().min(max_frames - 1) as u64);
        let shown = Vec::from_iter((0..=gaps).map(|frame| (frame * moves / gaps.max(1)) as usize));
        long_text("the replay", usize::MAX, |html| self.write_replay(html, &shown, max_frames))
    }

    /// The first frames are those of the main line, after each of the `shown` numbers of moves.
    fn write_replay(&self, html: &mut impl Write, shown: &[usize], most: usize) -> io::Result<()> {
        // Without the data attribute, JupyterLab takes the arrow keys for its own shortcuts.
        const KEYS: &str = r#"data-lm-suppress-shortcuts="true""#;
        const FORWARD: &str = r#"onclick="this.onkeydown(event)" oninput="this.onkeydown(event)""#;
        let script = Escaped(include_str!("replay.js"));
        write!(
            html,
            r#"<div class="papan-replay" tabindex="0" {KEYS} {FORWARD} onkeydown="{script}">"#
        )?;
        for (name, value) in self.tags() {
            write!(html, "<div><b>{}</b>: {}</div>", Escaped(name), Escaped(value))?;
        }

        write!(html, "<section><div><div>")?;
        let mut frame = |mut picture: Picture<P>, actions: &[_]| {
            let display = if picture.play(actions) == 0 { "block" } else { "none" };
            write!(html, r#"<div style="display:{display}">{}</div>"#, picture.svg())
                .map(|()| picture)
        };
        let (mut picture, mut played) = (Picture::new(*self.start(), 0), 0);
        for &number in shown {
            picture.declared = self.declared.filter(|_| number == self.num_moves());
            (picture, played) = (frame(picture, &self.actions()[played..number])?, number);
        }
        let mut wanted = shown.len();
        movetext::visit(self, Style::Whole, |item, depth| {
            let (Item::Move(Move { start, hops, .. }), 1..) = (item, depth) else { return Ok(()) };
            wanted += 1;
            let start = (wanted <= most).then(|| Picture::new(start.position, start.at));
            start.map_or(Ok(()), |start| frame(start, hops).map(drop))
        })?;
        let (last, all) = (shown.len() - 1, wanted - shown.len() + self.num_moves() + 1);
        write!(html, r#"</div><input type="range" min="0" max="{last}" value="0" "#)?;
        write!(html, r#"autocomplete="off" aria-label="Move" {KEYS}>"#)?;
        if all > most {
            let which = if last < self.num_moves() { "evenly spaced" } else { "the first" };
            write!(html, "<div>Showing {most} of {all} positions, {which}.</div>")?;
        }
        write!(html, "</div><nav><p>")?;
        self.write_moves(html, shown, most)?;
        write!(html, "</p></nav></section><style>{}</style></div>", include_str!("replay.css"))
    }

    /// Variations are paragraphs side by side, as a browser limits how deep elements may nest.
    fn write_moves(&self, html: &mut impl Write, shown: &[usize], most: usize) -> io::Result<()> {
        // The frames before and after the last move, in this line and in those around it.
        let ((mut from, mut now), mut parents) = ((0, 0), Vec::new());
        let (mut spare, mut is_after_gap) = (shown.len()..most, false);
        let paragraph = |depth: usize| match depth.min(MOST_INDENTS) {
            0 => "</p><p>".into(),
            indent => format!(r#"</p><p style="margin-left:{indent}em">"#),
        };
        movetext::visit(self, Style::Whole, |item, depth| match item {
            Item::Move(mut word) => {
                let end = word.start.at + word.hops.len();
                let frame = if depth == 0 { shown.binary_search(&end).ok() } else { spare.next() };
                (from, now) = (now, frame.unwrap_or(now));
                // The page of a very long game would be nearly all moves that cannot be shown.
                let is_left_out = frame.is_none() && !self.is_annotated();
                word.runs_on &= !std::mem::replace(&mut is_after_gap, is_left_out);
                let text = if is_left_out { return Ok(()) } else { word.text() };
                match frame {
                    Some(_) => {
                        write!(html, r#" <button value="{now}" data-from="{from}">{text}</button>"#)
                    }
                    None => write!(html, " {text}"),
                }
            }
            Item::Glyph(nag, _) => match glyphs::sign(nag) {
                Some(sign) => {
                    write!(html, "{}{}", if glyphs::is_mark(nag) { "" } else { " " }, Escaped(sign))
                }
                None => write!(html, " <small>&#36;{nag}</small>"),
            },
            Item::Comment(text) => write!(html, " <i>{}</i>", Escaped(text)),
            Item::Dash => Ok(()),
            Item::Open(replaces) => {
                parents.push((from, now));
                now = if replaces { from } else { now };
                write!(html, "{}", paragraph(depth))
            }
            Item::Close => {
                (from, now) = parents.pop().unwrap_or_default();
                write!(html, "{}", paragraph(depth - 1))
            }
        })
    }
}
