//! Chongkak's position and move texts.

use std::fmt;

use super::moves::counters;
use super::position::MAX_HOLES;
use super::ring::Ring;
use super::{Chongkak, Options, Row};
use crate::model::Action;
use crate::support::text::{fields, join, number};
use crate::support::{Cause, Portable, require};

const FORM: &str = "the form is store:holes/store:holes player round, as in \"0:2,2/0:2,2 0 1\"";

pub(super) fn letter(hole: usize) -> char {
    char::from(b'a' + hole as u8)
}

pub(super) fn read_move(options: Options, text: &str) -> Result<Action, Cause> {
    match *text.as_bytes() {
        [letter] if letter.wrapping_sub(b'a') < options.holes() => Ok((letter - b'a').into()),
        _ => {
            Err(format!("a move is a hole's letter, a to {}", letter(options.holes() as usize - 1)))
        }
    }
}

/// Each hole's count from `a` on, or `x` if it is closed.
pub(super) fn marks(row: &Row) -> impl DoubleEndedIterator<Item = String> {
    let holes = row.holes().iter().enumerate();
    holes.map(|(hole, count)| if hole < row.closed() { "x".into() } else { count.to_string() })
}

impl fmt::Display for Chongkak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows().map(|row| format!("{}:{}", row.store, join(marks(&row), ",")));
        write!(f, "{} {} {}", rows.join("/"), self.player, self.round)
    }
}

pub(super) fn read_position(options: Options, text: &str) -> Result<Chongkak, Cause> {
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
    let mut position = Chongkak {
        ring: Ring::new(
            rows.map(|row| row.length - row.closed),
            0,
            rows.map(|row| row.store),
            Portable,
        ),
        player: number("the player to move", player, 0, 1)? as u8,
        round: number("the round", round, 1, last_round)?,
        options,
    };
    for (player, row) in rows.iter().enumerate() {
        let counts = row.holes()[row.closed()..].iter().rev();
        for (cell, &count) in position.ring.row(player).zip(counts) {
            position.ring.add(cell, count, Portable);
        }
    }

    match [0, 1].map(|player| position.ring.filled(player, Portable) == 0) {
        [false, false] => Ok(position),
        [true, true] if position.verdict(position.owned()).is_some() => Ok(position),
        [true, true] => Err("both rows are empty, but the match is not over".into()),
        _ => Err("only one row is empty, which would have ended the round".into()),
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
            require!(hole == row.closed(), "player {player}'s closed holes must run on from a");
            row.closed += 1;
        } else {
            row.counters[hole] = count("a hole's count", text)?;
        }
    }
    require!(row.closed < length, "player {player} has no open hole");
    Ok(row)
}
