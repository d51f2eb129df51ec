//! The ways to write the squares of 8×8, the only board that has several.

use std::fmt::Write;

use crate::model::{NumberedSquare, Side};
use crate::support::text::{digits, join};

pub(super) const SIZE: u8 = 8;
const NUM_SQUARES: u64 = 32;

/// A square as it is written.
#[derive(Clone, Copy, derive_more::Display)]
pub(super) enum Label {
    Number(u8),
    /// A file and a rank, both from 0.
    #[display("{}{}", char::from(b'a' + _0), _1 + 1)]
    Name(u8, u8),
}

impl Label {
    pub(super) fn numbered(self) -> Self {
        let Self::Name(file, rank) = self else { return self };
        NumberedSquare::new(SIZE, file, rank).map_or(self, |square| Self::Number(square.number()))
    }

    pub(super) fn named(self) -> Self {
        let Self::Number(number) = self else { return self };
        let square = NumberedSquare::with_number(SIZE, number);
        square.map_or(self, |square| Self::Name(square.file(), square.rank()))
    }
}

/// A text with each of its squares changed. What is not a square is left as it is.
pub(super) fn relabel(mut text: &str, change: impl Fn(Label) -> Label) -> String {
    let mut changed = String::new();
    while let Some(start) = text.find(|letter: char| letter.is_ascii_digit()) {
        let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let (before, number) = (&text[..start], &text[start..text.len() - rest.len()]);
        let file = before.bytes().last().map(|letter| letter.wrapping_sub(b'a'));
        _ = match (file.filter(|&file| file < SIZE), digits(number)) {
            (Some(file), Some(rank @ 1..=8)) => {
                let label = change(Label::Name(file, rank as u8 - 1));
                write!(changed, "{}{label}", &before[..start - 1])
            }
            (None, Some(number @ 1..=NUM_SQUARES)) => {
                write!(changed, "{before}{}", change(Label::Number(number as u8)))
            }
            _ => write!(changed, "{before}{number}"),
        };
        text = rest;
    }
    changed + text
}

/// The same for a position text. A range is spelled out, as its squares may not run on after the change.
pub(super) fn relabel_fen(fen: &str, change: impl Fn(Label) -> Label) -> String {
    let item = |item: &str| {
        let (king, squares) = item.split_at(usize::from(item.starts_with(['k', 'K'])));
        match squares.split_once('-').map(|(first, last)| (digits(first), digits(last))) {
            Some((Some(first @ 1..), Some(last @ ..=NUM_SQUARES))) if first <= last => {
                let labels = (first..=last).map(|number| change(Label::Number(number as u8)));
                join(labels.map(|label| format!("{king}{label}")), ",")
            }
            _ => relabel(item, &change),
        }
    };
    let field = |field: &str| match field.split_at_checked(1) {
        // The other fields hold counts.
        Some((letter, list)) if "wbjxWBJX".contains(letter) => {
            letter.to_owned() + &join(list.split(',').map(str::trim).map(item), ",")
        }
        _ => field.to_owned(),
    };
    join(fen.trim_end_matches('.').split(':').map(str::trim).map(field), ":")
}

/// The bits to flip in a square's index, file and rank, where a file counts the other way. The
/// default is ours: 1 is at White's top left, and a1 at White's bottom left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Numbering {
    index: u8,
    file: u8,
    rank: u8,
}

impl Numbering {
    /// From the last two fields of a `GameType`, such as `n1` and `0`. The digit is the corner of
    /// the first square, as the starting side sees it.
    pub(super) fn read(first: Side, notation: &str, invert: &str) -> Option<Self> {
        let &[kind, corner @ b'0'..=b'3'] = notation.as_bytes() else { return None };
        // A board with a light corner on the left is the mirror image of ours.
        let is_mirrored = matches!(invert, "" | "0" | "1").then_some(invert == "1")?;
        let is_turned = first == Side::Black;
        let top = u8::from(matches!(corner, b'2' | b'3') ^ is_turned);
        let right = u8::from(matches!(corner, b'1' | b'3') ^ is_turned ^ is_mirrored);
        match kind {
            b'n' => Some(Self { index: 0b11100 * (1 - top) + 0b11 * right, file: 0, rank: 0 }),
            b'a' | b's' => Some(Self { index: 0, file: 0b111 * right, rank: 0b111 * top }),
            _ => None,
        }
    }

    pub(super) fn is_ours(self) -> bool {
        self == Self::default()
    }

    /// Turns the file's square into ours, or ours into the file's.
    pub(super) fn flip(self, label: Label) -> Label {
        match label {
            Label::Number(number) => Label::Number(((number - 1) ^ self.index) + 1),
            Label::Name(file, rank) => Label::Name(file ^ self.file, rank ^ self.rank),
        }
    }
}
