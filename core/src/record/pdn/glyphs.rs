//! Numeric annotation glyphs, and the marks and signs that stand for them.

use crate::support::text::plain;

/// The numbers are PGN's. A glyph is shown by its first spelling.
const GLYPHS: [(u16, &[&str]); 23] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□", "■", "*"]),
    (10, &["="]),
    (11, &["≈"]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (22, &["⨀", "⊙"]),
    (26, &["○"]),
    (36, &["↑"]),
    (40, &["→"]),
    (132, &["⇆", "⇄"]),
    (140, &["∆"]),
    (142, &["⌓"]),
];

pub(super) fn read(text: &str) -> Option<u16> {
    if let Some(number) = text.strip_prefix('$') {
        return number.parse().ok();
    }
    let is_text = |sign: &&str| text.trim_matches(['(', ')']).chars().map(plain).eq(sign.chars());
    GLYPHS.iter().find(|(_, signs)| signs.iter().any(is_text)).map(|glyph| glyph.0)
}

pub(crate) fn sign(nag: u16) -> Option<&'static str> {
    GLYPHS.iter().find(|glyph| glyph.0 == nag).map(|glyph| glyph.1[0])
}

/// Whether its sign is one that PDN lets follow a move.
pub(crate) fn is_mark(nag: u16) -> bool {
    (1..=6).contains(&nag)
}
