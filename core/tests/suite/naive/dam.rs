//! Dam and dam haji, by trying every square of every diagonal.

use super::grid::{Grid, Square};
use super::{Ending, Model};
use crate::support::setting;

pub struct Dam(Grid);

struct Hop {
    from: Square,
    to: Square,
    takes: Vec<Square>,
}

/// Every move of one piece, whether or not it captures.
fn hops(grid: &Grid, from: Square) -> Vec<Hop> {
    let mut hops = Vec::new();
    let king =
        if grid.rules.starts_with("dam_haji") { "flying" } else { setting(&grid.rules, "king") };
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let line = grid.line(from, way);
        for (index, &to) in line.iter().enumerate() {
            let passed = &line[..index];
            let owned_by =
                |player| passed.iter().copied().filter(move |&at| grid.owner(at) == Some(player));
            let takes: Vec<_> = owned_by(1 - grid.player).collect();
            let (step, jump) = (passed.is_empty(), passed.len() == 1 && takes.len() == 1);
            let forward = way.0 == [1, -1][grid.player];
            let allowed = match (grid.pieces[&from].is_king, king) {
                (false, _) if forward => step || jump,
                (false, _) => jump && setting(&grid.rules, "men_capture") == "any",
                (true, "short") => step || jump,
                (true, "flying") => takes.len() <= 1 && owned_by(grid.player).count() == 0,
                (true, _) => true,
            };
            if allowed
                && grid.owner(to).is_none()
                && !passed.iter().any(|at| grid.taken.contains(at))
            {
                hops.push(Hop { from, to, takes });
            }
        }
    }
    hops
}

fn captures(grid: &Grid, from: Square) -> Vec<Hop> {
    hops(grid, from).into_iter().filter(|hop| !hop.takes.is_empty()).collect()
}

fn mid_turn(grid: &Grid, hop: &Hop) -> Grid {
    let mut next = grid.moved(hop.from, hop.to);
    next.taken.extend(&hop.takes);
    next
}

fn most_taken(grid: &Grid, hop: &Hop) -> usize {
    let next = mid_turn(grid, hop);
    let later = captures(&next, hop.to).iter().map(|hop| most_taken(&next, hop)).max();
    hop.takes.len() + later.unwrap_or(0)
}

fn legal(grid: &Grid) -> Vec<Hop> {
    let movers = grid.jumper.map_or(grid.squares(grid.player), |jumper| vec![jumper]);
    let mut found: Vec<_> = movers.iter().flat_map(|&from| captures(grid, from)).collect();
    if found.is_empty() {
        return movers.iter().flat_map(|&from| hops(grid, from)).collect();
    }
    if setting(&grid.rules, "choice") == "most" {
        let most = found.iter().map(|hop| most_taken(grid, hop)).max();
        found.retain(|hop| Some(most_taken(grid, hop)) == most);
    }
    found
}

impl Model for Dam {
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
        self.0.ending(!legal(&self.0).is_empty(), None)
    }

    fn moves(&self) -> Vec<(String, Self)> {
        let play = |hop: Hop| {
            let (mut next, captured) = (mid_turn(&self.0, &hop), !hop.takes.is_empty());
            if captured && !captures(&next, hop.to).is_empty() {
                (next.jumper, next.quiet) = (Some(hop.to), 0);
            } else {
                let piece = next.pieces.get_mut(&hop.to).unwrap();
                let is_quiet = piece.is_king && !captured;
                piece.is_king |= hop.to.0 == [self.0.size - 1, 0][piece.owner];
                next.end_turn(is_quiet);
            }
            (
                [self.0.name(hop.from), self.0.name(hop.to)].join(if captured { "x" } else { "-" }),
                Self(next),
            )
        };
        legal(&self.0).into_iter().map(play).collect()
    }
}
