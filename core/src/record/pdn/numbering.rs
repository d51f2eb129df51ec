//! Squares that a file numbers or names from another corner than we do.

use std::borrow::Cow;

use super::memory::append;
use crate::games::dam::First;
use crate::record::move_list::words;
use crate::support::Result;
use crate::support::text::{digits, tidy};

/// The only board that has several numberings.
pub(super) const BOARD_SIZE: u8 = 8;
const PER_RANK: u64 = BOARD_SIZE as u64 / 2;
const NUM_SQUARES: u64 = PER_RANK * BOARD_SIZE as u64;

/// Which ways a file counts against ours.
#[derive(Clone, Copy, Default, PartialEq)]
struct Flips {
    ranks: bool,
    files: bool,
}

/// The default is ours: 1 is at White's top left, and a1 at White's bottom left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Numbering {
    numbers: Flips,
    names: Flips,
}

/// An index from 0 to below `count`, counted from the other end if `is_flipped`.
fn flip(index: u64, count: u64, is_flipped: bool) -> u64 {
    if is_flipped { count - 1 - index } else { index }
}

impl Numbering {
    /// From the last two fields of a `GameType`, such as `n1` and `0`. The digit is the corner of
    /// the first square, as the starting side sees it.
    pub(super) fn read(first: First, notation: &str, invert: &str) -> Option<Self> {
        let &[kind, corner @ b'0'..=b'3'] = notation.as_bytes() else { return None };
        // A board with a light corner on the left is the mirror image of ours.
        let is_mirrored = match invert {
            "" | "0" => false,
            "1" => true,
            _ => return None,
        };
        let is_turned = first == First::Black;
        let is_top = matches!(corner, b'2' | b'3') ^ is_turned;
        let files = matches!(corner, b'1' | b'3') ^ is_turned ^ is_mirrored;
        match kind {
            b'n' => Some(Self { numbers: Flips { ranks: !is_top, files }, ..Self::default() }),
            b'a' | b's' => Some(Self { names: Flips { ranks: is_top, files }, ..Self::default() }),
            _ => None,
        }
    }

    /// A move list in our squares, word for word.
    pub(super) fn moves(self, moves: &str) -> Result<Cow<'_, str>> {
        if self == Self::default() {
            return Ok(moves.into());
        }
        let mut ours = String::new();
        for word in words(moves) {
            self.add_squares(&mut ours, &tidy(word).unwrap_or(word.into()))?;
            append(&mut ours, &[","])?;
        }
        Ok(ours.into())
    }

    /// A position text in our squares.
    pub(super) fn fen(self, fen: &str) -> Result<Cow<'_, str>> {
        let Some(fen) = tidy(fen).ok().filter(|_| self != Self::default()) else {
            return Ok(fen.into());
        };
        let mut ours = String::new();
        for field in fen.split_inclusive(':').map(str::trim) {
            // The other fields hold counts.
            if !field.starts_with(['w', 'b', 'j', 'x']) {
                append(&mut ours, &[field])?;
                continue;
            }
            append(&mut ours, &[&field[..1]])?;
            for item in field[1..].split_inclusive(',') {
                self.add_item(&mut ours, item.trim())?;
            }
        }
        Ok(ours.into())
    }

    /// A range is spelled out, as its squares may not run on in our numbers.
    fn add_item(self, ours: &mut String, item: &str) -> Result<()> {
        let (king, squares) = item.split_at(usize::from(item.starts_with('k')));
        let (range, end) = squares.split_at(squares.trim_end_matches([',', ':', '.']).len());
        match range.split_once('-').map(|(first, last)| (digits(first), digits(last))) {
            Some((Some(first @ 1..), Some(last @ ..=NUM_SQUARES))) if first <= last => {
                (first..=last).try_for_each(|number| {
                    let end = if number == last { end } else { "," };
                    append(ours, &[king, &self.number(number).to_string(), end])
                })
            }
            _ => self.add_squares(ours, item),
        }
    }

    fn number(self, theirs: u64) -> u64 {
        let rank = flip((theirs - 1) / PER_RANK, BOARD_SIZE.into(), self.numbers.ranks);
        rank * PER_RANK + flip((theirs - 1) % PER_RANK, PER_RANK, self.numbers.files) + 1
    }

    fn name(self, file: u64, rank: u64) -> String {
        let file = flip(file, BOARD_SIZE.into(), self.names.files);
        let rank = flip(rank - 1, BOARD_SIZE.into(), self.names.ranks) + 1;
        format!("{}{rank}", char::from(b'a' + file as u8))
    }

    /// Adds a text with its squares changed. What is not a square is left for the game to refuse.
    fn add_squares(self, ours: &mut String, mut text: &str) -> Result<()> {
        while let Some(start) = text.find(|letter: char| letter.is_ascii_digit()) {
            let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
            let (before, whole) = (&text[..start], &text[..text.len() - rest.len()]);
            let file = before.bytes().last().map(|letter| letter.wrapping_sub(b'a'));
            match (file.filter(|&file| file < BOARD_SIZE), digits(&whole[start..])) {
                (Some(file), Some(rank @ 1..)) if rank <= u64::from(BOARD_SIZE) => {
                    append(ours, &[&before[..start - 1], &self.name(file.into(), rank)])?;
                }
                (None, Some(number @ 1..=NUM_SQUARES)) => {
                    append(ours, &[before, &self.number(number).to_string()])?;
                }
                _ => append(ours, &[whole])?,
            }
            text = rest;
        }
        append(ours, &[text])
    }
}
