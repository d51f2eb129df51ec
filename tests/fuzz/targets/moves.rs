//! A line of rules, a line with a position, and a move list.

#![no_main]

use papan::Game;
use papan_fuzz::{play_on, split};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, rest) = split(text);
    let (position, moves) = split(rest);
    let Ok(mut game) = Game::from_text(rules, position) else { return };
    let played = game.play(moves);
    assert!(played.is_ok() || (game.num_moves() == 0 && !game.is_annotated()));
    play_on(played.map(|()| game));
});
