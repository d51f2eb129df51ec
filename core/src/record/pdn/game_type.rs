//! The tags that say which game is played: `Rules`, and `GameType` in its short and long forms.
//!
//! Rules are held as the usual start under them.

use std::sync::LazyLock;

use super::numbering::{self, Label, Numbering};
use crate::games::{AnyPosition, canonical_rules};
use crate::model::{Position, RulesText, Side};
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
    (BRAZILIAN, "dam_haji(board_size=8,men_capture=any,quiet_limit=0,endgame_limit=on)"),
];

/// The usual start of each of those, and then the one from which the other side starts.
static STARTS: LazyLock<[(u64, [AnyPosition; 2]); 5]> = LazyLock::new(|| {
    PLAYED.map(|(number, rules)| {
        let usual = read_rules(rules).expect("these rules are valid");
        (number, [usual, with_other_first(usual)])
    })
});

/// The other games of PDN 3.0's table, and from 96 those of lidraughts. Where the squares are not
/// numbered as ours are, there is the long form that the short one stands for.
const OTHER_GAMES: [(u64, &str, Option<&str>); 16] = [
    (0, "chess", None),
    (1, "Chinese chess", None),
    (22, "Italian draughts", Some("22,w,8,8,n2,1")),
    (23, "pool checkers", None),
    (24, "Spanish draughts", Some("24,w,8,8,n1,1")),
    (25, "Russian draughts", None),
    (28, "Portuguese draughts", Some("28,w,8,8,n1,1")),
    (29, "Czech draughts", None),
    (30, "Turkish draughts", None),
    (31, "Thai draughts", Some("31,b,8,8,n2,0")),
    (40, "Frisian draughts", None),
    (41, "Spantsiretti draughts", None),
    (50, "Othello", None),
    (96, "breakthrough draughts", None),
    (97, "Frysk", None),
    (98, "antidraughts", None),
];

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
    game.is_ok_and(|game| STARTS.iter().any(|(_, starts)| game.names(starts[0].info())))
}

fn with_option(rules: AnyPosition, name: &str, value: &str) -> AnyPosition {
    let changed = canonical_rules(&rules.rules(), &[(name, value)]);
    changed.and_then(|changed| AnyPosition::from_rules(&changed)).unwrap_or(rules)
}

pub(super) fn with_other_first(rules: AnyPosition) -> AnyPosition {
    with_option(rules, "first", ["black", "white"][rules.player()])
}

/// If a `GameType` or a `Variant` tag names a game that we do not play, the words that say so.
pub(super) fn name_other_game(tag: &str, value: &str) -> Option<Cause> {
    let word = value.trim().split(|letter: char| !letter.is_alphanumeric()).next()?;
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
    first: Option<Side>,
    /// The ranks and files of the board, if the type says.
    pub(super) size: Option<u64>,
    pub(super) numbering: Numbering,
}

impl GameType {
    /// Any type on one of our boards is read, as the caller may give the rules for it.
    pub(super) fn read(value: &str) -> Result<Self, Cause> {
        let text = tidy(value)?;
        let long = OTHER_GAMES.iter().find(|other| Some(other.0) == digits(&text));
        let mut fields = long.and_then(|other| other.2).unwrap_or(&text).split(',').map(str::trim);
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
            "w" => Some(Side::White),
            "b" => Some(Side::Black),
            _ => return Err(malformed()),
        };
        // The larger boards are numbered in only one way, and files often misstate it.
        let numbering = match notation.is_empty() || size != Some(numbering::SIZE.into()) {
            true => Some(Numbering::default()),
            false => first.and_then(|first| Numbering::read(first, notation, invert)),
        };
        Ok(Self { number, first, size, numbering: numbering.ok_or_else(malformed)? })
    }

    /// The type whose moves these rules have, whoever starts and whatever the limits.
    pub(super) fn of(rules: AnyPosition) -> Option<Self> {
        let is_listed = STARTS.iter().any(|it| it.1.contains(&rules));
        let unlimited =
            || with_option(with_option(rules, "quiet_limit", "0"), "endgame_limit", "on");
        let unlimited = if is_listed { rules } else { unlimited() };
        let &(number, [usual, _]) = STARTS.iter().find(|it| it.1.contains(&unlimited))?;
        let first = (unlimited != usual).then_some(Side::of(rules.player()));
        Some(Self { number: Some(number), first, size: usual_size(number), ..Self::default() })
    }

    /// Its rules, if it is a type that we play.
    pub(super) fn rules(self) -> Option<AnyPosition> {
        let (_, starts) = STARTS.iter().find(|played| Some(played.0) == self.number)?;
        starts.iter().copied().find(|&start| self.is_started_as(start))
    }

    fn is_started_as(self, rules: AnyPosition) -> bool {
        self.first.is_none_or(|first| first == Side::of(rules.player()))
    }

    /// Whether it is true of a game under these rules.
    pub(super) fn describes(self, rules: AnyPosition) -> bool {
        Self::of(rules).is_some_and(|ours| ours.number == self.number) && self.is_started_as(rules)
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

    /// The value of the tag, for a type that came from [`GameType::of`].
    pub(super) fn text(self) -> String {
        let (number, size) = (self.number.unwrap_or_default(), self.size.unwrap_or_default());
        // The notation's digit is the corner of the first square, as the starting side sees it.
        match self.first {
            None => number.to_string(),
            Some(Side::White) => format!("{number},W,{size},{size},A0,0"),
            Some(Side::Black) if size > 8 => format!("{number},B,{size},{size},N1,0"),
            Some(Side::Black) => format!("{number},B,{size},{size},A3,0"),
        }
    }
}
