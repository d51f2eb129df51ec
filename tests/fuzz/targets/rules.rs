//! A rules string.

#![no_main]

use papan::Game;
use papan_fuzz::play_on;

libfuzzer_sys::fuzz_target!(|text: &str| play_on(Game::from_rules(text)));
