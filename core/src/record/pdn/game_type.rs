//! The `GameType` tag: a game's number and, in the long form, who starts and how squares are written.

use std::fmt;

use super::numbering::{BOARD_SIZE, Numbering};
use crate::games::dam::{First, Options};
use crate::support::text::{digits, quote, tidy};
use crate::support::{Cause, require};

const ENGLISH: u64 = 21;
/// Each type that we play, with its preset.
const PLAYED: [(u64, &str); 2] = [(ENGLISH, "english"), (26, "brazilian")];
/// International, Canadian, Turkish, Frisian and Spantsiretti draughts.
const ON_OTHER_BOARDS: [u64; 5] = [20, 27, 30, 40, 41];
/// What the short form stands for, where its squares are not numbered as ours are: Italian,
/// Spanish, Portuguese and Thai draughts.
const LONG_FORMS: [(u64, &str); 4] =
    [(22, "22,w,8,8,n2,1"), (24, "24,w,8,8,n1,1"), (28, "28,w,8,8,n1,1"), (31, "31,b,8,8,n2,0")];

#[derive(Clone, Copy, Default)]
pub(super) struct GameType {
    number: Option<u64>,
    /// Who starts, if the long form says.
    first: Option<First>,
    pub(super) numbering: Numbering,
}

/// With no quiet limit, so that a recorded game is not cut short.
fn preset(number: u64) -> Option<Options> {
    let (_, name) = PLAYED.into_iter().find(|known| known.0 == number)?;
    Options::preset(name).and_then(|options| options.with_quiet_limit(0)).ok()
}

impl GameType {
    /// Any type on dam's board is read, as the caller may give the rules for it.
    pub(super) fn read(value: &str) -> Result<Self, Cause> {
        let (shown, text) = (quote(value), tidy(value)?);
        let long = LONG_FORMS.into_iter().find(|known| Some(known.0) == digits(&text));
        let mut fields = long.map_or(&*text, |known| known.1).split(',').map(str::trim);
        let [number, colour, width, height, notation, invert] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let number = digits(number);
        let fits = |size| digits(size).is_none_or(|size| size == u64::from(BOARD_SIZE));
        require!(
            fits(width) && fits(height) && number.is_none_or(|n| !ON_OTHER_BOARDS.contains(&n)),
            "GameType {shown} is played on a board that dam does not have"
        );
        if number.is_none() {
            return Ok(Self::default());
        }

        let malformed = || format!("GameType {shown} is not written like 21 or 21,B,8,8,N1,0");
        let first = match colour {
            "" => None,
            "w" => Some(First::White),
            "b" => Some(First::Black),
            _ => return Err(malformed()),
        };
        let numbering = match (first, notation) {
            (_, "") => Some(Numbering::default()),
            _ => first.and_then(|first| Numbering::read(first, notation, invert)),
        };
        Ok(Self { number, first, numbering: numbering.ok_or_else(malformed)? })
    }

    /// The type whose moves these rules have, whoever starts and whatever the quiet limit.
    pub(super) fn of(options: Options) -> Option<Self> {
        let unlimited = options.with_quiet_limit(0).ok();
        PLAYED.into_iter().find_map(|(number, _)| {
            let first = Some(options.first());
            let is_usual = preset(number)?.first() == options.first();
            let found = Self { number: Some(number), first, numbering: Numbering::default() };
            (found.options() == unlimited)
                .then_some(Self { first: first.filter(|_| !is_usual), ..found })
        })
    }

    /// Its rules, if it is a type that we play.
    pub(super) fn options(self) -> Option<Options> {
        let options = preset(self.number?)?;
        Some(self.first.map_or(options, |first| options.with_first(first)))
    }

    /// Whether we write its squares as numbers, and not as names.
    pub(super) fn is_numeric(self) -> bool {
        self.number == Some(ENGLISH) && self.first.is_none()
    }
}

/// The value of the tag, for a type that came from [`GameType::of`].
impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number.unwrap_or_default())?;
        // The notation's digit is the corner that a1 is in, as the starting side sees it.
        match self.first {
            None => Ok(()),
            Some(First::White) => write!(f, ",W,{BOARD_SIZE},{BOARD_SIZE},A0,0"),
            Some(First::Black) => write!(f, ",B,{BOARD_SIZE},{BOARD_SIZE},A3,0"),
        }
    }
}
