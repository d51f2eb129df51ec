//! An 8×8 board as a map from squares to pieces.

use std::collections::{BTreeMap, BTreeSet};

use super::Ending;
use crate::support::number;

/// Rank, then file.
pub type Square = (i32, i32);

#[derive(Clone, Copy)]
pub struct Piece {
    pub owner: usize,
    pub is_king: bool,
}

#[derive(Clone, Default)]
pub struct Grid {
    pub rules: String,
    pub pieces: BTreeMap<Square, Piece>,
    pub player: usize,
    pub quiet: usize,
    pub jumper: Option<Square>,
    pub taken: BTreeSet<Square>,
}

pub fn name((rank, file): Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn square(name: &str) -> Square {
    let &[.., file, rank] = name.as_bytes() else { panic!("{name}") };
    ((rank - b'1').into(), (file - b'a').into())
}

/// The squares after `from` in one direction, up to the edge.
pub fn line(from: Square, (up, right): (i32, i32)) -> Vec<Square> {
    let squares = (1..).map(|distance| (from.0 + up * distance, from.1 + right * distance));
    squares.take_while(|(rank, file)| (0..8).contains(rank) && (0..8).contains(file)).collect()
}

impl Grid {
    pub fn read(rules: &str, text: &str) -> Self {
        let mut grid =
            Self { rules: rules.into(), player: text.starts_with('B').into(), ..Self::default() };
        for (tag, list) in text.split(':').skip(1).map(|field| field.split_at(1)) {
            for item in list.split_terminator(',') {
                let piece = Piece { owner: (tag == "B").into(), is_king: item.starts_with('K') };
                match tag {
                    "H" => grid.quiet = item.parse().unwrap(),
                    "J" => grid.jumper = Some(square(item)),
                    "X" => _ = grid.taken.insert(square(item)),
                    _ => _ = grid.pieces.insert(square(item), piece),
                }
            }
        }
        grid
    }

    pub fn text(&self) -> String {
        let [white, black] = [0, 1].map(|player| {
            let mark = |at: Square| if self.pieces[&at].is_king { "K" } else { "" };
            let names =
                self.squares(player).into_iter().map(|at| format!("{}{}", mark(at), name(at)));
            names.collect::<Vec<_>>().join(",")
        });
        let mut text = format!("{}:W{white}:B{black}", ["W", "B"][self.player]);
        if self.quiet > 0 {
            text += &format!(":H{}", self.quiet);
        }
        if let Some(jumper) = self.jumper {
            let taken: Vec<_> = self.taken.iter().copied().map(name).collect();
            text += &format!(":J{}:X{}", name(jumper), taken.join(","));
        }
        text
    }

    pub fn owner(&self, square: Square) -> Option<usize> {
        self.pieces.get(&square).map(|piece| piece.owner)
    }

    pub fn squares(&self, player: usize) -> Vec<Square> {
        self.pieces.keys().copied().filter(|&at| self.owner(at) == Some(player)).collect()
    }

    pub fn scores(&self) -> Vec<u32> {
        (0..2).map(|player| self.squares(player).len() as u32).collect()
    }

    pub fn moved(&self, from: Square, to: Square) -> Self {
        let mut next = self.clone();
        let piece = next.pieces.remove(&from).unwrap();
        next.pieces.insert(to, piece);
        next
    }

    pub fn end_turn(&mut self, is_quiet: bool) {
        for square in std::mem::take(&mut self.taken) {
            self.pieces.remove(&square);
        }
        self.quiet =
            if is_quiet && number(&self.rules, "quiet_limit") > 0 { self.quiet + 1 } else { 0 };
        self.jumper = None;
        self.player = 1 - self.player;
    }

    pub fn ending(&self, can_move: bool, winner_at_limit: Option<usize>) -> Ending {
        if let Some(loser) = (0..2).find(|&player| self.squares(player).is_empty()) {
            Some((Some(1 - loser), "no_pieces"))
        } else if !can_move {
            Some((Some(1 - self.player), "no_moves"))
        } else if self.quiet > 0 && self.quiet == number(&self.rules, "quiet_limit") {
            Some((winner_at_limit, "quiet_limit"))
        } else {
            None
        }
    }
}
