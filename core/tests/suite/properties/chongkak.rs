use papan::chongkak::{Refill, Row};
use papan::{Chongkak, EventKind, Position};

use crate::support::{config, walks};

fn in_holes(row: &Row) -> u32 {
    row.holes().iter().map(|&count| u32::from(count)).sum()
}

fn closed(row: &Row) -> Vec<bool> {
    (0..row.holes().len()).map(|hole| row.is_closed(hole)).collect()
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
                assert!(new.holes().iter().zip(closed(&new)).all(|(&count, is_closed)| count == 0 || !is_closed));
                assert!(closed(&new) == closed(&old) || after.round() > before.round());
            }
        }
    }

    #[test]
    fn a_rounds_end_moves_each_row_to_its_owners_store(walk in walks("chongkak")) {
        for (before, action, after) in walk.moves::<Chongkak>(500) {
            let (mut owned, mut has_ended) = (before.scores().to_vec(), after.is_over());
            for event in before.events(action).unwrap() {
                let [from, to] = [event.source(), event.target()].map(|at| at.and_then(|at| at.player()));
                from.into_iter().for_each(|owner| owned[owner] -= event.count());
                to.into_iter().for_each(|owner| owned[owner] += event.count());
                assert!(event.kind() != EventKind::Sweep || from == to);
                has_ended |= event.kind() == EventKind::NewRound;
            }
            if has_ended {
                let swept = in_last_round(&before).after(action).unwrap().rows();
                assert_eq!(owned, swept.map(|row| u32::from(row.store())));
                assert_eq!(owned, *after.scores());
            }
        }
    }

    #[test]
    fn the_refill_runs_from_one_end_and_the_surplus_stays(walk in walks("chongkak")) {
        let moves = walk.moves::<Chongkak>(500);
        for (before, action, after) in moves.into_iter().filter(|m| m.2.round() > m.0.round()) {
            let swept = in_last_round(&before).after(action).unwrap();
            let seeds = after.options().seeds();
            for (swept, row) in swept.rows().into_iter().zip(after.rows()) {
                assert_eq!(in_holes(&swept), 0);
                let first_open = if after.options().refill() == Refill::Far { row.closed() } else { 0 };
                let open = &row.holes()[first_open..][..row.holes().len() - row.closed()];
                assert!(open.iter().all(|&count| count == seeds));
                assert!(row.closed() == 0 || row.store() < seeds);
                assert_eq!(u32::from(row.store()), u32::from(swept.store()) - in_holes(&row));
            }
        }
    }
}
