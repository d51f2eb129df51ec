//! A line of rules, and a position.

#![no_main]

use papan::Game;
use papan_fuzz::{play_on, split};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, position) = split(text);
    play_on(Game::from_text(rules, position));
});
