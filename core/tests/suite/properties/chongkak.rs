use papan::chongkak::Row;
use papan::{Chongkak, Position};

use crate::support::{config, walks};

fn in_holes(row: &Row) -> u32 {
    row.holes().iter().map(|&count| u32::from(count)).sum()
}

/// The same board in the last round, so that the round's end is not followed by a refill.
fn in_last_round(position: &Chongkak) -> Chongkak {
    let text = position.to_string();
    let text = format!("{} 1", text.rsplit_once(' ').unwrap().0);
    Chongkak::new(position.options().with_rounds(1).unwrap()).with_text(&text).unwrap()
}

proptest::proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn counters_are_conserved(walk in walks("chongkak")) {
        for position in walk.positions::<Chongkak>(500) {
            let owned = position.rows().map(|row| in_holes(&row) + u32::from(row.store()));
            let options = position.options();
            assert_eq!(position.scores(), owned);
            assert_eq!(owned[0] + owned[1], 2 * u32::from(options.holes() * options.seeds()));
        }
    }

    #[test]
    fn closed_holes_stay_closed_and_empty_for_the_round(walk in walks("chongkak")) {
        for (before, _, after) in walk.moves::<Chongkak>(500) {
            for (old, new) in before.rows().into_iter().zip(after.rows()) {
                assert!(new.holes()[..new.closed()].iter().all(|&count| count == 0));
                assert!(new.closed() == old.closed() || after.round() > before.round());
            }
        }
    }

    #[test]
    fn leftovers_go_to_the_owner_of_their_row(walk in walks("chongkak")) {
        for (before, action, after) in walk.moves::<Chongkak>(500) {
            let (mover, hole) = (before.player(), usize::from(action));
            let [own, other] = [mover, 1 - mover].map(|player| before.rows()[player]);
            // The last counter of a row, dropped into the store: nothing else changes sides.
            if in_holes(&own) == 1 && hole == own.closed() {
                let swept = in_last_round(&before).after(action).unwrap().rows();
                assert_eq!(swept[mover].store(), own.store() + 1);
                assert_eq!(u32::from(swept[1 - mover].store()), u32::from(other.store()) + in_holes(&other));
                assert_eq!(after.scores(), before.scores());
            }
        }
    }

    #[test]
    fn the_refill_runs_from_the_right_and_the_surplus_stays(walk in walks("chongkak")) {
        let moves = walk.moves::<Chongkak>(500);
        for (before, action, after) in moves.into_iter().filter(|m| m.2.round() > m.0.round()) {
            let swept = in_last_round(&before).after(action).unwrap();
            let seeds = after.options().seeds();
            for (swept, row) in swept.rows().into_iter().zip(after.rows()) {
                assert_eq!(in_holes(&swept), 0);
                assert!(row.holes()[row.closed()..].iter().all(|&count| count == seeds));
                assert!(row.closed() == 0 || row.store() < seeds);
                assert_eq!(u32::from(row.store()), u32::from(swept.store()) - in_holes(&row));
            }
        }
    }
}
