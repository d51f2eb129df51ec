//! The position text of a game on a grid, which is PDN's FEN.

use std::fmt;

use super::setup::QUIET_COUNT;
use super::{Bitboard, Grid, GridKind, GridSquare, Pieces, Setup};
use crate::model::{BySide, Side};
use crate::support::text::{digits, join, number, quote, whole_number};
use crate::support::{Cause, require};

impl<S: GridSquare> Grid<S> {
    /// One square, or a range of numbered ones.
    fn read_item(&self, text: &str) -> Result<Bitboard<S>, Cause> {
        let Some((first, last)) = text.split_once('-').filter(|_| self.kind.is_draughts()) else {
            return Ok(self.read_square(text)?.bitboard());
        };
        let first = number("the start of a range", first, 1, self.squares().len())?;
        let last = number("the end of the range", last, first, self.squares().len())?;
        Ok((first..=last).filter_map(|number| self.numbered(number.into())).collect())
    }

    /// A list's squares, and those of them that are marked as kings. With `has_names`, an item such
    /// as `k3` is a square, if the board has it, and not a king.
    fn read_list(&self, text: &str, has_names: bool) -> Result<(Bitboard<S>, Bitboard<S>), Cause> {
        let (mut all, mut kings) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for item in items(text) {
            let is_square =
                has_names && self.read_name(item).is_some_and(|(file, rank)| file % 2 == rank % 2);
            let king = item.strip_prefix('k').filter(|_| !is_square);
            require!(king.is_none() || self.kind.is_draughts(), "this game has no kings");
            let squares = self.read_item(king.unwrap_or(item))?;
            if let Some(again) = (all & squares).next() {
                return Err(format!("{} is listed twice", self.place(again)));
            }
            all |= squares;
            kings |= king.map_or(Bitboard::EMPTY, |_| squares);
        }
        Ok((all, kings))
    }

    pub(crate) fn read_fen(&self, text: &str) -> Result<Setup<S>, Cause> {
        let mut fields = unwrapped(text).split(':').map(str::trim);
        let side = match fields.next().unwrap_or_default() {
            "w" => Side::White,
            "b" => Side::Black,
            other => return Err(format!("the side to move must be W or B, not {}", quote(other))),
        };
        let tags = if self.kind.is_draughts() { "wbhjx" } else { "wbh" };
        let [white, black, quiet, jumper, taken] = tagged(fields, tags)?;

        // A name on another file than k, or any name after a K.
        let is_plain_name =
            |item: &str| self.read_name(item.strip_prefix('k').unwrap_or(item).trim()).is_some();
        let has_names =
            [white, black, jumper, taken].into_iter().flatten().flat_map(items).any(is_plain_name);
        let (white, white_kings) =
            self.read_list(white.ok_or("White's list, :W, is missing")?, has_names)?;
        let (black, black_kings) =
            self.read_list(black.ok_or("Black's list, :B, is missing")?, has_names)?;
        let quiet = quiet.unwrap_or("0");
        let quiet =
            digits(quiet).map_or_else(|| whole_number(QUIET_COUNT, quiet).map(u64::from), Ok)?;
        Ok(Setup {
            side,
            men: [white ^ white_kings, black ^ black_kings],
            kings: [white_kings, black_kings],
            jumper: jumper.map(|square| self.read_square(square)).transpose()?,
            taken: self.read_list(taken.unwrap_or_default(), true)?.0,
            quiet,
        })
    }

    pub(crate) fn write_fen(&self, pieces: &Pieces<S>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |squares: Bitboard<S>, kings: Bitboard<S>| {
            let mark = |square| if kings.contains(square) { "K" } else { "" };
            let mut squares: Vec<_> = squares.collect();
            if self.kind == GridKind::Numbered {
                squares.sort_by_key(|&square| self.number(square));
            }
            let item = |square| format!("{}{}", mark(square), self.place(square));
            join(squares.into_iter().map(item), ",")
        };
        let [white, black] = Side::BOTH.map(|side| list(pieces.of(side), pieces.kings));
        write!(f, "{}:W{white}:B{black}", BySide(["W", "B"])[pieces.side])?;
        if pieces.quiet != 0 {
            write!(f, ":H{}", pieces.quiet)?;
        }
        if let Some(jumper) = pieces.jumper {
            write!(f, ":J{}", self.place(jumper))?;
        }
        if !pieces.taken().is_empty() {
            write!(f, ":X{}", list(pieces.taken(), Bitboard::EMPTY))?;
        }
        Ok(())
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// Takes off a `[FEN "…"]` wrapper and a final dot.
fn unwrapped(text: &str) -> &str {
    fn inside(text: &str) -> Option<&str> {
        let tag = text.strip_prefix('[')?.strip_suffix(']')?.trim();
        tag.strip_prefix("fen")?.trim().strip_prefix('"')?.strip_suffix('"')
    }
    let text = inside(text).unwrap_or(text).trim();
    text.strip_suffix('.').unwrap_or(text)
}

/// The contents of the W, B, H, J and X fields, which may come in any order.
fn tagged<'a>(
    fields: impl Iterator<Item = &'a str>,
    tags: &str,
) -> Result<[Option<&'a str>; 5], Cause> {
    let mut contents = [None; 5];
    for field in fields.filter(|field| !field.is_empty()) {
        let (tag, content) = field.split_at_checked(1).unwrap_or((field, ""));
        if tag == "f" && digits(content).is_some() {
            continue; // The move number, which decides nothing.
        }
        let Some(index) = tags.find(tag) else {
            let tags = join(tags.to_uppercase().chars(), ", ");
            return Err(format!("the field {} must start with one of {tags}", quote(field)));
        };
        let earlier = contents[index].replace(content);
        require!(earlier.is_none(), "there are two {} fields", tag.to_uppercase());
    }
    Ok(contents)
}
