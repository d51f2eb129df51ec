//! Moves without relays on rows packed in words, for the solver's endgame table.
//!
//! It restates the rules of chongkak for speed, and is tested against them move by move.

use std::hint::select_unpredictable;

use crate::games::chongkak::{Capture, Lap, Options, Relay, RoundEnd, Stores};

/// A byte for each hole, in the order of sowing.
pub(super) type PackedRow = u64;

const HANDS: usize = PackedRules::MOST_COUNTERS + 1;

/// Where the counters from one hole fall.
struct Sowing {
    /// It is added with wrapping, as it takes away the counters that are lifted.
    own: PackedRow,
    other: PackedRow,
    /// A 1 in the last counter's hole, if it may capture there.
    last: PackedRow,
    facing_shift: u8,
    banked: u8,
    moves_again: bool,
}

/// The rules for a board with no closed holes.
pub(super) struct PackedRules {
    /// By the hole, and the counters in it.
    sowings: Vec<[Sowing; HANDS]>,
    options: Options,
}

/// What a move leads to. `own` is still the row of the player who made it.
pub(super) struct PackedMove {
    pub(super) own: PackedRow,
    pub(super) other: PackedRow,
    pub(super) banked: u8,
    pub(super) moves_again: bool,
}

impl Sowing {
    fn new(options: Options, hole: usize, hand: usize) -> Self {
        let holes = usize::from(options.holes());
        let lap = 2 * holes + 1 + usize::from(options.stores() == Stores::Both);
        let mut cells = [0; 3 * PackedRules::MOST_HOLES];
        (1..=hand).for_each(|step| cells[(hole + step) % lap] += 1);
        let pack =
            |row: &[u8]| row.iter().rev().fold(0, |word, &count| word << 8 | u64::from(count));
        let (last, banked) = ((hole + hand) % lap, cells[holes]);
        let may_capture = last < holes && (banked > 0 || options.lap() == Lap::Free);
        Self {
            own: pack(&cells[..holes]).wrapping_sub((hand as u64) << (8 * hole)),
            other: pack(&cells[holes + 1..][..holes]),
            last: if may_capture { 1 << (8 * last) } else { 0 },
            facing_shift: 8 * (holes - 1).saturating_sub(last) as u8,
            banked,
            moves_again: last == holes,
        }
    }
}

impl PackedRules {
    pub(super) const MOST_HOLES: usize = 8;
    /// In the two rows together.
    pub(super) const MOST_COUNTERS: usize = 31;

    pub(super) fn new(options: Options) -> Option<Self> {
        let holes = usize::from(options.holes());
        (options.relay() == Relay::Off && holes <= Self::MOST_HOLES).then(|| {
            let from = |hole| std::array::from_fn(|hand| Sowing::new(options, hole, hand));
            Self { sowings: (0..holes).map(from).collect(), options }
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sowings[..])
    }

    pub(super) fn holes(&self) -> usize {
        self.options.holes().into()
    }

    /// Whether the round has ended, with the owner of `own` due to move.
    #[inline(always)]
    pub(super) fn is_over(&self, own: PackedRow, other: PackedRow) -> bool {
        match self.options.round_end() {
            RoundEnd::EitherEmpty => own == 0 || other == 0,
            RoundEnd::MoverEmpty => own == 0,
            RoundEnd::BothEmpty => own | other == 0,
        }
    }

    #[inline(always)]
    pub(super) fn is_passed_over(&self, own: PackedRow, other: PackedRow) -> bool {
        own == 0 && !self.is_over(own, other)
    }

    /// The moves from the row `own`, furthest from the store first.
    #[inline(always)]
    pub(super) fn moves(&self, own: PackedRow, other: PackedRow) -> PackedMoves<'_> {
        // No hole holds 128, so nothing carries.
        let filled = (own + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
        PackedMoves { rules: self, own, other, filled }
    }
}

pub(super) struct PackedMoves<'a> {
    rules: &'a PackedRules,
    own: PackedRow,
    other: PackedRow,
    /// A bit in each hole yet to be lifted.
    filled: u64,
}

impl Iterator for PackedMoves<'_> {
    type Item = PackedMove;

    #[inline(always)]
    fn next(&mut self) -> Option<PackedMove> {
        let hole = self.filled.trailing_zeros() as usize / 8;
        let sowing = &self.rules.sowings.get(hole)?[(self.own >> (8 * hole)) as usize % HANDS];
        self.filled &= self.filled - 1;
        let (own, other) = (self.own.wrapping_add(sowing.own), self.other + sowing.other);
        let captures = (sowing.last != 0) & (own & (sowing.last * 0xff) == sowing.last);
        let won = select_unpredictable(captures, other >> sowing.facing_shift & 0xff, 0);
        let banks_last = match self.rules.options.capture() {
            Capture::Opposite => false,
            Capture::WithLast => won != 0,
            Capture::Always => captures,
        };
        Some(PackedMove {
            own: own - select_unpredictable(banks_last, sowing.last, 0),
            other: other - (won << sowing.facing_shift),
            banked: sowing.banked + won as u8 + u8::from(banks_last),
            moves_again: sowing.moves_again,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::round::Round;
    use super::*;
    use crate::support::Portable;
    use crate::{Chongkak, Position, Rng};

    /// Some options without relays, and a position of them with as many counters as can be packed.
    fn ending(rng: &mut Rng) -> Chongkak {
        let holes = 2 + rng.below(7);
        let [stores, capture, lap, round_end] = [
            &["both", "own"][..],
            &["opposite", "with_last", "always"],
            &["free", "required"],
            &["either_empty", "mover_empty", "both_empty"],
        ]
        .map(|names| names[rng.below(names.len() as u32) as usize]);
        let rules = format!(
            "kalah(holes={holes},seeds=8,stores={stores},capture={capture},lap={lap},round_end={round_end})"
        );
        let first = 1 + rng.below(PackedRules::MOST_COUNTERS as u32 - 1);
        let second = 1 + rng.below(PackedRules::MOST_COUNTERS as u32 - first);
        let stored = 16 * holes - first - second;
        let [first, second] = [first, second].map(|mut left| {
            let mut row = vec![0; holes as usize];
            while left > 0 {
                let some = 1 + rng.below(left);
                row[rng.below(holes) as usize] += some;
                left -= some;
            }
            format!("{row:?}").replace(['[', ']'], "")
        });
        Chongkak::from_text(&rules, &format!("{stored}:{first}/0:{second} {} 1", rng.below(2)))
            .unwrap()
    }

    #[test]
    fn each_move_is_that_of_the_rules() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let start = ending(&mut rng);
            let round = Round::new(&start, Portable);
            let (rules, mover) = (round.packed_rules().unwrap(), round.side());
            let rows = |round: &Round| (round.packed_row(mover), round.packed_row(mover.other()));
            let mut moves: Vec<_> = round.moves(Portable).collect();
            for found in rules.moves(rows(&round).0, rows(&round).1) {
                let next = round.after(moves.pop().unwrap(), Portable);
                assert_eq!((found.own, found.other), rows(&next), "{start:?}");
                assert_eq!(i32::from(found.banked), next.store(mover) - round.store(mover));
                let (due, other) = if found.moves_again {
                    (found.own, found.other)
                } else {
                    (found.other, found.own)
                };
                assert_eq!(rules.is_over(due, other), next.is_over());
                assert_eq!(
                    found.moves_again != rules.is_passed_over(due, other),
                    next.side() == mover
                );
            }
            assert!(moves.is_empty());
        }
    }
}
