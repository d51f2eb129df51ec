//! The generator, throws, random moves and keys.

use std::collections::BTreeMap;

use papan::{ErrorKind, Position, Rng};

use crate::support::{assert_refused, played};

#[test]
fn the_generator_is_splitmix64() {
    let mut rng = Rng::new(0);
    let wanted = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    assert_eq!(wanted.map(|_| rng.next_u64()), wanted);
}

/// Each action must come up within five standard deviations of its share.
fn assert_fair(rules: &str, position: &str) {
    const DRAWS: f64 = 100_000.0;
    let position = *played(rules, position, "").position();
    let moves = position.legal_actions();
    let uniform = moves.iter().map(|&action| (action, 1.0 / moves.len() as f64));
    let odds: BTreeMap<_, _> = uniform.chain(position.chance_outcomes()).collect();
    let mut counts: BTreeMap<_, _> = odds.keys().map(|&action| (action, 0.0)).collect();
    let mut rng = Rng::new(5);
    for _ in 0..DRAWS as u32 {
        *counts.get_mut(&position.random_action(&mut rng).unwrap()).unwrap() += 1.0;
    }
    for (action, chance) in odds {
        let deviation = (DRAWS * chance * (1.0 - chance)).sqrt();
        assert!(
            (counts[&action] - DRAWS * chance).abs() <= 5.0 * deviation,
            "{position:?} {action}"
        );
    }
}

#[test]
fn throws_come_at_their_true_odds() {
    for rules in ["pacheh", "pacheh(shells=8,up_percent=30)", "pacheh(shells=4,up_percent=90)"] {
        assert_fair(rules, "");
    }
}

#[test]
fn random_moves_are_uniform() {
    assert_fair("chongkak(holes=5,seeds=1)", "1:x,1,0,2,1/0:1,1,1,1,1 0 2");
    assert_fair("dam", "W:WKa1,Ke1,h2,c3:Bb8");
    assert_fair("dam", "B:Wc3,e3,g5:Bd4,Kh6");
    assert_fair("dam(preset=brazilian)", "W:WKc1:Bd2,e5,e7,g7");
    assert_fair("apit", "B:Wa1,c3,f4:Bd4,d6,h8");
    assert_fair("apit(movement=step)", "");
    assert_fair("pacheh(players=2)", "0,0,0,9/0,0,0,0 0 4 0");
}

#[test]
fn a_throw_is_played_and_gives_its_value() {
    let (mut game, mut rng) = (played("pacheh", "", ""), Rng::new(9));
    let value = game.throw(&mut rng).unwrap();
    assert_eq!(game.last_move(), Some(format!("t{value}")));

    let before = (game.clone(), rng.clone());
    assert_refused(game.throw(&mut rng), ErrorKind::IllegalMove, "a move is due");
    assert_refused(played("dam", "", "").throw(&mut rng), ErrorKind::IllegalMove, "a move is due");
    assert_eq!((game, rng), before);
}

#[test]
fn only_the_full_key_covers_the_quiet_count_and_a_limited_round() {
    let differ = |rules, first, second| {
        let [first, second] = [first, second].map(|text| *played(rules, text, "").position());
        (first.key() != second.key(), first.repetition_key() != second.repetition_key())
    };
    assert_eq!(differ("dam", "W:WKa1:BKb8", "W:WKa1:BKb8:H2"), (true, false));
    assert_eq!(differ("apit", "W:Wa1:Bb8:H1", "W:Wa1:Bb8:H2"), (true, false));
    assert_eq!(differ("apit", "W:Wa1:Bb8", "B:Wa1:Bb8"), (true, true));
    let rounds = ("0:2,2/0:2,2 0 1", "0:2,2/0:2,2 0 2");
    assert_eq!(differ("chongkak(holes=2,rounds=5)", rounds.0, rounds.1), (true, false));
    assert_eq!(differ("chongkak(holes=2)", rounds.0, rounds.1), (false, false));
    assert_eq!(differ("chongkak(holes=2)", "1:x,1/2:2,2 0 2", "1:0,1/2:2,2 0 2"), (true, true));
    let throws = ("0,0,0,7/0,0,0,0 0 - 1", "0,0,0,7/0,0,0,0 0 - 2");
    assert_eq!(differ("pacheh(players=2,max_throws=3)", throws.0, throws.1), (true, true));
}

#[test]
fn keys_do_not_cover_the_options() {
    let key = |rules| played(rules, "", "").position().key();
    assert_eq!(key("dam"), key("dam(preset=brazilian,quiet_limit=0)"));
    assert_eq!(key("apit"), key("apit(movement=step)"));
    assert_eq!(key("chongkak"), key("chongkak(stores=own)"));
    assert_eq!(key("pacheh"), key("pacheh(shells=8)"));
}
