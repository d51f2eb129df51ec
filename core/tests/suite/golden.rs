//! The files in `tests/data`, which the Python and C tests read too.

use papan::{Game, Position, Rng};
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::data::{load, path, read};

/// Random moves may change between releases, so this file may be renewed.
#[test]
fn the_seeded_games_are_those_on_file() {
    let presets = papan::games().flat_map(|game| {
        let limit = if game.name() == "chongkak" { ",rounds=3" } else { "" };
        game.presets()
            .iter()
            .map(move |preset| format!("{}(preset={}{limit})", game.name(), preset.name()))
    });
    let mut lines = String::new();
    for (rules, seed) in presets.zip([1900, 0, u64::MAX].into_iter().cycle()) {
        let (mut game, mut rng) = (Game::from_rules(&rules).unwrap(), Rng::new(seed));
        while let Some(action) = game.position().random_action(&mut rng) {
            game.apply(action).unwrap();
        }
        let (last, moves) = (game.position(), game.history().collect::<Vec<_>>().join(" "));
        lines += &format!("{rules}|{seed}|{last}|{}|{moves}\n", last.key());
    }
    if std::env::var_os("PAPAN_BLESS").is_some() {
        std::fs::write(path("seeded_games.txt"), &lines).unwrap();
    }
    assert_eq!(read("seeded_games.txt"), lines);
}

fn golden(name: &str) -> String {
    read(&format!("golden/{name}"))
}

/// These files are a promise, and are never renewed.
#[test]
fn the_golden_games_are_unchanged() {
    for name in papan::games().map(|game| game.name()).chain(["congklak"]) {
        let mut game: Game = load(&format!("golden/{name}.json"));
        assert_eq!(game.to_json().unwrap() + "\n", golden(&format!("{name}.json")));
        for line in golden(&format!("{name}.txt")).lines() {
            let (after, action) = (*game.position(), game.undo().unwrap());
            let mut made = format!("{action}|{}|{}|{after}", after.key(), after.repetition_key());
            for player in 0..after.num_players() {
                made.push('|');
                made.extend(
                    after.observation(player).unwrap().iter().map(|byte| format!("{byte:02x}")),
                );
            }
            assert_eq!(made, line);
        }
        assert_eq!(game.num_moves(), 0);
    }
}

#[test]
fn the_golden_throws_are_unchanged() {
    for line in golden("throws.txt").lines() {
        let [rules, seed, stream, throws] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let mut rng = Rng::stream(seed.parse().unwrap(), stream.parse().unwrap());
        for wanted in throws.split(' ') {
            assert_eq!(
                Game::from_rules(rules).unwrap().throw(&mut rng).unwrap().to_string(),
                wanted
            );
        }
    }
}
