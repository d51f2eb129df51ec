//! A small canvas that writes SVG.
//!
//! A picture has no ids, classes or style sheets, so several can share a page, and it has its own
//! paper, so that it reads the same on a light page and a dark one.

use std::fmt::{self, Display, Write};

pub(crate) const INK: &str = "#2b2118";
pub(crate) const PAPER: &str = "#faf5e8";
pub(crate) const PALE_WOOD: &str = "#efdcb4";
pub(crate) const WOOD: &str = "#c69a62";
/// The last move. It is always shown by a shape as well.
pub(crate) const ACCENT: &str = "#0b4fa8";
/// The arrows that a user asks for.
const HINT: &str = "#0a7d3c";
pub(crate) const NONE: &str = "none";

pub(crate) type Point = (f32, f32);

pub(crate) trait Points: IntoIterator<Item = Point> {}
impl<T: IntoIterator<Item = Point>> Points for T {}

/// Text made safe for an element or a quoted attribute, in SVG or HTML.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            // A notebook would typeset what stands between two dollar signs.
            '&' | '<' | '>' | '"' | '\'' | '$' => write!(f, "&#{};", u32::from(letter)),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\0'..='\x1f' => f.write_str("&#xfffd;"),
            // So that the text survives a file of any encoding.
            _ if !letter.is_ascii() => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })
    }
}

/// A fill, a stroke and the stroke's width.
#[derive(Clone, Copy, derive_more::Display)]
#[display(r#"fill="{_0}" stroke="{_1}" stroke-width="{_2}""#)]
pub(crate) struct Paint(pub(crate) &'static str, pub(crate) &'static str, pub(crate) f32);

/// A point in path data, to a tenth of a unit.
pub(crate) struct At(pub(crate) Point);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.0.0, self.0.1].map(|number| (number * 10.0).round() / 10.0);
        write!(f, "{x} {y}")
    }
}

pub(crate) struct Canvas {
    pub(crate) width: f32,
    pub(crate) height: f32,
    body: String,
}

impl Canvas {
    pub(crate) fn new(width: f32, height: f32) -> Self {
        Self { width, height, body: String::new() }
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        self.body.write_fmt(element).expect("a String takes any text");
    }

    pub(crate) fn path(&mut self, data: impl Display, paint: Paint) {
        self.add(format_args!(r#"<path d="{data}" {paint}/>"#));
    }

    pub(crate) fn circle(&mut self, centre: Point, radius: f32, paint: Paint) {
        self.ellipse(centre, (radius, radius), paint);
    }

    pub(crate) fn ellipse(&mut self, (x, y): Point, (across, up): Point, paint: Paint) {
        self.add(format_args!(r#"<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{up}" {paint}/>"#));
    }

    /// Each of many things as one path, which keeps a replay small.
    fn repeat(&mut self, starts: impl Points, shape: impl Display, paint: Paint) {
        let data: String = starts.into_iter().map(|at| format!("M{}{shape}", At(at))).collect();
        if !data.is_empty() {
            self.path(data, paint);
        }
    }

    pub(crate) fn squares(&mut self, centres: impl Points, side: f32, paint: Paint) {
        let corners = centres.into_iter().map(|(x, y)| (x - side / 2.0, y - side / 2.0));
        self.repeat(corners, format_args!("h{side}v{side}h-{side}z"), paint);
    }

    pub(crate) fn crosses(&mut self, centres: impl Points, side: f32, paint: Paint) {
        let corners = centres.into_iter().map(|(x, y)| (x - side / 2.0, y - side / 2.0));
        self.repeat(corners, format_args!("l{side} {side}m0 -{side}l-{side} {side}"), paint);
    }

    pub(crate) fn dots(&mut self, centres: impl Points, width: f32, colour: &'static str) {
        self.repeat(centres, "h.1", Paint(NONE, colour, width));
    }

    /// The last move: a line through the points, with a head that stops `short` of the last.
    pub(crate) fn arrow(&mut self, points: &[Point], short: f32) {
        self.headed_line(points, short, Paint(NONE, ACCENT, 3.0));
    }

    /// A user's arrow, which is thicker and starts from a dot.
    pub(crate) fn hint(&mut self, points: impl Points, short: f32) {
        let mut points: Vec<_> = points.into_iter().collect();
        points.dedup();
        self.dots(points.first().copied(), 11.0, HINT);
        self.headed_line(&points, short, Paint(NONE, HINT, 5.0));
    }

    fn headed_line(&mut self, points: &[Point], short: f32, paint: Paint) {
        let &[.., (from_x, from_y), (x, y)] = points else { return };
        let length = (x - from_x).hypot(y - from_y);
        let (along_x, along_y) = ((x - from_x) / length, (y - from_y) / length);
        let off = |back: f32, side: f32| {
            let back = back + short;
            At((x - along_x * back - along_y * side, y - along_y * back + along_x * side))
        };
        let line =
            crate::support::text::join(points[..points.len() - 1].iter().map(|&at| At(at)), "L");
        let (tip, left, right) = (off(0.0, 0.0), off(8.0, 6.0), off(8.0, -6.0));
        self.path(format_args!("M{line}L{tip}M{left}L{tip}L{right}"), paint);
    }

    /// Centred on a point.
    pub(crate) fn text(&mut self, at: Point, size: f32, text: impl Display) {
        self.styled_text(at, size, "", text);
    }

    /// Many small numbers, in few bytes. A `halo` keeps them legible over whatever is drawn there.
    pub(crate) fn labels(&mut self, labels: impl Iterator<Item = (Point, u32)>, halo: &str) {
        let size = 10.0;
        self.add(format_args!(
            r#"<g font-size="{size}" stroke="{halo}" stroke-width="2.5" paint-order="stroke">"#
        ));
        for ((x, y), number) in labels {
            let y = y + size * 0.36;
            self.add(format_args!(r#"<text x="{x:.0}" y="{y:.0}">{number}</text>"#));
        }
        self.add(format_args!("</g>"));
    }

    pub(crate) fn bold_text(&mut self, at: Point, size: f32, colour: &str, text: impl Display) {
        self.styled_text(at, size, &format!(r#" font-weight="bold" fill="{colour}""#), text);
    }

    fn styled_text(&mut self, (x, y): Point, size: f32, style: &str, text: impl Display) {
        let (y, text) = ((y + size * 0.36).round(), text.to_string());
        let text = Escaped(&text);
        self.add(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}"{style}>{text}</text>"#));
    }

    /// The whole picture, with two lines under the board, and a description for screen readers.
    pub(crate) fn finish(mut self, status: &str, note: &str, description: &str) -> String {
        let (width, middle, foot) = (self.width, self.width / 2.0, self.height);
        self.bold_text((middle, foot + 12.0), 16.0, INK, status);
        self.text((middle, foot + 34.0), 13.0, note);
        let (height, title, body) = (foot + 52.0, Escaped(description), self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" style=\"max-width:100%;height:auto\" \
             font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"{INK}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"><title>{title}</title>\
             <rect x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"8\" {}/>{body}</svg>",
            width - 1.0,
            height - 1.0,
            Paint(PAPER, WOOD, 1.0),
        )
    }
}
