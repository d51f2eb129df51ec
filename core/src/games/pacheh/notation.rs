//! Pacheh's position and move texts, and the reasons that a move is refused.

use std::fmt;

use super::route::SHARED;
use super::{Options, Pacheh};
use crate::model::{Action, Place, Position, Refusal, Text};
use crate::support::text::{digits, fields, join, number, quote};
use crate::support::{Cause, require};

const FORM: &str = "the form is steps/steps player throw count, as in \"0,0,0,25/0,0,0,0 0 - 0\"";

impl fmt::Display for Pacheh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = join(self.steps().iter().map(|steps| join(steps, ",")), "/");
        let throw = self.throw.map_or("-".into(), |throw| throw.value().to_string());
        write!(f, "{steps} {} {throw} {}", self.player, self.throws_played)
    }
}

/// The mouths up of the throw with this value.
fn read_throw(options: Options, text: &str) -> Result<usize, Cause> {
    let values = || options.shells().throws().iter().map(|throw| u64::from(throw.value()));
    values().position(|value| Some(value) == digits(text)).ok_or_else(|| {
        format!("these shells throw {}, and never {}", join(values(), ", "), quote(text))
    })
}

fn read_position(options: Options, text: &str) -> Result<Pacheh, Cause> {
    let [board, player, throw, count] = &fields(text, &[',', '/'])[..] else {
        return Err(FORM.into());
    };
    let mut position = Pacheh::new(options);
    let (players, given) = (position.num_players(), board.split('/').count());
    require!(given == players, "it has steps for {given} players, and these rules have {players}");
    for (player, list) in board.split('/').enumerate() {
        let given = list.split(',').count();
        require!(given == 4, "player {player} has {given} pieces, and must have 4");
        for (piece, step) in list.split(',').enumerate() {
            position.steps[player][piece] =
                number("a step", step, 0, position.home().into())? as u8;
        }
        position.steps[player].sort_unstable();
        position.squares[player] = position.steps[player].map(|step| position.square(player, step));
    }
    position.player = number("the player", player, 0, players as u32 - 1)? as u8;
    if throw != "-" {
        position.throw = Some(options.shells().throws()[read_throw(options, throw)?]);
    }
    let most = options.max_throws().saturating_sub(1).into();
    position.throws_played = number("the count of throws played", count, 0, most)? as u8;
    validate(&position)?;
    Ok(position)
}

fn validate(position: &Pacheh) -> Result<(), Cause> {
    let mut holders = [None; 256];
    for (player, steps) in position.steps().iter().enumerate() {
        for &step in steps {
            require!(
                !position.is_stuck(step),
                "no throw could bring player {player}'s piece on step {step} home"
            );
            let square = position.square(player, step);
            if let Some((other, other_step)) = holders[usize::from(square)].replace((player, step))
            {
                require!(
                    square == SHARED,
                    "player {other}'s step {other_step} and player {player}'s step {step} are one \
                     square, and only X squares can be shared"
                );
            }
        }
    }
    let finished = position.scores().iter().filter(|&&home| home == 4).count();
    require!(finished <= 1, "{finished} players have finished, and the game ends with the first");
    require!(
        finished == 0 || position.throw.is_none(),
        "the game is over, so no throw can be waiting"
    );
    Ok(())
}

impl Pacheh {
    /// The steps that a move leads from and to.
    fn read_steps(&self, text: &str) -> Result<(u8, u8), Cause> {
        let (from, to) = text.split_once('-').ok_or("a move is written like 0-25, t25 or pass")?;
        let from = number("the step moved from", from, 0, u32::from(self.home()) - 1)?;
        Ok((from as u8, number("the step moved to", to, 0, self.home().into())? as u8))
    }
}

impl Text for Pacheh {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        *self = read_position(self.options, text)?;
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
            return Ok((self.num_actions() + read_throw(self.options, value)?) as Action);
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
        let Some(throw) = self.throw else { return Refusal::must_throw() };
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
