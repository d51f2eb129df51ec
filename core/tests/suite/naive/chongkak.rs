//! Chongkak, one counter at a time.

use super::{Ending, Model, higher};
use crate::support::{number, setting};

#[derive(Clone)]
pub struct Chongkak {
    rules: String,
    stores: [u32; 2],
    /// From `a` on. A closed hole is `None`.
    holes: [Vec<Option<u32>>; 2],
    player: usize,
    round: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Hole(usize, usize),
    Store(usize),
}

impl Chongkak {
    fn next_place(&self, place: Place) -> Place {
        let next = match place {
            Place::Hole(owner, 0) => Place::Store(owner),
            Place::Hole(owner, hole) => Place::Hole(owner, hole - 1),
            Place::Store(owner) => Place::Hole(1 - owner, self.holes[0].len() - 1),
        };
        let passed_over = match next {
            Place::Hole(owner, hole) => self.holes[owner][hole].is_none(),
            Place::Store(owner) => owner != self.player && setting(&self.rules, "stores") == "own",
        };
        if passed_over { self.next_place(next) } else { next }
    }

    fn lift(&mut self, owner: usize, hole: usize) -> u32 {
        self.holes[owner][hole].as_mut().map_or(0, std::mem::take)
    }

    fn row(&self, player: usize) -> u32 {
        self.holes[player].iter().flatten().sum()
    }

    fn play(&mut self, hole: usize) {
        let mover = self.player;
        let mut place = Place::Hole(mover, hole);
        let mut hand = self.lift(mover, hole);
        let (relays, mut has_lapped) = (setting(&self.rules, "relay") == "on", false);
        while hand > 0 {
            place = self.next_place(place);
            hand -= 1;
            has_lapped |= place == Place::Store(mover);
            match place {
                Place::Store(owner) => self.stores[owner] += 1,
                Place::Hole(owner, hole) => {
                    *self.holes[owner][hole].as_mut().unwrap() += 1;
                    if relays && hand == 0 && self.holes[owner][hole] > Some(1) {
                        hand = self.lift(owner, hole);
                    }
                }
            }
        }
        if let Place::Hole(owner, hole) = place
            && owner == mover
            && self.holes[owner][hole] == Some(1)
            && (has_lapped || setting(&self.rules, "lap") == "free")
        {
            let won = self.lift(1 - mover, self.holes[0].len() - 1 - hole);
            self.stores[mover] += won;
            let capture = setting(&self.rules, "capture");
            if capture == "always" || (won > 0 && capture == "with_last") {
                self.stores[mover] += self.lift(mover, hole);
            }
        }
        if place != Place::Store(mover) {
            self.player = 1 - mover;
        }
        let [due, other] = [self.player, 1 - self.player].map(|player| self.row(player) == 0);
        match setting(&self.rules, "round_end") {
            "either_empty" if due || other => self.end_round(),
            "mover_empty" if due => self.end_round(),
            "both_empty" if due && other => self.end_round(),
            "both_empty" if due => self.player = 1 - self.player,
            _ => {}
        }
    }

    fn end_round(&mut self) {
        for player in 0..2 {
            for hole in 0..self.holes[0].len() {
                self.stores[player] += self.lift(player, hole);
            }
        }
        if self.ending().is_some() {
            return;
        }
        if let Some(leader) = higher(&self.stores) {
            self.player =
                if setting(&self.rules, "opener") == "leader" { leader } else { 1 - leader };
        }
        let seeds = number(&self.rules, "seeds") as u32;
        for (store, holes) in self.stores.iter_mut().zip(&mut self.holes) {
            let mut order: Vec<_> = holes.iter_mut().collect();
            if setting(&self.rules, "refill") == "far" {
                order.reverse();
            }
            for hole in order {
                *hole = (*store >= seeds).then_some(seeds);
                *store -= hole.unwrap_or(0);
            }
        }
        self.round += 1;
    }
}

impl Model for Chongkak {
    fn read(rules: &str, text: &str) -> Self {
        let fields: Vec<_> = text.split([':', '/', ' ']).collect();
        Self {
            rules: rules.into(),
            stores: [0, 2].map(|at| fields[at].parse().unwrap()),
            holes: [1, 3].map(|at| fields[at].split(',').map(|hole| hole.parse().ok()).collect()),
            player: fields[4].parse().unwrap(),
            round: fields[5].parse().unwrap(),
        }
    }

    fn text(&self) -> String {
        let [first, second] = [0, 1].map(|player| {
            let holes =
                self.holes[player].iter().map(|hole| hole.map_or("x".into(), |n| n.to_string()));
            format!("{}:{}", self.stores[player], holes.collect::<Vec<_>>().join(","))
        });
        format!("{first}/{second} {} {}", self.player, self.round)
    }

    fn scores(&self) -> Vec<u32> {
        (0..2).map(|player| self.stores[player] + self.row(player)).collect()
    }

    fn ending(&self) -> Ending {
        let poor =
            (0..2).find(|&player| (self.stores[player] as usize) < number(&self.rules, "seeds"));
        if self.row(0) + self.row(1) > 0 {
            None
        } else if let Some(loser) = poor {
            Some((Some(1 - loser), "cannot_fill"))
        } else if self.round == number(&self.rules, "rounds") {
            Some((higher(&self.stores), "round_limit"))
        } else {
            None
        }
    }

    fn moves(&self) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for (letter, (hole, &count)) in ('a'..).zip(self.holes[self.player].iter().enumerate()) {
            if count > Some(0) {
                let mut next = self.clone();
                next.play(hole);
                moves.push((letter.into(), next));
            }
        }
        moves
    }
}
