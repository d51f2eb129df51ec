//! Chongkak's position and move texts.

use std::fmt;

use super::moves::counters;
use super::position::MAX_HOLES;
use super::ring::Ring;
use super::{Chongkak, Options, Refill, RoundEnd, Row};
use crate::model::{Action, BySide, Place, Position, Refusal, Side, Text};
use crate::support::text::{fields, join, number};
use crate::support::{Cause, Portable, require};

const FORM: &str = "the form is store:holes/store:holes player round, as in \"0:2,2/0:2,2 0 1\"";

pub(super) fn letter(hole: usize) -> char {
    char::from(b'a' + hole as u8)
}

/// Each hole's count from `a` on, or `x` if it is closed.
pub(super) fn marks(row: &Row) -> impl DoubleEndedIterator<Item = String> {
    let holes = row.holes().iter().enumerate();
    holes.map(|(hole, count)| if row.is_closed(hole) { "x".into() } else { count.to_string() })
}

impl fmt::Display for Chongkak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows().map(|row| format!("{}:{}", row.store, join(marks(&row), ",")));
        write!(f, "{} {} {}", rows.join("/"), self.player(), self.round)
    }
}

impl Text for Chongkak {
    fn read_position(&mut self, text: &str, _: bool) -> Result<(), Cause> {
        *self = read_position(self.options, text)?;
        Ok(())
    }

    fn read_move(&self, text: &str) -> Result<Action, Refusal> {
        match *text.as_bytes() {
            [letter] if letter.wrapping_sub(b'a') < self.options.holes() => {
                Ok((letter - b'a').into())
            }
            _ => Err(format!("a move is a hole's letter, a to {}", letter(self.num_actions() - 1))
                .into()),
        }
    }

    fn read_arrow(&self, text: &str) -> Result<Vec<Place>, Refusal> {
        Ok(vec![Place::Hole { player: self.player(), hole: self.read_move(text)?.into() }])
    }

    fn write_move(&self, action: Action) -> String {
        letter(action.into()).into()
    }

    fn broken_rule(&self, action: Action) -> Refusal {
        let (code, state) = match self.ring.cell(self.side, action.into()) {
            Some(_) => ("empty_hole", "empty"),
            None => ("closed_hole", "closed"),
        };
        Refusal(
            code,
            format!("player {}'s hole {} is {state}", self.player(), letter(action.into())),
        )
    }
}

fn read_position(options: Options, text: &str) -> Result<Chongkak, Cause> {
    let [board, player, round] = &fields(text, &[':', ',', '/'])[..] else {
        return Err(FORM.into());
    };
    let [first, second] = board.split('/').collect::<Vec<_>>()[..] else {
        return Err(FORM.into());
    };
    let rows = [read_row(options, 0, first)?, read_row(options, 1, second)?];
    require!(rows[0].closed == 0 || rows[1].closed == 0, "only one row can have closed holes");
    let counts = rows.iter().flat_map(|row| row.holes().iter().chain([&row.store]));
    let (total, wanted) =
        (counts.map(|&count| u32::from(count)).sum::<u32>(), u32::from(counters(options)));
    require!(total == wanted, "there are {total} counters, and these rules have {wanted}");

    let last_round = if options.rounds() == 0 { u32::MAX } else { options.rounds() };
    let (open, stored) =
        (rows.map(|row| row.length - row.closed() as u8), rows.map(|row| row.store));
    let mut position = Chongkak {
        ring: Ring::new(options, BySide(open), 0, BySide(stored), Portable),
        side: Side::of(number("the player to move", player, 0, 1)? as usize),
        round: number("the round", round, 1, last_round)?,
        options,
    };
    for (side, row) in Side::BOTH.into_iter().zip(rows) {
        for cell in position.ring.row(side) {
            position.ring.add(cell, row.counters[position.ring.hole(side, cell)], Portable);
        }
    }

    let is_empty = |side| position.ring.filled(side, Portable) == 0;
    match (is_empty(position.side), is_empty(position.side.other())) {
        (true, true) if position.match_outcome(position.owned()).is_some() => Ok(position),
        (true, true) => Err("both rows are empty, but the match is not over".into()),
        (true, false) if options.round_end() == RoundEnd::BothEmpty => {
            Err("the player to move has an empty row, and would have been passed over".into())
        }
        _ if position.is_round_over(Portable) => {
            Err("only one row is empty, which would have ended the round".into())
        }
        _ => Ok(position),
    }
}

fn read_row(options: Options, player: usize, text: &str) -> Result<Row, Cause> {
    let count =
        |what, text| number(what, text, 0, u32::from(counters(options))).map(|count| count as u8);
    let (store, holes) = text.split_once(':').ok_or(FORM)?;
    let (length, given) = (options.holes(), holes.split(',').count());
    require!(
        given == usize::from(length),
        "player {player} has {given} holes, and these rules have {length}"
    );

    let store = count("a store's count", store)?;
    let mut row = Row { counters: [0; MAX_HOLES], length, closed: 0, store };
    for (hole, text) in holes.split(',').enumerate() {
        if text == "x" {
            row.closed |= 1 << hole;
        } else {
            row.counters[hole] = count("a hole's count", text)?;
        }
    }
    let open = usize::from(length) - row.closed();
    let (first, rule) = match options.refill() {
        Refill::Far => (0, "on from a"),
        Refill::Near => (open, "back from the last letter"),
    };
    let is_run = (first..first + row.closed()).all(|hole| row.is_closed(hole));
    require!(is_run, "player {player}'s closed holes must run {rule}");
    require!(open > 0, "player {player} has no open hole");
    Ok(row)
}
