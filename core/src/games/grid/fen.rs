//! The position text of dam and apit, which is PDN's FEN, and the squares of a move text.

use std::fmt;

use super::{DARK, Pieces, Side, Square, Squares};
use crate::support::text::{digits, join, number, quote};
use crate::support::{Cause, require};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// Kings, chains, dark squares only, and square numbers.
    Draughts,
    MenOnly,
}

impl Dialect {
    fn square(self, text: &str) -> Result<Square, Cause> {
        let text = text.trim();
        match (Square::from_name(text), digits(text), self) {
            (Some(square), _, Self::MenOnly) => Ok(square),
            (Some(square), _, Self::Draughts) => {
                require!(square.bit() & DARK != 0, "{square} is a light square, and is never used");
                Ok(square)
            }
            (None, Some(number @ 1..=32), Self::Draughts) => Ok(numbered(number as u8)),
            (None, _, Self::Draughts) => {
                Err(format!("{} is not a square from a1 to h8, or from 1 to 32", quote(text)))
            }
            (None, _, Self::MenOnly) => {
                Err(format!("{} is not a square from a1 to h8", quote(text)))
            }
        }
    }

    /// One square, or a range of numbered ones.
    fn squares(self, text: &str) -> Result<u64, Cause> {
        let Some((first, last)) = text.split_once('-').filter(|_| self == Self::Draughts) else {
            return Ok(self.square(text)?.bit());
        };
        let first = number("the start of a range", first, 1, 32)?;
        let last = number("the end of the range", last, first, 32)?;
        Ok((first..=last).fold(0, |bits, number| bits | numbered(number as u8).bit()))
    }

    /// A list's squares, and those of them that are marked as kings.
    fn list(self, text: &str) -> Result<(u64, u64), Cause> {
        let (mut all, mut kings) = (0, 0);
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let king = item.strip_prefix('k');
            require!(king.is_none() || self == Self::Draughts, "this game has no kings");
            let squares = self.squares(king.unwrap_or(item))?;
            require!(all & squares == 0, "{} is listed twice", Square::first(all & squares));
            all |= squares;
            kings |= king.map_or(0, |_| squares);
        }
        Ok((all, kings))
    }
}

/// Draughts numbers the dark squares from `b8`, along each rank and down the board.
fn numbered(number: u8) -> Square {
    let rank = 7 - (number - 1) / 4;
    Square(rank * 8 + (number - 1) % 4 * 2 + rank % 2)
}

/// A text with each dark square's name changed to its number.
#[cfg(feature = "files")]
pub(crate) fn with_numbers(text: &str) -> String {
    let (mut written, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let name = rest.get(..2).filter(|_| letter.is_ascii_lowercase());
        let square = name.and_then(Square::from_name);
        match square.and_then(|square| (1..=32).find(|&number| numbered(number) == square)) {
            Some(number) => (written, rest) = (written + &number.to_string(), &rest[2..]),
            None => {
                written.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    written
}

/// The squares of a move text such as `c3-d4`, `c3d4` or `26x17x10`. There are at least two.
pub(crate) fn read_path(text: &str, dialect: Dialect, example: &str) -> Result<Vec<Square>, Cause> {
    let malformed = || format!("a move is written like {example}");
    let mut path = Vec::new();
    for part in text.split(['-', 'x', ':']) {
        let mut rest = part.trim();
        if rest.is_empty() {
            return Err(malformed());
        }
        // Named squares need no separator.
        while let Some((name, tail)) = rest.split_at_checked(2)
            && Square::from_name(name).is_some()
            && tail.trim_start().starts_with(|letter: char| letter.is_ascii_alphabetic())
        {
            path.push(dialect.square(name)?);
            rest = tail.trim_start();
        }
        path.push(dialect.square(rest).map_err(|cause| format!("{cause} ({})", malformed()))?);
    }
    if path.len() < 2 { Err(malformed()) } else { Ok(path) }
}

/// What a position text says. The game has yet to check its own rules against it.
pub(crate) struct Fen {
    pub(crate) pieces: Pieces,
    pub(crate) kings: u64,
    /// The piece that must go on capturing, and those that it has taken.
    pub(crate) chain: Option<(Square, u64)>,
}

impl Fen {
    pub(crate) fn read(text: &str, dialect: Dialect, most: u32, limit: u16) -> Result<Self, Cause> {
        let mut fields = unwrapped(text).split(':').map(str::trim);
        let side = match fields.next().unwrap_or_default() {
            "w" => Side::White,
            "b" => Side::Black,
            other => return Err(format!("the side to move must be W or B, not {}", quote(other))),
        };
        let [white, black, quiet, jumper, taken] = tagged(fields, dialect)?;

        let (white, white_kings) = dialect.list(white.ok_or("White's list, :W, is missing")?)?;
        let (black, black_kings) = dialect.list(black.ok_or("Black's list, :B, is missing")?)?;
        require!(white & black == 0, "{} is listed for both sides", Square::first(white & black));
        require!(white | black != 0, "the board is empty");
        for (side, count) in Side::BOTH.into_iter().zip([white, black].map(u64::count_ones)) {
            require!(count <= most, "{side} has {count} pieces, and {most} is the most");
        }

        let quiet = quiet.unwrap_or("0");
        let count = match digits(quiet) {
            Some(_) if limit == 0 => 0,
            _ => number("the quiet count H", quiet, 0, limit.into())? as u16,
        };
        let chain = match (jumper, taken) {
            (None, None) => None,
            (Some(jumper), Some(taken)) => {
                require!(
                    digits(quiet) == Some(0),
                    "a capture resets the quiet count, so J cannot come with H"
                );
                Some((dialect.square(jumper)?, dialect.list(taken)?.0))
            }
            _ => return Err("J and X must come together".into()),
        };
        let pieces = Pieces::new([white, black], side, count);
        Ok(Self { pieces, kings: white_kings | black_kings, chain })
    }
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
    dialect: Dialect,
) -> Result<[Option<&'a str>; 5], Cause> {
    let tags = if dialect == Dialect::Draughts { "wbhjx" } else { "wbh" };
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

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.pieces.by_side().map(|pieces| {
            let mark = |square: Square| if self.kings & square.bit() == 0 { "" } else { "K" };
            join(Squares(pieces).map(|square| format!("{}{square}", mark(square))), ",")
        });
        write!(f, "{}:W{white}:B{black}", ["W", "B"][self.pieces.side.player()])?;
        if self.pieces.quiet != 0 {
            write!(f, ":H{}", self.pieces.quiet)?;
        }
        if let Some((jumper, taken)) = self.chain {
            write!(f, ":J{jumper}:X{}", join(Squares(taken), ","))?;
        }
        Ok(())
    }
}
