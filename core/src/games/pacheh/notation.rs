//! Pacheh's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::route::SHARED;
use super::{Pacheh, PachehBoard};
use crate::model::{Action, Notation, Place, Position, Refusal};
use crate::support::Cause;
use crate::support::text::{fields, join, number, whole_number};

const FORM: &str = "the form is steps/steps player throw count, as in \"0,0,0,25/0,0,0,0 0 - 0\"";

impl fmt::Display for Pacheh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = join(self.steps().iter().map(|steps| join(steps, ",")), "/");
        let throw = self.throw.map_or("-".into(), |throw| throw.value().to_string());
        write!(f, "{steps} {} {throw} {}", self.player, self.throws_played)
    }
}

impl Pacheh {
    /// The steps that a move leads from and to.
    fn read_steps(&self, text: &str) -> Result<(u8, u8), Cause> {
        let (from, to) = text.split_once('-').ok_or("a move is written like 0-25, t25 or pass")?;
        let from = number("the step moved from", from, 0, u32::from(self.home()) - 1)?;
        Ok((from as u8, number("the step moved to", to, 0, self.home().into())? as u8))
    }
}

impl Notation for Pacheh {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        let [lists, player, throw, count] = &fields(text, &[',', '/'])[..] else {
            return Err(FORM.into());
        };
        let read_steps = |(player, list): (usize, &str)| {
            let steps = list.split(',').map(|step| whole_number("a step", step));
            steps.collect::<Result<Vec<_>, _>>()?.try_into().map_err(|given: Vec<_>| {
                format!("player {player} has {} pieces, and must have 4", given.len())
            })
        };
        let board = PachehBoard {
            steps: lists.split('/').enumerate().map(read_steps).collect::<Result<_, _>>()?,
            throw: (throw != "-").then(|| whole_number("the throw", throw)).transpose()?,
            throws_played: whole_number("the count of throws played", count)?,
        };
        *self = self.check_board(&board, whole_number("the player", player)? as usize)?;
        Ok(())
    }

    fn write_move(&self, action: Action) -> String {
        match (self.throw_of(action), self.throw) {
            (Some(thrown), _) => format!("t{}", thrown.value()),
            _ if action == self.pass_action() => "pass".into(),
            (None, Some(throw)) => format!("{action}-{}", self.landing(action as u8, throw)),
            (None, None) => format!("a move from step {action}"),
        }
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        if text == "pass" {
            return Ok(self.pass_action());
        }
        if let Some(value) = text.strip_prefix('t') {
            if let Some(throw) = self.throw {
                let rule = format!("the throw of {} has yet to be played", throw.value());
                return Err(Refusal("must_move", rule));
            }
            let up = self.options.shells().find(whole_number("a throw", value)?)?;
            return Ok((self.num_actions() + up) as Action);
        }
        let (from, to) = self.read_steps(text)?;
        if let Some(throw) = self.throw.filter(|&throw| self.landing(from, throw) != to) {
            let (value, landing) = (throw.value(), self.landing(from, throw));
            let rule = format!("the throw of {value} leads from step {from} to step {landing}");
            return Err(Refusal("cannot_reach", rule));
        }
        Ok(from.into())
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        if text == "pass" {
            return Ok(Vec::new());
        }
        let ((from, to), player) = (self.read_steps(text)?, self.player());
        if to < from {
            return Err(Refusal("cannot_reach", "a piece goes only forward".into()));
        }
        Ok((from..=to).map(|step| Place::Step { player, step: step.into() }).collect())
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let from = action as u8;
        let Some(throw) = self.throw else {
            return Refusal("must_throw", "the shells must be thrown first".into());
        };
        if from == self.home() {
            return Refusal("cannot_pass", "a player who can move must move".into());
        }
        let to = self.landing(from, throw);
        if !self.own_steps().bytes().contains(&from) {
            Refusal("not_your_piece", format!("player {} has no piece on step {from}", self.player))
        } else if self.is_stuck(to) {
            Refusal("too_near_home", format!("no throw could bring a piece home from step {to}"))
        } else if self.square(self.player(), to) == SHARED {
            Refusal("past_home", "a piece may not pass home".into())
        } else {
            let rule = format!(
                "the square of step {to} holds one of the player's own pieces, and has no X"
            );
            Refusal("occupied", rule)
        }
    }
}
