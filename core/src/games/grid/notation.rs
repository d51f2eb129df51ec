//! The names and numbers of squares, and the squares of a move text.

use super::{Grid, GridSquare};
use crate::model::{NumberedSquare, Place};
use crate::support::Cause;
use crate::support::text::{digits, quote};

pub(super) fn light_square(name: impl std::fmt::Display) -> Cause {
    format!("{name} is a light square, and is never used")
}

impl<S: GridSquare> Grid<S> {
    /// A square as events have it. It displays as the game's texts write it.
    pub(crate) fn place(&self, square: S) -> Place {
        square.place(self.size)
    }

    pub(crate) fn number(&self, square: S) -> u32 {
        let (file, rank) = square.coordinates();
        NumberedSquare { size: self.size, rank: rank as u8, file: file as u8 }.number().into()
    }

    pub(crate) fn numbered(&self, number: u64) -> Option<S> {
        let square = NumberedSquare::with_number(self.size, number.try_into().ok()?)?;
        self.square_at(square.file.into(), square.rank.into()).filter(|_| self.kind.is_draughts())
    }

    /// The file and rank of a name such as `c3`, if it is on the board.
    pub(super) fn read_name(&self, name: &str) -> Option<(usize, usize)> {
        let (letter, rank) = name.split_at_checked(1)?;
        let file = usize::from(letter.as_bytes()[0].wrapping_sub(b'a'));
        let rank =
            digits(rank).filter(|_| rank.starts_with(|digit| ('1'..='9').contains(&digit)))?;
        (file < self.size.into() && rank <= self.size.into()).then(|| (file, rank as usize - 1))
    }

    pub(crate) fn read_square(&self, text: &str) -> Result<S, Cause> {
        let text = text.trim();
        if let Some((file, rank)) = self.read_name(text) {
            return self.square_at(file, rank).ok_or_else(|| light_square(text));
        }
        digits(text).and_then(|number| self.numbered(number)).ok_or_else(|| {
            let (text, size, file) = (quote(text), self.size, char::from(b'a' + self.size - 1));
            let numbers = format!(", or from 1 to {}", self.squares().len());
            let numbers = if self.kind.is_draughts() { &numbers } else { "" };
            format!("{text} is not a square from a1 to {file}{size}{numbers}")
        })
    }

    /// The squares of a move text such as `c3-d4`, `c3d4` or `26x17x10`. There are at least two.
    pub(crate) fn read_path(&self, text: &str, example: &str) -> Result<Vec<S>, Cause> {
        let malformed = || format!("a move is written like {example}");
        let mut path = Vec::new();
        for part in text.split(['-', 'x', ':']) {
            let mut rest = part.trim();
            if rest.is_empty() {
                return Err(malformed());
            }
            // Named squares need no separator.
            while let Some((at, _)) = rest.match_indices(char::is_alphabetic).nth(1)
                && self.read_name(rest[..at].trim_end()).is_some()
            {
                path.push(self.read_square(&rest[..at])?);
                rest = &rest[at..];
            }
            let square = self.read_square(rest);
            path.push(square.map_err(|cause| format!("{cause} ({})", malformed()))?);
        }
        if path.len() < 2 { Err(malformed()) } else { Ok(path) }
    }
}
