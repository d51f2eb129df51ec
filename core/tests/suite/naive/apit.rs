//! Apit, by walking along ranks and files.

use super::grid::{Grid, Square};
use super::{Ending, Model, higher};
use crate::support::setting;

pub struct Apit(Grid);

const WAYS: [(i32, i32); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

fn caught(grid: &Grid, man: Square) -> Vec<Square> {
    let is_enemy = |at: &&Square| grid.owner(**at) == Some(1 - grid.player);
    let mut caught = Vec::new();
    for (up, right) in WAYS {
        let (ahead, behind) = (grid.line(man, (up, right)), grid.line(man, (-up, -right)));
        let run = ahead.iter().take_while(is_enemy).count();
        let closed_in = ahead.get(run).is_some_and(|&at| grid.owner(at) == Some(grid.player));
        if closed_in && (run == 1 || setting(&grid.rules, "custodial") == "line") {
            caught.extend(&ahead[..run]);
        }
        if run > 0 && behind.first().is_some_and(|at| is_enemy(&at)) {
            caught.push(ahead[0]);
        }
    }
    caught
}

fn slides(grid: &Grid) -> Vec<(Square, Square)> {
    let reach = if setting(&grid.rules, "movement") == "step" { 1 } else { 7 };
    let mut slides = Vec::new();
    for from in grid.squares(grid.player) {
        for way in WAYS {
            let free = grid.line(from, way).into_iter().take_while(|&at| grid.owner(at).is_none());
            slides.extend(free.take(reach).map(|to| (from, to)));
        }
    }
    slides
}

impl Model for Apit {
    fn read(rules: &str, text: &str) -> Self {
        Self(Grid::read(rules, text))
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn scores(&self) -> Vec<u32> {
        self.0.scores()
    }

    fn ending(&self) -> Ending {
        let counts = setting(&self.0.rules, "at_limit") == "count";
        self.0.ending(!slides(&self.0).is_empty(), higher(&self.scores()).filter(|_| counts))
    }

    fn moves(&self) -> Vec<(String, Self)> {
        let play = |(from, to)| {
            let mut next = self.0.moved(from, to);
            next.taken = caught(&next, to).into_iter().collect();
            next.end_turn(next.taken.is_empty());
            (format!("{}-{}", self.0.name(from), self.0.name(to)), Self(next))
        };
        slides(&self.0).into_iter().map(play).collect()
    }
}
