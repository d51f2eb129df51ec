//! A slow, plain model of each game, held move by move against the library. The models share no
//! code with it, and meet it only through position and move texts.

mod apit;
mod chongkak;
mod dam;
mod grid;
mod pacheh;

use std::collections::BTreeMap;

use papan::{AnyPosition, Position};

use crate::support::{Walk, config, walks};

/// The winner, if any, and the reason.
type Ending = Option<(Option<usize>, &'static str)>;

trait Model: Sized {
    fn read(rules: &str, text: &str) -> Self;
    fn text(&self) -> String;
    fn scores(&self) -> Vec<u32>;
    fn ending(&self) -> Ending;
    /// Each move or throw of an unfinished game, with the position after it.
    fn moves(&self) -> Vec<(String, Self)>;
}

fn higher(scores: &[u32]) -> Option<usize> {
    (0..2).find(|&player| scores[player] > scores[1 - player])
}

fn compare<M: Model>(walk: &Walk) {
    for position in walk.positions::<AnyPosition>(300) {
        let model = M::read(&walk.rules, &position.to_string());
        assert_eq!(model.text(), position.to_string());
        assert_eq!(model.scores(), *position.scores());
        let ending = position.outcome().map(|outcome| (outcome.winner(), outcome.reason().name()));
        assert_eq!(model.ending(), ending, "{position:?}");

        let wanted = if ending.is_some() { Vec::new() } else { model.moves() };
        let wanted: BTreeMap<_, _> =
            wanted.into_iter().map(|(text, next)| (text, next.text())).collect();
        let throws = position.chance_outcomes().into_iter().map(|(action, _)| action);
        let found = position.legal_actions().into_iter().chain(throws).map(|action| {
            (position.to_move(action).unwrap(), position.after(action).unwrap().to_string())
        });
        assert_eq!(found.collect::<BTreeMap<_, _>>(), wanted, "{position:?}");
    }
}

proptest::proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn chongkak_agrees(walk in walks("chongkak")) {
        compare::<chongkak::Chongkak>(&walk);
    }

    #[test]
    fn dam_agrees(walk in walks("dam")) {
        compare::<dam::Dam>(&walk);
    }

    #[test]
    fn apit_agrees(walk in walks("apit")) {
        compare::<apit::Apit>(&walk);
    }

    #[test]
    fn pacheh_agrees(walk in walks("pacheh")) {
        compare::<pacheh::Pacheh>(&walk);
    }
}

proptest::proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn dam_haji_agrees(walk in walks("dam_haji")) {
        compare::<dam::Dam>(&walk);
    }
}
