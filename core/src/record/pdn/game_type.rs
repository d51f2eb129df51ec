//! The tags that say which game is played: `Rules`, and `GameType` in its short and long forms.
//!
//! Rules are held as the usual start under them.

use std::fmt;
use std::sync::LazyLock;

use super::numbering::{self, Label, Numbering};
use crate::games::AnyPosition;
use crate::games::dam::{Dam, First};
use crate::games::dam_haji::DamHaji;
use crate::model::{Position, RulesText};
use crate::support::text::{digits, quote, tidy};
use crate::support::{Cause, ErrorKind, Result, require};

const ENGLISH: u64 = 21;
const BRAZILIAN: u64 = 26;

/// The rules of each type that we play, with no quiet limit, so that no game is cut short. The last
/// is a second way to give the Brazilian moves.
pub(super) const PLAYED: [(u64, &str); 5] = [
    (ENGLISH, "dam(preset=english,quiet_limit=0)"),
    (20, "dam_haji(preset=international,quiet_limit=0)"),
    (BRAZILIAN, "dam(preset=brazilian,quiet_limit=0)"),
    (27, "dam_haji(preset=canadian,quiet_limit=0)"),
    (BRAZILIAN, "dam_haji(board_size=8,men_capture=any,quiet_limit=0)"),
];

static STARTS: LazyLock<[(u64, AnyPosition); 5]> = LazyLock::new(|| {
    PLAYED.map(|(number, rules)| (number, read_rules(rules).expect("these rules are valid")))
});

/// The other games of PDN 3.0's table, and from 96 those of lidraughts.
const OTHER_GAMES: [(u64, &str); 16] = [
    (0, "chess"),
    (1, "Chinese chess"),
    (22, "Italian draughts"),
    (23, "pool checkers"),
    (24, "Spanish draughts"),
    (25, "Russian draughts"),
    (28, "Portuguese draughts"),
    (29, "Czech draughts"),
    (30, "Turkish draughts"),
    (31, "Thai draughts"),
    (40, "Frisian draughts"),
    (41, "Spantsiretti draughts"),
    (50, "Othello"),
    (96, "breakthrough draughts"),
    (97, "Frysk"),
    (98, "antidraughts"),
];

/// What the short form stands for, where its squares are not numbered as ours are.
const LONG_FORMS: [(u64, &str); 4] =
    [(22, "22,w,8,8,n2,1"), (24, "24,w,8,8,n1,1"), (28, "28,w,8,8,n1,1"), (31, "31,b,8,8,n2,0")];

/// The ranks and files of the board, or why PDN cannot hold the game.
pub(super) fn board_size(position: AnyPosition) -> Result<u8, Cause> {
    match position {
        AnyPosition::Dam(_) => Ok(numbering::SIZE),
        AnyPosition::DamHaji(position) => Ok(position.size()),
        _ => Err(format!("PDN holds only dam and dam haji, not {}", position.info().name())),
    }
}

pub(super) fn read_rules(rules: &str) -> Result<AnyPosition> {
    let start = AnyPosition::from_rules(rules)?;
    board_size(start).map(|_| start).map_err(|cause| ErrorKind::Rules.because(cause))
}

/// Whether a `Rules` tag is one of ours. Another program's may hold any words.
pub(super) fn is_our_rules_tag(value: &str) -> bool {
    let game = RulesText::read(value.split('(').next().unwrap_or_default());
    game.is_ok_and(|game| STARTS.iter().any(|(_, start)| game.names(start.info())))
}

pub(super) fn first_side(rules: AnyPosition) -> First {
    if rules.player() == 0 { First::White } else { First::Black }
}

pub(super) fn with_first(rules: AnyPosition, first: First) -> AnyPosition {
    match rules {
        AnyPosition::Dam(start) => Dam::new(start.options().with_first(first)).into(),
        AnyPosition::DamHaji(start) => DamHaji::new(start.options().with_first(first)).into(),
        _ => rules,
    }
}

/// Rules with White to start and no quiet limit, which leaves what decides the moves.
fn moves_of(rules: AnyPosition) -> Option<AnyPosition> {
    Some(match with_first(rules, First::White) {
        AnyPosition::Dam(start) => Dam::new(start.options().with_quiet_limit(0).ok()?).into(),
        AnyPosition::DamHaji(it) => DamHaji::new(it.options().with_quiet_limit(0).ok()?).into(),
        _ => return None,
    })
}

/// If a `GameType` or a `Variant` tag names a game that we do not play, the words that say so.
pub(super) fn name_other_game(tag: &str, value: &str) -> Option<Cause> {
    let is_letter = |letter: char| letter.is_alphanumeric();
    let word = value.trim().split(|letter| !is_letter(letter)).next()?;
    let number = digits(word).filter(|_| tag == "GameType");
    if PLAYED.iter().any(|played| Some(played.0) == number) {
        return None;
    }
    let is_named =
        |name: &str| name.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(word));
    let known = OTHER_GAMES.iter().find(|other| Some(other.0) == number || is_named(other.1));
    let name = known.map(|other| other.1).or(number.map(|_| "a game outside the PDN standard"))?;
    Some(format!("{tag} {} is {name}, which papan does not play", quote(value)))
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

#[derive(Clone, Copy, Default)]
pub(super) struct GameType {
    number: Option<u64>,
    /// Who starts, if the long form says.
    first: Option<First>,
    /// The ranks and files of the board, if the type says.
    pub(super) size: Option<u64>,
    pub(super) numbering: Numbering,
}

impl GameType {
    /// Any type on one of our boards is read, as the caller may give the rules for it.
    pub(super) fn read(value: &str) -> Result<Self, Cause> {
        let text = tidy(value)?;
        let long = LONG_FORMS.into_iter().find(|known| Some(known.0) == digits(&text));
        let mut fields = long.map_or(&*text, |known| known.1).split(',').map(str::trim);
        let [number, colour, width, height, notation, invert] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let number = digits(number);
        let sizes = [number.and_then(usual_size), digits(width), digits(height)];
        let size = sizes.into_iter().flatten().next();
        let is_ours = |said| Some(said) == size && matches!(said, 8 | 10 | 12);
        require!(
            sizes.into_iter().flatten().all(is_ours),
            "GameType {} is played on a board that papan does not have",
            quote(value)
        );
        if number.is_none() {
            return Ok(Self { size, ..Self::default() });
        }

        let malformed =
            || format!("GameType {} is not written like 21 or 21,B,8,8,N1,0", quote(value));
        let first = match colour {
            "" => None,
            "w" => Some(First::White),
            "b" => Some(First::Black),
            _ => return Err(malformed()),
        };
        // The larger boards are numbered in only one way, and files often misstate it.
        let numbering = match notation.is_empty() || size != Some(numbering::SIZE.into()) {
            true => Some(Numbering::default()),
            false => first.and_then(|first| Numbering::read(first, notation, invert)),
        };
        Ok(Self { number, first, size, numbering: numbering.ok_or_else(malformed)? })
    }

    /// The type whose moves these rules have, whoever starts and whatever the quiet limit.
    pub(super) fn of(rules: AnyPosition) -> Option<Self> {
        let moves = moves_of(rules);
        let &(number, usual) = STARTS.iter().find(|(_, usual)| moves_of(*usual) == moves)?;
        let first = Some(first_side(rules)).filter(|&first| first != first_side(usual));
        Some(Self { number: Some(number), first, size: usual_size(number), ..Self::default() })
    }

    /// Its rules, if it is a type that we play.
    pub(super) fn rules(self) -> Option<AnyPosition> {
        let &(_, usual) = STARTS.iter().find(|played| Some(played.0) == self.number)?;
        Some(self.first.map_or(usual, |first| with_first(usual, first)))
    }

    /// Whether it is true of a game under these rules.
    pub(super) fn describes(self, rules: AnyPosition) -> bool {
        Self::of(rules).is_some_and(|ours| ours.number == self.number)
            && self.first.is_none_or(|first| first == first_side(rules))
    }

    /// How we write a square of 8×8, for a type that came from [`GameType::of`].
    pub(super) fn notation(self) -> Option<fn(Label) -> Label> {
        match (self.number?, self.first) {
            (ENGLISH, None) => Some(Label::numbered),
            (BRAZILIAN, _) => Some(Label::named),
            _ => None,
        }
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
