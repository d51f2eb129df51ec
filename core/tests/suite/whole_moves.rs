//! Whole moves and successors, held against plain play, hop by hop.

use std::collections::HashSet;

use papan::{
    Action, AnyPosition, Apit, Dam, ErrorKind, EventKind, Game, Place, Position, perft_whole,
};
use proptest::prelude::*;

use crate::support::{LONGEST_CHAINS, any_walks, assert_refused, config, played, walks};

/// Every route to the end of a chain, in the order of the actions, with the pieces that it takes.
fn routes(position: AnyPosition) -> Vec<(Vec<Action>, Vec<Place>, AnyPosition)> {
    let mut all = Vec::new();
    for action in position.legal_actions() {
        let (events, next) = (position.events(action).unwrap(), position.after(action).unwrap());
        let takes =
            events.iter().filter(|e| matches!(e.kind(), EventKind::Capture | EventKind::Hit));
        let taken: Vec<_> = takes.map(|event| event.source().unwrap()).collect();
        let rest = if next.is_mid_chain() { routes(next) } else { vec![(vec![], vec![], next)] };
        all.extend(rest.into_iter().map(|(hops, more, end)| {
            ([vec![action], hops].concat(), [taken.clone(), more].concat(), end)
        }));
    }
    all
}

fn assert_successors<P: Position>(position: P) {
    let throws = position.chance_outcomes().into_iter().map(|throw| throw.0);
    let actions = position.legal_actions().into_iter().chain(throws);
    let wanted = Vec::from_iter(actions.map(|action| (action, position.after(action).unwrap())));
    assert_eq!(Vec::from_iter(position.successors()), wanted, "{position:?}");
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn whole_moves_are_the_first_routes_and_read_back(walk in any_walks()) {
        for position in walk.positions::<AnyPosition>(40) {
            let (mut wanted, mut seen) = (routes(position), HashSet::new());
            wanted.retain(|(hops, taken, _)| {
                let ends = [hops[0], hops[hops.len() - 1]].map(|hop| position.meaning(hop).unwrap());
                let mut taken: Vec<_> = taken.iter().map(|place| place.index()).collect();
                taken.sort();
                seen.insert((ends[0].source(), ends[1].target(), taken))
            });
            let found = position.whole_moves();
            prop_assert_eq!(found.len(), wanted.len());
            prop_assert!(position.is_chance() || perft_whole(&position, 1) == Ok(found.len() as u64));
            for (whole, (hops, taken, end)) in found.iter().zip(wanted) {
                prop_assert_eq!((whole.actions(), whole.captured()), (&*hops, &*taken));
                let (mut applied, mut listed) = (Game::new(position), Game::new(position));
                applied.apply_whole(whole).unwrap();
                listed.play(whole.text()).unwrap();
                prop_assert_eq!((applied.actions(), applied.position()), (&*hops, &end));
                prop_assert_eq!(listed, applied);
            }
        }
    }

    #[test]
    fn dam_and_apit_make_the_same_successors_with_no_list(dam in walks("dam"), apit in walks("apit")) {
        dam.positions::<Dam>(200).into_iter().for_each(assert_successors);
        apit.positions::<Apit>(200).into_iter().for_each(assert_successors);
    }

    #[test]
    fn successors_and_captures_agree_with_checked_moves(walk in any_walks()) {
        for position in walk.positions::<AnyPosition>(60) {
            assert_successors(position);
            let may_decline = position.info().name() == "dam_haji" && position.option("capture").unwrap() != "forced" && !position.is_mid_chain();
            prop_assert_eq!(position.must_capture(), !may_decline && position.legal_moves().iter().any(|text| text.contains('x')));
            for action in position.legal_actions() {
                let captured: HashSet<_> = match position {
                    AnyPosition::Dam(dam) => dam.captured_by(action).unwrap().map(Place::Square).collect(),
                    AnyPosition::Apit(apit) => apit.captured_by(action).unwrap().map(Place::Square).collect(),
                    AnyPosition::DamHaji(haji) => haji.captured_by(action).unwrap().map(Place::NumberedSquare).collect(),
                    _ => break,
                };
                let events = position.events(action).unwrap().into_iter();
                let wanted = events.filter(|event| event.kind() == EventKind::Capture);
                prop_assert_eq!(captured, wanted.filter_map(|event| event.source()).collect::<HashSet<_>>());
            }
        }
    }
}

#[test]
fn the_longest_chains_have_their_known_counts() {
    for (text, counts) in LONGEST_CHAINS.into_iter().zip([[2, 7868], [15, 18668]]) {
        let moves = |rules| played(rules, text, "").position().whole_moves();
        assert_eq!([moves("dam_haji").len(), moves("dam_haji(choice=free)").len()], counts);
    }
}

#[test]
fn a_text_is_played_by_the_route_written_and_must_be_exactly_one_move() {
    let start = played("dam(king=short)", "W:WKc1:Bb2,d2,b4,d4,h8", "");
    assert_eq!(start.position().whole_moves()[0].text(), "c1xa3xc5xe3xc1");
    let mut game = start.clone();
    for text in ["c1xe3", "c1xe3xc5", "c1xe3xc5xa3xc1 h8-g7", ""] {
        assert_refused(game.apply_whole(text), ErrorKind::IllegalMove, "cannot play");
        assert_eq!(game, start);
    }
    game.apply_whole("C1 x e3xc5xa3xc1").unwrap();
    assert_eq!(game.history().next().unwrap(), "c1xe3");
}
