//! Moves without relays on rows packed in words, for the solver's endgame table.
//!
//! It restates the rules of chongkak for speed, and is tested against them move by move. A move is
//! in two halves, one for each row, so that the table can work out each once for many positions.

use crate::games::chongkak::{Capture, Lap, Options, Relay, RoundEnd, Stores};

/// A byte for each hole, in the order of sowing.
pub(super) type PackedRow = u64;

/// The rules for a board with no closed holes.
pub(super) struct PackedRules {
    /// By the hole, and the counters in it.
    sowings: Vec<[Sowing; Self::MOST_COUNTERS + 1]>,
    /// Each thing that a move can do to the other row.
    pub(super) effects: Vec<Effect>,
    options: Options,
}

/// Where the counters from one hole fall.
struct Sowing {
    /// It is added with wrapping, as it takes away the counters that are lifted.
    own: PackedRow,
    /// A 1 in the last counter's hole, if it may capture there.
    last: PackedRow,
    /// Without a capture, and with one.
    effects: [u8; 2],
    banked: u8,
    moves_again: bool,
}

/// The other row's half of a move.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effect {
    sown: PackedRow,
    /// All the bits of the hole that is captured, if any is.
    captured: PackedRow,
}

/// A row after a move, and the counters that it has given to the mover's store.
pub(super) type RowAfter = (PackedRow, u8);

/// The mover's half of a move.
pub(super) struct PackedMove {
    /// If the other row gives no counters, and if it gives some.
    pub(super) own: [RowAfter; 2],
    /// Which of [`PackedRules::effects`] is the other half.
    pub(super) effect: u8,
    pub(super) moves_again: bool,
}

impl Effect {
    #[inline]
    pub(super) fn on(self, row: PackedRow) -> RowAfter {
        let won = ((row + self.sown) & self.captured).unbounded_shr(self.captured.trailing_zeros());
        ((row + self.sown) & !self.captured, won as u8)
    }
}

impl Sowing {
    /// Adds its effects to those `known`.
    fn new(options: Options, hole: usize, hand: usize, known: &mut Vec<Effect>) -> Self {
        let holes = usize::from(options.holes());
        let lap = 2 * holes + 1 + usize::from(options.stores() == Stores::Both);
        let mut cells = [0; 3 * PackedRules::MOST_HOLES];
        (1..=hand).for_each(|step| cells[(hole + step) % lap] += 1);
        let pack =
            |row: &[u8]| row.iter().rev().fold(0, |word, &count| word << 8 | u64::from(count));
        let (last, banked) = ((hole + hand) % lap, cells[holes]);
        let may_capture = last < holes && (banked > 0 || options.lap() == Lap::Free);
        let facing = if may_capture { 0xff << (8 * (holes - 1 - last)) } else { 0 };
        let effects = [0, facing].map(|captured| {
            let effect = Effect { sown: pack(&cells[holes + 1..][..holes]), captured };
            known.extend((!known.contains(&effect)).then_some(effect));
            known.iter().take_while(|&&other| other != effect).count() as u8
        });
        Self {
            own: pack(&cells[..holes]).wrapping_sub((hand as u64) << (8 * hole)),
            last: if may_capture { 1 << (8 * last) } else { 0 },
            effects,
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
        let (holes, mut effects) = (usize::from(options.holes()), Vec::new());
        (options.relay() == Relay::Off && holes <= Self::MOST_HOLES).then(|| {
            let from =
                |hole| std::array::from_fn(|hand| Sowing::new(options, hole, hand, &mut effects));
            Self { sowings: (0..holes).map(from).collect(), effects, options }
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sowings[..]) + size_of_val(&self.effects[..])
    }

    pub(super) fn holes(&self) -> usize {
        self.options.holes().into()
    }

    /// Whether the round has ended, with the owner of `own` due to move.
    pub(super) fn is_over(&self, own: PackedRow, other: PackedRow) -> bool {
        match self.options.round_end() {
            RoundEnd::EitherEmpty => own == 0 || other == 0,
            RoundEnd::MoverEmpty => own == 0,
            RoundEnd::BothEmpty => own | other == 0,
        }
    }

    pub(super) fn is_passed_over(&self, own: PackedRow, other: PackedRow) -> bool {
        own == 0 && !self.is_over(own, other)
    }

    /// The move from a hole of the row `own`, unless that is empty.
    #[inline]
    pub(super) fn sow(&self, own: PackedRow, hole: usize) -> Option<PackedMove> {
        let hand = own.to_le_bytes()[hole];
        let sowing = &self.sowings[hole][usize::from(hand)];
        let own = own.wrapping_add(sowing.own);
        let captures = sowing.last != 0 && own & (sowing.last * 0xff) == sowing.last;
        let (kept, banked) =
            ((own, sowing.banked), (own.wrapping_sub(sowing.last), sowing.banked + 1));
        let own = match self.options.capture() {
            Capture::WithLast if captures => [kept, banked],
            Capture::Always if captures => [banked; 2],
            Capture::Opposite | Capture::WithLast | Capture::Always => [kept; 2],
        };
        let effect = sowing.effects[usize::from(captures)];
        (hand > 0).then_some(PackedMove { own, effect, moves_again: sowing.moves_again })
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
            let (rules, mover) = (round.packed_rules().unwrap(), round.side);
            let rows = |round: &Round| (round.packed_row(mover), round.packed_row(mover.other()));
            let mut moves: Vec<_> = round.moves(Portable).collect();
            for found in (0..rules.holes()).filter_map(|hole| rules.sow(rows(&round).0, hole)) {
                let next = round.after(moves.pop().unwrap(), Portable);
                let (other, won) = rules.effects[usize::from(found.effect)].on(rows(&round).1);
                let (own, banked) = found.own[usize::from(won > 0)];
                assert_eq!((own, other), rows(&next), "{start:?}");
                assert_eq!(i32::from(banked + won), next.store(mover) - round.store(mover));
                let (due, other) = if found.moves_again { (own, other) } else { (other, own) };
                assert_eq!(rules.is_over(due, other), next.is_over);
                assert_eq!(
                    found.moves_again != rules.is_passed_over(due, other),
                    next.side == mover
                );
            }
            assert!(moves.is_empty());
        }
    }
}
