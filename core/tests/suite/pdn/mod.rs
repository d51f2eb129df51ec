//! PDN, read and written.

mod annotations;
mod chains;
mod encodings;
mod game_types;
mod large_boards;
mod limits;
mod reading;
mod writing;

use papan::{AnyPosition, Game, Position, pdn};

const ENGLISH: &str = "dam(preset=english)";
const OPENING: &str = "f6-e5 c3-d4 e5xc3 b2xd4";

fn read(text: impl AsRef<[u8]>, rules: &str) -> Vec<papan::Result<Game>> {
    let reader = pdn::Reader::new(text.as_ref());
    if rules.is_empty() { reader } else { reader.with_rules(rules).unwrap() }.collect()
}

fn only(text: &str, rules: &str) -> papan::Result<Game> {
    let [game] = read(text, rules).try_into().expect(text);
    game
}

/// Each game's moves, or its error.
fn told(text: &str) -> Vec<String> {
    let tell = |game: papan::Result<Game>| {
        game.map_or_else(|e| e.to_string(), |game| game.history().collect::<Vec<_>>().join(" "))
    };
    read(text, ENGLISH).into_iter().map(tell).collect()
}

/// The position after each turn. It does not show a king's route, which PDN does not keep.
fn turns(game: &Game) -> Vec<AnyPosition> {
    let mut position = *game.start();
    let after = game.actions().iter().map(|&hop| position.apply(hop).map(|()| position).unwrap());
    let mut turns: Vec<_> = after.filter(|position| !position.is_mid_chain()).collect();
    turns.extend([*game.start(), *game.position()]);
    turns
}

fn tags(game: &Game) -> Vec<(&str, &str)> {
    game.tags().iter().map(|(name, value)| (&**name, &**value)).collect()
}
