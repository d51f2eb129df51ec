//! The files in `tests/data`, which the Python and C tests read too.

use std::path::PathBuf;

use papan::{Game, Position, Rng};

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/data", name].iter().collect()
}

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
    assert_eq!(std::fs::read_to_string(path("seeded_games.txt")).unwrap(), lines);
}
