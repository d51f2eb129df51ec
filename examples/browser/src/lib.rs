//! Just what one page needs of papan, wrapped for JavaScript. docs/platforms.md says how to build it.

use papan::search::{Agent, Computer};
use papan::{Game, Position};
use wasm_bindgen::prelude::*;

const PERSON: usize = 0;

/// One round of congkak between a person and the computer.
#[wasm_bindgen]
pub struct Congkak {
    game: Game,
    computer: Computer,
}

#[wasm_bindgen]
impl Congkak {
    /// A papan error reaches JavaScript as an exception, with its message.
    #[wasm_bindgen(constructor)]
    pub fn new(level: u32, seed: u32) -> Result<Self, JsError> {
        let game = Game::from_rules("chongkak(preset=malaysian,rounds=1)")?;
        Ok(Self { game, computer: Computer::new(level)?.with_seed(seed.into()) })
    }

    pub fn svg(&self) -> String {
        self.game.svg()
    }

    /// The letters of the holes that the person may play now.
    pub fn holes(&self) -> Vec<String> {
        if self.is_computers_move() { Vec::new() } else { self.game.position().legal_moves() }
    }

    #[wasm_bindgen(js_name = isComputersMove)]
    pub fn is_computers_move(&self) -> bool {
        !self.game.position().is_over() && self.game.position().player() != PERSON
    }

    pub fn play(&mut self, hole: &str) -> Result<(), JsError> {
        Ok(self.game.apply_move(hole)?)
    }

    /// One move and not the whole turn, so that the page can show each.
    pub fn reply(&mut self) -> Result<(), JsError> {
        Ok(self.game.apply(self.computer.choose(self.game.position())?)?)
    }

    /// Takes back the person's last turn, with the replies to it.
    pub fn undo(&mut self) -> Result<(), JsError> {
        Ok(self.game.undo_turn(Some(PERSON)).map(drop)?)
    }

    pub fn status(&self) -> String {
        let (position, scores) = (self.game.position(), self.game.position().scores());
        let result = match position.outcome().map(|outcome| outcome.winner()) {
            Some(Some(PERSON)) => "You win",
            Some(Some(_)) => "The computer wins",
            Some(None) => "A draw",
            None if self.is_computers_move() => return "The computer is sowing".into(),
            None => return "Your move".into(),
        };
        format!("{result}: {} to {}", scores[PERSON], scores[1 - PERSON])
    }
}
