//! Reading the files in `tests/data`. The tests on wasm32 have their own way.

use std::path::PathBuf;

use papan::Game;

pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/data", name].iter().collect()
}

pub fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

pub fn load(name: &str) -> Game {
    Game::load(path(name)).unwrap()
}
