//! The `GameType` tag: a game's number and, in the long form, who starts and how squares are written.

use std::fmt;

use super::numbering::{BOARD_SIZE, Numbering};
use super::options::Options;
use crate::games::dam::First;
use crate::support::text::{digits, quote, tidy};
use crate::support::{Cause, require};

const ENGLISH: u64 = 21;

/// Each type that we play, with no quiet limit, so that a recorded game is not cut short.
pub(super) const PLAYED: [(u64, &str); 4] = [
    (ENGLISH, "dam(preset=english,quiet_limit=0)"),
    (20, "dam_haji(preset=international,quiet_limit=0)"),
    (26, "dam(preset=brazilian,quiet_limit=0)"),
    (27, "dam_haji(preset=canadian,quiet_limit=0)"),
];

/// What the short form stands for, where its squares are not numbered as ours are: Italian,
/// Spanish, Portuguese and Thai draughts.
const LONG_FORMS: [(u64, &str); 4] =
    [(22, "22,w,8,8,n2,1"), (24, "24,w,8,8,n1,1"), (28, "28,w,8,8,n1,1"), (31, "31,b,8,8,n2,0")];

#[derive(Clone, Copy, Default)]
pub(super) struct GameType {
    number: Option<u64>,
    /// Who starts, if the long form says.
    first: Option<First>,
    /// The ranks and files of the board, if the type says.
    pub(super) size: Option<u64>,
    pub(super) numbering: Numbering,
}

fn preset(number: u64) -> Option<Options> {
    PLAYED.into_iter().find(|known| known.0 == number)?.1.parse().ok()
}

/// The board of each type in PDN 3.0's table. Turkish and Spantsiretti draughts fit none of ours.
fn usual_size(number: u64) -> Option<u64> {
    match number {
        30 | 41 => Some(0),
        20 | 40 => Some(10),
        27 => Some(12),
        21..=31 => Some(8),
        _ => None,
    }
}

impl GameType {
    /// Any type on one of our boards is read, as the caller may give the rules for it.
    pub(super) fn read(value: &str) -> Result<Self, Cause> {
        let (shown, text) = (quote(value), tidy(value)?);
        let long = LONG_FORMS.into_iter().find(|known| Some(known.0) == digits(&text));
        let mut fields = long.map_or(&*text, |known| known.1).split(',').map(str::trim);
        let [number, colour, width, height, notation, invert] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let number = digits(number);
        let sizes = [number.and_then(usual_size), digits(width), digits(height)];
        let size = sizes.into_iter().flatten().next();
        require!(
            sizes
                .into_iter()
                .flatten()
                .all(|said| Some(said) == size && matches!(said, 8 | 10 | 12)),
            "GameType {shown} is played on a board that papan does not have"
        );
        if number.is_none() {
            return Ok(Self { size, ..Self::default() });
        }

        let malformed = || format!("GameType {shown} is not written like 21 or 21,B,8,8,N1,0");
        let first = match colour {
            "" => None,
            "w" => Some(First::White),
            "b" => Some(First::Black),
            _ => return Err(malformed()),
        };
        // The larger boards are numbered in only one way, and files often misstate it.
        let numbering = match notation.is_empty() || size > Some(BOARD_SIZE.into()) {
            true => Some(Numbering::default()),
            false => first.and_then(|first| Numbering::read(first, notation, invert)),
        };
        Ok(Self { number, first, size, numbering: numbering.ok_or_else(malformed)? })
    }

    /// The type whose moves these rules have, whoever starts and whatever the quiet limit.
    pub(super) fn of(options: Options) -> Option<Self> {
        let (unlimited, first) = (options.without_quiet_limit().ok()?, options.first());
        PLAYED.into_iter().find_map(|(number, _)| {
            let usual = preset(number).filter(|usual| usual.with_first(first) == unlimited)?;
            let (first, size) = ((usual.first() != first).then_some(first), usual_size(number));
            Some(Self { number: Some(number), first, size, numbering: Numbering::default() })
        })
    }

    /// Its rules, if it is a type that we play.
    pub(super) fn options(self) -> Option<Options> {
        let options = preset(self.number?)?;
        Some(self.first.map_or(options, |first| options.with_first(first)))
    }

    /// Whether we write numbers in place of the names that dam gives its squares.
    pub(super) fn is_numeric(self) -> bool {
        self.number == Some(ENGLISH) && self.first.is_none()
    }

    /// Whether a win is two points.
    pub(super) fn is_international(self) -> bool {
        matches!(self.number, Some(20 | 27))
    }
}

/// The value of the tag, for a type that came from [`GameType::of`].
impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size.unwrap_or_default();
        write!(f, "{}", self.number.unwrap_or_default())?;
        // The notation's digit is the corner of the first square, as the starting side sees it.
        match self.first {
            None => Ok(()),
            Some(First::White) => write!(f, ",W,{size},{size},A0,0"),
            Some(First::Black) if self.is_international() => write!(f, ",B,{size},{size},N1,0"),
            Some(First::Black) => write!(f, ",B,{size},{size},A3,0"),
        }
    }
}
