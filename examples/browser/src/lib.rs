//! Just what one page needs of papan, wrapped for JavaScript. docs/platforms.md says how to build it.

use papan::search::{Agent, Computer};
use papan::{Action, Chongkak, Game, Position, Reason, SimultaneousStart};
use wasm_bindgen::prelude::*;

const PERSON: usize = 0;
const COMPUTER: usize = 1;

/// One round of congkak between a person and the computer.
#[wasm_bindgen]
pub struct Congkak {
    start: SimultaneousStart,
    /// Once the start is over.
    game: Option<Game>,
    computer: Computer,
}

#[wasm_bindgen]
impl Congkak {
    /// A papan error reaches JavaScript as an exception, with its message.
    #[wasm_bindgen(constructor)]
    pub fn new(level: u32, seed: u32) -> Result<Self, JsError> {
        let start = SimultaneousStart::new(Chongkak::from_rules("chongkak(preset=malaysian)")?)?;
        Ok(Self { start, game: None, computer: Computer::new(level)?.with_seed(seed.into()) })
    }

    /// The board now, or after a tick of the last picks.
    pub fn svg(&self, tick: Option<usize>) -> Result<String, JsError> {
        match &self.game {
            Some(game) if tick.is_none() => Ok(game.svg()),
            _ => Ok(self.start.svg(tick, false)?),
        }
    }

    /// The letters of the holes that the person may play now.
    pub fn holes(&self) -> Vec<String> {
        match &self.game {
            None => self.start.legal_moves(PERSON),
            Some(game) if game.is_over() || self.is_computers_move() => Vec::new(),
            Some(game) => game.position().legal_moves(),
        }
    }

    #[wasm_bindgen(js_name = isComputersMove)]
    pub fn is_computers_move(&self) -> bool {
        match &self.game {
            None => self.start.choosers() == [COMPUTER],
            Some(game) => !game.is_over() && game.position().player() == COMPUTER,
        }
    }

    /// Plays or picks the person's hole, and returns how many ticks there are to show.
    pub fn play(&mut self, hole: &str) -> Result<usize, JsError> {
        match &mut self.game {
            None => self.pick(Some(self.start.to_action(hole)?)),
            Some(game) => Ok(game.apply_move(hole).map(|()| 0)?),
        }
    }

    /// The same for the computer: one move and not the whole turn, so that the page can show each.
    pub fn reply(&mut self) -> Result<usize, JsError> {
        match &mut self.game {
            None => self.pick(None),
            Some(game) => Ok(game.apply(self.computer.choose(game.position())?).map(|()| 0)?),
        }
    }

    fn pick(&mut self, hole: Option<Action>) -> Result<usize, JsError> {
        let ticks = self.start.pick([hole, self.computers_pick()])?;
        self.game = self.start.game().ok();
        Ok(ticks.len())
    }

    /// The hole that banks the most over all that the person might pick, which it does not see.
    fn computers_pick(&self) -> Option<Action> {
        let theirs = self.start.legal_actions(PERSON).into_iter().map(Some);
        let banked = |holes| {
            let mut start = self.start.clone();
            start.pick(holes).map_or(0, |_| start.board().stores[COMPUTER])
        };
        let total = |&ours: &Action| {
            theirs.clone().chain([None]).map(|hole| banked([hole, Some(ours)])).sum::<u32>()
        };
        self.start.legal_actions(COMPUTER).into_iter().max_by_key(total)
    }

    /// Takes back a resignation, or else the person's last turn with the replies to it.
    pub fn undo(&mut self) -> Result<(), JsError> {
        let game = self.game.as_mut().ok_or(JsError::new("A pick cannot be taken back"))?;
        match game.position_in_play() {
            Ok(_) => _ = game.undo_turn(Some(PERSON))?,
            Err(_) => game.resume(),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = canResign)]
    pub fn can_resign(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    pub fn resign(&mut self) -> Result<(), JsError> {
        let game = self.game.as_mut().ok_or(JsError::new("The start is not over"))?;
        Ok(game.declare(Some(COMPUTER), Reason::Resignation)?)
    }

    pub fn status(&self) -> String {
        let Some((game, outcome)) =
            self.game.as_ref().and_then(|game| Some((game, game.outcome()?)))
        else {
            return match self.game {
                _ if self.is_computers_move() => "The computer is sowing".into(),
                None => "Pick a hole".into(),
                Some(_) => "Your move".into(),
            };
        };
        let (scores, result) = (
            game.position().scores(),
            match outcome.winner() {
                _ if outcome.reason() == Reason::Resignation => return "You have resigned".into(),
                Some(PERSON) => "You win",
                Some(_) => "The computer wins",
                None => "A draw",
            },
        );
        format!("{result}: {} to {}", scores[PERSON], scores[COMPUTER])
    }
}
