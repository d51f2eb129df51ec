//! Pacheh, with each square worked out by name.

use super::{Ending, Model};
use crate::support::{number, setting};

#[derive(Clone)]
pub struct Pacheh {
    rules: String,
    steps: Vec<Vec<usize>>,
    player: usize,
    throw: Option<usize>,
    played: usize,
}

impl Pacheh {
    fn home(&self) -> usize {
        if setting(&self.rules, "board") == "cross" { 84 } else { 24 }
    }

    /// The throws, and those of them that earn another.
    fn table(&self) -> (&'static [usize], &'static [usize]) {
        match number(&self.rules, "shells") {
            7 => (&[7, 10, 2, 3, 4, 25, 30, 14], &[7, 25, 30, 14]),
            8 => (&[40, 10, 2, 3, 4, 25, 30, 14, 50], &[25, 30, 14, 50]),
            _ => (&[8, 1, 2, 3, 4], &[8, 4]),
        }
    }

    /// A name for the square, or `None` if pieces can share it.
    fn square(&self, player: usize, step: usize) -> Option<String> {
        let seat = if self.steps.len() == 2 { 2 * player } else { player };
        if self.home() == 84 {
            return match step {
                0 | 84 | 11 | 22 | 28 | 39 | 45 | 56 | 62 | 73 => None,
                8..=76 => Some(format!("edge {}", (17 * seat + step - 8) % 68)),
                _ => Some(format!("arm {seat}, square {}", step.min(84 - step))),
            };
        }
        let route = "c1 d1 e1 e2 e3 e4 e5 d5 c5 b5 a5 a4 a3 a2 a1 b1 b2 b3 b4 c4 d4 d3 d2 c2 c3";
        let name = route.split(' ').nth(step).unwrap().as_bytes();
        let (mut file, mut rank) = (name[0] - b'a', name[1] - b'1');
        for _ in 0..seat {
            (file, rank) = (4 - rank, file);
        }
        let name = format!("{}{}", char::from(b'a' + file), rank + 1);
        (!["c1", "e3", "c5", "a3", "c3"].contains(&&*name)).then_some(name)
    }

    fn moved(&self, piece: usize, throw: usize) -> Option<(String, Self)> {
        let (from, home) = (self.steps[self.player][piece], self.home());
        let to = (from + throw).min(home);
        let smallest = *self.table().0.iter().min().unwrap();
        let misses = from + throw > home || (to < home && home - to < smallest);
        if from == home || (misses && setting(&self.rules, "finish") == "exact") {
            return None;
        }
        let (mut next, landing) = (self.clone(), self.square(self.player, to));
        for (player, steps) in next.steps.iter_mut().enumerate() {
            for step in steps {
                if landing.is_some() && self.square(player, *step) == landing {
                    if player == self.player {
                        return None;
                    }
                    *step = 0;
                }
            }
        }
        next.steps[self.player][piece] = to;
        Some((format!("{from}-{to}"), next))
    }

    fn finish_throw(&mut self, throw: usize) {
        let limit = number(&self.rules, "max_throws");
        self.throw = None;
        self.played += 1;
        if !self.table().1.contains(&throw) || self.played == limit {
            self.player = (self.player + 1) % self.steps.len();
            self.played = 0;
        }
        if limit == 0 {
            self.played = 0;
        }
    }
}

impl Model for Pacheh {
    fn read(rules: &str, text: &str) -> Self {
        let fields: Vec<_> = text.split(' ').collect();
        let steps = |list: &str| list.split(',').map(|step| step.parse().unwrap()).collect();
        Self {
            rules: rules.into(),
            steps: fields[0].split('/').map(steps).collect(),
            player: fields[1].parse().unwrap(),
            throw: fields[2].parse().ok(),
            played: fields[3].parse().unwrap(),
        }
    }

    fn text(&self) -> String {
        let lists = self.steps.iter().cloned().map(|mut steps| {
            steps.sort();
            steps.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
        });
        let throw = self.throw.map_or("-".into(), |throw| throw.to_string());
        format!("{} {} {throw} {}", lists.collect::<Vec<_>>().join("/"), self.player, self.played)
    }

    fn scores(&self) -> Vec<u32> {
        let home = |steps: &Vec<usize>| steps.iter().filter(|&&step| step == self.home()).count();
        self.steps.iter().map(|steps| home(steps) as u32).collect()
    }

    fn ending(&self) -> Ending {
        self.scores().iter().position(|&home| home == 4).map(|winner| (Some(winner), "all_home"))
    }

    fn moves(&self) -> Vec<(String, Self)> {
        let Some(throw) = self.throw else {
            let thrown =
                |&value| (format!("t{value}"), Self { throw: Some(value), ..self.clone() });
            return self.table().0.iter().map(thrown).collect();
        };
        let mut moves: Vec<_> = (0..4).filter_map(|piece| self.moved(piece, throw)).collect();
        if moves.is_empty() {
            moves.push(("pass".into(), self.clone()));
        }
        for (_, next) in &mut moves {
            next.finish_throw(throw);
        }
        moves
    }
}
