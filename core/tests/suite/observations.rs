//! Observations and action masks.

use papan::{AnyPosition, ErrorKind, Position};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, board_size, config, number, played, square_name};

/// The position text, rebuilt from nothing but the rules, an observation and who saw it.
fn decode(rules: &str, viewer: usize, seen: &[u8]) -> String {
    let mover = |is_my_move: u8| if is_my_move == 1 { viewer } else { 1 - viewer };
    let join = |items: Vec<String>| items.join(",");
    if rules.starts_with("chongkak") {
        let (holes, rounds) = (number(rules, "holes"), number(rules, "rounds"));
        let [first, second] = [viewer, 1 - viewer].map(|seat| {
            let (counts, closed) = (&seen[seat * (holes + 1)..], &seen[2 + (2 + seat) * holes..]);
            let mark =
                |at: usize| if closed[at] == 1 { "x".into() } else { counts[at].to_string() };
            format!("{}:{}", counts[holes], join((0..holes).map(mark).collect()))
        });
        let round = rounds + 1 - usize::from(seen[4 * holes + 3]);
        return format!("{first}/{second} {} {round}", mover(seen[4 * holes + 2]));
    }
    if rules.starts_with("pacheh") {
        let AnyPosition::Pacheh(start) = AnyPosition::from_rules(rules).unwrap() else { panic!() };
        let (steps, seats) = (start.num_actions(), start.seats());
        let places: Vec<_> = seats.iter().map(|seat| (seat + 4 - seats[viewer]) % 4).collect();
        let rows = places.iter().map(|place| {
            let on = |step: usize| vec![step.to_string(); seen[place * steps + step].into()];
            join((0..steps).flat_map(on).collect())
        });
        let rest = &seen[4 * steps..];
        assert!((0..4).all(|place| (rest[place] == 1) == places.contains(&place)));
        let player = places.iter().position(|place| rest[4 + place] == 1).unwrap();
        let mut throws = start.options().shells().throws().iter().zip(&rest[8..]);
        let throw =
            throws.find(|throw| *throw.1 == 1).map_or("-".into(), |t| t.0.value().to_string());
        let rows = rows.collect::<Vec<_>>().join("/");
        return format!("{rows} {player} {throw} {}", rest.last().unwrap());
    }
    let (size, last) = (board_size(rules), board_size(rules).pow(2) - 1);
    let planes = seen.len() / (last + 1);
    let squares = |plane: usize, prefix: &str| -> Vec<String> {
        let marked = (0..=last).filter(|&at| seen[[at, last - at][viewer] * planes + plane] == 1);
        marked.map(|at| format!("{prefix}{}", square_name(rules, at / size, at % size))).collect()
    };
    let [white, black] = [viewer, 1 - viewer].map(|seat| match planes {
        8 => join([squares(2 * seat, ""), squares(2 * seat + 1, "K")].concat()),
        _ => join(squares(seat, "")),
    });
    let side = ["W", "B"][mover(seen[planes - 2])];
    let field = |letter, plane| match planes == 8 && !squares(plane, "").is_empty() {
        true => format!(":{letter}{}", join(squares(plane, ""))),
        false => String::new(),
    };
    format!("{side}:W{white}:B{black}:H{}{}{}", seen[planes - 1], field('J', 4), field('X', 5))
}

proptest! {
    #![proptest_config(config(300))]

    /// If the position can be rebuilt, no two with different futures can look alike.
    #[test]
    fn an_observation_holds_the_whole_position(walk in any_walks()) {
        let limit = if walk.rules.contains("rounds") { "rounds" } else { "quiet_limit" };
        let is_scaled = walk.rules.contains(limit) && number(&walk.rules, limit) > 255;
        for position in walk.positions::<AnyPosition>(150) {
            for viewer in 0..position.num_players() {
                let mut seen = vec![0xff; position.observation_shape().size()];
                position.write_observation(viewer, &mut seen).unwrap();
                let rebuilt = position.with_text(&decode(&walk.rules, viewer, &seen)).unwrap();
                prop_assert_eq!(rebuilt.repetition_key(), position.repetition_key());
                prop_assert!(is_scaled || rebuilt.key() == position.key());
            }
        }
    }

    #[test]
    fn no_cell_exceeds_its_bound(walk in any_walks()) {
        let bounds = walk.start::<AnyPosition>().observation_bounds();
        prop_assert!(!bounds.contains(&0));
        for position in walk.positions::<AnyPosition>(150) {
            let seen = position.observation(position.player()).unwrap();
            prop_assert_eq!(seen.len(), bounds.len());
            prop_assert!(seen.iter().zip(&bounds).all(|(cell, bound)| cell <= bound));
        }
    }

    #[test]
    fn the_mask_marks_the_legal_actions(walk in any_walks()) {
        for position in walk.positions::<AnyPosition>(100) {
            let mut mask = vec![true; position.num_actions()];
            position.write_action_mask(&mut mask).unwrap();
            prop_assert_eq!(&mask, &position.action_mask());
            let marked = (0..).zip(mask).filter_map(|(action, is_legal)| is_legal.then_some(action));
            prop_assert!(marked.eq(position.legal_actions()));
        }
    }
}

#[test]
fn large_counts_are_scaled_or_clipped() {
    let last =
        |rules, text| *played(rules, text, "").position().observation(0).unwrap().last().unwrap();
    assert_eq!(last("apit(quiet_limit=255)", "W:Wa1:Bh8:H254"), 254);
    assert_eq!(last("apit(quiet_limit=1000)", "W:Wa1:Bh8:H500"), 127);
    assert_eq!(last("dam(quiet_limit=1000)", "W:WKa1:BKb8:H1000"), 255);
    assert_eq!(last("chongkak(rounds=1000)", ""), 255);
    assert_eq!(last("chongkak(rounds=3)", ""), 3);
}

#[test]
fn a_wrong_player_or_length_is_refused() {
    let position = AnyPosition::from_rules("dam").unwrap();
    assert_refused(position.observation(2), ErrorKind::Argument, "from 0 to 1, not 2");
    assert_refused(position.write_observation(0, &mut [0; 8]), ErrorKind::Argument, "length 512");
    assert_refused(position.write_action_mask(&mut [false]), ErrorKind::Argument, "length 280");
}

#[test]
fn the_bounds_follow_the_options() {
    let bounds = |rules| AnyPosition::from_rules(rules).unwrap().observation_bounds();
    assert_eq!(bounds("chongkak(holes=2,rounds=3)"), [8, 8, 8, 8, 8, 8, 1, 1, 1, 1, 1, 3]);
    assert_eq!(bounds("dam")[504..], [1, 1, 1, 1, 1, 1, 1, 80]);
    assert_eq!(bounds("apit(quiet_limit=1000)")[..4], [1, 1, 1, 255]);
    let pacheh = bounds("pacheh(preset=penang,max_throws=5)");
    assert_eq!((&pacheh[..6], pacheh[24], pacheh.last()), (&[4, 1, 1, 1, 4, 1][..], 4, Some(&4)));
}
