//! A board as a map from squares to pieces.

use std::collections::{BTreeMap, BTreeSet};

use super::Ending;
use crate::support::{board_size, number, square_name};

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
    pub size: i32,
    pub pieces: BTreeMap<Square, Piece>,
    pub player: usize,
    pub quiet: usize,
    pub jumper: Option<Square>,
    pub taken: BTreeSet<Square>,
}

impl Grid {
    pub fn name(&self, (rank, file): Square) -> String {
        square_name(&self.rules, rank as usize, file as usize)
    }

    fn square(&self, name: &str) -> Square {
        let name = name.trim_start_matches('K');
        let Ok(number) = name.parse::<i32>() else {
            return ((name.as_bytes()[1] - b'1').into(), (name.as_bytes()[0] - b'a').into());
        };
        let rank = self.size - 1 - (number - 1) / (self.size / 2);
        (rank, (number - 1) % (self.size / 2) * 2 + rank % 2)
    }

    /// The squares after `from` in one direction, up to the edge.
    pub fn line(&self, from: Square, (up, right): (i32, i32)) -> Vec<Square> {
        let squares = (1..).map(|distance| (from.0 + up * distance, from.1 + right * distance));
        squares
            .take_while(|&(rank, file)| rank.min(file) >= 0 && rank.max(file) < self.size)
            .collect()
    }

    /// Names go by rank and then file, and numbers ascend.
    fn list(&self, mut squares: Vec<Square>, marks_kings: bool) -> String {
        if self.rules.starts_with("dam_haji") {
            squares.sort_by_key(|&(rank, file)| (-rank, file));
        }
        let mut list = String::new();
        for at in squares {
            list.extend([
                ",",
                if marks_kings && self.pieces[&at].is_king { "K" } else { "" },
                &self.name(at),
            ]);
        }
        list.trim_start_matches(',').into()
    }

    pub fn read(rules: &str, text: &str) -> Self {
        let mut grid = Self {
            rules: rules.into(),
            size: board_size(rules) as i32,
            player: text.starts_with('B').into(),
            ..Self::default()
        };
        for (tag, list) in text.split(':').skip(1).map(|field| field.split_at(1)) {
            for item in list.split_terminator(',') {
                let piece = Piece { owner: (tag == "B").into(), is_king: item.starts_with('K') };
                match tag {
                    "H" => grid.quiet = item.parse().unwrap(),
                    "J" => grid.jumper = Some(grid.square(item)),
                    "X" => _ = grid.taken.insert(grid.square(item)),
                    _ => _ = grid.pieces.insert(grid.square(item), piece),
                }
            }
        }
        grid
    }

    pub fn text(&self) -> String {
        let [white, black] = [0, 1].map(|player| self.list(self.squares(player), true));
        let mut text = format!("{}:W{white}:B{black}", ["W", "B"][self.player]);
        if self.quiet > 0 {
            text += &format!(":H{}", self.quiet);
        }
        if let Some(jumper) = self.jumper {
            text += &format!(":J{}", self.name(jumper));
        }
        if !self.taken.is_empty() {
            text += &format!(":X{}", self.list(self.taken.iter().copied().collect(), false));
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
